//! Applies events. Nothing here judges legality, and no event, however odd, makes it panic.

use super::{Automation, Clock, Event, EventKind, Game, Phase, Seat, State, Status, Time};
use crate::rules::{BySide, Dice, Side};

impl State {
    /// The state that a history leads to; `None` unless it begins with [`EventKind::Created`].
    pub fn replay<'a>(events: impl IntoIterator<Item = &'a Event>) -> Option<State> {
        let mut events = events.into_iter();
        let mut state = State::from_created(events.next()?)?;
        events.for_each(|event| state.evolve(event));
        Some(state)
    }

    fn from_created(event: &Event) -> Option<State> {
        let EventKind::Created { side, ref settings, automation, commitment } = event.kind else { return None };
        let mut seats = BySide::<Seat>::default();
        seats[side].automation = automation;
        Some(State {
            settings: **settings,
            creator: side,
            commitment,
            status: Status::Open,
            result: None,
            voided: false,
            score: settings.start.map(|start| start.score).unwrap_or_default(),
            seats,
            game: None,
            clock: settings.terms.clock.map(Clock::new),
            version: event.seq,
            created_at: event.at,
            updated_at: event.at,
            last_play: (event.seq, event.at),
            next_draw: 0,
            renewed_at: None,
        })
    }

    /// Makes `kind` the next event, applies it and returns it.
    pub(crate) fn record(&mut self, kind: EventKind, automatic: bool, at: Time) -> Event {
        let starts_game = matches!(kind, EventKind::GameStarted { .. });
        let number = self.game.map_or(0, |game| game.number) + u32::from(starts_game);
        let event = Event { seq: self.version + 1, at, game: kind.is_in_game().then_some(number), automatic, kind };
        self.evolve(&event);
        event
    }

    /// Applies the next event.
    pub fn evolve(&mut self, event: &Event) {
        let awaited = self.waiting_for();
        self.evolve_match(event);
        self.evolve_game(event);
        self.evolve_clock(event, awaited);
        self.version = event.seq;
        if event.kind != EventKind::Voided {
            self.updated_at = event.at;
        }
        if !event.kind.is_aside() {
            self.last_play = (event.seq, event.at);
        }
    }

    fn evolve_match(&mut self, event: &Event) {
        use EventKind::*;
        match event.kind {
            Joined { side, automation } => {
                self.seats[side].automation = automation;
                self.status = Status::Playing;
                self.renewed_at = None;
                self.set_yet_to_play(self.clock.is_some());
            }
            Voided => self.voided = true,
            Renewed { .. } => self.renewed_at = Some(event.at),
            Moved { side, .. } | Doubled { side, .. } | Took { side, .. } | Dropped { side, .. }
                if !event.automatic =>
            {
                self.seats[side].is_yet_to_play = false;
            }
            Cancelled { .. } => self.close(Status::Cancelled),
            EntropyAdded { side, ref value } => self.seats[side].entropy = Some(value.clone()),
            AutomationChanged { side, roll, forced, bearoff } => {
                let bearoff = bearoff.unwrap_or(self.seats[side].automation.bearoff);
                self.seats[side].automation = Automation { roll, forced, bearoff };
                self.count_adjustment(side);
            }
            TimeGiven { side, .. } => self.count_adjustment(side),
            GameStarted { board, turn, score, crawford } => {
                self.score = score;
                let cube = self.settings.start.and_then(|start| start.cube).filter(|_| self.game.is_none());
                self.game = Some(Game {
                    number: self.game.map_or(0, |game| game.number) + 1,
                    crawford,
                    board,
                    turn: turn.unwrap_or(Side::White),
                    phase: if turn.is_some() { Phase::Roll } else { Phase::Opening },
                    dice: None,
                    cube_value: cube.map_or(1, |cube| cube.value),
                    cube_owner: cube.and_then(|cube| cube.owner),
                    declined_level: 0,
                });
            }
            OpeningRolled { draw: Some(draw), .. } | Rolled { draw: Some(draw), .. } => {
                self.next_draw = draw.saturating_add(1);
            }
            GameEnded(result) => self.score = result.score,
            MatchEnded(result) => {
                self.result = result;
                self.close(Status::Finished);
            }
            _ => {}
        }
        if ends_turn(&event.kind) {
            (self.seats.white.adjustments, self.seats.black.adjustments) = (0, 0);
        }
    }

    fn count_adjustment(&mut self, side: Side) {
        self.seats[side].adjustments = self.seats[side].adjustments.saturating_add(1);
    }

    fn set_yet_to_play(&mut self, is_yet_to_play: bool) {
        (self.seats.white.is_yet_to_play, self.seats.black.is_yet_to_play) = (is_yet_to_play, is_yet_to_play);
    }

    fn close(&mut self, status: Status) {
        (self.status, self.renewed_at) = (status, None);
        self.set_yet_to_play(false);
        if let Some(game) = &mut self.game {
            (game.phase, game.dice) = (Phase::Over, None);
        }
    }

    fn evolve_game(&mut self, event: &Event) {
        use EventKind::*;
        let variant = self.variant();
        let Some(game) = &mut self.game else { return };
        match event.kind {
            OpeningRolled { dice, starter: Some(side), .. } => {
                game.wait_for(side, variant.plays_opening_throw().then_some(dice));
            }
            Rolled { side, dice, .. } => game.wait_for(side, Some(dice)),
            Moved { side, dice, .. } | Passed { side, dice } => {
                if let Moved { play, .. } = &event.kind {
                    game.board = *play.board();
                }
                game.declined_level = 0;
                game.wait_for(variant.next_turn(side, dice), None);
            }
            // A beaver answers a double, and leaves the turn with the first doubler.
            Doubled { .. } if game.phase == Phase::Double => {}
            Doubled { side, .. } => (game.turn, game.phase) = (side, Phase::Double),
            Took { cube_value, .. } => {
                (game.cube_value, game.cube_owner) = (cube_value, Some(!game.turn));
                game.phase = Phase::Roll;
            }
            CubeSet { cube_value, cube_owner } => (game.cube_value, game.cube_owner) = (cube_value, cube_owner),
            ResignationOffered { level, .. } => game.phase = Phase::Resignation(level),
            ResignationDeclined { level, .. } => {
                game.declined_level = level;
                game.wait_for(game.turn, game.dice);
            }
            GameEnded(_) => (game.phase, game.dice) = (Phase::Over, None),
            _ => {}
        }
    }

    fn evolve_clock(&mut self, event: &Event, awaited_before: Option<Side>) {
        let awaited = self.waiting_for();
        let (Some(clock), Some(settings)) = (&mut self.clock, self.settings.terms.clock) else { return };
        match event.kind {
            EventKind::TimeGiven { side, seconds } => clock.give(!side, seconds),
            EventKind::TimeRefunded { time } => clock.postpone(time),
            EventKind::ClockPaused { side, until } => {
                clock.set_pause(side, awaited == Some(side), Some(until), event.at);
            }
            EventKind::ClockResumed { side } => clock.set_pause(side, awaited == Some(side), None, event.at),
            _ if awaited != awaited_before || ends_turn(&event.kind) => {
                if let Some(side) = awaited_before {
                    clock.stop(side, event.at);
                }
                if let Some(side) = awaited {
                    clock.start(side, settings.delay(), event.at);
                }
            }
            _ => {}
        }
    }
}

fn ends_turn(kind: &EventKind) -> bool {
    matches!(kind, EventKind::Moved { .. } | EventKind::Passed { .. } | EventKind::GameStarted { .. })
}

impl Game {
    /// Waits for `side` to play `dice`, or to roll if there are none.
    fn wait_for(&mut self, side: Side, dice: Option<Dice>) {
        self.turn = side;
        self.dice = dice;
        self.phase = if dice.is_some() { Phase::Move } else { Phase::Roll };
    }
}
