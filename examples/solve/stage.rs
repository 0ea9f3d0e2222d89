//! Solves the game by value iteration, a stage at a time.
//!
//! A capture is for good, so the positions with so many checkers against so many lead only to each other and to
//! stages with fewer.

use std::array;
use std::time::Instant;

use anyhow::Result;
use rayon::prelude::*;

use crate::captures::best_captures;
use crate::chance::Chance;
use crate::files::Files;
use crate::game::Roll;
use crate::quiet::QuietSteps;
use crate::table::{Entry, LANES, Shape, Slot, Table, Wide, widened};

/// Stages of up to so many checkers are worked in 32 bits. Their games are long, so each sweep changes little, and
/// rounding to 16 bits would stop them short.
const MOST_CHECKERS_IN_32_BITS: u32 = 8;
/// A sweep finds this many rows at once, and the next ones then build on them.
const ROWS_AT_ONCE: usize = 32;

/// The positions of one shape, and those with the other side to roll.
#[derive(Clone, Copy)]
pub struct Stage(Shape);

impl Stage {
    /// Those with up to so many checkers a side, each after all that it leads to.
    pub fn all(checkers: u32) -> Vec<Stage> {
        let shapes = (1..=checkers).flat_map(|mine| (1..=mine).map(move |theirs| Shape { mine, theirs }));
        let mut stages: Vec<_> = shapes.map(Stage).collect();
        stages.sort_by_key(|stage| stage.checkers());
        stages
    }

    pub fn shapes(self) -> Vec<Shape> {
        let mut shapes = vec![self.0, self.0.reversed()];
        shapes.dedup();
        shapes
    }

    fn checkers(self) -> u32 {
        self.0.mine + self.0.theirs
    }

    fn needs_32_bits(self) -> bool {
        self.checkers() <= MOST_CHECKERS_IN_32_BITS
    }

    /// The bytes that it holds while it is swept: its chances, the captures of nine rolls, and a slot for each entry.
    pub fn memory(self) -> usize {
        let entry = if self.needs_32_bits() { size_of::<Entry<u32>>() } else { size_of::<Entry<u16>>() };
        self.shapes().iter().map(|shape| shape.entries() * (10 * entry + size_of::<Slot>())).sum()
    }

    /// Solves it and writes its files. Those of the stages before it must be there.
    pub fn solve(self, files: &Files) -> Result<()> {
        if self.needs_32_bits() { self.solve_in::<u32>(files) } else { self.solve_in::<u16>(files) }
    }

    fn solve_in<C: Chance>(self, files: &Files) -> Result<()> {
        let started = Instant::now();
        let report = |news: &str| eprintln!("  {} after {:.0} s: {news}", self.0, started.elapsed().as_secs_f32());
        let rollers: Vec<_> =
            self.shapes().into_iter().map(|shape| Roller::new(files, shape)).collect::<Result<_>>()?;
        let even = C::from_stored(u16::MAX / 2);
        let mut tables: Vec<_> = self.shapes().into_iter().map(|shape| Table::filled(shape, even)).collect();
        let mut reported = started;
        for sweeps in 1.. {
            let changes = rollers.iter().enumerate().map(|(side, roller)| roller.sweep(&mut tables, side));
            let change = changes.max().unwrap_or_default().probability();
            if change <= C::SETTLED {
                report(&format!("settled in {sweeps} sweeps"));
                break;
            } else if reported.elapsed().as_secs() >= 10 {
                report(&format!("sweep {sweeps} changed a chance by {change:.1e}; {:.0e} will do", C::SETTLED));
                reported = Instant::now();
            }
        }
        tables.iter().try_for_each(|table| files.write(table))
    }
}

/// What one side of a stage can do with its roll.
pub struct Roller<C> {
    shape: Shape,
    rolls: Vec<(Roll, Option<Table<C>>)>,
    quiet: QuietSteps,
    slots_after_passing: Vec<Slot>,
}

