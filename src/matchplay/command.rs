//! What a side can ask for.

use super::{Automation, Time};
use crate::rules::{Dice, Leg};

/// What a side asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants' documentation covers their fields")]
pub enum Command {
    /// Take the free seat. Entropy is recorded before the first draw.
    Join { automation: Automation, entropy: Option<String> },
    /// Withdraw or decline an open match, or give up on one that has long been idle or whose opponent never came.
    Cancel,
    /// Roll; with manual dice, say what was thrown.
    Roll(Option<Dice>),
    /// Play the whole roll.
    Move(Vec<Leg>),
    /// Offer the cube.
    Double,
    /// Accept the cube.
    Take,
    /// Refuse the cube, and lose the game.
    Drop,
    /// Offer to lose the game at a level; by default, the lowest allowed.
    Resign(Option<u8>),
    /// Accept the opponent's resignation.
    AcceptResignation,
    /// Play on.
    DeclineResignation,
    /// Give up the whole match.
    Forfeit,
    /// Add a text to the dice formula, once.
    Entropy(String),
    /// Change what is done for this side.
    Automate(Automation),
    /// Add seconds to the opponent's reserve.
    GiveTime(u32),
    /// Be on vacation until a time, or no longer. Does nothing where vacations do not count.
    Vacation(Option<Time>),
    /// Keep an offer open for another [`expires_in_seconds`](super::Settings::expires_in_seconds).
    Renew,
}

/// A kind of command that a player can send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the command of the same name")]
pub enum Action {
    Join,
    Roll,
    Move,
    Double,
    Take,
    Drop,
    Resign,
    AcceptResignation,
    DeclineResignation,
    Forfeit,
    Cancel,
    Entropy,
    Automate,
    GiveTime,
    Renew,
}

impl Action {
    pub(crate) const ALL: [Action; 15] = {
        use Action::*;
        [
            Join,
            Roll,
            Move,
            Double,
            Take,
            Drop,
            Resign,
            AcceptResignation,
            DeclineResignation,
            Forfeit,
            Cancel,
            Entropy,
            Automate,
            GiveTime,
            Renew,
        ]
    };
}

impl Command {
    pub(crate) fn action(&self) -> Option<Action> {
        Some(match self {
            Command::Join { .. } => Action::Join,
            Command::Cancel => Action::Cancel,
            Command::Roll(_) => Action::Roll,
            Command::Move(_) => Action::Move,
            Command::Double => Action::Double,
            Command::Take => Action::Take,
            Command::Drop => Action::Drop,
            Command::Resign(_) => Action::Resign,
            Command::AcceptResignation => Action::AcceptResignation,
            Command::DeclineResignation => Action::DeclineResignation,
            Command::Forfeit => Action::Forfeit,
            Command::Entropy(_) => Action::Entropy,
            Command::Automate(_) => Action::Automate,
            Command::Renew => Action::Renew,
            Command::GiveTime(_) => Action::GiveTime,
            Command::Vacation(_) => return None,
        })
    }
}
