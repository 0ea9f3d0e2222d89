//! Holds a solution against the referee's rules, and against a separate solver's answers.

use anyhow::{Context, Result, ensure};
use kotra::rules::{Board, Dice, Layout, Position, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde::Deserialize;

use crate::game::Game;
use crate::positions::{board, position, scattered};
use crate::sets::CHECKERS;
use crate::solution::Solution;

const ENDGAME_VECTORS: &str = include_str!("../../tests/vectors/icelandic-endgames.jsonl");
const EXACT_VECTORS: &str = include_str!("../../tests/vectors/icelandic-exact.jsonl");

/// Prints the largest error of each kind, and fails if one is beyond its tolerance.
pub fn check(solution: &Solution, positions: u64) -> Result<()> {
    let variant = solution.game.variant();
    let against_rules = |seed| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let sizes = [(); 2].map(|()| rng.random_range(1..=CHECKERS));
        let position = scattered(variant, sizes, &mut rng);
        solution.chance(&position, position.turn()) - mean_over_rolls(solution, &position)
    };
    let diagonal = Position::new(variant, variant.start_board(Some(Layout::Diagonal)), Side::White)?;
    let checks = [
        ("the mean over rolls of the best play", (0..positions).into_par_iter().map(against_rules).collect(), 1e-4),
        ("the endgame vectors", against_endgame_vectors(solution)?, 2e-4),
        ("the whole game's vectors", against_exact_vectors(solution)?, 2e-4),
        ("an even start from `diagonal`", vec![crate::openings::whites_chance(solution, diagonal.board()) - 0.5], 1e-4),
    ];
    let mut is_sound = true;
    for (name, errors, tolerance) in checks.iter().filter(|(_, errors, _)| !errors.is_empty()) {
        let largest = errors.iter().fold(0.0, |largest: f64, error| largest.max(error.abs()));
        println!("Against {name}: at most {largest:.6} off, in {} values", errors.len());
        is_sound &= largest <= *tolerance;
    }
    ensure!(is_sound, "the tables are wrong");
    Ok(())
}

/// What the roller's chance must be, by the referee's own plays of all 21 rolls.
pub fn mean_over_rolls(solution: &Solution, position: &Position) -> f64 {
    let ways = |dice: Dice| if dice.is_double() { 1.0 } else { 2.0 };
    Dice::all().map(|dice| ways(dice) / 36.0 * solution.best_chance(position, dice)).sum()
}

#[derive(Deserialize)]
struct EndgameVector {
    variant: String,
    board: Points,
    turn: String,
    win: f64,
}

#[derive(Deserialize)]
struct Points {
    points: [i8; 24],
}

/// The errors in those vectors that `solution` reaches.
pub fn against_endgame_vectors(solution: &Solution) -> Result<Vec<f64>> {
    let mut errors = Vec::new();
    for line in ENDGAME_VECTORS.lines() {
        let vector: EndgameVector = serde_json::from_str(line)?;
        let held = |sign| (0..24).filter(|&point| vector.board.points[point] == sign).map(|point| 1 << point).sum();
        let points = if vector.turn == "white" { [held(1), held(-1)] } else { [held(-1), held(1)] };
        if vector.variant == solution.game.name() && solution.reaches(points) {
            let position = position(solution.game.variant(), points).context(line)?;
            errors.push(solution.chance(&position, Side::White) - vector.win);
        }
    }
    Ok(errors)
}

#[derive(Deserialize)]
struct ExactVector {
    points: String,
    turn: String,
    dice: [u8; 2],
    win: f64,
    plays: std::collections::BTreeMap<String, f64>,
}

fn against_exact_vectors(solution: &Solution) -> Result<Vec<f64>> {
    let mut errors = Vec::new();
    for line in EXACT_VECTORS.lines().filter(|_| solution.game == Game::Icelandic) {
        let vector: ExactVector = serde_json::from_str(line)?;
        let turn = if vector.turn == "white" { Side::White } else { Side::Black };
        let position = Position::new(solution.game.variant(), read_board(&vector.points), turn)?;
        let dice = Dice::new(vector.dice[0], vector.dice[1]).context(line)?;
        errors.push(solution.chance(&position, turn) - vector.win);
        errors.extend(
            vector.plays.iter().map(|(left, win)| solution.chance_after(&position, dice, &read_board(left)) - win),
        );
    }
    Ok(errors)
}

fn read_board(points: &str) -> Board {
    board(['W', 'B'].map(|side| points.match_indices(side).map(|(point, _)| 1 << point).sum()))
}
