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
        })
    }

    /// Whether the side whose turn it is could double before it rolls.
    pub fn may_double(&self) -> bool {
        let side = self.position.turn;
        let can_gain = !self.length.is_reached_by(self.score[side].saturating_add(self.cube_value));
        self.has_cube() && self.cube_owner != Some(!side) && can_gain
    }

    pub(super) fn stakes(&self) -> Stakes {
        match self.length {
            Length::Money(_) => Stakes::new(Side::White, self.cube_owner, f64::from, |_, _| self.has_cube()),
            Length::Match(points) => {
                let away = BySide::from_fn(|side| points.saturating_sub(self.score[side]));
                let table = Table::of(self.position.variant, self.use_cube);
                Game::new(table, away, self.cube_value).stakes(self.cube_owner, self.has_cube())
            }
        }
    }

    fn has_cube(&self) -> bool {
        self.use_cube && !self.crawford && self.position.variant.allows_cube()
    }
}
