//! What `verify` and `rebuild` need of `matches`.

use sqlx::Row;
use uuid::Uuid;

use super::row::{derived_columns, match_columns, read_match, with_derived, with_players};
use crate::domain::Match;
use crate::matchplay::State;
use crate::rules::Side;
use crate::store::codec::{read_snapshot, write_live_snapshot};
use crate::store::{Connection, Error, Result, rows};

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
    let sql = concat!("SELECT ", match_columns!(), " FROM matches m", with_players!(), "WHERE m.id = $1");
    let row = sqlx::query(sql).bind(id).fetch_one(&mut *connection).await?;
    let snapshot_agrees = match read_snapshot(row.try_get("state")?) {
        Err(newer @ Error::NewerFormat(_)) => return Err(newer),
        // Rebuilding would hide that events were lost, and give their numbers to new ones.
        Ok(stored) if stored.version > state.version && stored.version == rows::count(&row, "version")? => {
            return Err(Error::Unreadable(format!("event {} is missing", state.version + 1)));
        }
        stored => stored.is_ok_and(|stored| agrees(&stored, state.clone())),
    };
    let match_ = read_match(&row, state)?;
    let sql = concat!(
        "SELECT (",
        derived_columns!(),
        ") IS NOT DISTINCT FROM ($2, $3, $4, $5, $6, $7, $8) AS agree FROM matches WHERE id = $1"
    );
    let columns_agree: bool = with_derived(sql, &match_).fetch_one(connection).await?.try_get("agree")?;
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
    let sql = "UPDATE matches SET variant = $2, status = $3, created_at = $4, ended_at = $5, updated_at = $6,
            version = $7, updated_about = $8, state = $9, check_at = $6
        WHERE id = $1";
    with_derived(sql, match_).bind(write_live_snapshot(match_)).execute(connection).await?;
    Ok(())
}
