//! Plays that capture. They lead only to stages that are solved, so the best for each roll is found once.

use std::array;

use anyhow::Result;
use kotra::engine::points::{advance, members};
use rayon::prelude::*;

use crate::chance::Chance;
use crate::files::Files;
use crate::game::{Game, Roll, last_checkers_step};
use crate::quiet::QuietSteps;
use crate::table::{Entry, Shape, Table, Wide, keep_best, narrowed, widened};

/// The roller's chance after its best play of `roll` that captures, or 0 where none does. `None` if it gives no step.
pub fn best_captures<C: Chance>(files: &Files, shape: Shape, roll: &Roll) -> Result<Option<Table<C>>> {
    let mut best: Option<Table<C>> = None;
    for order in roll.orders.iter().filter(|order| !order.is_empty()) {
        let mut table = best_in_order(files, shape, order, roll.rolls_again)?;
        if let Some(rival) = best {
            table.entries.iter_mut().zip(rival.entries).for_each(|(best, rival)| keep_best(best, rival));
        }
        best = Some(table);
    }
    Ok(best)
}

/// Works back from the end of the play. `ladder[n]` is what the steps still to come are worth after `n` captures.
fn best_in_order<C: Chance>(files: &Files, shape: Shape, order: &[u32], rolls_again: bool) -> Result<Table<C>> {
    let mut ladder = vec![Table::filled(shape, C::default())];
    for theirs in (1..shape.theirs).rev().take(order.len()) {
        let left = Shape { theirs, ..shape };
        ladder.push(if rolls_again { files.read(left)? } else { files.read(left.reversed())?.reversed() });
    }
    for (steps_before, &die) in order.iter().enumerate().rev() {
        for captures in 0..ladder.len().min(steps_before + 1) {
            let (table, fewer) = ladder[captures..].split_first_mut().expect("it is within the ladder");
            step_back(files.game, table, fewer.first(), die);
        }
        ladder.truncate(steps_before + 1);
    }
    Ok(ladder.swap_remove(0))
}

/// Turns the worth of each position after a step of `die` into its worth before the best such step.
/// A capture leads into `fewer`, or wins if there is none.
fn step_back<C: Chance>(game: Game, table: &mut Table<C>, fewer: Option<&Table<C>>, die: u32) {
    let (shape, quiet) = (table.shape, QuietSteps::new(game, table.shape));
    let capture = Capture { game, fewer, die };
    table.entries.par_chunks_mut(shape.row_length()).zip(shape.rows()).for_each(|(row, &theirs)| {
        let after: Vec<_> = row.iter().map(widened).collect();
        let mut best = vec![Wide::default(); row.len()];
        quiet.raise(&mut best, &after, theirs, die);
        row.iter_mut().zip(&best).for_each(|(entry, best)| *entry = narrowed(best));
        let sets: Vec<_> = shape.row_sets(theirs).collect();
        if shape.mine == 1 {
            capture.raise_for_last_checker(row, &sets, theirs);
        } else {
            capture.raise(row, &sets, theirs);
        }
    });
}

/// The steps of one die that capture.
struct Capture<'a, C> {
    game: Game,
    fewer: Option<&'a Table<C>>,
    die: u32,
}

impl<C: Chance> Capture<'_, C> {
    /// Raises each entry of the row of `theirs`, in which the roller has `sets`, to its best capture.
    fn raise(&self, row: &mut [Entry<C>], sets: &[u32], theirs: u32) {
        for prey in members(theirs).map(|point| 1 << point) {
            let (hunter, left) = (advance(prey, 24 - self.die), theirs ^ prey);
            let captures = row.iter_mut().zip(sets).filter(|&(_, mine)| mine & hunter != 0);
            match self.fewer {
                Some(fewer) if !left.is_power_of_two() => {
                    let slot = fewer.shape.slots_against(left);
                    captures.for_each(|(best, mine)| keep_best(best, fewer.lanes(slot(mine ^ hunter ^ prey))));
                }
                _ => {
                    for (best, &mine) in captures.filter(|&(_, &mine)| left != 0 || !self.game.is_flanked(prey, mine)) {
                        keep_best(best, array::from_fn(|lane| self.worth(mine ^ hunter ^ prey, left, lane)));
                    }
                }
            }
        }
    }

    fn raise_for_last_checker(&self, row: &mut [Entry<C>], sets: &[u32], theirs: u32) {
        for (best, &from) in row.iter_mut().zip(sets) {
            for (lane, best) in best.iter_mut().enumerate() {
                let to = advance(from, last_checkers_step(advance(from, lane as u32), self.die));
                if to & theirs != 0 {
                    *best = self.worth(to, theirs ^ to, lane).max(*best);
                }
            }
        }
    }

    /// One lane of the position that a capture leaves, for when the corners matter.
    fn worth(&self, mine: u32, theirs: u32, lane: usize) -> C {
        let Some(fewer) = self.fewer else { return C::certain() };
        let [mine, theirs] = [mine, theirs].map(|points| advance(points, lane as u32));
        fewer.chance(mine, if theirs.is_power_of_two() { self.game.refuge(theirs, mine) } else { theirs })
    }
}
