//! Reads matches. One that is damaged fails alone.

use std::sync::LazyLock;

use chrono::SubsecRound;
use sqlx::FromRow;
use sqlx::postgres::PgBindIterExt;
use uuid::Uuid;

use super::row::{MATCH_COLUMNS, MatchRow, WITH_PLAYERS};
use crate::domain::plan::Loaded;
use crate::domain::{Bearer, Match, Receipt, RequestKey};
use crate::matchplay::{State, Time};
use crate::store::citus::Layout;
use crate::store::codec::read_snapshot;
use crate::store::receipts::{self, ReceiptRow};
use crate::store::{Connection, Database, Error, Result, checkpoints, players};

const LOADED_COLUMNS: &str = "m.check_at, m.keys_without_events, clock_timestamp() AS read_at";

#[derive(FromRow)]
struct LoadedRow {
    #[sqlx(flatten)]
    match_: MatchRow,
    check_at: Option<Time>,
    keys_without_events: i32,
    read_at: Time,
}

const REQUEST_COLUMNS: &str = "token.player_id AS caller,
    keyed.request_hash, keyed.seq - coalesce(keyed.span, 1) AS receipt_after, keyed.seq AS receipt_version";

#[derive(FromRow)]
struct RequestRow {
    /// Which of the group's requests it answers, from 1.
    number: i64,
    #[sqlx(flatten)]
    loaded: LoadedRow,
    caller: Option<Uuid>,
    #[sqlx(flatten)]
    receipt: ReceiptRow,
}

static LOAD_MANY: LazyLock<String> = LazyLock::new(|| {
    format!("SELECT {MATCH_COLUMNS}, {LOADED_COLUMNS} FROM matches m {WITH_PLAYERS} WHERE m.id = ANY($1)")
});

/// A key is stored as its sender's own, which `key_mask` makes it here and [`RequestKey::owned_by`] elsewhere.
static LOAD_GROUP: LazyLock<String> = LazyLock::new(|| {
    format!(
        "SELECT asked.number, {MATCH_COLUMNS}, {LOADED_COLUMNS}, {REQUEST_COLUMNS}
        FROM unnest($1::uuid[], $2::bytea[], $3::bigint[]) WITH ORDINALITY AS asked (id, token_hash, key_hash, number)
        JOIN matches m ON m.id = asked.id {WITH_PLAYERS}
        LEFT JOIN tokens token ON token.hash = asked.token_hash
        LEFT JOIN events keyed ON keyed.match_id = asked.id AND keyed.key_hash = asked.key_hash # token.key_mask"
    )
});

/// The same for one request. PostgreSQL starts it sooner, as it has no arrays to unpack.
static LOAD_ONE: LazyLock<String> = LazyLock::new(|| {
    format!(
        "SELECT 1::bigint AS number, {MATCH_COLUMNS}, {LOADED_COLUMNS}, {REQUEST_COLUMNS}
        FROM matches m {WITH_PLAYERS}
        LEFT JOIN tokens token ON token.hash = $2
        LEFT JOIN events keyed ON keyed.match_id = m.id AND keyed.key_hash = $3::bigint # token.key_mask
        WHERE m.id = $1"
    )
});

/// The same from the functions in `citus/functions.sql`. It names no table, so Citus leaves its planning to PostgreSQL.
static LOAD_SHARDED_GROUP: LazyLock<String> = LazyLock::new(|| {
    format!(
        "WITH m AS MATERIALIZED (
            SELECT found.*, asked.token_hash, asked.key_hash, asked.number
            FROM unnest($1::uuid[], $2::bytea[], $3::bigint[])
                    WITH ORDINALITY AS asked (id, token_hash, key_hash, number),
                match_by_id(asked.id) found
        ), players AS MATERIALIZED (
            SELECT * FROM players_by_ids(ARRAY(SELECT unnest(ARRAY[white_id, black_id]) FROM m))
        )
        SELECT m.number, {MATCH_COLUMNS}, {LOADED_COLUMNS}, {REQUEST_COLUMNS}
        FROM m {WITH_PLAYERS}
        LEFT JOIN tokens_by_hashes($2) token ON token.hash = m.token_hash
        LEFT JOIN event_by_key(m.id, m.key_hash # token.key_mask) keyed ON true"
    )
});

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

    fn token_hash(&self) -> Option<&[u8; 32]> {
        self.bearer.as_ref().map(Bearer::hash)
    }

    fn key_hash(&self) -> Option<i64> {
        self.key.map(|key| key.key_hash)
    }
}

