//! What `verify` and `rebuild` need of `matches`.

use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::row::{MATCH_COLUMNS, MatchRow, WITH_PLAYERS, derived_columns};
use crate::domain::Match;
use crate::matchplay::State;
use crate::rules::Side;
use crate::store::codec::{read_snapshot, write_live_snapshot};
use crate::store::{Connection, Error, Result};

pub(crate) async fn count(connection: &mut Connection) -> Result<i64> {
    Ok(sqlx::query_scalar("SELECT count(*) FROM matches").fetch_one(connection).await?)
}

/// The next ids after `after`, for a walk over every match.
pub(crate) async fn ids_after(connection: &mut Connection, after: Uuid) -> Result<Vec<Uuid>> {
    let sql = "SELECT id FROM matches WHERE id > $1 ORDER BY id LIMIT 1000";
    Ok(sqlx::query_scalar(sql).bind(after).fetch_all(connection).await?)
}

/// Keeps every writer off a match until the transaction ends. False if there is no such match.
pub(crate) async fn lock(connection: &mut Connection, id: Uuid) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM matches WHERE id = $1 FOR UPDATE").bind(id);
    Ok(query.fetch_optional(connection).await?.is_some())
}

/// A match's source data round `state`, and whether all that its row derives agrees with that state.
pub(crate) async fn read_around(connection: &mut Connection, id: Uuid, state: State) -> Result<(Match, bool)> {
    let sql = AssertSqlSafe(format!("SELECT {MATCH_COLUMNS} FROM matches m {WITH_PLAYERS} WHERE m.id = $1"));
    let row: MatchRow = sqlx::query_as(sql).bind(id).fetch_one(&mut *connection).await?;
    let snapshot_agrees = match read_snapshot(&row.state) {
        Err(newer @ Error::NewerFormat(_)) => return Err(newer),
        // Rebuilding would hide that events were lost, and give their numbers to new ones.
        Ok(stored) if stored.version > state.version && stored.version == row.version() => {
            return Err(Error::Unreadable(format!("event {} is missing", state.version + 1)));
        }
        stored => stored.is_ok_and(|stored| agrees(&stored, state.clone())),
    };
    let match_ = row.into_match(state)?;
    let mut sql = derived_columns(&match_).compare_with("matches");
    let columns_agree = sql.push(" WHERE id = ").push_bind(id).build_query_scalar().fetch_one(connection).await?;
    Ok((match_, snapshot_agrees && columns_agree))
}

/// A snapshot from 0.1.0 does not say who has yet to play, and its match goes on as if both had.
fn agrees(stored: &State, mut replayed: State) -> bool {
    for side in Side::BOTH {
        replayed.seats[side].is_yet_to_play &= stored.seats[side].is_yet_to_play;
    }
    *stored == replayed
}

/// Rewrites the snapshot and the derived columns. The timer is made due, and its next visit sets it properly.
pub(crate) async fn repair(connection: &mut Connection, match_: &Match) -> Result<()> {
    let columns = derived_columns(match_).set("state", write_live_snapshot(match_));
    let mut sql = columns.set("check_at", match_.state.updated_at).update("matches");
    sql.push(" WHERE id = ").push_bind(match_.id).build().execute(connection).await?;
    Ok(())
}
