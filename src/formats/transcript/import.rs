//! A transcript as a match's events: its settings, and what lies between the games.

use super::history::History;
use super::{Act, GameSheet, Header, Occasion, ReadError, Transcript, VARIANT, Warning, date, game, outcome};
use crate::matchplay::{Cube, DiceSource, Event, EventKind, Length, MoneyRules, Settings, Terms, Time};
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
    /// Where it was played.
    pub occasion: Occasion,
    /// The date as it is written, with its line.
    date: Option<(u32, String)>,
    time_of_day: Option<String>,
}

impl Imported {
    /// Dates every event as the file does and returns that time, if the file gives one that can be believed at `now`.
    /// One that cannot adds a warning.
    pub fn date_as_written(&mut self, now: Time) -> Option<Time> {
        let (line, date) = self.date.as_ref()?;
        match date::read(date, self.time_of_day.as_deref(), now) {
            Ok(Some(played_at)) => {
                self.events.iter_mut().for_each(|event| event.at = played_at);
                Some(played_at)
            }
            Ok(None) => None,
            Err(detail) => {
                let place = self.warnings.partition_point(|warning| warning.line < *line);
                self.warnings.insert(place, Warning { line: *line, detail });
                None
            }
        }
    }
}

impl Transcript {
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
            if result.is_some() && !game.has_play() {
                continue;
            }
            start_game(&mut history, game, &header)?;
            let table = game::play(&mut history, game)?;
            result = outcome::settle(&mut history, table, game, games.get(index + 1), &header)?;
        }
        history.emit(EventKind::MatchEnded(header.result.or(result)))?;
        if header.is_voided {
            history.emit(EventKind::Voided)?;
        }
        let (events, warnings) = history.finish();
        let Header { occasion, date, time_of_day, .. } = header;
        Ok(Imported { names, events, warnings, occasion, date, time_of_day })
    }
}

fn has_double(game: &GameSheet) -> bool {
    game.entries.iter().any(|entry| matches!(entry.act, Act::Double(_)))
}

fn settings(header: &Header, games: &[GameSheet]) -> Settings {
    let rules = MoneyRules { jacoby: header.jacoby == Some(true), beavers: header.beavers };
    let terms = Terms {
        length: header.length.unwrap_or(Length::MONEY).with_rules(rules),
        use_cube: !header.no_cube || games.iter().any(has_double),
        layout: header.layout.or(VARIANT.default_layout()),
        ..Terms::new(VARIANT)
    };
    let max_cube = header.max_cube.filter(|&most| Cube::is_a_limit(most));
    Settings { dice_source: DiceSource::Manual, max_cube, ..terms.into() }
}

fn start_game(history: &mut History, game: &GameSheet, header: &Header) -> Result<(), ReadError> {
    history.line = game.line;
    let (so_far, is_first) = (history.state.score, history.state.game.is_none());
    let score = game.score.unwrap_or(so_far);
    let crawford_is_due = !history.had_crawford
        && !header.no_crawford
        && history.state.settings.terms.length.one_side_is_one_short(score);
    history.had_crawford |= crawford_is_due;
    // Later on, the scores show which game it is. A record that begins one point short may begin after it.
    let crawford = crawford_is_due && !has_double(game) && !(is_first && game.is_not_crawford);
    let usual_board = VARIANT.start_board(history.state.settings.terms.layout);
    let board = game.board.unwrap_or(usual_board);
    let turn = game::starter_without_throw(game, board == usual_board);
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
    if crawford_is_due && !crawford && !is_first {
        history.warn("the cube is used in what should be the Crawford game");
    }
    Ok(())
}
