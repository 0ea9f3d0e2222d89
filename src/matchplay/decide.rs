//! Judges commands, and the passing of time.

use chrono::TimeDelta;

use super::clock::MOST_SECONDS;
use super::draft::Draft;
use super::{Automation, CancelReason, Command, DiceSource, Event, EventKind, Game, GameEnd};
use super::{MatchEnd, Phase, Rejection, Secret, Settings, State, Status, Time};
use crate::rules::{Dice, Position, Side};

impl State {
    /// Offers a match, with `creator` in one seat. Returns it with its first event.
    pub fn open(
        settings: Settings,
        creator: Side,
        automation: Automation,
        secret: &Secret,
        now: Time,
    ) -> Result<(State, Event), Rejection> {
        settings.check()?;
        Ok(State::created(settings, creator, automation, Some(secret.commitment()), now))
    }

    /// [`open`](Self::open) without judging the settings, for matches that were played elsewhere.
    pub(crate) fn created(
        settings: Settings,
        side: Side,
        automation: Automation,
        commitment: Option<[u8; 32]>,
        at: Time,
    ) -> (State, Event) {
        let kind = EventKind::Created { side, settings: Box::new(settings), automation, commitment };
        let event = Event { seq: 1, at, game: None, automatic: false, kind };
        (State::replay([&event]).expect("the event creates a match"), event)
    }

    /// The events that `side`'s command causes, with all that follows by itself: passes, automation,
    /// scoring and the next game. A command that changes nothing gives none.
    pub fn decide(&self, side: Side, command: &Command, secret: &Secret, now: Time) -> Result<Vec<Event>, Rejection> {
        let automation_before = self.seats[side].automation;
        let changes_nothing = *command == Command::Automate(automation_before);
        match command.action().map_or(Ok(()), |action| self.permit(side, action, now)) {
            Err(Rejection::LimitReached(_)) | Ok(()) if changes_nothing => return Ok(Vec::new()),
            permitted => permitted?,
        }
        let mut draft = Draft::new(self.clone(), secret, now);
        match (command, self.game) {
            (Command::Join { automation, entropy }, _) => {
                draft.emit(EventKind::Joined { side, automation: *automation });
                if let Some(value) = entropy {
                    draft.emit(entropy_added(side, "entropy", value)?);
                }
                draft.start_first_game();
            }
            (Command::Cancel, _) => {
                draft.emit(EventKind::Cancelled { side: Some(side), reason: self.cancel_reason(side, now) })
            }
            (Command::Forfeit, _) => draft.emit(EventKind::match_won(!side, MatchEnd::Forfeit)),
            (Command::Entropy(value), _) => draft.emit(entropy_added(side, "value", value)?),
            (&Command::Automate(Automation { roll, forced, bearoff }), _) => {
                let bearoff = (bearoff != automation_before.bearoff).then_some(bearoff);
                draft.emit(EventKind::AutomationChanged { side, roll, forced, bearoff });
            }
            (Command::Renew, _) => draft.emit(EventKind::Renewed { side }),
            (&Command::GiveTime(seconds @ 1..=MOST_SECONDS), _) => draft.emit(EventKind::TimeGiven { side, seconds }),
            (Command::GiveTime(_), _) => {
                return Err(Rejection::invalid("seconds", format!("must be from 1 to {MOST_SECONDS}")));
            }
            (&Command::Vacation(until), _) => {
                self.vacation(side, until, now).into_iter().for_each(|kind| draft.emit(kind));
                return Ok(draft.into_events());
            }
            (_, Some(game)) => self.decide_in_turn(&game, side, command, &mut draft)?,
            (_, None) => unreachable!("no turn is permitted before the first game"),
        }
        draft.run_on();
        Ok(draft.into_events())
    }

