//! A finished match again, with the sides swapped. It starts once both players have asked.

use uuid::Uuid;

use super::change::Policy;
use super::command::{Applicant, CommandRequest, Joining, change_nothing, join};
use super::creation::{Draw, Offer, create};
use super::loaded::{Loaded, Plan};
use crate::domain::{Commit, Denial, Entry, EntryKind, Match, Write, rating};
use crate::matchplay::{Rejection, Settings, Status};

pub(crate) const MOST_REMATCH_OFFERS: u8 = 20;

#[derive(Default)]
pub(crate) struct RematchWish {
    pub command: CommandRequest,
    /// For an offer; an acceptance has no use for it.
    pub expires_in_seconds: Option<u32>,
}

/// What a player's asking for a rematch comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RematchStep {
    Offer(Entry),
    Accept(Entry),
    /// The player has offered it already, or it has started.
    Nothing,
    /// Every offer that may be made was cancelled.
    Exhausted,
}

impl RematchStep {
    /// `offer` is the first offer that was not cancelled, or the last that may be made; `None` if it is yet to be made.
    pub fn for_player(player: Uuid, parent: &Match, offer: Option<&Match>) -> RematchStep {
        let entry = Entry::by_offering_again(player, parent);
        match offer.map(|offer| (offer.state.status, offer.side_of(player))) {
            None => RematchStep::Offer(entry),
            Some((Status::Cancelled, _)) => RematchStep::Exhausted,
            Some((Status::Open, None)) => RematchStep::Accept(Entry { kind: EntryKind::Joining, ..entry }),
            Some(_) => RematchStep::Nothing,
        }
    }
}

/// `offer` is the one that knows the request's key, or else as for [`RematchStep::for_player`]. `draw` has its id.
pub(crate) fn rematch(
    parent: &Loaded,
    offer: Option<Loaded>,
    draw: Draw,
    wish: &RematchWish,
    applicant: Applicant,
    policy: Policy,
) -> Result<Plan, Denial> {
    let request = &wish.command;
    let caller = parent.admitted_caller(None)?;
    let side = parent.match_.side_of(caller).ok_or(Denial::NotAPlayer)?;
    if parent.receipt.is_some() {
        return Err(Denial::KeyReused);
    }
    let offer = match offer {
        Some(offer @ Loaded { receipt: Some(receipt), .. }) => {
            return Ok(Plan::Replay(offer.into_view(Some(caller)), receipt.check_repeat(request.key)?));
        }
        other => other,
    };
    parent.check_not_suspended(caller)?;
    let parent = &parent.match_;
    request.check_version(&parent.state)?;
    match parent.state.status {
        Status::Finished if parent.name(!side).is_some() => {}
        Status::Finished => return Err(Denial::Forbidden("your opponent has deleted their account")),
        Status::Cancelled => return Err(Rejection::MatchOver.into()),
        Status::Open | Status::Playing => return Err(Rejection::WrongPhase("the match is not over yet").into()),
    }
    let automation = parent.state.seats[side].automation;
    let step = RematchStep::for_player(caller, parent, offer.as_ref().map(|offer| &offer.match_));
    match (step, offer) {
        (RematchStep::Offer(entry), _) => {
            let settings = Settings { expires_in_seconds: wish.expires_in_seconds, ..parent.state.settings };
            // An earlier release rated terms that are now refused.
            let rated = parent.rated && rating::unmet_need(&settings.terms).is_none();
            let again = Offer { automation, public: parent.public, rated, ..Offer::new(settings, !side) };
            let commit = create(draw, again, applicant, parent.occupants[!side].clone(), request.key, policy)?;
            Ok(Plan::Save(Commit {
                write: Write::Create { entry: Some(entry), rematch_of: Some(parent.id) },
                ..commit
            }))
        }
        (RematchStep::Accept(_), Some(offer)) => {
            let joining = Joining { automation, entropy: None };
            join(offer, &joining, applicant, request.key, policy).map(Plan::Save)
        }
        (RematchStep::Nothing, Some(offer)) => change_nothing(offer, caller, request.key, policy),
        _ => Err(Denial::limit_reached("a rematch may be offered 20 times")),
    }
}
