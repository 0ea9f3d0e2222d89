//! Ranks the plays of a roll, and looks further ahead only for those that could be best.
//!
//! Depth is counted in rolls. Work is counted in positions judged, never in time, so a question
//! always gets the same answer.
//!
//! Every play is judged at sight. Those close to the best are then averaged over the next roll, and the closest over
//! two, with each roll played as looks best at sight. The figures for plays far behind are therefore rougher.
//!
//! | | Over one roll | Over two | No further play is begun after |
//! |---|---|---|---|
//! | Race games | 10 plays within 0.14 of the best equity | 4 within 0.04 | 150,000 positions |
//! | Icelandic games | 8 within 0.05 | 4 within 0.016 | 7,000 |

use super::stakes::Stakes;
use super::{Chances, Evaluator, after, known_chances};
use crate::rules::{Board, Dice, Play, Position, Variant};

/// So many plays are searched at least one roll deep before their figures are shown.
const SHOWN: usize = 12;

/// How much searching a question is given.
struct Budget {
    /// One for each roll looked ahead.
    shortlists: &'static [Shortlist],
    /// No further shortlisted play is searched once this many positions have been judged.
    most_judged: usize,
}

/// The plays that are searched one roll deeper: the first `width`, if within `margin` of the best equity.
struct Shortlist {
    width: usize,
    margin: f32,
}

impl Budget {
    /// What bots, evaluations and analyses are all given, so that they agree.
    fn of(variant: Variant) -> Budget {
        match variant {
            Variant::Backgammon | Variant::LongNardy => Budget {
                shortlists: &[Shortlist { width: 10, margin: 0.14 }, Shortlist { width: 4, margin: 0.04 }],
                most_judged: 150_000,
            },
            Variant::Icelandic | Variant::IcelandicTraditional => Budget {
                shortlists: &[Shortlist { width: 8, margin: 0.05 }, Shortlist { width: 4, margin: 0.016 }],
                most_judged: 7_000,
            },
        }
    }

    fn depth(&self) -> usize {
        self.shortlists.len()
    }
}

/// A play, with the mover's prospects after it.
#[derive(Clone, Debug, PartialEq)]
pub struct EvaluatedPlay {
    /// The play.
    pub play: Play,
    /// The chances if no one doubles.
    pub chances: Chances,
    /// The equity, given the score and the cube.
    pub equity: f32,
    /// How many rolls were looked ahead.
    pub depth: usize,
}

/// Every play of one roll, best first.
pub(super) struct Ranking<'a> {
    evaluator: Evaluator<'static>,
    position: &'a Position,
    dice: Dice,
    stakes: &'a Stakes,
    budget: Budget,
    pub candidates: Vec<EvaluatedPlay>,
}

impl<'a> Ranking<'a> {
    /// Searches until the best play for `stakes` is clear, or the budget is spent.
    pub fn new(position: &'a Position, dice: Dice, stakes: &'a Stakes) -> Self {
        let budget = Budget::of(position.variant);
        let unjudged = |play| EvaluatedPlay { play, chances: Chances::default(), equity: 0.0, depth: 0 };
        let candidates = position.plays(dice).into_iter().map(unjudged).collect();
        let evaluator = Evaluator::starting_from(position, stakes);
        let mut ranking = Ranking { evaluator, position, dice, stakes, budget, candidates };
        (0..ranking.candidates.len()).for_each(|index| ranking.search(index, 0));
        ranking.sort();
        for (depth, shortlist) in (1..).zip(ranking.budget.shortlists) {
            let is_close =
                |candidate: &&EvaluatedPlay| candidate.equity >= ranking.candidates[0].equity - shortlist.margin;
            let close = ranking.candidates.iter().take(shortlist.width).take_while(is_close).count();
            if close < 2 {
                break;
            }
            for index in 0..close {
                ranking.deepen(index, depth);
            }
            ranking.settle(depth);
        }
        ranking
    }

    /// The plays, with figures fit to be shown: the first is searched to the full depth even if it had no rival.
    pub fn finish(mut self) -> Vec<EvaluatedPlay> {
        // In a table a search costs little, and a short bear-off is where the cube model is at its worst.
        let depth = if known_chances(self.position, self.position.turn).is_some() { self.budget.depth() } else { 1 };
        for index in 0..self.candidates.len().min(SHOWN) {
            self.deepen(index, depth);
        }
        self.settle(self.budget.depth());
        self.candidates
    }

    /// As [`finish`](Self::finish), with the verdict that an analysis gives on the play that leaves `board`.
    pub fn finish_beside(mut self, board: &Board) -> Vec<EvaluatedPlay> {
        self.place_of(board);
        let judged = self.candidates.clone();
        let shown = self.finish();
        // An analysis cannot afford that last look. In the rare case that it would change the best play, it is left out.
        let best = |plays: &[EvaluatedPlay]| plays.first().map(|best| best.play.board);
        if best(&shown) == best(&judged) { shown } else { judged }
    }

    /// The place of the play that leaves `board`, once it and the best have been searched alike. `None` if no play does.
    pub fn place_of(&mut self, board: &Board) -> Option<usize> {
        let find =
            |candidates: &[EvaluatedPlay]| candidates.iter().position(|candidate| candidate.play.board == *board);
        let (place, depth) = (find(&self.candidates)?, self.budget.depth());
        if place > 0 {
            for index in [0, place] {
                if self.candidates[index].depth < depth {
                    self.search(index, depth);
                }
            }
            self.settle(depth);
        }
        find(&self.candidates)
    }

    /// Sorts, and sees that no play comes first merely because it escaped the closer look.
    fn settle(&mut self, depth: usize) {
        self.sort();
        while !self.candidates.is_empty() && self.deepen(0, depth) {
            self.sort();
        }
    }

    /// Searches a candidate to `depth`, unless that is done or cannot be afforded. Says whether it did.
    fn deepen(&mut self, index: usize, depth: usize) -> bool {
        let is_due = self.candidates[index].depth < depth && self.evaluator.judged < self.budget.most_judged;
        if is_due {
            self.search(index, depth);
        }
        is_due
    }

    fn search(&mut self, index: usize, depth: usize) {
        let (candidate, mover) = (&mut self.candidates[index], self.position.turn);
        let next = after(self.position, self.dice, &candidate.play.board);
        let prospect = self.evaluator.prospect(&next, self.stakes, depth);
        candidate.chances = prospect.chances(mover);
        candidate.equity = prospect.equity(mover, self.stakes, self.stakes.cube);
        candidate.depth = depth;
    }

    /// Plays tie when a double would follow any of them, and then the opponent may fail to give it.
    /// Of those that still tie, the one that takes more checkers off comes first, so that a won game is not dragged out.
    fn sort(&mut self) {
        let off = |candidate: &EvaluatedPlay| candidate.play.board.off.white + candidate.play.board.off.black;
        self.candidates.sort_by(|a, b| {
            let cubeless = || b.chances.equity().total_cmp(&a.chances.equity());
            b.equity.total_cmp(&a.equity).then_with(cubeless).then(off(b).cmp(&off(a)))
        });
    }
}