impl<C: Chance> Roller<C> {
    pub fn new(files: &Files, shape: Shape) -> Result<Self> {
        let with_captures = |roll| best_captures(files, shape, &roll).map(|captures| (roll, captures));
        Ok(Roller {
            shape,
            rolls: files.game.rolls(shape.mine).into_iter().map(with_captures).collect::<Result<_>>()?,
            quiet: QuietSteps::new(files.game, shape),
            slots_after_passing: shape.slots_after_passing(),
        })
    }

    /// Brings the chances in `tables[side]` into line with those that follow them, and returns the largest change.
    fn sweep(&self, tables: &mut [Table<C>], side: usize) -> C {
        let (rows, length) = (self.shape.rows().len(), self.shape.row_length());
        let mut largest_change = C::default();
        for first in (0..rows).step_by(ROWS_AT_ONCE) {
            let (own, opponents) = (&tables[side], &tables[tables.len() - 1 - side]);
            let batch = (first..rows.min(first + ROWS_AT_ONCE)).into_par_iter();
            let found: Vec<_> = batch.map(|row| self.mean_over_rolls(row, own, opponents)).collect();
            let replace = |(old, new): (&mut [Entry<C>], Vec<Entry<C>>)| {
                let pairs = old.as_flattened().iter().zip(new.as_flattened());
                let change = pairs.fold(C::default(), |largest, (old, &new)| largest.max(old.distance(new)));
                old.copy_from_slice(&new);
                change
            };
            let changes = tables[side].entries[first * length..].par_chunks_mut(length).zip(found).map(replace);
            largest_change = largest_change.max(changes.max().unwrap_or_default());
        }
        largest_change
    }

    /// A row's chances one roll before those in the tables, with each roll played as well as it can be.
    pub fn mean_over_rolls(&self, row: usize, own: &Table<C>, opponents: &Table<C>) -> Vec<Entry<C>> {
        let (theirs, length) = (self.shape.rows()[row], self.shape.row_length());
        let rolling_again: Vec<_> = own.row(row).iter().map(widened).collect();
        let slots = &self.slots_after_passing[row * length..][..length];
        let passing: Vec<_> = slots.iter().map(|&slot| widened(&opponents.lanes(slot).map(|their| !their))).collect();
        let mut sums = vec![Wide::<C::Sum>::default(); length];
        let [mut best, mut halfway, mut spare] = array::from_fn(|_| vec![Wide::default(); length]);
        for (roll, captures) in &self.rolls {
            let after = if roll.rolls_again { &rolling_again } else { &passing };
            let best = match captures {
                Some(captures) => {
                    best.iter_mut().zip(captures.row(row)).for_each(|(best, capture)| *best = widened(capture));
                    self.raise_to_quiet_plays(&mut best, after, theirs, roll, [&mut halfway, &mut spare]);
                    &best
                }
                None => after,
            };
            for (sum, best) in sums.as_flattened_mut().iter_mut().zip(best.as_flattened()) {
                *sum += best.times(roll.ways);
            }
        }
        sums.iter().map(|sums| array::from_fn::<_, LANES, _>(|lane| C::mean_of_36(sums[lane]))).collect()
    }

    /// The best of several steps is the best single step, taken from the best of the steps that follow it.
    fn raise_to_quiet_plays(
        &self,
        best: &mut [Wide<C>],
        after: &[Wide<C>],
        theirs: u32,
        roll: &Roll,
        [halfway, spare]: [&mut Vec<Wide<C>>; 2],
    ) {
        for order in &roll.orders {
            for (nth, &die) in order[1..].iter().rev().enumerate() {
                spare.fill(Wide::default());
                self.quiet.raise(spare, if nth == 0 { after } else { halfway }, theirs, die);
                std::mem::swap(halfway, spare);
            }
            self.quiet.raise(best, if order.len() == 1 { after } else { halfway }, theirs, order[0]);
        }
        // A 6-1 can always be played in full, and so can any other roll that can be begun.
        if let [order] = &roll.orders[..] {
            self.quiet.gridlocked(theirs, order[0]).for_each(|entry| best[entry] = after[entry]);
        }
    }
}
