//! The chance of winning a match from any score.
//!
//! Backgammon with a cube has Kazaross-XG2, as other programs do. For scores beyond it, and for other games, each
//! game's first position is valued by the cube model, from the end of the match backwards.
//!
//! The model allows for the variant's rate of gammons, the Crawford game and the free drop. Two of its constants, the
//! cube's efficiency at the start and a trailer's extra gammons, were chosen by comparison with that table.

use std::sync::LazyLock;

use super::stakes::Stakes;
use super::{Chances, Evaluator};
use crate::matchplay::Length;
use crate::rules::{BySide, Position, Side, Variant};

/// The most points that a side can need.
const LONGEST: u32 = Length::MOST_POINTS;
/// How far the first exchange moves the chance of winning, which gives a free drop its worth.
const OPENING_SWING: f32 = 0.025;
/// How much of a live cube's worth a real one has with the whole game still to come.
const OPENING_EFFICIENCY: f32 = 0.8;
/// How many more of its wins a trailer makes gammons, once the leader needs so few points that its own are no threat.
const GAMMON_DRIVE: f32 = 1.1;
const GAMMONS_ARE_NO_THREAT: u32 = 2;
/// The side that is behind in the games from which a table is computed.
const TRAILER: Side = Side::White;

/// A match equity table.
pub struct Table {
    /// By points needed, own then the opponent's. Where either is 1, the game is the Crawford game.
    fresh: Vec<[f64; LONGEST as usize + 1]>,
    /// The trailer's chances after the Crawford game, by the points it needs.
    post_crawford: [f64; LONGEST as usize + 1],
}

impl Table {
    /// The variant's table, computed on first use.
    pub fn of(variant: Variant, use_cube: bool) -> &'static Table {
        macro_rules! tables {
            ($variant:expr) => {{
                static WITHOUT_CUBE: LazyLock<Table> = LazyLock::new(|| Table::compute($variant, false));
                static WITH_CUBE: LazyLock<Table> = LazyLock::new(|| Table::compute($variant, true));
                if use_cube { &WITH_CUBE } else { &WITHOUT_CUBE }
            }};
        }
        match variant {
            Variant::Icelandic => tables!(Variant::Icelandic),
            Variant::IcelandicTraditional => tables!(Variant::IcelandicTraditional),
            Variant::Backgammon => tables!(Variant::Backgammon),
            Variant::LongNardy => tables!(Variant::LongNardy),
        }
    }

    /// The chance of a side that needs `away` points against one that needs `opponent_away`, each up to 99.
    pub fn before_game(&self, away: u32, opponent_away: u32, post_crawford: bool) -> f64 {
        match (away, opponent_away) {
            (0, _) => 1.0,
            (_, 0) => 0.0,
            (_, 1) if post_crawford => self.post_crawford[away as usize],
            (1, _) if post_crawford => 1.0 - self.post_crawford[opponent_away as usize],
            _ => self.fresh[away as usize][opponent_away as usize],
        }
    }

    fn compute(variant: Variant, use_cube: bool) -> Table {
        let start = Position { variant, board: variant.start_board(None), turn: Side::White };
        let starter = Evaluator::new(variant).chances(&start, Side::White);
        let even = Chances::default().plus(0.5, starter).plus(0.5, starter.reversed());
        let driven = with_more_gammons(even);
        let swung =
            |swing: f32| Chances(std::array::from_fn(|n| driven.0[n] * (1.0 + if n < 3 { swing } else { -swing })));
        let published = Published::of(variant, use_cube);
        let row = [0.5; LONGEST as usize + 1];
        let mut table = Table { fresh: vec![row; row.len()], post_crawford: row };
        for away in 2..=LONGEST {
            let game = Game::new(&table, BySide::new(away, 1), 1);
            let stakes = game.stakes(None, |_| use_cube);
            let doubled_at_once = |chances| {
                let held = |cube| stakes.held(TRAILER, cube, chances, 1.0);
                if use_cube { held(stakes.cube.doubled_by(TRAILER)).min(1.0) } else { held(stakes.cube) }
            };
            let [better, worse] = [2.0 * OPENING_SWING, -2.0 * OPENING_SWING].map(swung).map(doubled_at_once);
            table.post_crawford[away as usize] =
                published.post_crawford(away).unwrap_or(game.trailers_chance(better.midpoint(worse)));
        }
        for away in 2..=LONGEST {
            for opponent_away in 1..away {
                let game = Game::new(&table, BySide::new(away, opponent_away), 1);
                let stakes = game.stakes(None, |_| use_cube && opponent_away > 1);
                let chances = if opponent_away <= GAMMONS_ARE_NO_THREAT { driven } else { even };
                let computed = game.trailers_chance(stakes.held(TRAILER, stakes.cube, chances, OPENING_EFFICIENCY));
                let trailer = published.fresh(away, opponent_away).unwrap_or(computed);
                table.fresh[away as usize][opponent_away as usize] = trailer;
                table.fresh[opponent_away as usize][away as usize] = 1.0 - trailer;
            }
        }
        table
    }
}

