//! The receipts that no live event holds: those of requests that added no event, and those that are folded.

use sqlx::postgres::PgRow;
use sqlx::{FromRow, Row};
use uuid::Uuid;

use super::codec::{key_as_folded, read_fold};
use super::rows::count;
use super::{Connection, Result};
use crate::domain::{Match, Receipt, RequestKey};

impl FromRow<'_, PgRow> for Receipt {
    fn from_row(row: &PgRow) -> sqlx::Result<Receipt> {
        Ok(Receipt {
            request_hash: row.try_get("request_hash")?,
            after: count(row, "receipt_after")?,
            version: count(row, "receipt_version")?,
        })
    }
}

/// The receipt of a key that belongs to no player.
pub(crate) async fn find(connection: &mut Connection, id: Uuid, key: RequestKey) -> Result<Option<Receipt>> {
    let sql = "SELECT request_hash, seq - coalesce(span, 1) AS receipt_after, seq AS receipt_version FROM events
        WHERE match_id = $1 AND key_hash = $2";
    match sqlx::query_as(sql).bind(id).bind(key.key_hash).fetch_optional(&mut *connection).await? {
        None => outside_events(connection, id, key).await,
        live => Ok(live),
    }
}

/// Call it after the key was not found in `events`. Keys only ever move from there to `folds`, and this one
/// statement sees both other tables at once, so a fold that commits meanwhile cannot hide one.
pub(super) async fn outside_events(connection: &mut Connection, id: Uuid, key: RequestKey) -> Result<Option<Receipt>> {
    let sql = "SELECT request_hash, version AS receipt_after, version AS receipt_version,
            NULL::integer AS first_seq, NULL::integer AS last_seq, NULL::bytea AS fold
        FROM empty_commands WHERE match_id = $1 AND key_hash = $2
        UNION ALL
        SELECT NULL, NULL, NULL, first_seq, last_seq, body FROM folds WHERE match_id = $1 AND position($3 IN body) > 0";
    let query = sqlx::query(sql).bind(id).bind(key.key_hash).bind(key_as_folded(key.key_hash));
    for row in query.fetch_all(connection).await? {
        let Some(fold) = row.try_get("fold")? else { return Ok(Some(Receipt::from_row(&row)?)) };
        // The key's bytes may be there by chance, as part of something else.
        let receipts = read_fold(count(&row, "first_seq")?..=count(&row, "last_seq")?, fold)?.receipts;
        if let Some(keyed) = receipts.iter().find(|keyed| keyed.key_hash == key.key_hash) {
            return Ok(Some(keyed.receipt));
        }
    }
    Ok(None)
}

pub(super) async fn insert_without_events(connection: &mut Connection, match_: &Match, key: RequestKey) -> Result<()> {
    let sql = "INSERT INTO empty_commands (match_id, key_hash, request_hash, version) VALUES ($1, $2, $3, $4)";
    let query = sqlx::query(sql).bind(match_.id).bind(key.key_hash).bind(key.request_hash);
    query.bind(match_.state.version.cast_signed()).execute(connection).await?;
    Ok(())
}
