//! One thing that a side did.

use crate::engine::Situation;
use crate::rules::{Dice, Play, Side};

/// What a side can do with a roll or with the cube.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// Move checkers. In an imported match the play may be illegal.
    Play(Play),
    /// Move nothing.
    Pass,
    /// Offer the cube.
    Double,
    /// Roll, where a double was allowed.
    NoDouble,
    /// Accept the cube.
    Take,
    /// Accept the cube, and turn it again.
    Beaver,
    /// Give up the game rather than accept the cube.
    Drop,
}

/// A roll and its play, or a cube decision.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The event that records it: the roll, for a [`Choice::NoDouble`] and for a roll that was never played.
    pub seq: u32,
    /// The game, counted from 1.
    pub game: u32,
    /// The game's rolls, counted from 1 over both sides. A cube decision has the number of the roll that it precedes.
    pub turn_number: u32,
    /// Who decided.
    pub side: Side,
    /// How things stood before. For a take or a drop, the turn is the doubler's and the cube is as before the double.
    pub situation: Situation,
    /// The roll; `None` for a cube decision.
    pub dice: Option<Dice>,
    /// What was done; `None` for a roll that was never played, as before a resignation.
    pub played: Option<Choice>,
    /// Whether the roll is a game's opening throw.
    pub opening: bool,
}
