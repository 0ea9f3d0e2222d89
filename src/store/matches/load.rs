//! Reads matches. One that cannot be read fails alone.

use chrono::SubsecRound;
use sqlx::postgres::PgRow;
use sqlx::{FromRow, Row};
use uuid::Uuid;

use super::row::{match_columns, read_match, with_players};
use crate::domain::plan::Loaded;
use crate::domain::{Bearer, Match, Receipt, RequestKey};
use crate::matchplay::{State, Time};
use crate::store::citus::Layout;
use crate::store::codec::read_snapshot;
use crate::store::rows::count;
use crate::store::{Connection, Database, Error, Result, checkpoints, players, receipts};

macro_rules! loaded_columns {
    () => {
        concat!(match_columns!(), ", m.check_at, m.keys_without_events, clock_timestamp() AS read_at")
    };
}

macro_rules! group_columns {
    () => {
        concat!(
            loaded_columns!(),
            ", token.player_id AS caller,
            keyed.request_hash, keyed.seq - coalesce(keyed.span, 1) AS receipt_after, keyed.seq AS receipt_version"
        )
    };
}

/// A key is stored as its sender's own, as [`RequestKey::owned_by`] makes it.
macro_rules! owned_key {
    ($key:literal) => {
        concat!($key, " # ('x' || encode(substr(uuid_send(token.player_id), 9), 'hex'))::bit(64)::bigint")
    };
}

const LOAD_GROUP: &str = concat!(
    "SELECT asked.place, ",
    group_columns!(),
    " FROM unnest($1::uuid[], $2::bytea[], $3::bigint[]) WITH ORDINALITY AS asked (id, token_hash, key_hash, place)
    JOIN matches m ON m.id = asked.id",
    with_players!(),
    "LEFT JOIN tokens token ON token.hash = asked.token_hash
    LEFT JOIN events keyed ON keyed.match_id = asked.id AND keyed.key_hash = ",
    owned_key!("asked.key_hash")
);

/// The same for one request. PostgreSQL starts it sooner, as it has no arrays to unpack.
const LOAD_ONE: &str = concat!(
    "SELECT 1::bigint AS place, ",
    group_columns!(),
    " FROM matches m",
    with_players!(),
    "LEFT JOIN tokens token ON token.hash = $2 LEFT JOIN events keyed ON keyed.match_id = m.id AND keyed.key_hash = ",
    owned_key!("$3::bigint"),
    " WHERE m.id = $1"
);

/// The same from the functions in `citus/functions.sql`. It names no table, so Citus leaves its planning to PostgreSQL.
const LOAD_SHARDED_GROUP: &str = concat!(
    "WITH m AS MATERIALIZED (
        SELECT found.*, asked.token_hash, asked.key_hash, asked.place
        FROM unnest($1::uuid[], $2::bytea[], $3::bigint[]) WITH ORDINALITY AS asked (id, token_hash, key_hash, place),
            match_by_id(asked.id) found
    ), players AS MATERIALIZED (
        SELECT * FROM players_by_ids(ARRAY(SELECT unnest(ARRAY[white_id, black_id]) FROM m))
    )
    SELECT m.place, ",
    group_columns!(),
    " FROM m",
    with_players!(),
    "LEFT JOIN tokens_by_hashes($2) token ON token.hash = m.token_hash
    LEFT JOIN event_by_key(m.id, ",
    owned_key!("m.key_hash"),
    ") keyed ON true"
);

/// A match, the owner of a token, and what that player's request with a key did.
#[derive(Clone, Copy)]
pub(crate) struct LoadRequest {
    pub id: Uuid,
    pub bearer: Option<Bearer>,
    pub key: Option<RequestKey>,
}

impl LoadRequest {
    pub fn for_nobody(id: Uuid) -> LoadRequest {
        LoadRequest { id, bearer: None, key: None }
    }
}

/// A match's row, yet to be [`read`](Self::read).
pub(crate) struct Fetched {
    pub id: Uuid,
    row: PgRow,
    /// Whether the row says who asked, and then with which key.
    request: Option<LoadRequest>,
}

