//! The legal plays of a roll: one for each board that can be left.

use std::collections::HashSet;

use arrayvec::ArrayVec;

use super::board::descending;
use super::dice::DiceLeft;
use super::mover::Mover;
use super::{Board, Dice, Play, Position, Step};

impl Position {
    /// One play for each board that `dice` can leave; none if the turn passes.
    pub fn plays(&self, dice: Dice) -> Vec<Play> {
        let mut plays = Vec::new();
        self.plays_into(dice, &mut plays);
        plays
    }

    /// [`plays`](Self::plays) into a buffer that is cleared first, for searches that call it often.
    pub fn plays_into(&self, dice: Dice, plays: &mut Vec<Play>) {
        plays.clear();
        let mover = Mover::new(self, dice);
        let left = mover.dice(dice);
        let mut search = Search {
            ordered: mover.order_is_free(left),
            double: dice.is_double(),
            path: ArrayVec::new(),
            best_rank: 1,
            plays,
            fingerprints: [0; 16],
            visited: None,
        };
        search.extend(&mover, left, u32::MAX);
    }
}

struct Search<'a> {
    /// Only steps taken rearmost checker first are tried.
    ordered: bool,
    double: bool,
    path: ArrayVec<Step, 4>,
    best_rank: u8,
    plays: &'a mut Vec<Play>,
    /// A bit for each board in `plays`, so that most new boards need no comparing.
    fingerprints: [u64; 16],
    /// Midway boards of a double, whose many orders mostly meet.
    visited: Option<HashSet<(Board, DiceLeft)>>,
}

impl Search<'_> {
    fn extend(&mut self, mover: &Mover, left: DiceLeft, allowed_origins: u32) {
        let mut stuck = true;
        for (die, rest) in left.choices() {
            for from in descending(mover.origins(die) & allowed_origins) {
                let mut next = *mover;
                let Ok(step) = next.step(from, die) else { continue };
                stuck = false;
                self.path.push(step);
                if next.has_captured_all() {
                    self.offer(&next.board, rank(self.path.len() + rest.faces().count(), 6));
                } else if rest.is_empty() {
                    self.offer(&next.board, rank(self.path.len(), 6));
                } else if self.ordered {
                    self.extend(&next, rest, (2 << from) - 1);
                } else if !self.double || self.visited.get_or_insert_default().insert((next.board, rest)) {
                    self.extend(&next, rest, u32::MAX);
                }
                self.path.pop();
            }
        }
        if let (true, Some(last)) = (stuck, self.path.last()) {
            self.offer(&mover.board, rank(self.path.len(), last.die));
        }
    }

    #[inline(always)]
    fn offer(&mut self, board: &Board, rank: u8) {
        if rank < self.best_rank {
            return;
        }
        if rank > self.best_rank {
            self.best_rank = rank;
            self.plays.clear();
        }
        // Ordered steps of one die never leave the same board twice.
        if (self.ordered && self.double) || self.is_new(board) {
            self.plays.push(Play { steps: self.path.clone(), board: *board });
        }
    }

    #[inline(always)]
    fn is_new(&mut self, board: &Board) -> bool {
        let mix = |hash: u64, word: &[i8; 8]| {
            (hash.rotate_left(29) ^ u64::from_le_bytes(word.map(i8::cast_unsigned))).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let fingerprint = board.points.as_chunks().0.iter().fold(0, mix) >> 54;
        let (word, bit) = (&mut self.fingerprints[fingerprint as usize / 64], 1 << (fingerprint % 64));
        let unseen = *word & bit == 0;
        *word |= bit;
        unseen || self.plays.iter().rev().all(|play| play.board != *board)
    }
}

/// Only plays of the highest rank are legal: most steps first, then the higher die.
fn rank(steps: usize, die: u8) -> u8 {
    steps as u8 * 8 + die
}
