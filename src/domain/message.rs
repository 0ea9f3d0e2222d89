//! What the two players of a match say to each other. Messages must be erasable, so they are not events.

use uuid::Uuid;

use super::{Denial, Match, Occupant};
use crate::matchplay::{Rejection, Time};
use crate::rules::Side;

pub(crate) const LONGEST: usize = 500;
/// For each side, so that neither can use up the other's.
const MOST_IN_A_MATCH: u32 = 500;
const MOST_A_DAY: u32 = 5_000;

/// It has no `Debug`, so that no log can quote it.
pub(crate) struct Message {
    pub id: Uuid,
    pub match_id: Uuid,
    /// Its place among the match's messages. Those of a deleted account leave gaps.
    pub number: u32,
    pub side: Side,
    pub text: String,
    pub at: Time,
}

/// What one more message is judged by.
pub(crate) struct SenderStanding {
    pub is_blocked: bool,
    pub sent_in_match: u32,
    pub sent_today: u32,
}

impl SenderStanding {
    pub fn check(&self) -> Result<(), Denial> {
        if self.is_blocked {
            Err(Denial::Forbidden("one of you has blocked the other"))
        } else if self.sent_in_match >= MOST_IN_A_MATCH {
            Err(Denial::limit_reached("you may send 500 messages in a match"))
        } else if self.sent_today >= MOST_A_DAY {
            Err(Denial::limit_reached("you may send 5,000 messages a day"))
        } else {
            Ok(())
        }
    }
}

/// The side for which `player` reads and writes a match's messages.
pub(crate) fn side_of(match_: &Match, player: Uuid) -> Result<Side, Denial> {
    if !match_.is_visible_to(Some(player), None) {
        return Err(Denial::NO_MATCH);
    }
    match_.side_of(player).ok_or(Denial::NotAPlayer)
}

/// The person who gets what `side` says. Their account may have been deleted.
pub(crate) fn recipient(match_: &Match, side: Side) -> Result<&Occupant, Denial> {
    const NOBODY: Denial = Denial::Forbidden("messages are for matches played here between two people");
    match &match_.occupants[!side] {
        _ if match_.import.is_some() || match_.is_pass_and_play() => Err(NOBODY),
        Some(opponent) if opponent.bot => Err(NOBODY),
        Some(opponent) => Ok(opponent),
        None => Err(Rejection::WrongPhase("nobody has joined the match").into()),
    }
}