/// One statement for all the requests. It gives a row for each, in their order, where the match exists.
pub(crate) async fn load_group(
    connection: &mut Connection,
    layout: Layout,
    requests: &[LoadRequest],
) -> Result<Vec<Option<Fetched>>> {
    let ids: Vec<Uuid> = requests.iter().map(|request| request.id).collect();
    let token_hashes: Vec<_> = requests.iter().map(|request| request.bearer.as_ref().map(Bearer::hash)).collect();
    let key_hashes: Vec<_> = requests.iter().map(|request| request.key.map(|key| key.key_hash)).collect();
    let query = match (layout, requests) {
        (Layout::Whole, [_]) => sqlx::query(LOAD_ONE).bind(ids[0]).bind(token_hashes[0]).bind(key_hashes[0]),
        (Layout::Whole, _) => sqlx::query(LOAD_GROUP).bind(ids).bind(token_hashes).bind(key_hashes),
        (Layout::Sharded, _) => sqlx::query(LOAD_SHARDED_GROUP).bind(ids).bind(token_hashes).bind(key_hashes),
    };
    let rows = query.fetch_all(connection).await?;
    let mut fetched: Vec<_> = requests.iter().map(|_| None).collect();
    for row in rows {
        let index = row.try_get::<i64, _>("place")? as usize - 1;
        fetched[index] = Some(Fetched { id: requests[index].id, row, request: Some(requests[index]) });
    }
    Ok(fetched)
}

/// The matches that exist, in the order of `ids`.
pub(crate) async fn load_many(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Fetched>> {
    let sql = concat!("SELECT ", loaded_columns!(), " FROM matches m", with_players!(), "WHERE m.id = ANY($1)");
    let rows = sqlx::query(sql).bind(ids).fetch_all(connection).await?;
    let fetch = |row: PgRow| Ok(Fetched { id: row.try_get("id")?, row, request: None });
    let mut fetched = rows.into_iter().map(fetch).collect::<Result<Vec<_>>>()?;
    fetched.sort_by_cached_key(|fetched| ids.iter().position(|id| *id == fetched.id));
    Ok(fetched)
}

/// Those of `ids` that are stored, readable or not.
pub(crate) async fn existing(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Uuid>> {
    Ok(sqlx::query_scalar("SELECT id FROM matches WHERE id = ANY($1)").bind(ids).fetch_all(connection).await?)
}

impl Fetched {
    /// The state in the row, unless it is damaged or is not that of the row's version.
    pub fn snapshot(&self) -> Result<State> {
        let state = read_snapshot(self.row.try_get("state")?)?;
        let is_current = state.version == count(&self.row, "version")?;
        is_current.then_some(state).ok_or_else(|| Error::Unreadable("the snapshot has the wrong version".to_owned()))
    }

    /// The match by its snapshot, with an invited player left unnamed.
    pub(in crate::store) fn as_stored(&self) -> Result<Match> {
        read_match(&self.row, self.snapshot()?)
    }

    /// The state that the events lead to.
    pub async fn replay(&self, connection: &mut Connection) -> Result<State> {
        checkpoints::state_at(connection, self.id, count(&self.row, "version")?).await
    }

    /// The match in `state`. The database is asked only about what is rare, so that a move is spared the joins.
    ///
    /// `None` if the match has moved on meanwhile, and must be fetched again.
    pub async fn read(self, state: State, database: &Database) -> Result<Option<Loaded>> {
        let Fetched { id, row, request } = self;
        let mut loaded = Loaded {
            match_: read_match(&row, state)?,
            read_at: row.try_get::<Time, _>("read_at")?.trunc_subsecs(3),
            check_at: row.try_get("check_at")?,
            keys_without_events: count(&row, "keys_without_events")?,
            caller: if request.is_some() { row.try_get("caller")? } else { None },
            receipt: None,
        };
        if has_unanswered_invitation(&loaded.match_) {
            database.with(async |connection| name_invited(connection, &mut loaded.match_).await).await?;
        }
        let Some((key, caller)) = request.and_then(|request| request.key).zip(loaded.caller) else {
            return Ok(Some(loaded));
        };
        if row.try_get::<Option<i32>, _>("request_hash")?.is_some() {
            loaded.receipt = Some(Receipt::from_row(&row)?);
        } else if loaded.keys_without_events > 0 || loaded.match_.state.is_over() {
            let key = key.owned_by(caller);
            loaded.receipt =
                database.with(async |connection| receipts::outside_events(connection, id, key).await).await?;
        }
        let is_ahead = loaded.receipt.is_some_and(|receipt| receipt.version > loaded.match_.state.version);
        Ok((!is_ahead).then_some(loaded))
    }
}

fn has_unanswered_invitation(match_: &Match) -> bool {
    match_.invited.is_some() && match_.occupants[!match_.state.creator].is_none()
}

async fn name_invited(connection: &mut Connection, match_: &mut Match) -> Result<()> {
    if let Some(invited) = &mut match_.invited
        && let Some(found) = players::occupant(connection, invited.id).await?
    {
        *invited = found;
    }
    Ok(())
}
