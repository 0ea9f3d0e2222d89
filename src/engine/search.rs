//! Looks ahead by averaging over rolls, and spends that effort only on plays that could be best.
//!
//! Depth is counted in rolls. Work is counted in positions judged, never in time, so a question
//! always gets the same answer.

use super::Chances;
use super::evaluate::{Evaluator, after, known_chances};
use crate::rules::{Dice, Play, Position, Side, Variant};

/// No further play is searched once this many positions have been judged.
const MOST_JUDGED: usize = 150_000;

/// The plays that are searched one roll deeper: the first `width`, if within `margin` of the best equity.
struct Shortlist {
    width: usize,
    margin: f32,
}

const RACE_SHORTLISTS: &[Shortlist] = &[Shortlist { width: 12, margin: 0.16 }, Shortlist { width: 5, margin: 0.06 }];
const CHASE_SHORTLISTS: &[Shortlist] = &[Shortlist { width: 6, margin: 0.08 }];

/// A play, with the mover's chances after it.
pub(super) struct Candidate {
    pub play: Play,
    pub chances: Chances,
    depth: usize,
}

/// The rolls that differ in `variant`, each with its probability.
pub fn rolls(variant: Variant) -> impl Iterator<Item = (Dice, f32)> {
    let ways_to_throw = match variant {
        Variant::Backgammon | Variant::LongNardy => ways_in_a_race,
        Variant::Icelandic | Variant::IcelandicTraditional => ways_in_a_chase,
    };
    Dice::all().filter_map(move |dice| Some((dice, ways_to_throw(dice)? / 36.0)))
}

fn ways_in_a_race(dice: Dice) -> Option<f32> {
    Some(if dice.is_double() { 1.0 } else { 2.0 })
}

/// A 2, 3, 4 or 5 counts only in a double, so one roll stands for many, and the others for none.
fn ways_in_a_chase(dice: Dice) -> Option<f32> {
    match dice.faces() {
        _ if dice.is_double() => Some(1.0),
        [6, 1] => Some(2.0),
        [6, 2] | [2, 1] => Some(8.0),
        [3, 2] => Some(12.0),
        _ => None,
    }
}

impl Evaluator<'_> {
    /// The chances of `side` after `depth` more rolls, each played as looks best at sight.
    pub fn look_ahead(&mut self, position: &Position, side: Side, depth: usize) -> Chances {
        if depth == 0 || known_chances(position, side).is_some() {
            return self.chances(position, side);
        }
        let mut mean = Chances::default();
        for (dice, probability) in rolls(position.variant) {
            let (next, at_sight) = self.best_at_sight(position, dice);
            let chances = if depth == 1 { at_sight } else { self.look_ahead(&next, position.turn, depth - 1) };
            mean = mean.plus(probability, chances);
        }
        if side == position.turn { mean } else { mean.reversed() }.normalised()
    }

    /// Every play, highest equity first.
    pub(super) fn rank(&mut self, position: &Position, dice: Dice) -> Vec<Candidate> {
        let shortlists = match position.variant {
            Variant::Backgammon | Variant::LongNardy => RACE_SHORTLISTS,
            Variant::Icelandic | Variant::IcelandicTraditional => CHASE_SHORTLISTS,
        };
        let at_sight = |play: Play| {
            let chances = self.chances(&after(position, dice, &play.board), position.turn);
            Candidate { play, chances, depth: 0 }
        };
        let mut candidates: Vec<_> = position.plays(dice).into_iter().map(at_sight).collect();
        sort(&mut candidates);
        for (depth, shortlist) in (1..).zip(shortlists) {
            let Some(best) = candidates.first() else { break };
            let cutoff = best.chances.equity() - shortlist.margin;
            let close = candidates.iter_mut().take_while(|candidate| candidate.chances.equity() >= cutoff);
            for candidate in close.take(shortlist.width) {
                self.deepen(position, dice, candidate, depth);
            }
            sort(&mut candidates);
            // A play must not come first merely because it escaped the closer look.
            while self.deepen(position, dice, &mut candidates[0], depth) {
                sort(&mut candidates);
            }
        }
        candidates
    }

    /// Searches a candidate to `depth`, unless that is done or cannot be afforded. Says whether it did.
    fn deepen(&mut self, position: &Position, dice: Dice, candidate: &mut Candidate, depth: usize) -> bool {
        let due = candidate.depth < depth && self.judged < MOST_JUDGED;
        if due {
            candidate.chances = self.look_ahead(&after(position, dice, &candidate.play.board), position.turn, depth);
            candidate.depth = depth;
        }
        due
    }
}

/// Of equal plays, the one that takes more checkers off comes first, so that a won game is not dragged out.
fn sort(candidates: &mut [Candidate]) {
    let off = |candidate: &Candidate| candidate.play.board.off.white + candidate.play.board.off.black;
    candidates.sort_by(|a, b| b.chances.equity().total_cmp(&a.chances.equity()).then(off(b).cmp(&off(a))));
}
