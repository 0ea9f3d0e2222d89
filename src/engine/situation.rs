//! A position with its score and its cube.

use super::match_equity::{Game, Table};
use super::stakes::Stakes;
use crate::matchplay::{Length, State};
use crate::rules::{BySide, Position, Side};

/// All that a decision depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Situation {
    /// The board, and the side to act on it.
    pub position: Position,
    /// The match's length, or money.
    pub length: Length,
    /// The points won so far.
    pub score: BySide<u32>,
    /// Whether this is the Crawford game.
    pub crawford: bool,
    /// Whether the match has a cube.
    pub use_cube: bool,
    /// The cube's value.
    pub cube_value: u32,
    /// The cube's owner; `None` while it is centred.
    pub cube_owner: Option<Side>,
    /// The value past which the cube cannot be turned.
    pub max_cube: Option<u32>,
}

impl Situation {
    /// A money game with no cube, in which only the board counts.
    pub fn cubeless(position: Position) -> Situation {
        Situation {
            position,
            length: Length::MONEY,
            score: BySide::default(),
            crawford: false,
            use_cube: false,
            cube_value: 1,
            cube_owner: None,
            max_cube: None,
        }
    }

    /// How a match stands, while it is being played.
    pub fn of(state: &State) -> Option<Situation> {
        let game = state.game?;
        Some(Situation {
            position: state.position()?,
            length: state.settings.terms.length,
            score: state.score,
            crawford: game.crawford,
            use_cube: state.settings.terms.use_cube,
            cube_value: game.cube_value,
            cube_owner: game.cube_owner,
            max_cube: state.settings.max_cube,
        })
    }

    /// Whether the side whose turn it is could double before it rolls.
    pub fn may_double(&self) -> bool {
        let side = self.position.turn;
        let can_gain = !self.length.is_reached_by(self.score[side].saturating_add(self.cube_value));
        self.can_turn(1) && self.cube_owner != Some(!side) && can_gain
    }

    pub(super) fn stakes(&self) -> Stakes {
        match self.length {
            Length::Money(rules) => Stakes::money(rules, self.cube_owner, |times| self.can_turn(times)),
            Length::Match(points) => {
                let away = BySide::from_fn(|side| points.saturating_sub(self.score[side]));
                let table = Table::of(self.position.variant, self.use_cube);
                Game::new(table, away, self.cube_value).stakes(self.cube_owner, |times| self.can_turn(times))
            }
        }
    }

    /// Whether the game has a cube that can go on from so many `times` its value.
    fn can_turn(&self, times: u32) -> bool {
        let is_below_limit = self.max_cube.is_none_or(|most| self.cube_value.saturating_mul(times) < most);
        self.use_cube && !self.crawford && self.position.variant.allows_cube() && is_below_limit
    }
}