/// A trailer's chances in a published table: a row for after the Crawford game, then one for each score of the trailer's.
struct Published(Vec<Vec<f64>>);

impl Published {
    fn of(variant: Variant, use_cube: bool) -> Published {
        let text = match variant {
            Variant::Backgammon if use_cube => include_str!("data/kazaross_xg2.txt"),
            Variant::Backgammon | Variant::LongNardy | Variant::Icelandic | Variant::IcelandicTraditional => "",
        };
        let row =
            |line: &str| line.split(' ').map(|figure| figure.parse().expect("the file has only numbers")).collect();
        Published(text.lines().filter(|line| !line.starts_with('#')).map(row).collect())
    }

    fn post_crawford(&self, away: u32) -> Option<f64> {
        self.0.first()?.get(away as usize - 1).copied()
    }

    fn fresh(&self, away: u32, opponent_away: u32) -> Option<f64> {
        self.0.get(away as usize - 1)?.get(opponent_away as usize - 1).copied()
    }
}

fn with_more_gammons(chances: Chances) -> Chances {
    let [single, gammon, backgammon, loss, loss_2, loss_3] = chances.0;
    let gained = (GAMMON_DRIVE - 1.0) * gammon;
    Chances([single - gained, gammon + gained, backgammon, loss, loss_2, loss_3])
}

/// One game of a match.
pub(super) struct Game<'a> {
    table: &'a Table,
    /// The points that each side needs.
    away: BySide<u32>,
    cube_value: u32,
    /// The side that is behind. Everything is reckoned for it, since a chance near 1 would lose its digits.
    trailer: Side,
}

impl<'a> Game<'a> {
    pub fn new(table: &'a Table, away: BySide<u32>, cube_value: u32) -> Self {
        let away = BySide::from_fn(|side| away[side].clamp(1, LONGEST));
        let trailer = if away.white >= away.black { Side::White } else { Side::Black };
        Game { table, away, cube_value: cube_value.clamp(1, LONGEST), trailer }
    }

    /// What the game is played for.
    pub fn stakes(&self, cube_owner: Option<Side>, can_turn: impl Fn(u32) -> bool) -> Stakes {
        let can_double = |side, times| can_turn(times) && times * self.cube_value < self.away[side];
        Stakes::new(self.trailer, cube_owner, |times| self.after(times), can_double)
    }

    /// The trailer's chance in the match after winning so many times the cube, or losing them.
    fn after(&self, times: i32) -> f64 {
        let (own, opponents) = (self.away[self.trailer], self.away[!self.trailer]);
        let less = |away: u32, times: i32| away.saturating_sub(times.max(0).unsigned_abs() * self.cube_value);
        self.table.before_game(less(own, times), less(opponents, -times), opponents == 1)
    }

    fn trailers_chance(&self, equity: f32) -> f64 {
        self.after(-1) + (self.after(1) - self.after(-1)) * f64::from(equity).midpoint(1.0)
    }
}
