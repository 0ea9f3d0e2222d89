//! What an app needs to offer and draw each variant without knowing its rules.

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::{Board, list};
use crate::domain::words::Named;
use crate::engine::analysis::GamePhase;
use crate::rules::{Layout, Side, Variant};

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
    /// What the `phase` of its decisions can be; more may come.
    phases: Vec<&'static str>,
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
            role: variant.role(side),
        };
        let setup = |layout: Option<Layout>| Setup {
            layout: layout.map(Named::name),
            board: (&variant.start_board(layout)).into(),
            white: side_setup(Side::White, layout),
            black: side_setup(Side::Black, layout),
        };
        let setups = match variant.layouts() {
            [] => vec![setup(None)],
            layouts => layouts.iter().copied().map(Some).map(setup).collect(),
        };
        VariantInfo {
            variant: variant.name(),
            title: variant.title(),
            checkers: variant.checkers(),
            has_bar: variant.has_bar(),
            bears_off: variant.is_race(),
            corners: variant.corners().to_vec(),
            cube_allowed: variant.allows_cube(),
            default_use_cube: variant.usually_has_cube(),
            highest_level: variant.highest_level(),
            default_layout: variant.default_layout().map(Named::name),
            setups,
            phases: GamePhase::all_in(variant).iter().map(|phase| phase.name()).collect(),
        }
    }
}
