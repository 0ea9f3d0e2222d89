//! The `matches` row: source data, the snapshot, and the one statement that moves both on.

use chrono::{DurationRound, SubsecRound, TimeDelta};
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::Query;
use sqlx::types::Json;
use sqlx::{Postgres, Row};
use uuid::Uuid;

use super::codec::{read_snapshot, write_event, write_snapshot};
use super::tokens::TokenHash;
use super::{Connection, Error, Import, Match, Occupant, Receipt, RequestKey, Result};
use crate::domain::words::Named;
use crate::matchplay::{Event, Secret, State, Time};
use crate::rules::{BySide, Side};

/// Selects a match and its players, with more columns and the rest of the statement.
macro_rules! select_match {
    ($columns:literal, $rest:literal) => {
        concat!(
            "SELECT m.id, m.state, m.secret, m.invite_code, m.public, m.rated, m.import, m.rematch_id,
                m.white_id, w.name, w.bot, w.vacation_until, m.black_id, b.name, b.bot, b.vacation_until,
                m.invited_id, m.has_empty_commands",
            $columns,
            " FROM matches m LEFT JOIN players w ON w.id = m.white_id LEFT JOIN players b ON b.id = m.black_id ",
            $rest
        )
    };
}
/// The index of the first of a statement's own columns.
const MORE: usize = 18;

/// Saves a snapshot, then inserts events. If the version has moved on, the update finds no row and
/// nothing is inserted.
macro_rules! append {
    ($events:literal) => {
        concat!(
            "WITH moved_on AS (
                UPDATE matches SET version = $3, state = $4, updated_at = $5, check_at = least(check_at, $6),
                    updated_about = CASE WHEN public THEN $7 END
                WHERE id = $1 AND version = $2 RETURNING id
            )
            INSERT INTO events (match_id, seq, at, key_hash, request_hash, body, span) ",
            $events
        )
    };
}

/// The read of a move.
pub const LOAD: &str =
    select_match!(", clock_timestamp(), m.check_at, (SELECT player_id FROM tokens WHERE hash = $2)", "WHERE m.id = $1");
/// The write of a move. Most commands add one event, and PostgreSQL does that faster with no arrays.
pub const APPEND_ONE: &str = append!("SELECT id, $3, $5, $8, $9, $10, NULL FROM moved_on");
const APPEND_MANY: &str = append!(
    "SELECT id, $2 + n, at, CASE WHEN $2 + n = $3 THEN $8 END, CASE WHEN $2 + n = $3 THEN $9 END, body,
        CASE WHEN $2 + n = $3 AND $8 IS NOT NULL THEN n END
    FROM moved_on, unnest($10::bytea[], $11::timestamptz[]) WITH ORDINALITY AS added (body, at, n)"
);

/// Everything that a request needs to know.
pub(crate) struct Loaded {
    pub game: Match,
    /// The database's time, and never before the last event.
    pub now: Time,
    pub check_at: Option<Time>,
    /// The owner of the token, if it has one.
    pub caller: Option<Uuid>,
    pub receipt: Option<Receipt>,
}

/// Loads a match, the owner of `token`, and what that player's request with `key` did.
pub(crate) async fn load(
    connection: &mut Connection,
    id: Uuid,
    token: Option<&TokenHash>,
    key: Option<RequestKey>,
) -> Result<Option<Loaded>> {
    loop {
        let query = sqlx::query(LOAD).bind(id).bind(token);
        let Some(row) = query.fetch_optional(&mut *connection).await? else { return Ok(None) };
        let mut game = read_match(&row, read_snapshot(row.try_get(1)?)?)?;
        find_invited(connection, [&mut game]).await?;
        let caller = row.try_get(MORE + 2)?;
        let receipt = match key.zip(caller) {
            Some((key, caller)) => super::events::receipt(connection, id, key_for(key, caller)).await?,
            None => None,
        };
        // A twin of the request may have been saved between the two statements.
        if receipt.is_none_or(|receipt| receipt.version <= game.state.version) {
            let now = row.try_get::<Time, _>(MORE)?.trunc_subsecs(3).max(game.state.updated_at);
            return Ok(Some(Loaded { game, now, check_at: row.try_get(MORE + 1)?, caller, receipt }));
        }
    }
}

/// Makes a key one player's own, so that two players can choose the same.
pub(crate) fn key_for(key: RequestKey, player: Uuid) -> RequestKey {
    RequestKey { key_hash: key.key_hash ^ player.as_u128() as i64, ..key }
}

