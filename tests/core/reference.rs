//! The rules of one roll written again, naively, to judge the crate's by. It tries every die on every
//! point, and calls nothing but the conversion between board numbers and a side's own.

use std::collections::{BTreeSet, HashSet};

use kotra::rules::Variant::{Backgammon, Icelandic, IcelandicTraditional, LongNardy};
use kotra::rules::{Board, Dice, Position, Side, Variant};

use crate::literal::add;

const CORNERS: [usize; 8] = [1, 6, 7, 12, 13, 18, 19, 24];

/// `(from, to, die)` in board numbers.
pub type PlainStep = (u8, u8, u8);

/// A moment in a play. Counts are indexed by the mover's own numbers: 0 is off and 25 the bar.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Reference {
    variant: Variant,
    side: Side,
    mine: [u8; 26],
    theirs: [u8; 26],
    may_leave_head: u8,
    dice: Vec<u8>,
}

/// The point `distance` further round an Icelandic board.
fn round(point: usize, distance: usize) -> usize {
    if point > distance { point - distance } else { point + 24 - distance }
}

impl Reference {
    pub fn new(position: &Position, dice: Dice) -> Reference {
        let (variant, side) = (position.variant(), position.turn());
        let counts = |of| std::array::from_fn(|own| position.board().count(of, variant.own_number(side, own as u8)));
        let (mine, theirs): ([u8; 26], _) = (counts(side), counts(!side));
        let [a, b] = dice.faces();
        let is_last = mine[0] == 5;
        let dice = match variant {
            Backgammon | LongNardy if a == b => vec![a; 4],
            Backgammon | LongNardy => vec![a, b],
            _ if a != b => [a, b].into_iter().filter(|die| [1, 6].contains(die)).collect(),
            _ if !is_last => vec![a; if a == 6 { 4 } else { 2 }],
            _ if a != 1 && a != 6 => vec![],
            Icelandic => vec![a],
            _ => vec![a; 2],
        };
        let may_leave_head = if mine[24] == 15 && a == b && [3, 4, 6].contains(&a) { 2 } else { 1 };
        Reference { variant, side, mine, theirs, may_leave_head, dice }
    }

    pub fn board(&self) -> Board {
        let mut board = Board::default();
        for (side, counts) in [(self.side, self.mine), (!self.side, self.theirs)] {
            board.off[side] = counts[0];
            (1..=25).for_each(|own| add(&mut board, side, self.board_number(own), counts[own]));
        }
        board
    }

    /// Every step that breaks no rule by itself, with the moment it leads to.
    pub fn steps(&self) -> Vec<(PlainStep, Reference)> {
        let mut steps = Vec::new();
        for (index, &die) in self.dice.iter().enumerate().filter(|&(index, die)| !self.dice[..index].contains(die)) {
            for from in (1..=25).filter(|&from| self.mine[from] > 0) {
                let mut next = self.clone();
                next.dice.remove(index);
                let to = match self.variant {
                    Backgammon | LongNardy => next.race(from, die.into()),
                    _ => next.chase(from, die.into()),
                };
                steps.extend(to.map(|to| ((self.board_number(from), self.board_number(to), die), next)));
            }
        }
        steps
    }

    /// The boards that legal plays leave.
    pub fn boards(&self) -> HashSet<Board> {
        let (mut moments, mut winning) = (HashSet::from([self.clone()]), HashSet::new());
        let mut steps_made = 0;
        loop {
            let next: HashSet<_> = moments.iter().flat_map(Reference::steps).map(|(_, next)| next).collect();
            if next.is_empty() {
                break;
            }
            winning.extend(next.iter().filter(|next| next.has_captured_all()).map(Reference::board));
            (moments, steps_made) = (next, steps_made + 1);
        }
        if steps_made == 0 || (steps_made < self.dice.len() && !winning.is_empty()) {
            return winning;
        }
        // The higher die was played if the lower is left.
        let lowest_left = moments.iter().map(|moment| &moment.dice).min().unwrap();
        moments.iter().filter(|moment| &moment.dice == lowest_left).map(Reference::board).chain(winning).collect()
    }