    /// The roll that `side` asked for with its last play, and all that follows by itself. None unless the game
    /// has just come to wait for that roll.
    pub(crate) fn roll_ahead(&self, side: Side, secret: &Secret, now: Time) -> Vec<Event> {
        let is_to_roll = self.waiting_for() == Some(side) && self.game.is_some_and(|game| game.phase == Phase::Roll);
        if !is_to_roll || self.last_play.1 != now || self.settings.dice_source != DiceSource::Server {
            return Vec::new();
        }
        let mut draft = Draft::new(self.clone(), secret, now);
        draft.roll(None, true);
        draft.run_on();
        draft.into_events()
    }

    /// The event that the passing of time causes by `now`: a loss on time, or an offer's expiry.
    pub fn lapse(&self, now: Time) -> Option<Event> {
        let kind = match self.waiting_for() {
            Some(late) if self.deadline()? <= now => EventKind::match_won(!late, MatchEnd::Timeout),
            None if self.expires_at()? <= now => EventKind::Cancelled { side: None, reason: CancelReason::Expired },
            _ => return None,
        };
        Some(self.clone().record(kind, false, now))
    }

    /// The event by which somebody who is no player cancels the match, unless it is over.
    pub(crate) fn call_off(&self, reason: CancelReason, now: Time) -> Option<Event> {
        (!self.is_over()).then(|| self.clone().record(EventKind::Cancelled { side: None, reason }, false, now))
    }

    /// The event that strikes out a match which is over, unless one has.
    pub(crate) fn void(&self, now: Time) -> Option<Event> {
        (self.is_over() && !self.voided).then(|| self.clone().record(EventKind::Voided, false, now))
    }

    /// The event that gives the side awaited back the time it lost between `from` and `to`.
    pub(crate) fn refund(&self, from: Time, to: Time) -> Option<Event> {
        let back_from_vacation = self.clock?.paused_until[self.waiting_for()?].unwrap_or(from);
        let from = from.max(self.updated_at).max(back_from_vacation);
        let owed = from < to && from < self.deadline()?;
        owed.then(|| self.clone().record(EventKind::TimeRefunded { time: to - from }, true, to))
    }

    fn cancel_reason(&self, side: Side, now: Time) -> CancelReason {
        match self.status {
            Status::Open if side == self.creator => CancelReason::Withdrawn,
            Status::Open => CancelReason::Declined,
            _ if self.is_no_show(!side, now) => CancelReason::NoShow,
            _ => CancelReason::Abandoned,
        }
    }

    fn vacation(&self, side: Side, until: Option<Time>, now: Time) -> Option<EventKind> {
        let counts = self.settings.terms.clock?.stops_for_vacations() && now < self.deadline()?;
        let pause_left = until.map_or(TimeDelta::zero(), |until| (until - now).max(TimeDelta::zero()));
        (counts && pause_left != self.clock?.pause_left(side, now)).then_some(match until {
            Some(until) if until > now => EventKind::ClockPaused { side, until },
            _ => EventKind::ClockResumed { side },
        })
    }

    fn decide_in_turn(&self, game: &Game, side: Side, command: &Command, draft: &mut Draft) -> Result<(), Rejection> {
        let cube_value = game.cube_value;
        match (command, game.phase, game.dice) {
            (&Command::Roll(thrown), ..) => draft.roll(self.check_thrown(thrown)?, false),
            (Command::Move(legs), _, Some(dice)) => {
                let position = Position { variant: self.variant(), board: game.board, turn: side };
                draft.play(dice, position.resolve(dice, legs)?, false);
            }
            (Command::Double, ..) => draft.emit(EventKind::Doubled { side, cube_value: cube_value * 2 }),
            (Command::Take, ..) => draft.emit(EventKind::Took { side, cube_value: cube_value * 2 }),
            (Command::Drop, ..) => {
                draft.emit(EventKind::Dropped { side, cube_value });
                draft.end_game(!side, 1, GameEnd::Dropped);
            }
            (&Command::Resign(level), ..) => self.resign(game, level, draft)?,
            (Command::AcceptResignation, Phase::Resignation(level), _) => draft.accept_resignation(side, level, false),
            (Command::DeclineResignation, Phase::Resignation(level), _) => {
                draft.emit(EventKind::ResignationDeclined { side, level });
            }
            _ => unreachable!("the command was permitted in this phase"),
        }
        Ok(())
    }

