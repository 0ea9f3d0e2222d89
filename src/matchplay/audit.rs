//! Checks a history by playing it again: each command in it must cause exactly the events recorded.

use super::{Automation, CancelReason, Command, Event, EventKind, MatchEnd, Secret, State};
use crate::rules::{Leg, Side};

/// The first event of a history that the rules and the dice do not account for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("event {seq}: {cause}")]
#[non_exhaustive]
pub struct AuditError {
    /// The event's place in the history.
    pub seq: u32,
    cause: String,
}

/// Checks that every event is legal, that nothing is missing and that the dice follow from `secret`.
pub fn audit(events: &[Event], secret: &Secret) -> Result<(), AuditError> {
    let fail = |seq, cause: &str| AuditError { seq, cause: cause.to_owned() };
    let first = events.first().filter(|event| (event.seq, event.game, event.automatic) == (1, None, false));
    let mut state = State::replay(first).ok_or_else(|| fail(1, "the history does not begin with its creation"))?;
    if state.commitment != Some(secret.commitment()) {
        return Err(fail(1, "the commitment is not the secret's"));
    }
    state.settings.check().map_err(|cause| fail(1, &cause.to_string()))?;
    let mut rest = &events[1..];
    while let Some(next) = rest.first() {
        if next.at < state.updated_at {
            return Err(fail(state.version + 1, "it is dated before the event that it follows"));
        }
        let expected = redo(&state, rest, secret).map_err(|cause| fail(state.version + 1, &cause))?;
        if expected.is_empty() {
            return Err(fail(state.version + 1, "nothing could have caused it"));
        }
        for event in &expected {
            if rest.split_off_first() != Some(event) {
                return Err(fail(event.seq, &format!("the rules and the dice give {:?}", event.kind)));
            }
            state.evolve(event);
        }
    }
    Ok(())
}

/// The events that follow from whatever caused the first of `recorded`.
fn redo(state: &State, recorded: &[Event], secret: &Secret) -> Result<Vec<Event>, String> {
    use EventKind::*;
    let at = recorded[0].at;
    let (side, command) = match recorded[0].kind {
        Joined { side, automation } => {
            let entropy = match recorded.get(1).map(|event| &event.kind) {
                Some(EntropyAdded { value, .. }) => Some(value.clone()),
                _ => None,
            };
            (side, Command::Join { automation, entropy })
        }
        Cancelled { side: Some(side), .. } => (side, Command::Cancel),
        MatchEnded(Some(result)) if result.reason == MatchEnd::Forfeit => (!result.winner, Command::Forfeit),
        Cancelled { reason: reason @ CancelReason::Overruled, .. } => {
            return Ok(Vec::from_iter(state.call_off(reason, at)));
        }
        Cancelled { .. } | MatchEnded(_) => return Ok(state.lapse(at).into_iter().collect()),
        Voided => return Ok(Vec::from_iter(state.void(at))),
        TimeRefunded { time } => {
            return Ok(at.checked_sub_signed(time).and_then(|from| state.refund(from, at)).into_iter().collect());
        }
        EntropyAdded { side, ref value } => (side, Command::Entropy(value.clone())),
        AutomationChanged { side, roll, forced, bearoff } => {
            let bearoff = bearoff.unwrap_or(state.seats[side].automation.bearoff);
            (side, Command::Automate(Automation { roll, forced, bearoff }))
        }
        Renewed { side } => (side, Command::Renew),
        TimeGiven { side, seconds } => (side, Command::GiveTime(seconds)),
        ClockPaused { side, until } => (side, Command::Vacation(Some(until))),
        ClockResumed { side } => (side, Command::Vacation(None)),
        OpeningRolled { dice, .. } => (Side::White, Command::Roll(Some(dice))),
        // The wish for it is no event, so any side may have had one.
        Rolled { side, .. } if recorded[0].automatic => return Ok(state.roll_ahead(side, secret, at)),
        Rolled { side, dice, draw } => (side, Command::Roll(draw.is_none().then_some(dice))),
        Moved { side, ref play, .. } => (side, Command::Move(play.steps().iter().map(Leg::from).collect())),
        Doubled { side, .. } => (side, Command::Double),
        Took { side, .. } => (side, Command::Take),
        Dropped { side, .. } => (side, Command::Drop),
        ResignationOffered { side, level } => (side, Command::Resign(Some(level))),
        ResignationAccepted { side, .. } => (side, Command::AcceptResignation),
        ResignationDeclined { side, .. } => (side, Command::DeclineResignation),
        Created { .. } | GameStarted { .. } | Passed { .. } | GameEnded(_) | CubeSet { .. } => return Ok(Vec::new()),
    };
    state.decide(side, &command, secret, at).map_err(|rejection| rejection.to_string())
}
