//! Which kinds of command a side may send now. Listing and refusing share one judgement.

use std::ops::RangeInclusive;

use chrono::TimeDelta;

use super::{Action, Game, Phase, Rejection, State, Status, Time};
use crate::rules::Side;

const ABANDONED_AFTER: TimeDelta = TimeDelta::days(30);
/// How long past the delay an opponent who has never played is waited for.
const NO_SHOW_AFTER: TimeDelta = TimeDelta::seconds(60);
const RENEWABLE_FOR: TimeDelta = TimeDelta::days(1);
/// More than the shortest offer needs for a day, and far from using up the match's events.
const RENEWALS_END_AT: u32 = 18_000;
const MOST_ADJUSTMENTS_A_TURN: u8 = 3;
const MOST_EVENTS: u32 = 100_000;

impl State {
    /// The kinds of command from `side` that would succeed at `now`.
    pub fn actions(&self, side: Side, now: Time) -> Vec<Action> {
        Action::ALL.into_iter().filter(|&action| self.permit(side, action, now).is_ok()).collect()
    }

    /// The levels at which the side whose turn it is may offer to resign.
    pub fn resignation_levels(&self) -> RangeInclusive<u8> {
        let declined = self.game.map_or(0, |game| game.declined_level);
        let has_saved_gammon = self.game.is_some_and(|game| game.board.off[game.turn] > 0);
        let highest = if has_saved_gammon { 1 } else { self.variant().highest_level() };
        declined.saturating_add(1)..=highest
    }

    pub(crate) fn permit(&self, side: Side, action: Action, now: Time) -> Result<(), Rejection> {
        let lapsed = self.lapses_at().is_some_and(|due| due <= now);
        if action == Action::Join {
            let free = self.status == Status::Open && !lapsed && side != self.creator;
            return if free { Ok(()) } else { Err(Rejection::NotOpen("the match has no free seat")) };
        }
        if self.is_over() || lapsed {
            return Err(Rejection::MatchOver);
        }
        if self.version >= MOST_EVENTS && !matches!(action, Action::Forfeit | Action::Cancel) {
            return Err(Rejection::LimitReached("the match has 100,000 events; it can only be cancelled or forfeited"));
        }
        match (action, &self.game) {
            (Action::Cancel, _) => self.permit_cancel(side, now),
            (Action::Renew, Some(_)) => Err(Rejection::NotOpen("the match has started")),
            (_, None) if side != self.creator => Err(Rejection::WrongPhase("join the match first")),
            (Action::Renew, None) => self.permit_renewal(now),
            (Action::Entropy, _) if self.seats[side].entropy.is_some() => {
                Err(Rejection::LimitReached("a side may add entropy only once"))
            }
            (Action::Entropy, _) => Ok(()),
            (Action::Automate, _) => self.permit_adjustment(side),
            (_, None) => Err(Rejection::WrongPhase("the match has not started")),
            (Action::Forfeit, _) => Ok(()),
            (Action::GiveTime, _) if self.clock.is_none() => Err(Rejection::WrongPhase("the match has no clock")),
            (Action::GiveTime, _) => self.permit_adjustment(side),
            _ if self.waiting_for() != Some(side) => Err(Rejection::NotYourTurn),
            (_, Some(game)) => self.permit_in_turn(game, action),
        }
    }

    /// Whether the side awaited has sent no play or cube decision in the match, and is well past its delay.
    pub(crate) fn is_no_show(&self, side: Side, now: Time) -> bool {
        let is_late = self.clock.and_then(|clock| clock.delay_ends_at).is_some_and(|end| now - end >= NO_SHOW_AFTER);
        self.waiting_for() == Some(side) && self.seats[side].is_yet_to_play && is_late
    }

    fn permit_renewal(&self, now: Time) -> Result<(), Rejection> {
        if self.settings.expires_in_seconds.is_none() {
            Err(Rejection::WrongPhase("only an offer with `expires_in_seconds` can be renewed"))
        } else if now - self.created_at >= RENEWABLE_FOR || self.version >= RENEWALS_END_AT {
            Err(Rejection::LimitReached("an offer may be renewed for a day, and until it has 18,000 events"))
        } else {
            Ok(())
        }
    }

    fn permit_cancel(&self, side: Side, now: Time) -> Result<(), Rejection> {
        let abandoned = self.clock.is_none() && now - self.last_play.1 >= ABANDONED_AFTER;
        // Otherwise whoever was awaited when the match filled up could only lose it.
        let is_full = self.version >= MOST_EVENTS;
        if self.status == Status::Open || abandoned || is_full || self.is_no_show(!side, now) {
            return Ok(());
        }
        Err(Rejection::NotOpen(
            "a match in play can be cancelled only if your opponent has never played and is a minute past the delay, \
             or if it has no clock and has been idle for 30 days",
        ))
    }

    fn permit_adjustment(&self, side: Side) -> Result<(), Rejection> {
        if self.seats[side].adjustments < MOST_ADJUSTMENTS_A_TURN {
            return Ok(());
        }
        Err(Rejection::LimitReached("a side may change automation or give time three times a turn"))
    }

    fn permit_in_turn(&self, game: &Game, action: Action) -> Result<(), Rejection> {
        match (game.phase, action) {
            (Phase::Roll, Action::Double) => self.permit_double(game),
            (Phase::Opening | Phase::Roll, Action::Roll)
            | (Phase::Move, Action::Move)
            | (Phase::Roll | Phase::Move, Action::Resign)
            | (Phase::Double, Action::Take | Action::Drop)
            | (Phase::Resignation(_), Action::AcceptResignation | Action::DeclineResignation) => Ok(()),
            (phase, _) => Err(Rejection::WrongPhase(match phase {
                Phase::Opening => "the game is waiting for the opening throw",
                Phase::Roll => "the game is waiting for you to roll",
                Phase::Move => "the game is waiting for you to play your roll",
                Phase::Double => "the game is waiting for you to take or drop",
                Phase::Resignation(_) => "the game is waiting for you to accept or decline a resignation",
                Phase::Over => "the game is over",
            })),
        }
    }

    pub(super) fn permit_double(&self, game: &Game) -> Result<(), Rejection> {
        Err(Rejection::CubeUnavailable(if !self.settings.terms.use_cube {
            "this match has no cube"
        } else if game.crawford {
            "the Crawford game has no cube"
        } else if game.cube_owner == Some(!game.turn) {
            "your opponent owns the cube"
        } else if self.settings.terms.length.is_reached_by(self.score[game.turn].saturating_add(game.cube_value)) {
            "the cube is already high enough to win you the match"
        } else {
            return Ok(());
        }))
    }
}
