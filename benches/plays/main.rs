//! How fast the legal plays of a roll are listed, on positions from seeded random games.
//!
//! `cargo bench --bench plays` reports positions a second for each variant. With `-- --positions`
//! it prints the backgammon positions instead, for `compare_gnubg.py`.

use std::hint::black_box;

use divan::Bencher;
use divan::counter::ItemsCount;
use kotra::formats::ids::gnubg_position_id;
use kotra::rules::{Dice, Position, Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const POSITIONS: usize = 20_000;

fn main() {
    if std::env::args().any(|argument| argument == "--positions") {
        for (position, dice) in rolls_from_random_games(Variant::Backgammon) {
            let [first, second] = dice.faces();
            let id = gnubg_position_id(position.board(), position.turn());
            println!("{id} {first} {second} {}", position.plays(dice).len());
        }
    } else {
        divan::main();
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

/// A fresh list for each position, as a request gets.
#[divan::bench(args = Variant::ALL, sample_size = 1)]
fn plays(bencher: Bencher, variant: Variant) {
    let rolls = rolls_from_random_games(variant);
    bencher.counter(ItemsCount::new(rolls.len())).bench_local(|| {
        for (position, dice) in &rolls {
            black_box(position.plays(*dice));
        }
    });
}

/// One list used again and again, as a search does.
#[divan::bench(args = Variant::ALL, sample_size = 1)]
fn plays_into(bencher: Bencher, variant: Variant) {
    let rolls = rolls_from_random_games(variant);
    let mut plays = Vec::new();
    bencher.counter(ItemsCount::new(rolls.len())).bench_local(|| {
        for (position, dice) in &rolls {
            position.plays_into(*dice, &mut plays);
            black_box(&plays);
        }
    });
}
