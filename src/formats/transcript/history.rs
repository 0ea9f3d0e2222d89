//! The events and warnings of a file, as they are written.

use std::fmt::Display;

use super::{MOST_EVENTS, ReadError, Warning};
use crate::matchplay::{Automation, Event, EventKind, Game, MatchEnd, MatchResult, Settings, State, Time};
use crate::rules::Side;

/// One wrong play can make every later one illegal; the first warnings are the useful ones.
const MOST_WARNINGS: usize = 200;

pub(super) struct History {
    pub state: State,
    /// The line being played through, which warnings and errors name.
    pub line: u32,
    pub had_crawford: bool,
    events: Vec<Event>,
    warnings: Vec<Warning>,
}

impl History {
    /// A match that has been created and joined.
    pub fn new(settings: Settings, warnings: Vec<Warning>, now: Time) -> Result<History, ReadError> {
        let (state, created) = State::created(settings, Side::White, Automation::default(), None, now);
        let mut history = History { state, line: 1, events: vec![created], warnings, had_crawford: false };
        history.emit(EventKind::Joined { side: Side::Black, automation: Automation::default() })?;
        Ok(history)
    }

    /// The events, with whatever rules the play has shown, and the warnings in the file's order.
    pub fn finish(mut self) -> (Vec<Event>, Vec<Warning>) {
        let length = self.state.settings.terms.length.as_played(&self.events);
        if let EventKind::Created { settings, .. } = &mut self.events[0].kind {
            settings.terms.length = length;
        }
        self.warnings.sort_by_key(|warning| warning.line);
        (self.events, self.warnings)
    }

    pub fn emit(&mut self, kind: EventKind) -> Result<(), ReadError> {
        if self.events.len() == MOST_EVENTS {
            return Err(ReadError::too_many_events(self.line));
        }
        self.events.push(self.state.record(kind, false, self.state.created_at));
        Ok(())
    }

    pub fn warn(&mut self, doubt: impl Display) {
        let detail = match (self.warnings.len() + 1, self.state.game) {
            (MOST_WARNINGS, _) => "there are more warnings than can be listed".to_owned(),
            (MOST_WARNINGS.., _) => return,
            (_, Some(game)) => format!("game {}: {doubt}", game.number),
            (_, None) => doubt.to_string(),
        };
        self.warnings.push(Warning { line: self.line, detail });
    }

    /// Whether the file is too damaged for anything more to be said of it.
    pub fn is_past_warning(&self) -> bool {
        self.warnings.len() >= MOST_WARNINGS
    }

    pub fn game(&self) -> Game {
        self.state.game.expect("a game has started")
    }

    /// The result, if `winner` has now reached the match's length.
    pub fn won_on_score(&self, winner: Side) -> Option<MatchResult> {
        let reached = self.state.settings.terms.length.is_reached_by(self.state.score[winner]);
        reached.then_some(MatchResult { winner, reason: MatchEnd::Score })
    }
}
