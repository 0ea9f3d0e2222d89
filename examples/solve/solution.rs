//! A solved game in memory, to be asked about the referee's own positions.

use anyhow::Result;
use kotra::engine::after;
use kotra::engine::points::occupied;
use kotra::rules::{Board, Dice, Position, Side};

use crate::chance::Chance;
use crate::files::Files;
use crate::game::Game;
use crate::table::{Shape, Table};

pub struct Solution {
    pub game: Game,
    checkers: u32,
    /// By the roller's checkers, then the opponent's.
    tables: Vec<Table<u16>>,
}

impl Solution {
    /// Reads the tables with up to so many checkers a side.
    pub fn read(files: &Files, checkers: u32) -> Result<Solution> {
        let shapes = (1..=checkers).flat_map(|mine| (1..=checkers).map(move |theirs| Shape { mine, theirs }));
        let tables = shapes.map(|shape| files.read(shape)).collect::<Result<_>>()?;
        Ok(Solution { game: files.game, checkers, tables })
    }

    pub fn reaches(&self, points: [u32; 2]) -> bool {
        points.iter().all(|side| side.count_ones() <= self.checkers)
    }

    /// The chance of the side to roll, which holds the first set of points.
    pub fn stored(&self, [mine, theirs]: [u32; 2]) -> u16 {
        let table = (mine.count_ones() - 1) * self.checkers + theirs.count_ones() - 1;
        self.tables[table as usize].chance(mine, theirs)
    }

    /// The chance of `side`. The game may be over.
    pub fn chance(&self, position: &Position, side: Side) -> f64 {
        let rollers = match occupied(position) {
            [0, _] => 0.0,
            [_, 0] => 1.0,
            points => self.stored(points).probability(),
        };
        if side == position.turn() { rollers } else { 1.0 - rollers }
    }

    /// The mover's chance once `dice` have left `board`.
    pub fn chance_after(&self, position: &Position, dice: Dice, board: &Board) -> f64 {
        self.chance(&after(position, dice, board), position.turn())
    }

    /// The mover's chance after its best play of `dice`, or after passing.
    pub fn best_chance(&self, position: &Position, dice: Dice) -> f64 {
        let chances = position.plays(dice).into_iter().map(|play| self.chance_after(position, dice, play.board()));
        chances.reduce(f64::max).unwrap_or_else(|| self.chance_after(position, dice, position.board()))
    }
}
