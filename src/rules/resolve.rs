//! Turns what a player asks for into a legal play, or into the reason why it is not one.

use arrayvec::ArrayVec;

use super::dice::DiceLeft;
use super::mover::Mover;
use super::{BAR, Dice, Leg, Play, PlayError, Position, Refusal, Step};

type Legs = ArrayVec<Leg, 4>;

impl Position {
    /// The legal play of `dice` that `legs` describe.
    ///
    /// Legs are played in the order given if that is legal; [written](Leg::written) ones are
    /// otherwise played in any order that is. Of several ways, those with the fewest hits on
    /// points that the legs do not name are meant.
    pub fn resolve(&self, dice: Dice, legs: &[Leg]) -> Result<Play, PlayError> {
        let mover = self.mover(dice);
        let mut legs = Legs::try_from(legs).map_err(|_| Refusal::TooManySteps)?;
        for leg in &mut legs {
            (leg.from, leg.to) = (mover.renumber(leg.from), mover.renumber(leg.to));
        }
        let written = legs.iter().all(|leg| leg.written);
        if written {
            // Entering comes first in any legal order, so its place in the text is never the fault.
            legs.sort_by_key(|leg| leg.from != BAR);
        }
        let mut reader = Reader {
            legal: self.plays(dice),
            any_order: false,
            path: ArrayVec::new(),
            readings: Vec::new(),
            refusal: None,
        };
        reader.read(mover, mover.dice(dice), &legs, 0);
        let mut refusal = reader.refusal;
        if reader.readings.is_empty() && written {
            reader.any_order = true;
            reader.read(mover, mover.dice(dice), &legs, 0);
            refusal = refusal.or(reader.refusal);
        }
        let refusal = refusal.map_or(Refusal::WrongDistance, |(_, refusal)| refusal);
        let fewest_hits = reader.readings.iter().map(|(hits, _)| *hits).min().ok_or(refusal)?;
        let mut meant = reader.readings.into_iter().filter(|(hits, _)| *hits == fewest_hits).map(|(_, play)| play);
        let play = meant.next().ok_or(refusal)?;
        if meant.all(|other| other.board == play.board) { Ok(play) } else { Err(PlayError::Ambiguous) }
    }
}

struct Reader {
    legal: Vec<Play>,
    any_order: bool,
    path: ArrayVec<Step, 4>,
    /// Each legal reading, with its hits on unnamed points.
    readings: Vec<(u8, Play)>,
    /// Why the reading that got furthest failed, and how many legs it had left.
    refusal: Option<(usize, Refusal)>,
}

impl Reader {
    fn read(&mut self, mover: Mover, left: DiceLeft, legs: &Legs, hits_on_the_way: u8) {
        if legs.is_empty() {
            return self.finish(mover, left, hits_on_the_way);
        }
        if left.is_empty() || mover.has_captured_all() {
            return self.refuse(legs.len(), Refusal::TooManySteps);
        }
        for index in 0..if self.any_order { legs.len() } else { 1 } {
            self.advance(mover, left, legs, index, hits_on_the_way, true);
        }
    }

    /// Tries each die on `legs[index]`. Only a die that could get it there is `blameworthy`.
    fn advance(&mut self, mover: Mover, left: DiceLeft, legs: &Legs, index: usize, hits: u8, blameworthy: bool) {
        let leg = legs[index];
        if !mover.occupies(leg.from) {
            return self.refuse(legs.len(), Refusal::NoChecker);
        }
        if blameworthy && !reaches(&mover, leg, left) {
            let must_enter = mover.occupies(BAR) && leg.from != BAR;
            self.refuse(legs.len(), if must_enter { Refusal::MustEnter } else { Refusal::WrongDistance });
        }
        for (die, rest) in left.choices().filter(|(die, _)| leg.die.is_none_or(|named| named == *die)) {
            let to = mover.destination(leg.from, die);
            let onward = Leg { from: to, ..leg };
            let mut next = mover;
            let step = match next.step(leg.from, die) {
                Ok(step) => step,
                Err(refusal) => {
                    if to == leg.to || (leg.written && reaches(&mover, onward, rest)) {
                        self.refuse(legs.len(), refusal);
                    }
                    continue;
                }
            };
            self.path.push(step);
            let mut remaining = legs.clone();
            if leg.written && next.occupies(to) && !rest.is_empty() && !next.has_captured_all() {
                remaining[index] = onward;
                // In any order, another leg may have to go between two steps of this one.
                let others = if self.any_order { remaining.len() } else { 1 };
                for other in 0..others {
                    self.advance(next, rest, &remaining, other, hits + u8::from(step.hit), false);
                }
            }
            if to == leg.to {
                remaining.remove(index);
                self.read(next, rest, &remaining, hits);
            }
            self.path.pop();
        }
    }

    fn finish(&mut self, mover: Mover, left: DiceLeft, hits_on_the_way: u8) {
        let complete = mover.steps(left).next().is_none();
        match self.legal.iter().find(|play| play.board == mover.board && !self.path.is_empty()) {
            Some(_) if complete => {
                self.readings.push((hits_on_the_way, Play { steps: self.path.clone(), board: mover.board }));
            }
            // Fewer steps that leave a legal board are that play; it is recorded in full.
            Some(play) => self.readings.push((hits_on_the_way, play.clone())),
            None if complete && !self.path.is_empty() && self.legal.iter().all(|play| play.steps.len() == 1) => {
                self.refuse(0, Refusal::HigherDie);
            }
            None => self.refuse(0, Refusal::DiceUnused),
        }
    }

    fn refuse(&mut self, legs_left: usize, refusal: Refusal) {
        if self.refusal.is_none_or(|(fewest, _)| legs_left < fewest) {
            self.refusal = Some((legs_left, refusal));
        }
    }
}

/// Whether the dice cover the leg's distance, whatever stands in the way.
fn reaches(mover: &Mover, leg: Leg, left: DiceLeft) -> bool {
    left.choices().any(|(die, rest)| {
        let to = mover.destination(leg.from, die);
        let arrives = to == leg.to && leg.die.is_none_or(|named| named == die);
        arrives || (leg.written && reaches(mover, Leg { from: to, ..leg }, rest))
    })
}
