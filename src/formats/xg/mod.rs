//! eXtreme Gammon's own match files. Analysis, rollouts and comments are skipped.
//!
//! The file is an archive that holds a list of records, as its makers describe in `xg_format.pas` and `ZLIBArchive.pas`.
//! Where a warning or an error names a line, it is a record's number.

mod archive;
mod fields;
mod game;
mod header;

use super::transcript::{Act, GameSheet, Header, Imported, MOST_EVENTS, ReadError, Source, Transcript};
use crate::matchplay::{MatchEnd, MatchResult, Time};
pub(crate) use archive::MARK;
use archive::Records;
use fields::Fields;
use game::GameReader;

/// A match to 7 with analysis takes about 150 KB, and rollouts and pictures add to it.
pub(crate) const MOST_BYTES: usize = 16 << 20;
/// A turn takes two records, and gives two events.
const MOST_RECORDS: usize = MOST_EVENTS + MOST_EVENTS / 4;

/// The kinds of record. The format names two more, and uses neither.
const MATCH_HEADER: u8 = 0;
const GAME_HEADER: u8 = 1;
const CUBE: u8 = 2;
const MOVE: u8 = 3;
const GAME_FOOTER: u8 = 4;
const MATCH_FOOTER: u8 = 5;

const NO_PLAY: &str = "this eXtreme Gammon file holds a position and no play; give its XGID to an evaluation instead";

/// Reads a file of up to 16 MB, as [`mat::read`](super::mat::read) does a match file. Player 1 is White.
///
/// The charset is that of the names in a file from before version 2, and is otherwise guessed.
pub fn read<'a>(file: impl Into<Source<'a>>, now: Time) -> Result<Imported, ReadError> {
    let Source { bytes, charset } = file.into();
    if bytes.len() > MOST_BYTES {
        return Err(ReadError::too_many_bytes(MOST_BYTES));
    }
    let mut records = Records::open(bytes, MOST_RECORDS)?;
    let first = records.next()?.filter(|first| first.kind() == MATCH_HEADER);
    let first = first.ok_or_else(|| archive::damaged("it does not begin with a match's header"))?;
    let (version, mut transcript) = (header::version(first), header::read(first, charset)?);

    let mut games: Vec<GameReader> = Vec::new();
    let (mut result, mut entries) = (None, 0);
    while let Some(record) = records.next()? {
        let entries_before = games.last().map_or(0, GameReader::entries);
        match (record.kind(), games.last_mut()) {
            (MATCH_HEADER, _) => {
                return Err(ReadError::at(record.number, "a second match begins here; import one match at a time"));
            }
            (GAME_HEADER, _) => games.push(GameReader::new(record, version)),
            (CUBE, Some(game)) => game.read_cube(record),
            (MOVE, Some(game)) => game.read_move(record),
            (GAME_FOOTER, Some(game)) => game.read_footer(record),
            (MATCH_FOOTER, _) => result = read_result(record, &transcript.header),
            _ => {}
        }
        entries += games.last().map_or(0, GameReader::entries).saturating_sub(entries_before);
        if entries > MOST_EVENTS {
            return Err(ReadError::too_many_events(record.number));
        }
    }
    transcript.games = games.into_iter().map(GameReader::finish).collect();
    if !transcript.games.iter().any(GameSheet::has_play) {
        return Err(ReadError::at(1, NO_PLAY));
    }
    if let Some(result) = result {
        award(&mut transcript, result);
    }
    transcript.import(now)
}

/// The result that a match's footer gives, should its games not. A session's footer has a winner too, who only leads.
fn read_result(footer: Fields, header: &Header) -> Option<MatchResult> {
    const WINNER: usize = 20;
    let winner = footer.side(WINNER)?;
    let has_won = header.length?.is_reached_by(footer.score()?[winner]);
    has_won.then_some(MatchResult { winner, reason: MatchEnd::Forfeit })
}

fn award(transcript: &mut Transcript, result: MatchResult) {
    let last_entry = transcript.games.iter_mut().rfind(|game| game.has_play()).and_then(|game| game.entries.last_mut());
    match last_entry.filter(|entry| entry.side == Some(result.winner)).map(|entry| &mut entry.act) {
        Some(Act::Win { and_match, .. }) => *and_match = true,
        _ => transcript.header.result = Some(result),
    }
}
