//! Sums over a player's seats, and over those that have been analysed. No event is read.

use std::collections::HashMap;

use chrono::NaiveDate;
use sqlx::{FromRow, Postgres, QueryBuilder, Row};

use super::listing::lanes::{self, PAIR_LANE};
use super::rows::from_columns;
use super::{Connection, Result};
use crate::domain::words::Named;
use crate::domain::{Month, Scope, Skill, Statistics, Tally, Totals};

type Sql = QueryBuilder<Postgres>;

const FIRST_DAY: &str = "date_trunc('month', timezone('UTC', ended_at))::date AS first_day";

from_columns!(Skill { matches, plays, cube_decisions, play_loss, cube_loss, luck });

pub(crate) async fn of(connection: &mut Connection, scope: &Scope, by_month: bool) -> Result<Statistics> {
    let skills = skill_by_month(connection, scope).await?;
    Ok(Statistics {
        totals: totals(connection, scope).await?,
        skill: skills.iter().fold(Skill::default(), |sum, &(_, skill)| sum.plus(skill)),
        months: if by_month { Some(months(connection, scope, skills.into_iter().collect()).await?) } else { None },
    })
}

/// The conditions on a row of `seats` or of `analysed_seats`.
pub(super) fn push_scope(sql: &mut Sql, scope: &Scope) {
    sql.push("player_id = ").push_bind(scope.player);
    if scope.viewer != Some(scope.player) {
        sql.push(" AND (public OR opponent_id = ").push_bind(scope.viewer).push(")");
    }
    if let Some(variant) = scope.variant {
        sql.push(" AND variant = ").push_bind(variant.name());
    }
    if let Some(opponent) = scope.opponent {
        sql.push(" AND opponent_id = ").push_bind(opponent);
    }
    // Of finished matches only an import has no opponent, which the covering index knows.
    if let Some(imported) = scope.imported {
        sql.push(if imported { " AND opponent_id IS NULL" } else { " AND opponent_id IS NOT NULL" });
    }
    for (condition, time) in [(" AND ended_at >= ", scope.since), (" AND ended_at < ", scope.until)] {
        if let Some(time) = time {
            sql.push(condition).push_bind(time);
        }
    }
}

fn select_from_seats(columns: &str, scope: &Scope) -> Sql {
    let mut sql = Sql::new(format!("SELECT {columns} FROM seats f WHERE ended_at IS NOT NULL AND counted AND "));
    push_scope(&mut sql, scope);
    if let Some(opponent) = scope.opponent {
        let (first, last) = lanes::of_pair(scope.player, opponent);
        sql.push(format!(" AND {PAIR_LANE} BETWEEN ")).push_bind(first).push(" AND ").push_bind(last);
    }
    sql
}

async fn totals(connection: &mut Connection, scope: &Scope) -> Result<Totals> {
    let sum = |column: &str| format!("coalesce(sum({column}), 0)::bigint");
    let counters =
        ["games_won", "games_lost", "gammons_won", "gammons_lost", "backgammons_won", "backgammons_lost", "doubles"];
    let columns = format!(
        "{}, ARRAY[{}] AS faces, coalesce(array_agg(won ORDER BY ended_at, match_id), '{{}}') AS results",
        counters.map(|column| format!("{} AS {column}", sum(column))).join(", "),
        ["ones", "twos", "threes", "fours", "fives", "sixes"].map(sum).join(", "),
    );
    let row = select_from_seats(&columns, scope).build().persistent(false).fetch_one(connection).await?;
    Ok(Totals { tally: Tally::from_row(&row)?, results: row.try_get("results")? })
}

async fn months(connection: &mut Connection, scope: &Scope, skills: HashMap<NaiveDate, Skill>) -> Result<Vec<Month>> {
    let columns =
        format!("{FIRST_DAY}, count(*) FILTER (WHERE won) AS wins, count(*) FILTER (WHERE NOT won) AS losses");
    let mut sql = select_from_seats(&columns, scope);
    let rows = sql.push(" GROUP BY 1 ORDER BY 1").build().persistent(false).fetch_all(connection).await?;
    let month = |row: &sqlx::postgres::PgRow| {
        let first_day = row.try_get("first_day")?;
        let skill = skills.get(&first_day).copied().unwrap_or_default();
        Ok(Month { first_day, wins: row.try_get("wins")?, losses: row.try_get("losses")?, skill })
    };
    rows.iter().map(month).collect()
}

async fn skill_by_month(connection: &mut Connection, scope: &Scope) -> Result<Vec<(NaiveDate, Skill)>> {
    let mut sql = Sql::new(format!(
        "SELECT {FIRST_DAY}, count(*) AS matches, sum(plays)::bigint AS plays,
            sum(cube_decisions)::bigint AS cube_decisions, sum(play_loss) AS play_loss, sum(cube_loss) AS cube_loss,
            sum(luck) AS luck
        FROM analysed_seats WHERE counted AND "
    ));
    push_scope(&mut sql, scope);
    let rows = sql.push(" GROUP BY 1 ORDER BY 1").build().persistent(false).fetch_all(connection).await?;
    rows.iter().map(|row| Ok((row.try_get("first_day")?, Skill::from_row(row)?))).collect()
}
