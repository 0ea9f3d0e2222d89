//! A file's lines, sorted into its header and its games. Nothing here knows the rules.
//!
//! Text outside the games (titles, footers) is skipped; text in the middle of one is kept as damage.

use super::columns::Columns;
use super::header::{Tag, Tags};
use super::line::{self, ScoreLine};
use super::row::{Row, rows_in};
use crate::formats::transcript::{
    Act, Entry, GameSheet, MOST_EVENTS, ReadError, Transcript, Warning, length_or_money, name, quoted,
};
use crate::rules::{BySide, Side};

const NO_GAME: &str =
    "no game found; a match file has a line such as `Game 1`, then `Ann : 0   Bo : 0`, then the plays";

pub(super) fn read(text: &str) -> Result<Transcript, ReadError> {
    let mut reader = Reader::default();
    for (number, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty()) {
        // A name may look like anything else, so a score line is tried first where one is due.
        if !reader.read_score(number, text)? {
            rows_in(text).try_for_each(|text| reader.read_line(number, text))?;
        }
    }
    let Reader { tags, mut games, outside_games, has_padded_score, .. } = reader;
    games.retain(|game| !game.is_blank());
    if games.is_empty() {
        return Err(ReadError::at(1, NO_GAME));
    }
    let names = games.iter().find_map(|game| game.score.as_ref()).map(|line| line.names.clone()).unwrap_or_default();
    let columns = Columns::measure(games.iter().flat_map(|game| &game.rows), has_padded_score);
    Ok(Transcript {
        games: games.into_iter().map(|game| game.into_sheet(&columns, &names)).collect(),
        names: BySide::from_fn(|side| tags.whole_name(side, &names[side])),
        header: tags.into_header(),
        warnings: outside_games.into_iter().collect(),
    })
}

#[derive(Default)]
struct Reader<'a> {
    tags: Tags,
    games: Vec<GameLines<'a>>,
    /// The last line skipped, which is the score line if a game begins with no heading.
    skipped: Option<(u32, &'a str)>,
    /// A length line that came after a game.
    late_length: Option<u32>,
    /// About the first row that belongs to no game.
    outside_games: Option<Warning>,
    has_padded_score: bool,
    least_events: usize,
}

#[derive(Default)]
struct GameLines<'a> {
    line: u32,
    score: Option<ScoreLine>,
    rows: Vec<Row<'a>>,
    won: bool,
    /// The column of the player whom a line such as `Ann wins 1 point` names.
    named_winner: Option<Side>,
    /// The first of the unreadable lines since the last row, while the game has no result.
    loose_end: Option<Row<'a>>,
}

impl<'a> Reader<'a> {
    /// Whether a score line was due, and `text` is one.
    fn read_score(&mut self, number: u32, text: &str) -> Result<bool, ReadError> {
        let game = self.games.last_mut().filter(|game| game.is_blank() && !text.starts_with(';'));
        let Some((game, score)) = game.and_then(|game| Some((game, line::score(text)?))) else { return Ok(false) };
        (game.line, game.score, game.loose_end) = (number, Some(score), None);
        self.has_padded_score |= text.trim().contains("     ");
        self.count_events(number, 1)?;
        Ok(true)
    }

