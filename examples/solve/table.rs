//! The chances of the side to roll in all positions with so many checkers a side.
//!
//! Steps are the same however the board is turned, and only the corners tell six of the 24 turns apart. So a table
//! has a row for each necklace of the opponent's points, an entry in it for each set of the roller's points, and
//! in an entry a lane for each of those six turns: lane `n` is the position with every checker advanced by `n`.

use std::{array, fmt};

use kotra::engine::points::advance;
use rayon::prelude::*;

use crate::chance::Chance;
use crate::sets::{self, Necklaces};

pub const LANES: usize = 6;

pub type Entry<C> = [C; LANES];

/// An entry padded to a whole vector, for working on.
pub type Wide<C> = [C; 8];

#[inline]
pub fn widened<C: Chance>(entry: &Entry<C>) -> Wide<C> {
    let mut wide = Wide::default();
    wide[..LANES].copy_from_slice(entry);
    wide
}

#[inline]
pub fn narrowed<C: Chance>(wide: &Wide<C>) -> Entry<C> {
    array::from_fn(|lane| wide[lane])
}

/// Raises each lane of `best` to that of `rival`.
#[inline]
pub fn keep_best<C: Chance, const N: usize>(best: &mut [C; N], rival: [C; N]) {
    *best = array::from_fn(|lane| best[lane].max(rival[lane]));
}

/// How many checkers the side to roll and its opponent have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub mine: u32,
    pub theirs: u32,
}

impl Shape {
    pub fn reversed(self) -> Shape {
        Shape { mine: self.theirs, theirs: self.mine }
    }

    /// The opponent's points in each row.
    pub fn rows(self) -> &'static [u32] {
        &Necklaces::of(self.theirs).lowest
    }

    pub fn row_length(self) -> usize {
        sets::ways(24 - self.theirs, self.mine) as usize
    }

    pub fn entries(self) -> usize {
        self.rows().len() * self.row_length()
    }

    /// The roller's points in each entry of the row of `theirs`.
    pub fn row_sets(self, theirs: u32) -> impl Iterator<Item = u32> {
        sets::all(24 - self.theirs, self.mine).map(move |set| sets::open_out(set, theirs))
    }

    /// Finds the entry for any set of the roller's points, against `theirs`.
    #[inline]
    pub fn slots_against(self, theirs: u32) -> impl Fn(u32) -> Slot {
        let (row, turn) = Necklaces::of(self.theirs).kind(theirs);
        let (first, theirs, lane) = (row * self.row_length(), advance(theirs, turn), (24 - turn) % LANES as u32);
        move |mine| Slot((first + sets::rank(sets::close_up(advance(mine, turn), theirs))) as u32 * 8 + lane)
    }

    /// For each entry, where the same board stands in the reversed shape's table, with the opponent to roll.
    pub fn slots_after_passing(self) -> Vec<Slot> {
        let mut slots = vec![Slot(0); self.entries()];
        slots.par_chunks_mut(self.row_length()).zip(self.rows()).for_each(|(row, &theirs)| {
            for (slot, mine) in row.iter_mut().zip(self.row_sets(theirs)) {
                *slot = self.reversed().slots_against(mine)(theirs);
            }
        });
        slots
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.mine, self.theirs)
    }
}

/// An entry's number and a lane, packed because a stage keeps one for each of its entries.
#[derive(Clone, Copy)]
pub struct Slot(u32);

pub struct Table<C> {
    pub shape: Shape,
    pub entries: Vec<Entry<C>>,
}

impl<C: Chance> Table<C> {
    pub fn filled(shape: Shape, chance: C) -> Table<C> {
        Table { shape, entries: vec![[chance; LANES]; shape.entries()] }
    }

    pub fn row(&self, row: usize) -> &[Entry<C>] {
        let length = self.shape.row_length();
        &self.entries[row * length..][..length]
    }

    /// The lanes of the position at `slot`, which is the first of them.
    #[inline]
    pub fn lanes(&self, Slot(slot): Slot) -> Entry<C> {
        const WRAPPED: [u8; 16] = [0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5, 0, 1, 2, 3];
        let (entry, first) = (&self.entries[slot as usize / 8], slot as usize % 8);
        array::from_fn(|lane| entry[usize::from(WRAPPED[first + lane])])
    }

    pub fn chance(&self, mine: u32, theirs: u32) -> C {
        self.lanes(self.shape.slots_against(theirs)(mine))[0]
    }

    /// The chances of the other side, which has just played, in a table of the reversed shape.
    pub fn reversed(&self) -> Table<C> {
        let shape = self.shape.reversed();
        let for_opponent = |slot| self.lanes(slot).map(|chance| !chance);
        Table { shape, entries: shape.slots_after_passing().into_par_iter().map(for_opponent).collect() }
    }
}
