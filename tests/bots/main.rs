//! Tests of the bots, evaluations and analyses. Their strength and speed are measured by `cargo bench --bench bots`.

mod analysis;
mod bearoff;
mod cube;
mod endgames;
mod evaluation;
mod exact;
mod histories;
mod phases;
mod plays;
mod references;
mod rollouts;
mod short_bearoffs;
#[path = "../../benches/bots/table.rs"]
mod table;

use kotra::engine::{EvaluatedPlay, Situation, evaluate_plays};
use kotra::formats::ids;
use kotra::matchplay::{Length, MoneyRules, Settings, State};
use kotra::rules::{BAR, Board, BySide, Dice, Position, Side, Variant};

/// A board from each side's `(own point, checkers)`; the rest are off.
fn board(variant: Variant, white: &[(u8, u8)], black: &[(u8, u8)]) -> Board {
    let mut board = Board { off: BySide::from_fn(|_| variant.checkers()), ..Board::default() };
    for (side, sign, stacks) in [(Side::White, 1, white), (Side::Black, -1, black)] {
        for &(own, checkers) in stacks {
            board.off[side] -= checkers;
            match variant.own_number(side, own) {
                BAR => board.bar[side] = checkers,
                point => board.points[usize::from(point) - 1] = sign * checkers.cast_signed(),
            }
        }
    }
    board
}

fn dice(first: u8, second: u8) -> Dice {
    Dice::new(first, second).unwrap()
}

/// The plays of `dice`, highest cubeless equity first.
fn ranked(position: &Position, dice: Dice) -> Vec<EvaluatedPlay> {
    evaluate_plays(&Situation::cubeless(*position), dice)
}

/// A match that has just begun.
fn begin(settings: Settings) -> State {
    table::opening(settings).0
}

/// A money game with a centred cube, where the variant has one, and White to roll.
fn money(variant: Variant, board: Board) -> Situation {
    let position = Position::new(variant, board, Side::White).unwrap();
    Situation { use_cube: variant.is_race(), ..Situation::cubeless(position) }
}

/// The same, but in a match in which White and Black need `away` points.
fn needing(away: [u32; 2], situation: Situation) -> Situation {
    Situation { length: Length::Match(99), score: BySide::new(99 - away[0], 99 - away[1]), ..situation }
}

fn with_rules(jacoby: bool, beavers: bool, situation: Situation) -> Situation {
    let mut rules = MoneyRules::default();
    (rules.jacoby, rules.beavers) = (jacoby, beavers);
    Situation { length: Length::Money(rules), ..situation }
}

fn pasted(xgid: &str) -> Situation {
    let id = ids::read_xgid(xgid).unwrap();
    Situation {
        position: Position::new(Variant::Backgammon, id.board, id.turn.unwrap()).unwrap(),
        length: id.length.unwrap(),
        score: id.score.unwrap(),
        crawford: id.crawford.unwrap(),
        use_cube: true,
        cube_value: id.cube_value.unwrap(),
        cube_owner: id.cube_owner,
        max_cube: id.max_cube,
    }
}

#[track_caller]
fn assert_near(found: f32, expected: f32, bound: f32) {
    assert!((found - expected).abs() <= bound, "{found} is not within {bound} of {expected}");
}
