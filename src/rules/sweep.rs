//! The quick search, for race rolls in which the order of steps cannot matter.
//!
//! Steps are made rearmost checker first, so a double never reaches one board twice, and two
//! different dice do so only by moving one checker twice or by bearing off.

use arrayvec::ArrayVec;

use super::best::{Best, WHOLE_ROLL, part_of_roll};
use super::board::descending;
use super::mover::{HEAD, Mover};
use super::{BAR, Board, Dice, OFF, Play, Side, Step, race};

pub(super) fn sweep(mover: &Mover, dice: Dice, best: Best) {
    let (high, low) = (dice.high(), dice.low());
    let mut sweep = Sweep {
        best,
        side: mover.side,
        board_numbers: mover.variant.numbering(mover.side).table(),
        closed: mover.closed,
        head_allowance: mover.head_allowance.into(),
        dice: [high, low, high, low],
        last: if dice.is_double() { 3 } else { 1 },
        path: [Step { from: OFF, to: OFF, die: high, hit: false, displaced: None }; 4],
    };
    sweep.extend(0, &mover.board, mover.occupied, u32::MAX);
    if !dice.is_double() {
        sweep.dice.reverse();
        sweep.extend(0, &mover.board, mover.occupied, u32::MAX);
    }
}

struct Sweep<'a> {
    best: Best<'a>,
    side: Side,
    board_numbers: &'static [u8; 32],
    closed: u32,
    head_allowance: usize,
    /// The die for each step.
    dice: [u8; 4],
    /// The index of the roll's last step.
    last: usize,
    /// The steps made so far; the rest is scratch.
    path: [Step; 4],
}

impl Sweep<'_> {
    /// Makes each `allowed` step at `index` and goes on from it. Says whether there was one.
    fn extend(&mut self, index: usize, board: &Board, occupied: u32, allowed: u32) -> bool {
        let (die, origins) = (self.dice[index], self.origins(index, occupied) & allowed);
        // Two checkers from one point need be tried only with the higher die first.
        let same_point_again = u32::from(die >= self.dice[index + 1]);
        for from in descending(origins) {
            let step = self.step(board, from, die);
            let vacated = u32::from(board.count(self.side, step.from) == 1) << from;
            let occupied = (occupied & !vacated | 1 << from.saturating_sub(die)) & !(1 << OFF);
            let allowed = ((1 + same_point_again) << from) - 1;
            let mut next = *board;
            make(step, self.side, &mut next);
            self.path[index] = step;
            let went_on = if index + 1 == self.last {
                self.finish(&next, occupied, allowed)
            } else {
                self.extend(index + 1, &next, occupied, allowed)
            };
            if !went_on && self.best.admits(part_of_roll(index + 1, die)) {
                self.add(index, board, step);
            }
        }
        origins != 0
    }

    /// [`extend`](Self::extend) for the last step, after which there is nothing to keep track of.
    #[inline(always)]
    fn finish(&mut self, board: &Board, occupied: u32, allowed: u32) -> bool {
        let (index, die) = (self.last, self.dice[self.last]);
        let origins = self.origins(index, occupied) & allowed;
        if origins != 0 && self.best.admits(WHOLE_ROLL) {
            for from in descending(origins) {
                self.add(index, board, self.step(board, from, die));
            }
        }
        origins != 0
    }

    #[inline(always)]
    fn origins(&self, index: usize, occupied: u32) -> u32 {
        // Any steps from the head come first, so `index` counts them.
        let shut_head = u32::from(index >= self.head_allowance) << HEAD;
        race::origins(occupied, self.closed, self.dice[index]) & !shut_head
    }

    #[inline(always)]
    fn step(&self, board: &Board, from: u8, die: u8) -> Step {
        let board_number = |own: u8| self.board_numbers[usize::from(own) % 32];
        let (from, to) = (board_number(from), board_number(from.saturating_sub(die)));
        Step { from, to, die, hit: board.is_blot(!self.side, to), displaced: None }
    }

    /// Adds the play that ends with `step`, made on `board`. Building it in place saves a copy.
    #[inline(always)]
    fn add(&mut self, index: usize, board: &Board, step: Step) {
        let play = self.best.plays.push_mut(Play { steps: ArrayVec::from(self.path), board: *board });
        play.steps[index] = step;
        play.steps.truncate(index + 1);
        make(step, self.side, &mut play.board);
        let first_to = self.path[0].to;
        if self.last == 1 && (first_to == step.from || first_to == OFF || step.to == OFF) {
            self.best.drop_newest_if_repeated();
        }
    }
}

#[inline(always)]
fn make(step: Step, side: Side, board: &mut Board) {
    if step.hit {
        board.shift(!side, step.to, BAR);
    }
    board.shift(side, step.from, step.to);
}
