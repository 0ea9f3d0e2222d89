//! The sums of one choice's trials.

use super::trial::Outcome;
use crate::engine::Chances;

/// The sums of one choice's trials.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// Of the equities.
    pub equity: f64,
    /// Of their squares.
    pub squares: f64,
    /// Of the chances, in the order of [`Chances`].
    pub chances: [f64; 6],
}

impl Tally {
    pub(super) fn add(&mut self, Outcome { equity, chances }: Outcome) {
        self.equity += f64::from(equity);
        self.squares += f64::from(equity) * f64::from(equity);
        self.chances.iter_mut().zip(chances.0).for_each(|(sum, chance)| *sum += f64::from(chance));
    }

    pub(super) fn equity(&self, trials: u32) -> f32 {
        (self.equity / f64::from(trials)) as f32
    }

    pub(super) fn chances(&self) -> Chances {
        Chances(self.chances.map(|sum| sum as f32)).clamped()
    }

    pub(super) fn standard_error(&self, trials: u32) -> Option<f32> {
        let count = f64::from(trials);
        let spread = (self.squares - self.equity * self.equity / count).max(0.0);
        (trials > 1).then(|| (spread / (count - 1.0) / count).sqrt() as f32)
    }
}
