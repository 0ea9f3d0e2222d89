//! An analysis under way. It can be stored between any two decisions, and comes out the same.

use super::{Analysis, Judged};
use crate::engine::analysis::{self, Decision};
use crate::rules::{BySide, Variant};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub analysis: Analysis,
    /// How many of the match's decisions have been looked at. Not all of those are worth listing.
    pub done: u32,
    pub total: u32,
}

impl Draft {
    /// Goes on with a `stored` draft if this engine began it, and otherwise begins afresh.
    pub fn resume(stored: Option<Draft>, variant: Variant, decisions: &[Decision]) -> Draft {
        let (engine, total) = (analysis::VERSION, decisions.len() as u32);
        stored.filter(|draft| (draft.analysis.engine, draft.total) == (engine, total)).unwrap_or(Draft {
            analysis: Analysis { engine, variant, totals: BySide::default(), decisions: Vec::new() },
            done: 0,
            total,
        })
    }

    /// Judges the next of the match's `decisions`, if one is left.
    pub fn advance(&mut self, decisions: &[Decision]) {
        let Some(decision) = decisions.get(self.done as usize) else { return };
        if let Some(verdict) = analysis::judge(decision) {
            self.analysis.totals[decision.side].add(decision, &verdict);
            self.analysis.decisions.push(Judged::new(decision, &verdict));
        }
        self.done += 1;
    }

    pub fn is_complete(&self) -> bool {
        self.done >= self.total
    }
}
