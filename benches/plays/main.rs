//! How fast the legal plays of a roll are listed, on positions from seeded random games.
//!
//! `cargo bench --bench plays` reports positions a second for each variant. With `-- --positions`
//! it prints the backgammon positions instead, for `compare_gnubg.py`.

use std::hint::black_box;
use std::time::Instant;

use kotra::formats::ids::gnubg_position_id;
use kotra::rules::{Dice, Position, Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const POSITIONS: usize = 20_000;
const PASSES: usize = 101;

fn main() {
    if std::env::args().any(|argument| argument == "--positions") {
        for (position, dice) in rolls_from_random_games(Variant::Backgammon) {
            let [first, second] = dice.faces();
            let id = gnubg_position_id(position.board(), position.turn());
            println!("{id} {first} {second} {}", position.plays(dice).len());
        }
    } else {
        Variant::ALL.iter().copied().for_each(measure);
    }
}

/// Every roll of whole games in which both sides choose at random, those with no play included.
fn rolls_from_random_games(variant: Variant) -> Vec<(Position, Dice)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let start = Position::new(variant, variant.start_board(None), Side::White).expect("the start is a position");
    let mut position = start;
    let next_roll = || {
        let dice = Dice::new(random.random_range(1..=6), random.random_range(1..=6)).expect("both are faces");
        let board = position.plays(dice).choose(&mut random).map_or(*position.board(), |play| *play.board());
        // A finished game is no longer a position, so the next begins.
        let next = Position::new(variant, board, variant.next_turn(position.turn(), dice)).unwrap_or(start);
        (std::mem::replace(&mut position, next), dice)
    };
    std::iter::repeat_with(next_roll).take(POSITIONS).collect()
}

fn measure(variant: Variant) {
    let rolls = rolls_from_random_games(variant);
    // A request gets a fresh list for each position, and a search uses one again and again.
    let fresh = positions_a_second(&rolls, |position, dice| drop(black_box(position.plays(dice))));
    let mut plays = Vec::new();
    let reused = positions_a_second(&rolls, |position, dice| position.plays_into(dice, black_box(&mut plays)));
    println!("{variant:?}: {fresh:.0} positions a second by `plays`, and {reused:.0} by `plays_into`");
}

/// In the median pass.
fn positions_a_second(rolls: &[(Position, Dice)], mut list: impl FnMut(&Position, Dice)) -> f64 {
    let mut passes: [_; PASSES] = std::array::from_fn(|_| {
        let started = Instant::now();
        rolls.iter().for_each(|(position, dice)| list(position, *dice));
        started.elapsed()
    });
    passes.sort();
    rolls.len() as f64 / passes[PASSES / 2].as_secs_f64()
}
