//! A sheet as a match's events: what lies between the games, and the record that they write to.

use std::fmt::Display;

use super::cell::Act;
use super::sheet::{GameSheet, Header, Sheet};
use super::{Imported, MOST_EVENTS, ReadError, VARIANT, Warning, game, outcome};
use crate::matchplay::{Automation, DiceSource, Event, EventKind, Game, MatchEnd, MatchResult, Settings, State, Time};
use crate::rules::{BySide, Side};

/// One wrong play can make every later one illegal; the first warnings are the useful ones.
const MOST_WARNINGS: usize = 200;

pub(super) struct History {
    pub state: State,
    /// The line being played through, which warnings and errors name.
    pub line: u32,
    events: Vec<Event>,
    warnings: Vec<Warning>,
    had_crawford: bool,
}

pub(super) fn import(sheet: Sheet, now: Time) -> Result<Imported, ReadError> {
    let Sheet { header, names, games } = sheet;
    let mut history = History::new(&header, &games, now)?;
    let mut result = None;
    for (index, game) in games.iter().enumerate() {
        // Some programs head the next game before they notice that the match is over.
        if result.is_some() && game.entries.is_empty() {
            continue;
        }
        history.start_game(game, &header)?;
        let table = game::play(&mut history, &game.entries)?;
        result = outcome::settle(&mut history, table, game, games.get(index + 1), &header)?;
    }
    history.emit(EventKind::MatchEnded(header.result.or(result)))?;
    history.warnings.sort_by_key(|warning| warning.line);
    Ok(Imported { names, events: history.events, warnings: history.warnings })
}

fn has_double(game: &GameSheet) -> bool {
    game.entries.iter().any(|entry| matches!(entry.act, Act::Double(_)))
}

impl History {
    fn new(header: &Header, games: &[GameSheet], now: Time) -> Result<History, ReadError> {
        let settings = Settings {
            length: header.length.unwrap_or(0),
            use_cube: !header.no_cube || games.iter().any(has_double),
            dice_source: DiceSource::Manual,
            ..Settings::new(VARIANT)
        };
        let (state, created) = State::created(settings, Side::White, Automation::default(), None, now);
        let mut history = History { state, line: 1, events: vec![created], warnings: Vec::new(), had_crawford: false };
        history.emit(EventKind::Joined { side: Side::Black, automation: Automation::default() })?;
        if header.length.is_none() {
            history.warn("no line such as `7 point match` gives the length, so this is read as a money session");
        }
        Ok(history)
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

    pub fn game(&self) -> Game {
        self.state.game.expect("a game has started")
    }

    /// The result, if `winner` has now reached the match's length.
    pub fn won_on_score(&self, winner: Side) -> Option<MatchResult> {
        let reached = (1..=self.state.score[winner]).contains(&self.state.settings.length);
        reached.then_some(MatchResult { winner, reason: MatchEnd::Score })
    }

    fn start_game(&mut self, game: &GameSheet, header: &Header) -> Result<(), ReadError> {
        self.line = game.line;
        let (so_far, is_first) = (self.state.score, self.state.game.is_none());
        let score = game.score.unwrap_or(so_far);
        let crawford_is_due =
            !self.had_crawford && !header.no_crawford && self.state.settings.one_side_is_one_short(score);
        self.had_crawford |= crawford_is_due;
        let crawford = crawford_is_due && !has_double(game);
        let turn = game::starter_without_throw(&game.entries);
        self.emit(EventKind::GameStarted { board: VARIANT.start_board(None), turn, score, crawford })?;

        let text = |score: BySide<u32>| format!("{}-{}", score.white, score.black);
        if game.score.is_none() {
            self.warn(format_args!("there is no score line, so the score is taken to be {}", text(score)));
        } else if score != so_far && !is_first {
            self.warn(format_args!(
                "the score is given as {}, but the games before make it {}",
                text(score),
                text(so_far)
            ));
        }
        if Side::BOTH.into_iter().any(|side| self.won_on_score(side).is_some()) {
            self.warn("the match was already won when this game began");
        }
        // A record that begins one point short may begin after the Crawford game.
        if crawford_is_due && !crawford && !is_first {
            self.warn("the cube is used in what should be the Crawford game");
        }
        Ok(())
    }
}
