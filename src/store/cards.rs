//! Reads a player's cards, and notes when each is due. They are made and removed with their analyses.

use sqlx::FromRow;
use uuid::Uuid;

use super::columns::Sql;
use super::snapshot::in_one_snapshot;
use super::{Connection, Result, analyses};
use crate::domain::Page;
use crate::domain::analysis::Grade;
use crate::domain::practice::{Card, CardFilter, CardKey, Schedule};
use crate::domain::words::Named;
use crate::matchplay::Time;

#[derive(FromRow)]
struct CardRow {
    id: Uuid,
    player_id: Uuid,
    match_id: Uuid,
    start: i32,
    #[sqlx(flatten)]
    schedule: ScheduleRow,
}

#[derive(FromRow)]
struct ScheduleRow {
    due_at: Time,
    streak: i32,
}

impl From<ScheduleRow> for Schedule {
    fn from(ScheduleRow { due_at, streak }: ScheduleRow) -> Schedule {
        Schedule { due_at, streak: streak as u16 }
    }
}

/// A page of the cards that fit, costliest first.
pub(crate) async fn page(
    connection: &mut Connection,
    filter: &CardFilter,
    after: Option<CardKey>,
    limit: usize,
) -> Result<Page<Card, CardKey>> {
    // Only the index is read for those that do not fit.
    let mut sql = select("grade, id", filter);
    if let Some((grade, id)) = after {
        sql.push(" AND (grade, id) < (").push_bind(i32::from(grade.0)).push(", ").push_bind(id).push(")");
    }
    sql.push(" ORDER BY grade DESC, id DESC LIMIT ").push_bind(limit as i64 + 1);
    in_one_snapshot(connection, async |connection| {
        let keys: Vec<(i32, Uuid)> = sql.build_query_as().persistent(false).fetch_all(&mut *connection).await?;
        let Page { items, next } = Page::cut(keys, limit, |&(grade, id)| (Grade(grade as u16), id));
        let ids: Vec<Uuid> = items.into_iter().map(|(_, id)| id).collect();
        Ok(Page { items: read(connection, filter.player, &ids).await?, next })
    })
    .await
}

pub(crate) async fn count(connection: &mut Connection, filter: &CardFilter) -> Result<i64> {
    let mut sql = select("count(*)", filter);
    in_one_snapshot(connection, async |connection| {
        Ok(sql.build_query_scalar().persistent(false).fetch_one(connection).await?)
    })
    .await
}

pub(crate) async fn find(connection: &mut Connection, player: Uuid, id: Uuid) -> Result<Option<Card>> {
    Ok(in_one_snapshot(connection, async |connection| read(connection, player, &[id]).await).await?.pop())
}

/// Locks a card until the transaction ends.
pub(crate) async fn lock_schedule(connection: &mut Connection, id: Uuid) -> Result<Option<Schedule>> {
    let query = sqlx::query_as::<_, ScheduleRow>("SELECT due_at, streak FROM cards WHERE id = $1 FOR UPDATE").bind(id);
    Ok(query.fetch_optional(connection).await?.map(Schedule::from))
}

pub(crate) async fn set_schedule(connection: &mut Connection, id: Uuid, schedule: Schedule) -> Result<()> {
    let query = sqlx::query("UPDATE cards SET due_at = $2, streak = $3 WHERE id = $1").bind(id);
    query.bind(schedule.due_at).bind(i32::from(schedule.streak)).execute(connection).await?;
    Ok(())
}

fn select(columns: &str, &CardFilter { player, only_due, variant, kind, phase }: &CardFilter) -> Sql {
    let mut sql = Sql::new(format!("SELECT {columns} FROM cards WHERE player_id = "));
    sql.push_bind(player).push(if only_due { " AND due_at <= now()" } else { "" });
    let words =
        [("variant", variant.map(Named::name)), ("kind", kind.map(Named::name)), ("phase", phase.map(Named::name))];
    for (column, word) in words.into_iter().filter(|(_, word)| word.is_some()) {
        sql.push(format_args!(" AND {column} = ")).push_bind(word);
    }
    sql
}

/// Those of `ids` that are the player's, in that order.
async fn read(connection: &mut Connection, player: Uuid, ids: &[Uuid]) -> Result<Vec<Card>> {
    let sql = "SELECT id, player_id, match_id, start, due_at, streak FROM cards WHERE id = ANY($1)";
    let mut rows: Vec<CardRow> = sqlx::query_as(sql).bind(ids).fetch_all(&mut *connection).await?;
    rows.retain(|row| row.player_id == player);
    rows.sort_by_key(|row| ids.iter().position(|&id| id == row.id));
    let place = |row: &CardRow| (row.match_id, row.start.cast_unsigned());
    let mut mistakes = analyses::decisions(connection, rows.iter().map(place)).await?;
    let card = |row: CardRow| {
        let mistake = mistakes.remove(&place(&row))?;
        Some(Card { id: row.id, mistake, match_id: row.match_id, schedule: row.schedule.into() })
    };
    Ok(rows.into_iter().filter_map(card).collect())
}
