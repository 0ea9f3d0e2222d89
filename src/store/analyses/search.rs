//! Finds a page of a player's decisions: ranks their marks, and then reads only the decisions that made the page.
//!
//! Matches are read in the order of the best key that each could offer, so the reading stops once the page is sure.

use std::ops::Bound;

use futures_util::TryStreamExt;
use sqlx::FromRow;
use uuid::Uuid;

use super::parts;
use crate::domain::Page;
use crate::domain::analysis::{DecisionFilter, DecisionKey, DecisionSort, Grade, Judged, Kind, Ranking};
use crate::matchplay::Time;
use crate::store::codec::marks::{Marks, position_as_marked, turn_as_marked};
use crate::store::columns::Sql;
use crate::store::snapshot::in_one_snapshot;
use crate::store::statistics::push_scope;
use crate::store::{Connection, Result};

const FIRST_READ: usize = 64;
/// Each read is this many times the last, so that few are needed and little is read in vain.
const GROWTH: usize = 4;

#[derive(FromRow)]
struct MarksRow {
    match_id: Uuid,
    ended_at: Time,
    worst_grade: i32,
    positions: Vec<u8>,
    marks: Vec<u8>,
}

/// A decision that cannot be read is left out. Reading its analysis reports the damage.
pub(crate) async fn search(
    connection: &mut Connection,
    filter: &DecisionFilter,
    after: Option<DecisionKey>,
    limit: usize,
) -> Result<Page<(DecisionKey, Judged), DecisionKey>> {
    in_one_snapshot(connection, async |connection| {
        let ranked = rank(connection, filter, after, limit + 1).await?;
        let Page { items: keys, next } = Page::cut(ranked, limit, |&key| key);
        let mut decisions = parts::decisions(connection, keys.iter().map(|key| (key.match_id, key.offset))).await?;
        let found = keys.into_iter().filter_map(|key| Some((key, decisions.remove(&(key.match_id, key.offset))?)));
        Ok(Page { items: found.filter(|(_, decision)| filter.confirms(decision)).collect(), next })
    })
    .await
}

async fn rank(
    connection: &mut Connection,
    filter: &DecisionFilter,
    after: Option<DecisionKey>,
    limit: usize,
) -> Result<Vec<DecisionKey>> {
    let mut ranking = Ranking::new(filter, after, limit);
    // By loss, a match whose worst decision was on an earlier page may still have one for this.
    let mut start = after.filter(|_| filter.sort == DecisionSort::Time).map_or(Bound::Unbounded, Bound::Included);
    let mut most_rows = FIRST_READ;
    loop {
        let mut sql = select_marks(filter, start, most_rows);
        let mut rows = sql.build_query_as().persistent(false).fetch(&mut *connection);
        let (mut rows_read, mut last) = (0, None);
        while let Some(MarksRow { match_id, ended_at, worst_grade, positions, marks }) = rows.try_next().await? {
            ranking.add(match_id, ended_at, Marks { positions: &positions[..], marks: &marks[..] }.read());
            let rank = filter.rank_of(Grade(worst_grade as u16));
            last = Some(DecisionKey { rank, ended_at, match_id, offset: 0 });
            rows_read += 1;
        }
        match last {
            Some(last) if rows_read == most_rows && ranking.has_room_for(last) => start = Bound::Excluded(last),
            _ => return Ok(ranking.into_keys()),
        }
        most_rows *= GROWTH;
    }
}

/// The next matches that may hold a decision that fits.
fn select_marks(filter: &DecisionFilter, start: Bound<DecisionKey>, limit: usize) -> Sql {
    let mut sql = Sql::new("SELECT match_id, ended_at, worst_grade, positions, marks FROM analysed_seats WHERE ");
    push_scope(&mut sql, &filter.scope);
    sql.push(" AND worst_grade >= ").push_bind(i32::from(filter.least_grade.0));
    if let Some(id) = filter.match_id {
        sql.push(" AND match_id = ").push_bind(id);
    }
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
    if let Bound::Included(bound) | Bound::Excluded(bound) = start {
        let comparison = if matches!(start, Bound::Included(_)) { "<=" } else { "<" };
        sql.push(format!(" AND ({}) {comparison} (", order.join(", ")));
        if by_loss {
            sql.push_bind(i32::from(bound.rank.0)).push(", ");
        }
        sql.push_bind(bound.ended_at).push(", ").push_bind(bound.match_id).push(")");
    }
    sql.push(format!(" ORDER BY {} DESC LIMIT ", order.join(" DESC, "))).push_bind(limit as i64);
    sql
}