    fn read_line(&mut self, number: u32, text: &'a str) -> Result<(), ReadError> {
        let comment = line::comment(text);
        if self.read_score(number, text)? {
            Ok(())
        } else if let Some(tag) = Tag::read(comment.unwrap_or(text)) {
            self.tags.add(number, tag).map_err(|cause| ReadError::at(number, cause))
        } else if comment.is_some_and(|comment| line::after("set pos=", comment).is_some()) {
            Err(ReadError::at(number, "a game whose position is set by `Set Pos` cannot be imported"))
        } else if let Some(comment) = comment {
            self.tags.add_comment(number, comment);
            Ok(())
        } else if let Some(length) = line::length(text) {
            self.games.pop_if(|game| game.is_blank());
            match self.games.is_empty() {
                true => self.tags.header.length = Some(length_or_money(length)),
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
            self.read_row(Row::read(number, text))
        }
    }

    fn read_row(&mut self, mut row: Row<'a>) -> Result<(), ReadError> {
        let in_play = self.games.last().is_some_and(|game| !game.won);
        // A title can look like a heading, so a game is not believed in until its score or a numbered row.
        let has_begun = self.games.last().is_some_and(|game| !game.is_blank());
        if let Some(game) = self.games.last_mut().filter(|_| in_play) {
            game.read_named_winner(&mut row);
        }
        let row_is_due = in_play && has_begun && row.number.is_some();
        let is_footer = !in_play && row.damage.is_some() && !row.cells.iter().any(|cell| cell.act.is_turn());
        if is_footer || !(row_is_due || row.is_unmistakable()) {
            self.skip(row);
            return Ok(());
        }
        if !has_begun && row.number.is_none() {
            return Ok(());
        }
        if !in_play && row.cells.iter().any(|cell| cell.act.is_turn()) && !self.begin_unheaded_game(&row) {
            return Ok(());
        }
        let is_empty = row.cells.is_empty() && row.damage.is_none();
        let Some(game) = self.games.last_mut().filter(|_| !is_empty) else { return Ok(()) };
        let (line, events) = (row.line, row.cells.len().max(1));
        game.won |= row.cells.iter().any(|cell| matches!(cell.act, Act::Win { .. }));
        game.rows.extend(game.loose_end.take().into_iter().chain([row]));
        self.count_events(line, events)
    }

    fn skip(&mut self, row: Row<'a>) {
        self.skipped = Some((row.line, row.text));
        if let Some(game) = self.games.last_mut().filter(|game| !game.won) {
            game.loose_end.get_or_insert(Row { cells: Vec::new(), damage: Some(row.text), ..row });
        }
    }

    /// Begins a game with `row` if it is a first row, and tells whether it was.
    fn begin_unheaded_game(&mut self, row: &Row) -> bool {
        match (row.number, self.skipped.take()) {
            (Some(1), skipped) => {
                let (line, score) = skipped.map_or((row.line, None), |(line, text)| (line, line::score(text)));
                self.games.push(GameLines { line, score, ..GameLines::default() });
            }
            (Some(_), _) => {
                let detail = format!("{} is outside any game; such rows are left out", quoted(row.text));
                self.outside_games.get_or_insert(Warning { line: row.line, detail });
            }
            (None, _) => {}
        }
        row.number == Some(1)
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

    /// Takes a player's name before `wins` for what it is, rather than for damage.
    fn read_named_winner(&mut self, row: &mut Row) {
        let (Some(subject), [cell], Some(score)) = (row.damage, row.cells.as_slice(), &self.score) else { return };
        let is_named = |side: Side| score.names[side] == name(subject);
        if matches!(cell.act, Act::Win { .. }) && is_named(Side::White) != is_named(Side::Black) {
            (self.named_winner, row.damage) = (Side::BOTH.into_iter().find(|&side| is_named(side)), None);
        }
    }

    fn into_sheet(self, columns: &Columns, names: &BySide<String>) -> GameSheet {
        // The players keep their colours even if the file moves them to each other's columns.
        let crossed = |line: &ScoreLine| line.names.white == names.black && line.names.black == names.white;
        let swapped = names.white != names.black && self.score.as_ref().is_some_and(crossed);
        let seat = |column: Side| if swapped { !column } else { column };
        let mut entries = Vec::new();
        for row in self.rows.into_iter().chain(self.loose_end) {
            let (line, sides) = (row.line, columns.sides(&row));
            entries.extend(row.damage.map(|text| Entry { line, side: None, act: Act::Unreadable(text.to_owned()) }));
            for (cell, column) in row.cells.into_iter().zip(sides) {
                let named = self.named_winner.filter(|_| matches!(cell.act, Act::Win { .. }));
                entries.push(Entry { line, side: named.or(column).map(seat), act: cell.act });
            }
        }
        let score = self.score.map(|line| BySide::from_fn(|side| line.score[seat(side)]));
        GameSheet { line: self.line, score, entries, ..GameSheet::default() }
    }
}
