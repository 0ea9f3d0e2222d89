//! What the engine loses by the solution, in decisions that are beyond its tables and that it was not trained on.

use std::time::Instant;

use itertools::Itertools;
use kotra::engine::points::occupied;
use kotra::engine::{Situation, chase, evaluate_plays, throw, warm_up};
use kotra::rules::{Board, Dice, Position, Side};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use serde_json::json;

use crate::games;
use crate::positions::scattered;
use crate::samples::is_held_out;
use crate::solution::Solution;

/// Apart from the seeds of the samples.
const SEED: u64 = 1 << 32;

type Decision = (Position, Dice);

fn is_fair_test((position, dice): &Decision) -> bool {
    is_held_out(occupied(position)) && position.plays(*dice).len() > 1
}

/// At most one from a game, so that they are independent.
fn from_games(solution: &Solution, mut rng: impl Rng) -> impl Iterator<Item = Decision> {
    std::iter::repeat_with(move || games::play(solution, &mut rng).into_iter().choose(&mut rng))
        .filter_map(|turn| turn.map(|turn| (turn.position, turn.dice)))
        .filter(is_fair_test)
}

fn from_scattering(solution: &Solution, mut rng: impl Rng) -> impl Iterator<Item = Decision> {
    let draw = move |shape| (scattered(solution.game.variant(), shape, &mut rng), throw(&mut rng));
    chase::shapes().collect_vec().into_iter().cycle().map(draw).filter(is_fair_test)
}

/// Prints the figures for so many decisions of each kind.
pub fn print(solution: &Solution, decisions: usize) {
    warm_up();
    let rng = || Xoshiro256PlusPlus::seed_from_u64(SEED);
    print_figures("From games", solution, from_games(solution, rng()).take(decisions));
    let is_open = |(position, _): &Decision| (0.05..0.95).contains(&solution.chance(position, Side::White));
    print_figures("From games still open", solution, from_games(solution, rng()).filter(is_open).take(decisions));
    print_figures("Scattered", solution, from_scattering(solution, rng()).take(decisions));
}

fn print_figures(kind: &str, solution: &Solution, decisions: impl Iterator<Item = Decision>) {
    let measure = |(position, dice): Decision| {
        let started = Instant::now();
        let best = evaluate_plays(&Situation::cubeless(position), dice).swap_remove(0);
        let milliseconds = started.elapsed().as_secs_f64() * 1e3;
        let exact = solution.chance_after(&position, dice, best.play.board());
        (solution.best_chance(&position, dice) - exact, (f64::from(best.chances.win()) - exact).abs(), milliseconds)
    };
    let (losses, errors, times): (Vec<_>, Vec<_>, Vec<_>) = decisions.map(measure).multiunzip();
    println!("{kind}, {} decisions", losses.len());
    for (name, mut values, digits) in [("loss", losses, 6), ("error of win_probability", errors, 6), ("ms", times, 2)] {
        values.sort_by(f64::total_cmp);
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        let [high, most] = [values.len() * 99 / 100, values.len() - 1].map(|place| values[place]);
        println!("  {name}: mean {mean:.digits$}, 99th percentile {high:.digits$}, most {most:.digits$}");
    }
}

/// Prints so many decisions from games, with the exact value of each play, as the tests keep them.
pub fn print_vectors(solution: &Solution, decisions: usize) {
    let rounded = |chance: f64| (chance * 1e5).round() / 1e5;
    for (position, dice) in from_games(solution, Xoshiro256PlusPlus::seed_from_u64(SEED + 1)).take(decisions) {
        let valued = |board: &Board| (written(board), json!(rounded(solution.chance_after(&position, dice, board))));
        let plays: serde_json::Map<_, _> = position.plays(dice).iter().map(|play| valued(play.board())).collect();
        let turn = if position.turn() == Side::White { "white" } else { "black" };
        let win = rounded(solution.chance(&position, position.turn()));
        println!(
            "{}",
            json!({ "points": written(position.board()), "turn": turn, "dice": dice.faces(), "win": win, "plays": plays })
        );
    }
}

fn written(board: &Board) -> String {
    board.points.iter().map(|&count| ['B', '.', 'W'][(count + 1) as usize]).collect()
}