    /// Every order of steps that goes on until none is possible, and leaves one of `legal`.
    pub fn orders(&self, legal: &HashSet<Board>) -> BTreeSet<Vec<PlainStep>> {
        let steps = self.steps();
        if steps.is_empty() {
            return legal.contains(&self.board()).then(Vec::new).into_iter().collect();
        }
        let through = |(step, next): (PlainStep, Reference)| {
            next.orders(legal).into_iter().map(move |rest| [vec![step], rest].concat())
        };
        steps.into_iter().flat_map(through).collect()
    }

    fn board_number(&self, own: usize) -> u8 {
        self.variant.own_number(self.side, own as u8)
    }

    fn has_captured_all(&self) -> bool {
        matches!(self.variant, Icelandic | IcelandicTraditional) && self.theirs[0] == 6
    }

    fn race(&mut self, from: usize, die: usize) -> Option<usize> {
        let rearmost = (1..=25).rfind(|&point| self.mine[point] > 0)?;
        let to = from.saturating_sub(die);
        let allowed = match to {
            0 => rearmost <= 6 && (from == die || from == rearmost),
            _ => self.theirs[to] == 0 || (self.theirs[to] == 1 && self.variant == Backgammon),
        };
        if !allowed || (rearmost == 25 && from != 25) {
            return None;
        }
        if self.variant == LongNardy && from == 24 {
            self.may_leave_head = self.may_leave_head.checked_sub(1)?;
        }
        self.land(from, to, 25);
        (self.variant == Backgammon || !self.has_forbidden_wall()).then_some(to)
    }

    fn has_forbidden_wall(&self) -> bool {
        const ENEMY_ROUTE: [usize; 24] =
            [12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13];
        (0..=18).any(|start| {
            ENEMY_ROUTE[start..start + 6].iter().all(|&point| self.mine[point] > 0)
                && ENEMY_ROUTE[..start].iter().map(|&point| self.theirs[point]).sum::<u8>() == 15
        })
    }

    fn chase(&mut self, from: usize, die: usize) -> Option<usize> {
        let mut corners_ahead = (1..=24).map(|distance| round(from, distance)).filter(|point| CORNERS.contains(point));
        let mut to = if self.mine[0] == 5 { corners_ahead.nth(usize::from(die == 6))? } else { round(from, die) };
        if self.has_captured_all() || (self.mine[to] > 0 && self.variant == Icelandic) {
            return None;
        }
        if self.mine[to] > 0 {
            to = (1..24)
                .map(|distance| round(to, distance))
                .find(|&point| self.mine[point] + self.theirs[point] == 0)?;
        }
        let flanked = self.mine[round(to, 1)] > 0 && self.mine[round(to, 23)] > 0;
        if self.variant == IcelandicTraditional && self.theirs[0] == 5 && self.theirs[to] == 1 && flanked {
            return None;
        }
        self.land(from, to, 0);
        if self.variant == Icelandic && self.theirs[0] == 5 {
            self.send_last_to_corner();
        }
        Some(to)
    }

    fn send_last_to_corner(&mut self) {
        let last = (1..=24).find(|&point| self.theirs[point] == 1).unwrap();
        let nearest_then_ahead = |corner: &usize| {
            let ahead = (last + 24 - corner) % 24;
            (ahead.min(24 - ahead), ahead)
        };
        let corner = CORNERS.into_iter().filter(|&corner| self.mine[corner] == 0).min_by_key(nearest_then_ahead);
        self.theirs[last] = 0;
        self.theirs[corner.unwrap()] = 1;
    }

    fn land(&mut self, from: usize, to: usize, hit_to: usize) {
        if to != 0 && self.theirs[to] == 1 {
            self.theirs[to] = 0;
            self.theirs[hit_to] += 1;
        }
        self.mine[from] -= 1;
        self.mine[to] += 1;
    }
}
