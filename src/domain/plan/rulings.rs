//! What the operator does to matches. Each commit carries its entry for the log.

use super::change::{Change, Policy};
use super::creation::{Draw, Offer, Opponent, open};
use super::loaded::Loaded;
use crate::domain::moderation::OperatorAction;
use crate::domain::{Commit, Denial, Occupant, RequestKey, Write};
use crate::matchplay::{Automation, CancelReason, Rejection, Status};
use crate::rules::{BySide, Side};

/// A match that starts at once, whatever the players' limits, blocks and sanctions.
pub(crate) fn arrange(
    draw: Draw,
    offer: Offer,
    BySide { white, black }: BySide<Occupant>,
    key: Option<RequestKey>,
    policy: Policy,
) -> Result<Commit, Denial> {
    if white.id == black.id || (white.bot && black.bot) {
        return Err(Denial::invalid("black", "must differ from `white`, and only one of them may be a bot"));
    }
    let for_black = Automation { bearoff: offer.automation.bearoff && !black.bot, ..offer.automation };
    let commit = open(draw, Offer { side: Side::White, ..offer }, white, Opponent::Seated(black, for_black), policy)?;
    Ok(Commit { key, logged: Some(Box::new(OperatorAction::to_match("create_match", &commit.match_))), ..commit })
}

/// `None` if the match is void already.
pub(crate) fn void(loaded: &Loaded, reason: &str, policy: Policy) -> Result<Option<Commit>, Denial> {
    let (match_, now) = (&loaded.match_, loaded.now());
    if match_.import.is_some() {
        return Err(Denial::Forbidden("an import was not played here, and cannot be voided"));
    } else if match_.state.voided {
        return Ok(None);
    } else if match_.state.status == Status::Cancelled {
        return Err(Rejection::MatchOver.into());
    }
    let logged = OperatorAction { reason: Some(reason.to_owned()), ..OperatorAction::to_match("void_match", match_) };
    let mut change = Change::to(match_.clone(), now);
    change.add(change.match_.state.call_off(CancelReason::Overruled, now));
    change.add(change.match_.state.void(now));
    Ok(Some(Commit { logged: Some(Box::new(logged)), ..change.commit_as(Write::Void, None, policy) }))
}
