//! What an app needs to offer and draw each variant without knowing its rules.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::new_match::role;
use super::{Board, list};
use crate::domain::words::Named;
use crate::matchplay::Settings;
use crate::rules::{CORNERS, Layout, Side, Variant};

/// A game that the server referees.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct VariantInfo {
    /// Its name in requests.
    variant: &'static str,
    /// Its name for people, in English.
    title: &'static str,
    /// How many each side starts with.
    checkers: u8,
    /// Whether hit checkers wait on a bar.
    has_bar: bool,
    /// True if a side wins by taking its own checkers off; false if checkers go round and round until captured.
    bears_off: bool,
    /// The points on which a side's last checker lives.
    corners: Vec<u8>,
    cube_allowed: bool,
    default_use_cube: bool,
    /// The most that one game can be won by, before the cube.
    highest_level: u8,
    default_layout: Option<&'static str>,
    /// One for each layout, or just one if the variant has no layouts.
    setups: Vec<Setup>,
}

list!(/** Every variant. */ VariantList of VariantInfo);

/// How a game begins.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Setup {
    layout: Option<&'static str>,
    board: Board,
    white: SideSetup,
    black: SideSetup,
}

/// One side's way round the board.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct SideSetup {
    /// The board numbers that its checkers pass, in order. The last is its own 1 point.
    route: Vec<u8>,
    /// Where it bears off from or, in the Icelandic games, starts.
    home: Vec<u8>,
    role: Option<&'static str>,
}

impl From<Variant> for VariantInfo {
    fn from(variant: Variant) -> VariantInfo {
        let side_setup = |side, layout| SideSetup {
            route: (1..=24).rev().map(|own| variant.own_number(side, own)).collect(),
            home: variant.home(side, layout).collect(),
            role: role(variant, side),
        };
        let setup = |layout: Option<Layout>| Setup {
            layout: layout.map(Named::name),
            board: (&variant.start_board(layout)).into(),
            white: side_setup(Side::White, layout),
            black: side_setup(Side::Black, layout),
        };
        let layouts = if variant.is_race() { vec![None] } else { Layout::VALUES.iter().copied().map(Some).collect() };
        VariantInfo {
            variant: variant.name(),
            title: match variant {
                Variant::Icelandic => "Chasing the Girls",
                Variant::IcelandicTraditional => "Chasing the Girls, traditional",
                Variant::Backgammon => "Backgammon",
                Variant::LongNardy => "Long nardy",
            },
            checkers: variant.checkers(),
            has_bar: variant == Variant::Backgammon,
            bears_off: variant.is_race(),
            corners: if variant.is_race() { Vec::new() } else { CORNERS.to_vec() },
            cube_allowed: variant.is_race(),
            default_use_cube: Settings::new(variant).use_cube,
            highest_level: variant.highest_level(),
            default_layout: variant.default_layout().map(Named::name),
            setups: layouts.into_iter().map(setup).collect(),
        }
    }
}
