//! The receipts that no live event holds: those of requests that added no event, and those that are folded.

use sqlx::FromRow;
use uuid::Uuid;

use super::codec::{key_as_folded, read_fold};
use super::{Connection, Result};
use crate::domain::{Match, Receipt, RequestKey};

/// Null where there is no receipt.
#[derive(FromRow)]
pub(super) struct ReceiptRow {
    request_hash: Option<i32>,
    receipt_after: Option<i32>,
    receipt_version: Option<i32>,
}

impl ReceiptRow {
    pub fn read(self) -> Option<Receipt> {
        Some(Receipt {
            request_hash: self.request_hash?,
            after: self.receipt_after?.cast_unsigned(),
            version: self.receipt_version?.cast_unsigned(),
        })
    }
}

/// Either the receipt of a request that added no event, or a fold that may hold the key.
#[derive(FromRow)]
struct ReceiptOrFold {
    #[sqlx(flatten)]
    receipt: ReceiptRow,
    first_seq: i32,
    last_seq: i32,
    fold: Option<Vec<u8>>,
}

/// The receipt of a key that belongs to no player.
pub(crate) async fn find(connection: &mut Connection, id: Uuid, key: RequestKey) -> Result<Option<Receipt>> {
    let sql = "SELECT request_hash, seq - coalesce(span, 1) AS receipt_after, seq AS receipt_version FROM events
        WHERE match_id = $1 AND key_hash = $2";
    let row = sqlx::query_as(sql).bind(id).bind(key.key_hash).fetch_optional(&mut *connection).await?;
    match row.and_then(ReceiptRow::read) {
        None => outside_events(connection, id, key).await,
        live => Ok(live),
    }
}

/// Call it after the key was not found in `events`. Keys only ever move from there to `folds`, and this one
/// statement sees both other tables at once, so a fold that commits meanwhile cannot hide one.
pub(super) async fn outside_events(connection: &mut Connection, id: Uuid, key: RequestKey) -> Result<Option<Receipt>> {
    let sql = "SELECT request_hash, version AS receipt_after, version AS receipt_version,
            0 AS first_seq, 0 AS last_seq, NULL::bytea AS fold
        FROM empty_commands WHERE match_id = $1 AND key_hash = $2
        UNION ALL
        SELECT NULL, NULL, NULL, first_seq, last_seq, body FROM folds WHERE match_id = $1 AND position($3 IN body) > 0";
    let query = sqlx::query_as(sql).bind(id).bind(key.key_hash).bind(key_as_folded(key.key_hash));
    for ReceiptOrFold { receipt, first_seq, last_seq, fold } in query.fetch_all(connection).await? {
        let Some(fold) = fold else { return Ok(receipt.read()) };
        // The key's bytes may be there by chance, as part of something else.
        let receipts = read_fold(first_seq.cast_unsigned()..=last_seq.cast_unsigned(), &fold)?.receipts;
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
