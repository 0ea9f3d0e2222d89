//! The legal plays of a roll: one for each board that can be left.

use std::collections::HashSet;

use arrayvec::ArrayVec;

use super::best::{Best, WHOLE_ROLL, part_of_roll};
use super::board::descending;
use super::dice::DiceLeft;
use super::mover::Mover;
use super::sweep::sweep;
use super::{Board, Dice, Play, Position, Step};

impl Position {
    /// One play for each board that `dice` can leave; none if the turn passes.
    pub fn plays(&self, dice: Dice) -> Vec<Play> {
        let mut plays = Vec::with_capacity(if self.variant.is_race() { 64 } else { 8 });
        self.plays_into(dice, &mut plays);
        plays
    }

    /// [`plays`](Self::plays) into a buffer that is cleared first, for searches that call it often.
    pub fn plays_into(&self, dice: Dice, plays: &mut Vec<Play>) {
        let best = Best::new(plays);
        let mover = self.mover(dice);
        let left = mover.dice(dice);
        if mover.order_is_free(left) {
            sweep(&mover, dice, best);
        } else {
            EveryOrder { best, path: ArrayVec::new(), visited: None }.extend(&mover, left);
        }
    }
}

/// The search that serves any roll.
struct EveryOrder<'a> {
    best: Best<'a>,
    path: ArrayVec<Step, 4>,
    /// Moments late in a play of four steps, where many orders meet.
    visited: Option<HashSet<(Board, DiceLeft)>>,
}

impl EveryOrder<'_> {
    fn extend(&mut self, mover: &Mover, left: DiceLeft) {
        let mut stuck = true;
        for (die, rest) in left.choices() {
            for from in descending(mover.origins(die)) {
                let mut next = *mover;
                let Ok(step) = next.step(from, die) else { continue };
                stuck = false;
                self.path.push(step);
                if rest.is_empty() || next.has_captured_all() {
                    self.offer(&next.board, WHOLE_ROLL);
                } else if self.path.len() == 1 || self.visited.get_or_insert_default().insert((next.board, rest)) {
                    self.extend(&next, rest);
                }
                self.path.pop();
            }
        }
        if let (true, Some(last)) = (stuck, self.path.last()) {
            self.offer(&mover.board, part_of_roll(self.path.len(), last.die));
        }
    }

    fn offer(&mut self, board: &Board, rank: u8) {
        if self.best.admits(rank) {
            self.best.plays.push(Play { steps: self.path.clone(), board: *board });
            self.best.drop_newest_if_repeated();
        }
    }
}