/// The matches that exist, in the order of `ids`.
pub(crate) async fn load_many(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Match>> {
    let rows = sqlx::query(select_match!("", "WHERE m.id = ANY($1)")).bind(ids).fetch_all(&mut *connection).await?;
    let read = |row: &PgRow| read_match(row, read_snapshot(row.try_get(1)?)?);
    let mut games = rows.iter().map(read).collect::<Result<Vec<_>>>()?;
    games.sort_by_cached_key(|game| ids.iter().position(|id| *id == game.id));
    find_invited(connection, &mut games).await?;
    Ok(games)
}

/// Locks a match and reads its source data round `replay`'s state, saying whether the row agrees.
pub(crate) async fn lock_with_state(
    connection: &mut Connection,
    id: Uuid,
    replay: impl AsyncFnOnce(&mut Connection) -> Result<State>,
) -> Result<Option<(Match, bool)>> {
    let lock = sqlx::query("SELECT 1 FROM matches WHERE id = $1 FOR UPDATE").bind(id);
    if lock.fetch_optional(&mut *connection).await?.is_none() {
        return Ok(None);
    }
    let state = replay(connection).await?;
    let sql = select_match!(
        ", (m.variant, m.status, m.created_at, m.ended_at, m.updated_at, m.version, m.updated_about)
            IS NOT DISTINCT FROM ($2, $3, $4, $5, $6, $7, CASE WHEN m.public THEN $8 END)",
        "WHERE m.id = $1"
    );
    let row = bind_derived(sqlx::query(sql).bind(id), &state).fetch_one(&mut *connection).await?;
    let agrees = row.try_get(MORE)? && read_snapshot(row.try_get(1)?).is_ok_and(|stored| stored == state);
    Ok(Some((read_match(&row, state)?, agrees)))
}

fn read_match(row: &PgRow, state: State) -> Result<Match> {
    let occupant = |first: usize| -> Result<Option<Occupant>> {
        let Some(id) = row.try_get(first)? else { return Ok(None) };
        let bot = row.try_get::<Option<bool>, _>(first + 2)?.unwrap_or_default();
        Ok(Some(Occupant { id, name: row.try_get(first + 1)?, bot, vacation_until: row.try_get(first + 3)? }))
    };
    let unnamed = |id| Occupant { id, name: None, bot: false, vacation_until: None };
    Ok(Match {
        id: row.try_get(0)?,
        state,
        secret: row.try_get::<Option<[u8; 32]>, _>(2)?.map(Secret::new),
        invite_code: row.try_get(3)?,
        public: row.try_get(4)?,
        rated: row.try_get(5)?,
        import: row.try_get::<Option<Json<Import>>, _>(6)?.map(|json| json.0),
        rematch_id: row.try_get(7)?,
        has_empty_commands: row.try_get(17)?,
        seats: BySide::new(occupant(8)?, occupant(12)?),
        invited: row.try_get::<Option<Uuid>, _>(16)?.map(unnamed),
    })
}

/// Names the invited players. Only unanswered challenges need a query, so moves are spared the join.
async fn find_invited<'a>(connection: &mut Connection, games: impl IntoIterator<Item = &'a mut Match>) -> Result<()> {
    let mut unanswered = Vec::new();
    for game in games {
        match (&mut game.invited, &game.seats[!game.state.creator]) {
            (Some(invited), Some(seated)) => invited.clone_from(seated),
            (Some(invited), None) => unanswered.push(invited),
            (None, _) => {}
        }
    }
    if !unanswered.is_empty() {
        let ids: Vec<Uuid> = unanswered.iter().map(|invited| invited.id).collect();
        let found = super::players::occupants(connection, &ids).await?;
        for invited in unanswered {
            if let Some(player) = found.iter().find(|player| player.id == invited.id) {
                invited.clone_from(player);
            }
        }
    }
    Ok(())
}

type Statement<'a> = Query<'a, Postgres, PgArguments>;

/// Binds `$2` to `$8`: the columns that lists filter and sort by.
fn bind_derived<'a>(statement: Statement<'a>, state: &State) -> Statement<'a> {
    statement
        .bind(state.settings.variant.name())
        .bind(state.status.name())
        .bind(state.created_at)
        .bind(state.is_over().then_some(state.updated_at))
        .bind(state.updated_at)
        .bind(state.version.cast_signed())
        .bind(coarse(state.updated_at))
}

/// The value of `updated_about` for a time.
pub(super) fn coarse(time: Time) -> Time {
    time.duration_trunc(TimeDelta::minutes(10)).unwrap_or(time)
}

/// Inserts a match at version 0, ready for its first [`append`]. False if the id is taken.
pub(crate) async fn reserve(connection: &mut Connection, game: &Match) -> Result<bool> {
    let sql = "INSERT INTO matches (id, variant, status, created_at, ended_at, updated_at, version, updated_about,
            secret, white_id, black_id, invited_id, invite_code, public, rated, import, state)
        VALUES ($1, $2, $3, $4, $5, $6, $7 * 0, CASE WHEN $14 THEN $8 END, $9, $10, $11, $12, $13, $14, $15, $16::json, '')
        ON CONFLICT (id) DO NOTHING";
    let import = game.import.as_ref().map(serde_json::to_string).transpose();
    let inserted = bind_derived(sqlx::query(sql).bind(game.id), &game.state)
        .bind(game.secret.as_ref().map(Secret::reveal))
        .bind(game.player_id(Side::White))
        .bind(game.player_id(Side::Black))
        .bind(game.invited.as_ref().map(|invited| invited.id))
        .bind(&game.invite_code)
        .bind(game.public)
        .bind(game.rated)
        .bind(import.map_err(|cause| Error::Unreadable(cause.to_string()))?)
        .execute(connection)
        .await?;
    Ok(inserted.rows_affected() == 1)
}