    fn check_thrown(&self, thrown: Option<Dice>) -> Result<Option<Dice>, Rejection> {
        match (self.settings.dice_source, thrown) {
            (DiceSource::Manual, None) => {
                Err(Rejection::invalid("dice", "this match has manual dice; send what you threw"))
            }
            (DiceSource::Server, Some(_)) => {
                Err(Rejection::invalid("dice", "the server throws the dice in this match"))
            }
            _ => Ok(thrown),
        }
    }

    fn resign(&self, game: &Game, level: Option<u8>, draft: &mut Draft) -> Result<(), Rejection> {
        let (lowest, highest) = self.resignation_levels().into_inner();
        let (side, level) = (game.turn, level.unwrap_or(lowest));
        if !(lowest..=highest).contains(&level) {
            return Err(Rejection::invalid("level", format!("must now be from {lowest} to {highest}")));
        }
        draft.emit(EventKind::ResignationOffered { side, level });
        let opponents_score = self.score[!side] + u32::from(level) * game.cube_value;
        if self.settings.terms.length.is_reached_by(opponents_score) || level == highest {
            draft.accept_resignation(!side, level, true);
        }
        Ok(())
    }
}

pub(crate) fn is_entropy(text: &str) -> bool {
    (1..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

fn entropy_added(side: Side, field: &'static str, value: &str) -> Result<EventKind, Rejection> {
    if is_entropy(value) {
        Ok(EventKind::EntropyAdded { side, value: value.to_owned() })
    } else {
        Err(Rejection::invalid(field, "must be 1 to 64 of A-Z, a-z, 0-9, _ and -"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matchplay::{ClockSettings, Terms, audit};
    use crate::rules::Variant;

    const SECRET: Secret = Secret::new([1; 32]);

    fn minute(minutes: i64) -> Time {
        Time::UNIX_EPOCH + TimeDelta::minutes(minutes)
    }

    /// A match begun at minute 0, whose first deadline is minute 90, with its history.
    fn started() -> (State, Vec<Event>) {
        let clock = Some(ClockSettings { delay_seconds: 3600, reserve_seconds: 1800, vacations: true });
        let (settings, automation) = (Terms { clock, ..Terms::new(Variant::Backgammon) }.into(), Automation::default());
        let (open, created) = State::open(settings, Side::White, automation, &SECRET, minute(0)).unwrap();
        let mut events = vec![created];
        events.extend(
            open.decide(Side::Black, &Command::Join { automation, entropy: None }, &SECRET, minute(0)).unwrap(),
        );
        (State::replay(&events).unwrap(), events)
    }

    #[test]
    fn an_outage_is_given_back_once_even_if_it_passed_the_deadline() {
        let (mut state, mut events) = started();
        let refund = state.refund(minute(80), minute(200)).unwrap();
        state.evolve(&refund);
        events.push(refund);
        assert_eq!(state.deadline(), Some(minute(210)));
        assert_eq!(state.refund(minute(80), minute(200)), None);
        assert_eq!(audit(&events, &SECRET), Ok(()));
    }

    #[test]
    fn an_outage_after_the_deadline_saves_nobody() {
        assert_eq!(started().0.refund(minute(90), minute(200)), None);
    }

    #[test]
    fn an_outage_during_a_vacation_is_not_given_back_as_well() {
        let (mut state, _) = started();
        let vacation = Command::Vacation(Some(minute(100)));
        let paused = state.decide(state.waiting_for().unwrap(), &vacation, &SECRET, minute(0)).unwrap();
        state.evolve(&paused[0]);
        assert_eq!(state.refund(minute(10), minute(100)), None);
        let refund = state.refund(minute(10), minute(120)).unwrap();
        assert_eq!(refund.kind, EventKind::TimeRefunded { time: TimeDelta::minutes(20) });
    }
}