/// A match's row, yet to be [`read`](Self::read).
pub(crate) struct Fetched {
    pub id: Uuid,
    row: LoadedRow,
    caller: Option<Uuid>,
    key: Option<RequestKey>,
    /// The key's receipt, if a live event holds it.
    receipt: Option<Receipt>,
}

/// One statement for all the requests. It gives a row for each, in their order, where the match exists.
pub(crate) async fn load_group(
    connection: &mut Connection,
    layout: Layout,
    requests: &[LoadRequest],
) -> Result<Vec<Option<Fetched>>> {
    let with_arrays = |sql: &'static str| {
        sqlx::query_as(sql)
            .bind(requests.iter().map(|request| request.id).bind_iter())
            .bind(requests.iter().map(LoadRequest::token_hash).bind_iter())
            .bind(requests.iter().map(LoadRequest::key_hash).bind_iter())
    };
    let query = match (layout, requests) {
        (Layout::Whole, [lone]) => {
            sqlx::query_as(LOAD_ONE.as_str()).bind(lone.id).bind(lone.token_hash()).bind(lone.key_hash())
        }
        (Layout::Whole, _) => with_arrays(&LOAD_GROUP),
        (Layout::Sharded, _) => with_arrays(&LOAD_SHARDED_GROUP),
    };
    let rows: Vec<RequestRow> = query.fetch_all(connection).await?;
    let mut fetched: Vec<_> = requests.iter().map(|_| None).collect();
    for RequestRow { number, loaded, caller, receipt } in rows {
        let index = number as usize - 1;
        let LoadRequest { id, key, .. } = requests[index];
        fetched[index] = Some(Fetched { id, row: loaded, caller, key, receipt: receipt.read() });
    }
    Ok(fetched)
}

/// The matches that exist, in the order of `ids`.
pub(crate) async fn load_many(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Fetched>> {
    let mut rows: Vec<LoadedRow> = sqlx::query_as(LOAD_MANY.as_str()).bind(ids).fetch_all(connection).await?;
    rows.sort_by_cached_key(|row| ids.iter().position(|&id| id == row.match_.id));
    let for_nobody = |row: LoadedRow| Fetched { id: row.match_.id, row, caller: None, key: None, receipt: None };
    Ok(rows.into_iter().map(for_nobody).collect())
}

/// Those of `ids` that are stored, readable or not.
pub(crate) async fn existing(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Uuid>> {
    Ok(sqlx::query_scalar("SELECT id FROM matches WHERE id = ANY($1)").bind(ids).fetch_all(connection).await?)
}

impl Fetched {
    /// The state in the row, unless it is damaged or is not that of the row's version.
    pub fn snapshot(&self) -> Result<State> {
        let state = read_snapshot(&self.row.match_.state)?;
        if state.version != self.row.match_.version() {
            return Err(Error::Unreadable("the snapshot has the wrong version".to_owned()));
        }
        Ok(state)
    }

    /// The match by its snapshot, with an invited player left unnamed. Any error lies in this match's own data.
    pub(in crate::store) fn as_stored(&self) -> Result<Match> {
        self.row.match_.clone().into_match(self.snapshot()?)
    }

    /// The state that the events lead to.
    pub async fn replay(&self, connection: &mut Connection) -> Result<State> {
        checkpoints::state_at(connection, self.id, self.row.match_.version()).await
    }

    /// The match in `state`. The database is asked only about what is rare, so that a move is spared the joins.
    ///
    /// `None` if the match has moved on meanwhile, and must be fetched again.
    pub async fn read(self, state: State, database: &Database) -> Result<Option<Loaded>> {
        let Fetched { id, row, caller, key, receipt } = self;
        let mut loaded = Loaded {
            match_: row.match_.into_match(state)?,
            read_at: row.read_at.trunc_subsecs(3),
            check_at: row.check_at,
            keys_without_events: row.keys_without_events.cast_unsigned(),
            caller,
            receipt,
        };
        if has_unanswered_invitation(&loaded.match_) {
            database.with(async |connection| name_invited(connection, &mut loaded.match_).await).await?;
        }
        let may_have_keys_elsewhere = loaded.keys_without_events > 0 || loaded.match_.state.is_over();
        if let Some((key, caller)) = key.zip(caller)
            && receipt.is_none()
            && may_have_keys_elsewhere
        {
            let key = key.owned_by(caller);
            loaded.receipt =
                database.with(async |connection| receipts::outside_events(connection, id, key).await).await?;
        }
        let has_moved_on = loaded.receipt.is_some_and(|receipt| receipt.version > loaded.match_.state.version);
        Ok(if has_moved_on { None } else { Some(loaded) })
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
