//! A file's lines, sorted into its header and its games. Nothing here knows the rules.
//!
//! Text outside the games (titles, footers) is skipped; text in the middle of one is an error.

use super::cell::{self, Act};
use super::columns::{Columns, Row};
use super::line::{self, ScoreLine};
use super::{MOST_EVENTS, ReadError, quoted};
use crate::matchplay::{MatchEnd, MatchResult};
use crate::rules::{BySide, Side};

/// Some programs write a money session as a match to 9999 or more.
const LONGEST_MATCH: u32 = 999;

pub(super) struct Sheet {
    pub header: Header,
    pub names: BySide<String>,
    /// Never empty.
    pub games: Vec<GameSheet>,
}

#[derive(Default)]
pub(super) struct Header {
    pub length: Option<u32>,
    pub jacoby: Option<bool>,
    pub no_crawford: bool,
    pub no_cube: bool,
    /// A forfeit or a loss on time, as Kotra's own tags give it.
    pub result: Option<MatchResult>,
}

pub(super) struct GameSheet {
    /// The line of its score, or else of its heading.
    pub line: u32,
    pub score: Option<BySide<u32>>,
    pub entries: Vec<Entry>,
    /// An unreadable line that follows the last row of a game with no result.
    pub loose_end: Option<ReadError>,
}

pub(super) struct Entry {
    pub line: u32,
    /// `None` where the file has lost its columns.
    pub side: Option<Side>,
    pub act: Act,
}

pub(super) fn read(text: &str) -> Result<Sheet, ReadError> {
    let mut reader = Reader::default();
    for (number, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()) {
        reader.read_line(number, text)?;
    }
    let Reader { header, mut games, .. } = reader;
    games.retain(|game| !game.is_blank());
    if games.is_empty() {
        let cause = "no game found; a match file has a line such as `Game 1`, then `Ann : 0   Bo : 0`, then the plays";
        return Err(ReadError::at(1, cause));
    }
    let names = games.iter().find_map(|game| game.score.as_ref()).map(|line| line.names.clone()).unwrap_or_default();
    let columns = Columns::measure(games.iter().flat_map(|game| &game.rows));
    let games = games.into_iter().map(|game| game.into_sheet(&columns, &names)).collect();
    Ok(Sheet { header, names, games })
}

impl Header {
    fn read_tag(&mut self, name: &str, value: &str) -> Result<(), &'static str> {
        let on = matches!(value, "on" | "true" | "yes" | "1");
        let lost = |reason| {
            let winner = [("player1", Side::Black), ("player2", Side::White)].into_iter().find(|tag| tag.0 == value);
            winner.map(|(_, winner)| MatchResult { winner, reason })
        };
        match name {
            "variation" if !matches!(value, "backgammon" | "standard" | "") => {
                return Err("only standard backgammon can be imported from a match file");
            }
            "matchlength" => self.length = self.length.or(value.parse().ok().map(length_or_money)),
            "jacoby" => self.jacoby = Some(on),
            "crawford" => self.no_crawford = !on,
            "cubelimit" => self.no_cube = value == "1",
            "forfeit" => self.result = lost(MatchEnd::Forfeit),
            "timeout" => self.result = lost(MatchEnd::Timeout),
            _ => {}
        }
        Ok(())
    }
}

fn length_or_money(length: u32) -> u32 {
    if length > LONGEST_MATCH { 0 } else { length }
}

#[derive(Default)]
struct Reader<'a> {
    header: Header,
    games: Vec<GameLines<'a>>,
    /// The last line skipped, which is the score line if a game begins with no heading.
    skipped: Option<(u32, &'a str)>,
    /// A length line that came after a game.
    late_length: Option<u32>,
    least_events: usize,
}

