//! Names for losses, and a side's sums of them.

use super::{Decision, Verdict};

/// How bad a loss is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// From 0.02.
    Inaccuracy,
    /// From 0.04.
    Mistake,
    /// From 0.08.
    Blunder,
}

impl Judgement {
    /// The name for a loss, unless it is too small to have one.
    pub fn of(loss: f32) -> Option<Judgement> {
        match loss {
            0.08.. => Some(Judgement::Blunder),
            0.04.. => Some(Judgement::Mistake),
            0.02.. => Some(Judgement::Inaccuracy),
            _ => None,
        }
    }
}

/// One side's verdicts, summed. Decisions are counted as GNU Backgammon counts them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    /// Legal plays that were not forced.
    pub plays: u32,
    /// Cube decisions that were close or acted on.
    pub cube_decisions: u32,
    /// The equity lost by the plays.
    pub play_loss: f64,
    /// The equity lost by the cube decisions.
    pub cube_loss: f64,
    /// The equity gained by the rolls.
    pub luck: f64,
    /// Mistakes that were not blunders.
    pub mistakes: u32,
    /// Blunders.
    pub blunders: u32,
}

impl Totals {
    /// Counts in one decision.
    pub fn add(&mut self, decision: &Decision, verdict: &Verdict) {
        self.luck += f64::from(verdict.luck.unwrap_or(0.0));
        let Some(loss) = verdict.loss else { return };
        let (count, sum) = match decision.dice {
            Some(_) => (&mut self.plays, &mut self.play_loss),
            None => (&mut self.cube_decisions, &mut self.cube_loss),
        };
        *count += 1;
        *sum += f64::from(loss);
        match Judgement::of(loss) {
            Some(Judgement::Mistake) => self.mistakes += 1,
            Some(Judgement::Blunder) => self.blunders += 1,
            Some(Judgement::Inaccuracy) | None => {}
        }
    }

    /// The performance rating, 500 times the mean loss, if there was any decision.
    pub fn pr(&self) -> Option<f64> {
        let decisions = f64::from(self.plays) + f64::from(self.cube_decisions);
        (decisions > 0.0).then(|| 500.0 * (self.play_loss + self.cube_loss) / decisions)
    }
}
