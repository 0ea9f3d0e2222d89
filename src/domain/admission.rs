//! Whether a player may enter one more match, and add one more import.

use uuid::Uuid;

use super::lobby::{Pace, RatingRange};
use super::{Denial, Match, Occupant};
use crate::matchplay::{Rejection, Time};
use crate::rules::Variant;

const MOST_LIVE_MATCHES: u32 = 500;
const MOST_CHALLENGES_RECEIVED: u32 = 500;
const MOST_CHALLENGES_TO_ONE: u32 = 20;
const MOST_MATCHES_A_DAY: u32 = 20_000;
const MOST_IMPORTS: u32 = 50_000;
const MOST_IMPORTED_EVENTS: u64 = 50_000_000;

/// A player's wish to be in a match, with `other` if somebody else is concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub player: Uuid,
    /// Never a bot, which refuses nobody.
    pub other: Option<Uuid>,
    pub kind: EntryKind,
    /// What the player's rating in a variant must be.
    pub range: Option<(Variant, RatingRange)>,
    /// The offer that is joined and when it was made, if it is a live one.
    pub live_offer: Option<(Uuid, Time)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryKind {
    /// Creates a match, which is a challenge to `other` if there is one.
    Creating,
    /// Takes the free seat of `other`'s match.
    Joining,
}

/// What an [`Entry`] is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    pub live_matches: u32,
    pub created_today: u32,
    /// Whether either has blocked the other.
    pub is_blocked: bool,
    /// Whether `other` has started a live match since making the live offer.
    pub is_withdrawn: bool,
    pub is_out_of_range: bool,
    pub suspended_until: Option<Time>,
    pub is_other_suspended: bool,
    /// Those that `other` has yet to answer, from anybody.
    pub challenges_to_other: u32,
    pub own_challenges_to_other: u32,
}

impl Standing {
    pub fn check_room_for_a_match(&self) -> Result<(), Denial> {
        match self.live_matches {
            ..MOST_LIVE_MATCHES => Ok(()),
            _ => Err(Denial::limit_reached("you may have 500 open and live matches at once")),
        }
    }

    /// Half of a player's room for challenges is kept for those who have sent them none.
    fn check_room_for_a_challenge(&self) -> Result<(), Denial> {
        if self.own_challenges_to_other >= MOST_CHALLENGES_TO_ONE {
            Err(Denial::limit_reached("that player already has 20 unanswered challenges from you"))
        } else if self.own_challenges_to_other > 0 && self.challenges_to_other >= MOST_CHALLENGES_RECEIVED / 2 {
            Err(Denial::limit_reached("that player has 250 unanswered challenges, and yours is among them"))
        } else if self.challenges_to_other >= MOST_CHALLENGES_RECEIVED {
            Err(Denial::limit_reached("that player already has 500 unanswered challenges"))
        } else {
            Ok(())
        }
    }
}

impl Entry {
    /// An offer to `opponent`, or to anyone.
    pub fn by_creating(creator: Uuid, opponent: Option<&Occupant>) -> Entry {
        let other = opponent.filter(|opponent| !opponent.bot && opponent.id != creator);
        let (other, kind) = (other.map(|other| other.id), EntryKind::Creating);
        Entry { player: creator, other, kind, range: None, live_offer: None }
    }

    /// An offer to whoever was `player`'s opponent in `parent`.
    pub fn by_offering_again(player: Uuid, parent: &Match) -> Entry {
        Entry::by_creating(player, parent.side_of(player).and_then(|side| parent.occupants[!side].as_ref()))
    }

    pub fn by_joining(player: Uuid, offer: &Match) -> Entry {
        let range = offer.rating_range.is_limited().then_some((offer.state.variant(), offer.rating_range));
        let live_offer = (Pace::of(&offer.state.settings) == Pace::Live).then_some((offer.id, offer.state.created_at));
        Entry { player, other: offer.player_id(offer.state.creator), kind: EntryKind::Joining, range, live_offer }
    }

    pub fn check(&self, standing: Standing) -> Result<(), Denial> {
        standing.suspended_until.map_or(Ok(()), |until| Err(Denial::Suspended(until)))?;
        standing.check_room_for_a_match()?;
        self.check_suits(standing)?;
        match self.kind {
            EntryKind::Joining => Ok(()),
            EntryKind::Creating if standing.created_today >= MOST_MATCHES_A_DAY => {
                Err(Denial::limit_reached("you may create 20,000 matches a day"))
            }
            EntryKind::Creating => standing.check_room_for_a_challenge(),
        }
    }

    /// Refuses only for what lies in the other player or their offer.
    pub fn check_suits(&self, standing: Standing) -> Result<(), Denial> {
        if standing.is_blocked {
            Err(Denial::Forbidden("one of you has blocked the other"))
        } else if standing.is_withdrawn {
            Err(Rejection::NotOpen("the offer is withdrawn, as its player has started another live match").into())
        } else if standing.is_other_suspended {
            Err(Denial::Forbidden("that player cannot start a match just now"))
        } else if standing.is_out_of_range {
            Err(Denial::Forbidden("your rating is outside the range that this offer asks for"))
        } else {
            Ok(())
        }
    }
}

/// What a player has used of the limits on storage. A day is one of UTC.
#[derive(Default)]
pub(crate) struct Usage {
    pub imports: u32,
    pub imported_events: i64,
    pub matches_today: u32,
    pub messages_today: u32,
}

/// What one new import is judged by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Library {
    pub imports: u32,
    pub events: u64,
    /// Whether the new import's id is that of one that was removed, which makes the request a late repeat.
    pub was_removed: bool,
}

impl Library {
    pub fn check_room_for(&self, events: usize) -> Result<(), Denial> {
        if self.was_removed {
            Err(Denial::NotFound("import any more: the one made with this Idempotency-Key was removed"))
        } else if self.imports >= MOST_IMPORTS || self.events + events as u64 > MOST_IMPORTED_EVENTS {
            Err(Denial::limit_reached("you may keep 50,000 imports, with 50 million events among them"))
        } else {
            Ok(())
        }
    }
}
