//! Reads a little of each of many analyses. What cannot be read is left out; reading its whole analysis reports the damage.

use std::collections::HashMap;

use sqlx::FromRow;
use uuid::Uuid;

use crate::domain::analysis::Judged;
use crate::engine::analysis::Totals;
use crate::rules::BySide;
use crate::store::codec::{MOST_PART_BYTES, read_decision, read_totals};
use crate::store::rows::read_word;
use crate::store::{Connection, Result};

/// A match, and where a decision begins in its analysis.
pub(in crate::store) type DecisionPlace = (Uuid, u32);

#[derive(FromRow)]
struct DecisionRow {
    match_id: Uuid,
    start: i32,
    variant: String,
    bytes: Vec<u8>,
}

pub(in crate::store) async fn decisions(
    connection: &mut Connection,
    places: impl Iterator<Item = DecisionPlace>,
) -> Result<HashMap<DecisionPlace, Judged>> {
    let sql = "SELECT a.match_id, wanted.start, m.variant,
            substring(a.body FROM 1 FOR 1) || substring(a.body FROM wanted.start + 1 FOR $3) AS bytes
        FROM unnest($1::uuid[], $2::integer[]) AS wanted (match_id, start)
        JOIN analyses a ON a.match_id = wanted.match_id JOIN matches m ON m.id = a.match_id";
    let (ids, offsets): (Vec<_>, Vec<_>) = places.map(|(id, offset)| (id, offset.cast_signed())).unzip();
    let rows = sqlx::query_as(sql).bind(ids).bind(offsets).bind(MOST_PART_BYTES).fetch_all(connection).await?;
    let read = |DecisionRow { match_id, start, variant, bytes }| {
        let decision = read_word(&variant).and_then(|variant| read_decision(variant, &bytes)).ok()?;
        Some(((match_id, start.cast_unsigned()), decision))
    };
    Ok(rows.into_iter().filter_map(read).collect())
}

pub(crate) async fn totals(connection: &mut Connection, ids: &[Uuid]) -> Result<HashMap<Uuid, BySide<Totals>>> {
    let sql = "SELECT match_id, substring(body FROM 1 FOR $2) FROM analyses WHERE match_id = ANY($1)";
    let query = sqlx::query_as::<_, (Uuid, Vec<u8>)>(sql).bind(ids).bind(MOST_PART_BYTES).persistent(false);
    let rows = query.fetch_all(connection).await?;
    Ok(rows.into_iter().filter_map(|(id, start)| Some((id, read_totals(&start).ok()?))).collect())
}
