//! Finds a page of a player's decisions: ranks their marks, and then reads only the decisions that made the page.
//!
//! Matches are read in the order of the best place that each could offer, so the reading stops once the page is sure.

use std::collections::HashMap;

use futures_util::TryStreamExt;
use sqlx::{Postgres, QueryBuilder, Row};
use uuid::Uuid;

use crate::domain::Page;
use crate::domain::analysis::{DecisionFilter, DecisionSort, Grade, Judged, Kind, Place, Ranking};
use crate::store::codec::marks::{Marks, position_as_marked, turn_as_marked};
use crate::store::codec::{MOST_DECISION_BYTES, read_decision};
use crate::store::rows::{count, word};
use crate::store::snapshot::in_one_snapshot;
use crate::store::statistics::push_scope;
use crate::store::{Connection, Result};

const FIRST_READ: usize = 64;
/// Each read is this many times the last, so that few are needed and little is read in vain.
const GROWTH: usize = 4;

/// A decision that cannot be read is left out. Reading its analysis reports the damage.
pub(crate) async fn search(
    connection: &mut Connection,
    filter: &DecisionFilter,
    after: Option<Place>,
    limit: usize,
) -> Result<Page<(Place, Judged), Place>> {
    in_one_snapshot(connection, async |connection| {
        let Page { items: places, next } =
            Page::cut(rank(connection, filter, after, limit + 1).await?, limit, |&it| it);
        let mut decisions = read_decisions(connection, &places).await?;
        let found = places.into_iter().filter_map(|at| Some((at, decisions.remove(&(at.match_id, at.offset))?)));
        Ok(Page { items: found.filter(|(_, decision)| filter.confirms(decision)).collect(), next })
    })
    .await
}

async fn rank(
    connection: &mut Connection,
    filter: &DecisionFilter,
    after: Option<Place>,
    limit: usize,
) -> Result<Vec<Place>> {
    let mut ranking = Ranking::new(filter, after, limit);
    // By loss, a match whose worst decision was on an earlier page may still have one for this.
    let mut unread = after.filter(|_| filter.sort == DecisionSort::Time).map(|place| ("<=", place));
    let mut most_rows = FIRST_READ;
    loop {
        let mut query = select_marks(filter, unread, most_rows);
        let (mut rows, mut rows_read) = (query.build().persistent(false).fetch(&mut *connection), 0);
        while let Some(row) = rows.try_next().await? {
            let (match_id, ended_at) = (row.try_get("match_id")?, row.try_get("ended_at")?);
            let marks = Marks { positions: row.try_get("positions")?, marks: row.try_get("marks")? };
            ranking.add(match_id, ended_at, marks.read());
            let rank = filter.rank_of(Grade(count(&row, "worst_grade")? as u16));
            unread = Some(("<", Place { rank, ended_at, match_id, offset: 0 }));
            rows_read += 1;
        }
        if rows_read < most_rows || unread.is_some_and(|(_, bound)| !ranking.has_room_for(bound)) {
            return Ok(ranking.into_places());
        }
        most_rows *= GROWTH;
    }
}

/// The next matches that may hold a decision that fits.
fn select_marks(filter: &DecisionFilter, unread: Option<(&str, Place)>, limit: usize) -> QueryBuilder<Postgres> {
    let mut sql =
        QueryBuilder::new("SELECT match_id, ended_at, worst_grade, positions, marks FROM analysed_seats WHERE ");
    push_scope(&mut sql, &filter.scope);
    sql.push(" AND worst_grade >= ").push_bind(i32::from(filter.least_grade.0));
    if let Some(sought) = filter.position {
        let [on_roll, doubled] = [sought.on_roll, sought.doubled].map(|key| position_as_marked(key.abridged()));
        sql.push(" AND (position(").push_bind(on_roll).push(" IN positions) > 0");
        if doubled != on_roll {
            sql.push(" OR position(").push_bind(doubled).push(" IN positions) > 0");
        }
        sql.push(")");
    }
    if let (Some(dice), Some(turn_number)) = (filter.dice, filter.turn_number) {
        let turn = turn_as_marked(Kind::Play, Some(dice), turn_number);
        sql.push(" AND position(").push_bind(turn).push(" IN marks) > 0");
    }
    let by_loss = filter.sort == DecisionSort::Loss;
    let order: &[&str] = if by_loss { &["worst_grade", "ended_at", "match_id"] } else { &["ended_at", "match_id"] };
    if let Some((comparison, bound)) = unread {
        sql.push(format!(" AND ({}) {comparison} (", order.join(", ")));
        if by_loss {
            sql.push_bind(i32::from(bound.rank.0)).push(", ");
        }
        sql.push_bind(bound.ended_at).push(", ").push_bind(bound.match_id).push(")");
    }
    sql.push(format!(" ORDER BY {} DESC LIMIT ", order.join(" DESC, "))).push_bind(limit as i64);
    sql
}

/// By match and offset.
async fn read_decisions(connection: &mut Connection, places: &[Place]) -> Result<HashMap<(Uuid, u32), Judged>> {
    let sql = "SELECT a.match_id, wanted.start, m.variant,
            substring(a.body FROM 1 FOR 1) || substring(a.body FROM wanted.start + 1 FOR $3) AS bytes
        FROM unnest($1::uuid[], $2::integer[]) AS wanted (match_id, start)
        JOIN analyses a ON a.match_id = wanted.match_id JOIN matches m ON m.id = a.match_id";
    let (ids, offsets): (Vec<_>, Vec<_>) = places.iter().map(|place| (place.match_id, place.offset as i32)).unzip();
    let mut decisions = HashMap::with_capacity(places.len());
    for row in sqlx::query(sql).bind(ids).bind(offsets).bind(MOST_DECISION_BYTES).fetch_all(connection).await? {
        if let Ok(decision) = read_decision(word(&row, "variant")?, row.try_get("bytes")?) {
            decisions.insert((row.try_get("match_id")?, count(&row, "start")?), decision);
        }
    }
    Ok(decisions)
}
