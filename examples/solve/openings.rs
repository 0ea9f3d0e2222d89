//! The start of the game under best play, as the tables in docs/rules.md.

use itertools::Itertools;
use kotra::formats::notation;
use kotra::rules::{Board, Dice, Layout, Position, Side};

use crate::game::Game;
use crate::solution::Solution;

/// Plays this close to the best are given beside it, since the tables cannot tell them apart.
const TIED: f64 = 0.00005;

/// White's chance before the opening throw, which either side wins as often.
pub fn whites_chance(solution: &Solution, board: &Board) -> f64 {
    let [white, black] = Side::BOTH.map(|side| starters_chance(solution, &start(solution.game, board, side)));
    (white + 1.0 - black) / 2.0
}

fn starters_chance(solution: &Solution, start: &Position) -> f64 {
    match solution.game {
        Game::Icelandic => {
            let throws = Dice::all().filter(|dice| !dice.is_double());
            throws.map(|dice| solution.best_chance(start, dice)).sum::<f64>() / 15.0
        }
        Game::IcelandicTraditional => solution.chance(start, start.turn()),
    }
}

fn start(game: Game, board: &Board, side: Side) -> Position {
    Position::new(game.variant(), *board, side).expect("a game can begin on its start board")
}

/// Prints White's chance from each layout, and each side's best play of each roll that it can open with.
pub fn print(solution: &Solution) {
    let (game, variant) = (solution.game, solution.game.variant());
    for layout in [Layout::Facing, Layout::Diagonal] {
        let board = variant.start_board(Some(layout));
        println!("{layout:?}: White wins {:.5}", whites_chance(solution, &board));
        let rolls = kotra::engine::rolls(variant).map(|(dice, _)| dice);
        for dice in rolls.filter(|dice| game == Game::IcelandicTraditional || !dice.is_double()) {
            let [white, black] = Side::BOTH.map(|side| best_plays(solution, &start(game, &board, side), dice));
            println!("| {dice} | {white} | {black} |");
        }
    }
}

fn best_plays(solution: &Solution, start: &Position, dice: Dice) -> String {
    let (best, mut plays) = (solution.best_chance(start, dice), start.plays(dice));
    plays.retain(|play| solution.chance_after(start, dice, play.board()) >= best - TIED);
    let written = plays
        .iter()
        .map(|play| format!("`{}`", notation::write(start.variant(), start.turn(), play.steps())))
        .join(" or ");
    format!("{} {:.2}", if plays.is_empty() { "none" } else { &written }, 100.0 * best)
}