/// Appends `events` and saves the state they lead to. False if the version has moved on or the key is known.
pub(crate) async fn append(
    connection: &mut Connection,
    game: &Match,
    events: &[Event],
    key: Option<RequestKey>,
    next_timer: Option<Time>,
) -> Result<bool> {
    let state = &game.state;
    let statement = sqlx::query(if events.len() == 1 { APPEND_ONE } else { APPEND_MANY })
        .bind(game.id)
        .bind(state.version.cast_signed() - events.len() as i32)
        .bind(state.version.cast_signed())
        .bind(write_snapshot(state))
        .bind(state.updated_at)
        .bind(next_timer)
        .bind(coarse(state.updated_at))
        .bind(key.map(|key| key.key_hash))
        .bind(key.map(|key| key.request_hash));
    let statement = match events {
        [event] => statement.bind(write_event(event)),
        _ => statement
            .bind(events.iter().map(write_event).collect::<Vec<_>>())
            .bind(events.iter().map(|event| event.at).collect::<Vec<_>>()),
    };
    match statement.execute(connection).await {
        Err(sqlx::Error::Database(cause)) if cause.is_unique_violation() => Ok(false),
        outcome => Ok(outcome?.rows_affected() > 0),
    }
}

/// Writes the seats and every derived column, as when the status changes. The row must be locked.
pub(crate) async fn rewrite(connection: &mut Connection, game: &Match, next_timer: Option<Time>) -> Result<()> {
    let sql = "UPDATE matches SET variant = $2, status = $3, created_at = $4, ended_at = $5, updated_at = $6,
            version = $7, updated_about = CASE WHEN public THEN $8 END,
            state = $9, white_id = $10, black_id = $11, check_at = $12
        WHERE id = $1";
    bind_derived(sqlx::query(sql).bind(game.id), &game.state)
        .bind(write_snapshot(&game.state))
        .bind(game.player_id(Side::White))
        .bind(game.player_id(Side::Black))
        .bind(next_timer)
        .execute(connection)
        .await?;
    Ok(())
}

pub(crate) async fn link_rematch(connection: &mut Connection, id: Uuid, rematch_id: Uuid) -> Result<()> {
    sqlx::query("UPDATE matches SET rematch_id = $2 WHERE id = $1")
        .bind(id)
        .bind(rematch_id)
        .execute(connection)
        .await?;
    Ok(())
}

/// Removes an imported match. Played matches are kept for good.
pub(crate) async fn delete_import(connection: &mut Connection, id: Uuid) -> Result<()> {
    for sql in [
        "DELETE FROM matches WHERE id = $1",
        "DELETE FROM events WHERE match_id = $1",
        "DELETE FROM seats WHERE match_id = $1",
    ] {
        sqlx::query(sql).bind(id).execute(&mut *connection).await?;
    }
    Ok(())
}

/// Matches that may have a timer due. They are not locked; [`push_check`] settles who acts.
pub(crate) async fn due(connection: &mut Connection, limit: i64) -> Result<Vec<Uuid>> {
    let sql = "SELECT id FROM matches WHERE check_at <= now() ORDER BY check_at LIMIT $1";
    Ok(sqlx::query_scalar(sql).bind(limit).fetch_all(connection).await?)
}

/// Moves `check_at` on from `from`. False if the match, or `check_at`, has changed meanwhile.
pub(crate) async fn push_check(
    connection: &mut Connection,
    game: &Match,
    from: Time,
    to: Option<Time>,
) -> Result<bool> {
    let sql = "UPDATE matches SET check_at = $4 WHERE id = $1 AND version = $2 AND check_at = $3";
    let query = sqlx::query(sql).bind(game.id).bind(game.state.version.cast_signed()).bind(from).bind(to);
    Ok(query.execute(connection).await?.rows_affected() == 1)
}

/// Puts off a match whose timer cannot be handled, so that it does not hold up the others.
pub(crate) async fn defer_check(connection: &mut Connection, id: Uuid) -> Result<()> {
    let sql = "UPDATE matches SET check_at = $2 WHERE id = $1";
    let later = super::installation::now(connection).await? + TimeDelta::minutes(1);
    sqlx::query(sql).bind(id).bind(later).execute(connection).await?;
    Ok(())
}

pub(crate) async fn count(connection: &mut Connection) -> Result<i64> {
    Ok(sqlx::query_scalar("SELECT count(*) FROM matches").fetch_one(connection).await?)
}

/// The next ids after `after`, for a walk over every match.
pub(crate) async fn ids_after(connection: &mut Connection, after: Uuid) -> Result<Vec<Uuid>> {
    let sql = "SELECT id FROM matches WHERE id > $1 ORDER BY id LIMIT 1000";
    Ok(sqlx::query_scalar(sql).bind(after).fetch_all(connection).await?)
}
