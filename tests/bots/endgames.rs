//! The Icelandic endgame tables, against a separate solver's answers and against the rules themselves.

use std::collections::HashMap;

use kotra::engine::{after, endgame, known_chances};
use kotra::rules::{Board, BySide, Dice, Position, Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::{board, ranked};

const VARIANTS: [Variant; 2] = [Variant::Icelandic, Variant::IcelandicTraditional];

fn in_table(position: &Position, side: Side) -> f32 {
    known_chances(position, side).unwrap().win()
}

/// The roller's chance if it makes the best play, from all 21 rolls.
fn by_best_plays(position: &Position) -> f32 {
    let win = |dice| match ranked(position, dice).first() {
        Some(best) => best.chances.win(),
        None => in_table(&after(position, dice, position.board()), position.turn()),
    };
    Dice::all().map(|dice| win(dice) / if dice.is_double() { 36.0 } else { 18.0 }).sum()
}

#[test]
fn evaluations_agree_with_the_endgame_vectors() {
    let lines = include_str!("../vectors/icelandic-endgames.jsonl").lines();
    assert_eq!(lines.clone().count(), 80);
    for line in lines {
        let row: Value = serde_json::from_str(line).unwrap();
        let [white, black] = ["white_off", "black_off"].map(|field| row["board"][field].as_u64().unwrap() as u8);
        let points = serde_json::from_value(row["board"]["points"].clone()).unwrap();
        let board = Board { points, off: BySide::new(white, black), ..Board::default() };
        let turn = if row["turn"] == "white" { Side::White } else { Side::Black };
        let position = Position::new(VARIANTS[usize::from(row["variant"] != "icelandic")], board, turn).unwrap();
        let expected = row["win"].as_f64().unwrap() as f32;
        assert!((in_table(&position, turn) - expected).abs() < 0.0001, "{row}");
        assert!((by_best_plays(&position) - expected).abs() < 0.0001, "{row}");
    }
}

/// A change of rules that is not followed by solving again fails here.
#[test]
fn each_entry_is_the_mean_of_the_best_that_its_rolls_lead_to() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut stacks: Vec<_> = (1..=24).map(|point| (point, 1)).collect();
    for variant in VARIANTS {
        let mut checked = 0;
        while checked < 300 {
            stacks.shuffle(&mut rng);
            let board = board(variant, &stacks[..rng.random_range(1..=3)], &stacks[3..rng.random_range(4..=6)]);
            if let Ok(position) = Position::new(variant, board, *Side::BOTH.choose(&mut rng).unwrap()) {
                assert!(
                    (in_table(&position, position.turn()) - by_best_plays(&position)).abs() < 0.00002,
                    "{position:?}"
                );
                checked += 1;
            }
        }
    }
}

#[test]
fn only_quarter_turns_of_a_position_share_its_entry() {
    let variant = Variant::IcelandicTraditional;
    let stacks =
        |set: u32| (1..=24).filter(|point| set >> (point - 1) & 1 == 1).map(|point| (point, 1)).collect::<Vec<_>>();
    let mut first_with_entry = HashMap::new();
    for white in endgame::point_sets().step_by(29) {
        for black in endgame::point_sets().step_by(7).filter(|black| black & white == 0) {
            let board = board(variant, &stacks(white), &stacks(black));
            let entry = endgame::entry(&Position::new(variant, board, Side::White).unwrap()).unwrap();
            let mut points = *first_with_entry.entry(entry).or_insert(board.points);
            let is_a_turn = (0..4).any(|_| {
                points.rotate_left(6);
                points == board.points
            });
            assert!(is_a_turn, "{board:?}");
        }
    }
}

#[test]
fn a_fourth_checker_is_beyond_the_tables() {
    let board = board(Variant::Icelandic, &[(2, 1), (3, 1), (4, 1), (5, 1)], &[(12, 1)]);
    for turn in Side::BOTH {
        assert_eq!(known_chances(&Position::new(Variant::Icelandic, board, turn).unwrap(), turn), None);
    }
}
