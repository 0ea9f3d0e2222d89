//! Moves the events of a match that is over into `folds`, a run at a time.

use sqlx::FromRow;
use uuid::Uuid;

use super::codec::{Fold, KeyedReceipt, read_event, read_fold, write_fold};
use super::events::missing;
use super::{Connection, Error, Result};
use crate::domain::{Commit, Receipt};
use crate::matchplay::Time;

/// Nearly every match then takes one row, and a page of a huge one decodes at most two.
const MOST_EVENTS: u32 = 1000;
/// Any more stay in their own table, where they are found as well.
const MOST_EMPTY_COMMANDS: i32 = 1000;

#[derive(FromRow)]
struct EventRow {
    seq: i32,
    at: Time,
    body: Vec<u8>,
    key_hash: Option<i64>,
    request_hash: Option<i32>,
    span: Option<i16>,
}

#[derive(FromRow)]
struct EmptyCommandRow {
    key_hash: i64,
    request_hash: i32,
    version: i32,
}

/// Folds the next run of a match that ended at `version`. True if more is left.
///
/// It needs a transaction, with the match locked. A reader sees each event in one table or the other.
pub(crate) async fn fold_next(connection: &mut Connection, id: Uuid, version: u32) -> Result<bool> {
    let sql = "SELECT coalesce(max(last_seq), 0) FROM folds WHERE match_id = $1";
    let after = sqlx::query_scalar::<_, i32>(sql).bind(id).fetch_one(&mut *connection).await?.cast_unsigned();
    if after >= version {
        return Ok(false);
    }
    let last = version.min(after + MOST_EVENTS);
    let mut fold = take_events(connection, id, after, last).await?;
    fold.receipts.extend(take_empty_commands(connection, id, last).await?);
    insert(connection, id, &fold).await?;
    Ok(last < version)
}

/// Stores the whole history of a new match that is already over.
pub(super) async fn insert_history(connection: &mut Connection, commit: &Commit) -> Result<()> {
    let version = commit.match_.state.version;
    let keyed = commit.key.map(|key| KeyedReceipt {
        key_hash: key.key_hash,
        receipt: Receipt { request_hash: key.request_hash, after: 0, version },
    });
    for events in commit.events.chunks(MOST_EVENTS as usize) {
        let is_last = events.last().is_some_and(|event| event.seq == version);
        let fold = Fold { events: events.to_vec(), receipts: Vec::from_iter(keyed.filter(|_| is_last)) };
        insert(connection, commit.match_.id, &fold).await?;
    }
    Ok(())
}

/// Refuses a fold whose bytes would not give it back exactly.
async fn insert(connection: &mut Connection, id: Uuid, fold: &Fold) -> Result<()> {
    let (Some(first), Some(last)) = (fold.events.first(), fold.events.last()) else { return Ok(()) };
    let body = write_fold(fold);
    if !read_fold(first.seq..=last.seq, &body).is_ok_and(|read_back| read_back == *fold) {
        return Err(Error::Unreadable(format!("events {} to {} would not survive folding", first.seq, last.seq)));
    }
    let sql = "INSERT INTO folds (match_id, first_seq, last_seq, body) VALUES ($1, $2, $3, $4)";
    let query = sqlx::query(sql).bind(id).bind(first.seq.cast_signed()).bind(last.seq.cast_signed());
    query.bind(body).execute(connection).await?;
    Ok(())
}

async fn take_events(connection: &mut Connection, id: Uuid, after: u32, last: u32) -> Result<Fold> {
    let sql = "DELETE FROM events WHERE match_id = $1 AND seq > $2 AND seq <= $3
        RETURNING seq, at, body, key_hash, request_hash, span";
    let query = sqlx::query_as(sql).bind(id).bind(after.cast_signed()).bind(last.cast_signed());
    let mut rows: Vec<EventRow> = query.fetch_all(connection).await?;
    rows.sort_unstable_by_key(|row| row.seq);
    let mut rows = rows.into_iter();
    let mut fold = Fold { events: Vec::new(), receipts: Vec::new() };
    for seq in after + 1..=last {
        let row = rows.next().filter(|row| row.seq.cast_unsigned() == seq).ok_or_else(|| missing(seq))?;
        fold.events.push(read_event(seq, row.at, &row.body)?);
        fold.receipts.extend(row.receipt()?);
    }
    Ok(fold)
}

impl EventRow {
    fn receipt(&self) -> Result<Option<KeyedReceipt>> {
        let Some(key_hash) = self.key_hash else { return Ok(None) };
        let after = u32::try_from(self.seq - i32::from(self.span.unwrap_or(1))).ok();
        let version = self.seq.cast_unsigned();
        match self.request_hash.zip(after.filter(|&after| after < version)) {
            Some((request_hash, after)) => {
                Ok(Some(KeyedReceipt { key_hash, receipt: Receipt { request_hash, after, version } }))
            }
            None => Err(Error::Unreadable(format!("the key of event {version} is damaged"))),
        }
    }
}

async fn take_empty_commands(connection: &mut Connection, id: Uuid, last: u32) -> Result<Vec<KeyedReceipt>> {
    let sql = "DELETE FROM empty_commands WHERE match_id = $1 AND key_hash IN (
            SELECT key_hash FROM empty_commands WHERE match_id = $1 AND version <= $2 LIMIT $3
        ) RETURNING key_hash, request_hash, version";
    let query = sqlx::query_as(sql).bind(id).bind(last.cast_signed()).bind(MOST_EMPTY_COMMANDS);
    let keyed = |EmptyCommandRow { key_hash, request_hash, version }| {
        let version = version.cast_unsigned();
        KeyedReceipt { key_hash, receipt: Receipt { request_hash, after: version, version } }
    };
    Ok(query.fetch_all(connection).await?.into_iter().map(keyed).collect())
}
