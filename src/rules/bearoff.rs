//! Bearing off with nothing left to decide.

use super::{BAR, Dice, Leg, OFF, Play, Position, Side, race};

impl Position {
    /// The play that bears off a checker with every die, if the sides can no longer meet or block each other.
    pub(crate) fn plain_bearoff(&self, dice: Dice) -> Option<Play> {
        if !self.variant.is_race() || self.routes_cross() {
            return None;
        }
        let (mut left, mut legs) = (self.checkers_from_the_rear(self.turn), Vec::new());
        let mut faces: Vec<u8> = race::dice(dice).faces().collect();
        faces.sort_unstable();
        for die in faces.into_iter().rev() {
            let Some(&rearmost) = left.first() else { break };
            let from = left.remove(left.iter().position(|&own| own == die.min(rearmost))?);
            legs.push(Leg::step(self.variant.own_number(self.turn, from), OFF, Some(die)));
        }
        self.resolve(dice, &legs).ok()
    }

    /// Whether there is a point on which both sides may yet stand.
    pub fn routes_cross(&self) -> bool {
        let rearmost = Side::BOTH.map(|side| (side, self.checkers_from_the_rear(side).first().copied().unwrap_or(OFF)));
        (1..BAR).any(|point| rearmost.iter().all(|&(side, rearmost)| self.variant.own_number(side, point) <= rearmost))
    }

    /// The point of each checker in play, by the side's own numbers.
    fn checkers_from_the_rear(&self, side: Side) -> Vec<u8> {
        let count = |own| self.board.count(side, self.variant.own_number(side, own));
        (1..=BAR).rev().flat_map(|own| std::iter::repeat_n(own, count(own).into())).collect()
    }
}
