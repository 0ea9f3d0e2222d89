//! Finds a match that an importer has already: as an import, or as it was played here.

use chrono::{NaiveTime, TimeDelta};
use sqlx::FromRow;
use uuid::Uuid;

use super::codec::read_snapshot;
use super::{Connection, Error, Result, events};
use crate::domain::import::Fingerprint;
use crate::domain::library::Import;
use crate::domain::words::Named;
use crate::matchplay::{Event, EventKind, State, Time};
use crate::rules::BySide;

/// Of a player's matches on one day: those whose end is looked at, and those that end alike and are read whole.
const MOST_CANDIDATES: i64 = 1000;
const MOST_COMPARED: usize = 10;

#[derive(FromRow)]
pub(crate) struct EarlierImport {
    pub match_id: Uuid,
    pub is_claimed: bool,
}

/// One of the same importer's that has the same fingerprint, and the same date if both have one.
/// A date that has been corrected counts as well as the file's.
pub(crate) async fn among_imports(connection: &mut Connection, import: &Import) -> Result<Option<EarlierImport>> {
    let sql = "SELECT match_id, side IS NOT NULL AS is_claimed FROM seats
        WHERE imported AND player_id = $1 AND fingerprint = $2
            AND ($3::date IS NULL OR file_day IS NULL OR $3 IN (file_day, timezone('UTC', created_at)::date)) LIMIT 1";
    let labels = import.labels();
    let query = sqlx::query_as(sql).bind(import.importer_id).bind(labels.fingerprint).bind(labels.file_day);
    Ok(query.fetch_optional(connection).await?)
}

#[derive(FromRow)]
pub(crate) struct Original {
    pub match_id: Uuid,
    pub has_own_side: bool,
    counted: bool,
    state: Vec<u8>,
}

impl Original {
    pub fn id_if_counted(self) -> Option<Uuid> {
        self.counted.then_some(self.match_id)
    }
}

/// The match of `player`'s that a file is the download of. A record has its very time, and a `.mat` file its day.
/// Names do not count, since players may have changed theirs.
pub(crate) async fn among_played(
    connection: &mut Connection,
    player: Uuid,
    file_time: Option<Time>,
    history: &[Event],
) -> Result<Option<Original>> {
    let Some((from, end)) = file_time.and_then(|time| Some((time, State::replay(history)?))) else { return Ok(None) };
    let span = if from.time() == NaiveTime::MIN { TimeDelta::days(1) } else { TimeDelta::milliseconds(1) };
    // Each column before the time in the lists' index is named, so that only that span of it is read.
    let sql = "SELECT s.match_id, s.side IS NOT NULL AS has_own_side, s.counted, m.state
        FROM seats s JOIN matches m ON m.id = s.match_id
        WHERE s.public = ANY('{t,f}') AND s.player_id = $1 AND s.status = ANY('{open,playing,finished,cancelled}')
            AND s.variant = $2 AND s.rated = ANY('{t,f}') AND s.created_at >= $3 AND s.created_at < $4 AND NOT s.imported
        LIMIT $5";
    let query = sqlx::query_as::<_, Original>(sql).bind(player).bind(end.variant().name()).bind(from).bind(from + span);
    let candidates = query.bind(MOST_CANDIDATES).persistent(false).fetch_all(&mut *connection).await?;

    // A record shows its match by the commitment to the dice, even if that has been played on since.
    let is_record = end.commitment.is_some();
    let mark = |state: &State| (state.score, state.game.map(|game| (game.number, game.board)));
    let is_likely =
        |state: State| if is_record { state.commitment == end.commitment } else { mark(&state) == mark(&end) };
    let nameless = |history: &[Event]| Fingerprint::of(&BySide::default(), history).hash;
    // An import that stops early is stored with an end of its own.
    let recorded = history.iter().take_while(|event| event.kind != EventKind::MatchEnded(None)).count();
    let is_same = |played: &[Event]| {
        let so_far = played.get(..recorded).filter(|_| is_record).unwrap_or(played);
        nameless(so_far) == nameless(history)
    };
    let likely = candidates.into_iter().filter(|found| read_snapshot(&found.state).is_ok_and(is_likely));
    for candidate in likely.take(MOST_COMPARED) {
        match events::all(connection, candidate.match_id).await {
            Ok(played) if is_same(&played) => return Ok(Some(candidate)),
            Ok(_) | Err(Error::Unreadable(_) | Error::NewerFormat(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}