#[derive(Default)]
struct GameLines<'a> {
    line: u32,
    score: Option<ScoreLine>,
    rows: Vec<Row<'a>>,
    won: bool,
    loose_end: Option<ReadError>,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, number: u32, text: &'a str) -> Result<(), ReadError> {
        // A name may look like anything else, so a score line is tried first where one is due.
        if let Some(game) = self.games.last_mut().filter(|game| game.is_blank())
            && !text.starts_with(';')
            && let Some(score) = line::score(text)
        {
            (game.line, game.score, game.loose_end) = (number, Some(score), None);
            return self.count_events(number, 1);
        }
        let comment = line::comment(text);
        if let Some((name, value)) = line::tag(comment.unwrap_or(text)) {
            self.header.read_tag(&name, &value).map_err(|cause| ReadError::at(number, cause))
        } else if comment.is_some_and(|comment| line::after("set pos=", comment).is_some()) {
            Err(ReadError::at(number, "a game whose position is set by `Set Pos` cannot be imported"))
        } else if comment.is_some() {
            Ok(())
        } else if let Some(length) = line::length(text) {
            self.games.pop_if(|game| game.is_blank());
            match self.games.is_empty() {
                true => self.header.length = Some(length_or_money(length)),
                false => self.late_length = Some(number),
            }
            Ok(())
        } else if let Some(game_number) = line::game_number(text) {
            if let (Some(line), 1) = (self.late_length.take(), game_number) {
                return Err(ReadError::at(line, "a second match begins here; import one match at a time"));
            }
            self.games.pop_if(|game| game.is_blank());
            self.games.push(GameLines { line: number, ..GameLines::default() });
            Ok(())
        } else {
            self.read_row(number, text)
        }
    }

    fn read_row(&mut self, number: u32, text: &'a str) -> Result<(), ReadError> {
        let row_number = cell::row_number(text).map(|(number, _)| number);
        let in_play = self.games.last().is_some_and(|game| !game.won);
        // A title can look like a heading, so a game is not believed in until its score or a numbered row.
        let has_begun = self.games.last().is_some_and(|game| !game.is_blank());
        let cells = match cell::cells(text) {
            Ok(_) if !has_begun && row_number.is_none() => return Ok(()),
            Ok(cells) => cells,
            Err(cause) if in_play && has_begun && row_number.is_some() => return Err(ReadError::at(number, cause)),
            Err(cause) => {
                if let Some(game) = self.games.last_mut().filter(|game| !game.won) {
                    game.loose_end.get_or_insert(ReadError::at(number, cause));
                }
                self.skipped = Some((number, text));
                return Ok(());
            }
        };
        let has_turn = cells.iter().any(|cell| cell.act.is_turn());
        if has_turn && !in_play {
            match (row_number, self.skipped.take()) {
                (Some(1), skipped) => {
                    let (line, score) = skipped.map_or((number, None), |(line, text)| (line, line::score(text)));
                    self.games.push(GameLines { line, score, ..GameLines::default() });
                }
                (Some(_), _) => return Err(ReadError::at(number, format!("{} is outside any game", quoted(text)))),
                (None, _) => return Ok(()),
            }
        }
        let Some(game) = self.games.last_mut().filter(|_| !cells.is_empty()) else { return Ok(()) };
        if let Some(error) = game.loose_end.take() {
            return Err(error);
        }
        let events = cells.iter().filter(|cell| cell.act.is_turn()).count();
        game.won |= cells.iter().any(|cell| matches!(cell.act, Act::Win { .. }));
        game.rows.push(Row { line: number, text, numbered: row_number.is_some(), cells });
        self.count_events(number, events)
    }

    /// Refuses a huge match before any of it is played through.
    fn count_events(&mut self, line: u32, events: usize) -> Result<(), ReadError> {
        self.least_events += events;
        if self.least_events > MOST_EVENTS { Err(ReadError::too_many_events(line)) } else { Ok(()) }
    }
}

impl GameLines<'_> {
    fn is_blank(&self) -> bool {
        self.score.is_none() && self.rows.is_empty()
    }

    fn into_sheet(self, columns: &Columns, names: &BySide<String>) -> GameSheet {
        // The players keep their colours even if the file moves them to each other's columns.
        let crossed = |line: &ScoreLine| line.names.white == names.black && line.names.black == names.white;
        let swapped = names.white != names.black && self.score.as_ref().is_some_and(crossed);
        let seat = |column: Side| if swapped { !column } else { column };
        let mut entries = Vec::new();
        for row in self.rows {
            let sides: Vec<_> = (0..row.cells.len()).map(|cell| columns.side(&row, cell).map(seat)).collect();
            let cells = row.cells.into_iter().zip(sides);
            entries.extend(cells.map(|(cell, side)| Entry { line: row.line, side, act: cell.act }));
        }
        let score = self.score.map(|line| BySide::from_fn(|side| line.score[seat(side)]));
        GameSheet { line: self.line, score, entries, loose_end: self.loose_end }
    }
}
