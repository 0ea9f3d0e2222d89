//! Where training games begin. Good play from the usual start seldom reaches back games, which people play often.

use kotra::engine::{Evaluator, known_chances, throw};
use kotra::rules::{BAR, Board, Position, Side, Variant};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

/// A start board, with either side to roll.
pub fn usual(variant: Variant, rng: &mut impl Rng) -> Position {
    let turn = if rng.random() { Side::White } else { Side::Black };
    Position::new(variant, variant.start_board(None), turn).expect("a game can begin on its start board")
}

/// Mostly the usual start; otherwise an early position in which checkers have been sent back or scattered.
pub fn varied(variant: Variant, evaluator: &mut Evaluator, rng: &mut impl Rng) -> Position {
    let start = usual(variant, rng);
    let kind = rng.random_range(0..100);
    if kind >= 25 {
        return start;
    }
    let mut early = start;
    for _ in 0..rng.random_range(0..14) {
        early = evaluator.best_at_sight(&early, throw(rng)).0;
    }
    let mut board = *early.board();
    let mut relocate = |side, to, rng: &mut _| relocate(variant, &mut board, side, to, rng);
    match kind {
        // A back game: two anchors, and perhaps more checkers behind.
        0..8 if variant == Variant::Backgammon => {
            let anchors = [rng.random_range(22..=24), rng.random_range(20..=23)];
            let stragglers = [BAR, rng.random_range(18..=24), BAR];
            for &to in anchors.iter().chain(&anchors).chain(&stragglers[..rng.random_range(0..=3)]) {
                relocate(Side::White, to, rng);
            }
        }
        // The aftermath of an exchange of hits.
        8..16 if variant == Variant::Backgammon => {
            for side in Side::BOTH {
                (0..rng.random_range(0..4)).for_each(|_| relocate(side, rng.random_range(20..=BAR), rng));
            }
        }
        _ => {
            for side in Side::BOTH {
                (0..rng.random_range(0..6)).for_each(|_| relocate(side, rng.random_range(1..=24), rng));
            }
        }
    }
    let changed = Position::new(variant, board, early.turn()).ok();
    changed.filter(|position| known_chances(position, Side::White).is_none()).unwrap_or(start)
}

/// Moves any one of `side`'s checkers to its own point `to`, unless the enemy is there.
fn relocate(variant: Variant, board: &mut Board, side: Side, to: u8, rng: &mut impl Rng) {
    let (sign, target) = (if side == Side::White { 1 } else { -1 }, variant.own_number(side, to));
    let points: Vec<u8> = (1..=24).collect();
    let Ok(&from) = points.choose_weighted(rng, |&point| u32::from(board.count(side, point))) else { return };
    match target {
        BAR => board.bar[side] += 1,
        _ if board.count(!side, target) > 0 => return,
        _ => board.points[usize::from(target) - 1] += sign,
    }
    board.points[usize::from(from) - 1] -= sign;
}
