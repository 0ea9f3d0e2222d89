//! Finds a page of matches. Each part of a list is read in order from an index, and the parts are merged.
//!
//! A list is ordered as it stood when its first page was read, so a match that changes meanwhile is
//! neither missed nor repeated.

use sqlx::{Postgres, QueryBuilder};
use uuid::Uuid;

use super::matches::coarse;
use super::{Connection, Result};
use crate::domain::search::{Filter, Key, ListCursor, Sort};
use crate::domain::words::Named;
use crate::matchplay::Status;

/// The matches that one statement looks through.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Public,
    SeatsOf(Uuid),
}

/// Whether a part is the matches with a settled time, or those that may have changed since `as_of`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Settled,
    Changing,
}

pub(crate) async fn page(
    connection: &mut Connection,
    filter: &Filter,
    cursor: ListCursor,
    limit: usize,
) -> Result<Vec<Key>> {
    let public = (filter.player.is_none() && filter.imported != Some(true)).then_some(Scope::Public);
    let scopes = public.into_iter().chain(filter.player.or(filter.viewer).map(Scope::SeatsOf));
    let parts: &[Part] = if filter.sort == Sort::Updated { &[Part::Changing, Part::Settled] } else { &[Part::Settled] };
    let mut keys: Vec<Key> = Vec::new();
    for scope in scopes {
        for &part in parts {
            let mut query = Search { filter, cursor, scope, part }.statement(limit);
            // Planned afresh, as the best index for one player is the worst for another.
            keys.extend(query.build_query_as::<Key>().persistent(false).fetch_all(&mut *connection).await?);
        }
    }
    keys.sort_unstable_by(|a, b| if filter.ascending { a.cmp(b) } else { b.cmp(a) });
    keys.dedup();
    keys.truncate(limit);
    Ok(keys)
}

struct Search<'a> {
    filter: &'a Filter,
    cursor: ListCursor,
    scope: Scope,
    part: Part,
}

type Sql = QueryBuilder<Postgres>;

impl Search<'_> {
    fn statement(&self, limit: usize) -> Sql {
        let Filter { since, until, ascending, .. } = *self.filter;
        let mut sql = Sql::new("SELECT time, id FROM (SELECT ");
        self.push_rows(&mut sql);
        self.push_filters(&mut sql);
        sql.push(") found WHERE time <= ").push_bind(self.cursor.as_of);
        if let Some(since) = since {
            sql.push(" AND time >= ").push_bind(since);
        }
        if let Some(until) = until {
            sql.push(" AND time < ").push_bind(until);
        }
        let (beyond, direction) = if ascending { (">", "ASC") } else { ("<", "DESC") };
        if let Some((time, id)) = self.cursor.after {
            sql.push(format!(" AND (time, id) {beyond} (")).push_bind(time).push(", ").push_bind(id).push(")");
        }
        let mut order = format!("time {direction}, id {direction}");
        if (self.scope, self.filter.sort, self.part) == (Scope::Public, Sort::Updated, Part::Settled) {
            // Only the coarse time is indexed; the exact order is found within each of its steps.
            let after = self.cursor.after.map(|(time, _)| time);
            let bounds = [(">=", since), ("<=", until), (if ascending { ">=" } else { "<=" }, after)];
            for (comparison, time) in bounds {
                if let Some(time) = time {
                    sql.push(format!(" AND about {comparison} ")).push_bind(coarse(time));
                }
            }
            order = format!("about {direction}, {order}");
        }
        sql.push(format!(" ORDER BY {order} LIMIT {limit}"));
        sql
    }

    /// The columns `time` and `id`, and the rows of this part; the table with the filters is `f`.
    fn push_rows(&self, sql: &mut Sql) {
        let as_of = self.cursor.as_of;
        let time = match (self.filter.sort, self.scope) {
            (Sort::Created, _) => "f.created_at",
            (Sort::Updated, Scope::Public) => "f.updated_at",
            _ => "f.ended_at",
        };
        let push_time_as_of = |sql: &mut Sql, table: &str| {
            sql.push(format!("CASE WHEN {table}.updated_at <= ")).push_bind(as_of);
            sql.push(format!(" THEN {table}.updated_at ELSE (SELECT max(e.at) FROM events e"));
            sql.push(format!(" WHERE e.match_id = {table}.id AND e.at <= ")).push_bind(as_of).push(") END AS time");
        };
        match (self.scope, self.part) {
            (Scope::Public, Part::Settled) => {
                sql.push(format!("{time} AS time, f.id, f.updated_about AS about FROM matches f WHERE f.public"));
            }
            (Scope::Public, Part::Changing) => {
                push_time_as_of(sql, "f");
                sql.push(", f.id FROM matches f WHERE f.public AND f.updated_about >= ").push_bind(coarse(as_of));
                sql.push(" AND f.updated_at > ").push_bind(as_of);
            }
            (Scope::SeatsOf(player), Part::Settled) => {
                sql.push(format!("{time} AS time, f.match_id AS id FROM seats f WHERE f.player_id = "))
                    .push_bind(player);
            }
            (Scope::SeatsOf(player), Part::Changing) => {
                push_time_as_of(sql, "m");
                sql.push(", m.id FROM seats f JOIN matches m ON m.id = f.match_id WHERE f.player_id = ")
                    .push_bind(player);
                sql.push(" AND (f.ended_at IS NULL OR f.ended_at > ").push_bind(as_of).push(")");
            }
        }
    }

    fn push_filters(&self, sql: &mut Sql) {
        let filter = self.filter;
        let finished = (filter.sort == Sort::Finished).then_some(Status::Finished);
        let words = [
            ("status", filter.status.map(Named::name)),
            ("status", finished.map(Named::name)),
            ("variant", filter.variant.map(Named::name)),
            ("side", filter.side.map(Named::name)),
        ];
        for (column, word) in words {
            if let Some(word) = word {
                sql.push(format!(" AND f.{column} = ")).push_bind(word);
            }
        }
        let imported = filter.imported.filter(|_| self.scope != Scope::Public);
        for (column, flag) in [("rated", filter.rated), ("won", filter.won), ("imported", imported)] {
            if let Some(flag) = flag {
                sql.push(format!(" AND f.{column} = ")).push_bind(flag);
            }
        }
        if let Some(opponent) = filter.opponent {
            sql.push(" AND f.opponent_id = ").push_bind(opponent);
        }
        match (self.scope, filter.status) {
            // The lobby leaves out challenges that only somebody else may accept.
            (Scope::Public, Some(Status::Open)) => _ = sql.push(" AND f.invited_id IS NULL"),
            (Scope::SeatsOf(_), Some(Status::Open | Status::Playing)) => _ = sql.push(" AND f.ended_at IS NULL"),
            _ => {}
        }
        if matches!(self.scope, Scope::SeatsOf(player) if filter.viewer != Some(player)) {
            sql.push(" AND (f.public OR f.opponent_id = ").push_bind(filter.viewer).push(")");
        }
    }
}
