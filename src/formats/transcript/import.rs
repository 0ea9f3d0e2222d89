//! A transcript as a match's events: its settings, and what lies between the games.

use super::history::History;
use super::{Act, GameSheet, Header, ReadError, Transcript, VARIANT, Warning, date, game, outcome};
use crate::matchplay::{DiceSource, Event, EventKind, Settings, Time};
use crate::rules::{BySide, Side};

/// A match as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The players' names: at most 60 characters, none of them a control, and perhaps empty.
    pub names: BySide<String>,
    /// The whole history, from its creation to its end, for [`State::replay`](crate::matchplay::State::replay).
    pub events: Vec<Event>,
    /// What was doubtful, in the file's order.
    pub warnings: Vec<Warning>,
}

impl Transcript {
    /// When the match was played, if the file gives a date that can be believed. One that cannot adds a warning.
    pub fn played_at(&mut self, now: Time) -> Option<Time> {
        let (line, date) = self.header.date.as_ref()?;
        date::read(date, self.header.time_of_day.as_deref(), now).unwrap_or_else(|detail| {
            self.warnings.push(Warning { line: *line, detail });
            None
        })
    }

    /// Plays the match through, dating every event `at`.
    pub fn import(self, at: Time) -> Result<Imported, ReadError> {
        let Transcript { header, names, games, warnings } = self;
        let mut history = History::new(settings(&header, &games), warnings, at)?;
        if header.length.is_none() {
            history.warn("no line such as `7 point match` gives the length, so this is read as a money session");
        }
        let mut result = None;
        for (index, game) in games.iter().enumerate() {
            // Some programs head the next game before they notice that the match is over.
            if result.is_some() && game.entries.iter().all(|entry| matches!(entry.act, Act::Unreadable(_))) {
                continue;
            }
            start_game(&mut history, game, &header)?;
            let table = game::play(&mut history, game)?;
            result = outcome::settle(&mut history, table, game, games.get(index + 1), &header)?;
        }
        history.emit(EventKind::MatchEnded(header.result.or(result)))?;
        let (events, warnings) = history.finish();
        Ok(Imported { names, events, warnings })
    }
}

fn has_double(game: &GameSheet) -> bool {
    game.entries.iter().any(|entry| matches!(entry.act, Act::Double(_)))
}

fn settings(header: &Header, games: &[GameSheet]) -> Settings {
    Settings {
        length: header.length.unwrap_or(0),
        use_cube: !header.no_cube || games.iter().any(has_double),
        dice_source: DiceSource::Manual,
        ..Settings::new(VARIANT)
    }
}

fn start_game(history: &mut History, game: &GameSheet, header: &Header) -> Result<(), ReadError> {
    history.line = game.line;
    let (so_far, is_first) = (history.state.score, history.state.game.is_none());
    let score = game.score.unwrap_or(so_far);
    let crawford_is_due =
        !history.had_crawford && !header.no_crawford && history.state.settings.one_side_is_one_short(score);
    history.had_crawford |= crawford_is_due;
    let crawford = crawford_is_due && !has_double(game);
    let (board, turn) = (game.board.unwrap_or(VARIANT.start_board(None)), game::starter_without_throw(game));
    history.emit(EventKind::GameStarted { board, turn, score, crawford })?;

    let text = |score: BySide<u32>| format!("{}-{}", score.white, score.black);
    if game.score.is_none() {
        history.warn(format_args!("there is no score line, so the score is taken to be {}", text(score)));
    } else if score != so_far && !is_first {
        history.warn(format_args!(
            "the score is given as {}, but the games before make it {}",
            text(score),
            text(so_far)
        ));
    }
    if Side::BOTH.into_iter().any(|side| history.won_on_score(side).is_some()) {
        history.warn("the match was already won when this game began");
    }
    // A record that begins one point short may begin after the Crawford game.
    if crawford_is_due && !crawford && !is_first {
        history.warn("the cube is used in what should be the Crawford game");
    }
    Ok(())
}
