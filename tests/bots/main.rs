//! Tests of the bots and hints. Their strength and speed are measured by `cargo bench --bench bots`.

mod cube;
mod endgames;
mod plays;
#[path = "../../benches/bots/table.rs"]
mod table;

use kotra::rules::{BAR, Board, BySide, Dice, Side, Variant};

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
