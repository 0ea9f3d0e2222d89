//! Doubling, taking, and answering resignations: whichever gives the best chance in the match.
//!
//! Everything is reckoned for the side whose turn it is, which is the doubler or the resigner.

use super::match_equity::{Stakes, Table};
use super::{Chances, Evaluator, Level, rolls};
use crate::matchplay::{Game, State};
use crate::rules::Position;

/// Differences below this share of a game's swing are the network's noise. They do not prolong a game.
const NEGLIGIBLE: f64 = 0.0005;
/// How far a beginner's idea of any position is drawn to an even game, so that it doubles late and takes too much.
const BEGINNERS_DOUBT: f32 = 0.25;

/// What the coming roll may bring, and what is at stake.
pub(super) struct Outlook {
    stakes: Stakes<'static>,
    /// The probability of each roll, and the chances after it has been played.
    rolls: Vec<(f32, Chances)>,
    rolled: bool,
}

impl Outlook {
    pub fn new(level: Level, state: &State, game: &Game, position: &Position) -> Outlook {
        let (settings, side) = (state.settings, game.turn);
        let away = [side, !side].map(|side| settings.length.saturating_sub(state.score[side]));
        let centred = Stakes::new(Table::of(settings.variant, settings.use_cube), away, game.crawford);
        let stakes = game.cube_owner.map_or(centred, |owner| centred.with_cube(game.cube_value, owner == side));

        let mut evaluator = Evaluator::new(settings.variant);
        let judge = |(dice, probability)| {
            let (next, at_sight) = evaluator.best_at_sight(position, dice);
            let chances = match level {
                Level::Easy => {
                    Chances::default().plus(1.0 - BEGINNERS_DOUBT, at_sight).plus(BEGINNERS_DOUBT, Chances::plain(0.5))
                }
                Level::Medium => at_sight,
                Level::Strong => evaluator.look_ahead(&next, side, 1),
            };
            (probability, chances)
        };
        let possible = game.dice.map_or_else(|| rolls(settings.variant).collect(), |dice| vec![(dice, 1.0)]);
        Outlook { stakes, rolls: possible.into_iter().map(judge).collect(), rolled: game.dice.is_some() }
    }

    pub fn should_double(&self) -> bool {
        self.after_double() + self.tolerance() > self.after_roll(self.stakes)
    }

    pub fn should_take(&self) -> bool {
        self.after_roll(self.stakes.doubled()) < self.stakes.won(1)
    }

    /// Whether resigning by `level` costs the resigner as much as playing on would.
    pub fn should_accept_resignation(&self, level: u8) -> bool {
        let mut playing_on = self.after_roll(self.stakes);
        if self.stakes.may_double() && !self.rolled {
            playing_on = playing_on.max(self.after_double());
        }
        self.stakes.lost(level) <= playing_on + self.tolerance()
    }

    fn after_double(&self) -> f64 {
        self.after_roll(self.stakes.doubled()).min(self.stakes.won(1))
    }

    /// Valuing each roll apart is what sees the market being lost, and a last roll leaving no redouble.
    fn after_roll(&self, stakes: Stakes) -> f64 {
        let weights = self.rolls.iter().map(|&(probability, _)| f64::from(probability));
        let for_opponent = self.rolls.iter().map(|(_, chances)| stakes.reversed().on_roll(chances.reversed()));
        1.0 - weights.clone().zip(for_opponent).map(|(weight, value)| weight * value).sum::<f64>()
            / weights.sum::<f64>()
    }

    fn tolerance(&self) -> f64 {
        NEGLIGIBLE * (self.stakes.won(1) - self.stakes.lost(1))
    }
}
