//! Sums over a player's seats, and over those that have been analysed. No event is read.

use std::collections::HashMap;

use chrono::NaiveDate;
use sqlx::FromRow;

use super::columns::Sql;
use super::players::is_bot;
use super::rows::from_columns;
use super::{Connection, Result};
use crate::domain::words::Named;
use crate::domain::{Month, Scope, Skill, Statistics, Tally, Totals};

const FIRST_DAY: &str = "date_trunc('month', timezone('UTC', ended_at))::date AS first_day";

from_columns!(Skill { matches, plays, cube_decisions, play_loss, cube_loss, luck });

#[derive(FromRow)]
struct TotalsRow {
    #[sqlx(flatten)]
    tally: Tally,
    results: Vec<bool>,
}

#[derive(FromRow)]
struct ResultsOfMonth {
    first_day: NaiveDate,
    wins: i64,
    losses: i64,
}

#[derive(FromRow)]
struct SkillOfMonth {
    first_day: NaiveDate,
    #[sqlx(flatten)]
    skill: Skill,
}

pub(crate) async fn of(connection: &mut Connection, scope: &Scope, by_month: bool) -> Result<Statistics> {
    let skills = skill_by_month(connection, scope).await?;
    Ok(Statistics {
        totals: totals(connection, scope).await?,
        skill: skills.iter().fold(Skill::default(), |sum, month| sum.plus(month.skill)),
        months: if by_month { Some(months(connection, scope, &skills).await?) } else { None },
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
    let mut sql = Sql::new(format!("SELECT {columns} FROM seats WHERE ended_at IS NOT NULL AND counted AND "));
    push_scope(&mut sql, scope);
    // A bot has too many seats to look through for one opponent.
    if let Some(opponent) = scope.opponent.filter(|_| is_bot(scope.player)) {
        sql.push(" AND match_id IN (SELECT match_id FROM seats WHERE ended_at IS NOT NULL AND player_id = ");
        sql.push_bind(opponent).push(" AND opponent_id = ").push_bind(scope.player).push(")");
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
    let mut sql = select_from_seats(&columns, scope);
    let TotalsRow { tally, results } = sql.build_query_as().persistent(false).fetch_one(connection).await?;
    Ok(Totals { tally, results })
}

async fn months(connection: &mut Connection, scope: &Scope, skills: &[SkillOfMonth]) -> Result<Vec<Month>> {
    let columns =
        format!("{FIRST_DAY}, count(*) FILTER (WHERE won) AS wins, count(*) FILTER (WHERE NOT won) AS losses");
    let mut sql = select_from_seats(&columns, scope);
    let rows = sql.push(" GROUP BY 1 ORDER BY 1").build_query_as().persistent(false).fetch_all(connection).await?;
    let skills: HashMap<_, _> = skills.iter().map(|month| (month.first_day, month.skill)).collect();
    let with_skill = |ResultsOfMonth { first_day, wins, losses }| {
        let skill = skills.get(&first_day).copied().unwrap_or_default();
        Month { first_day, wins, losses, skill }
    };
    Ok(rows.into_iter().map(with_skill).collect())
}

async fn skill_by_month(connection: &mut Connection, scope: &Scope) -> Result<Vec<SkillOfMonth>> {
    let mut sql = Sql::new(format!(
        "SELECT {FIRST_DAY}, count(*) AS matches, sum(plays)::bigint AS plays,
            sum(cube_decisions)::bigint AS cube_decisions, sum(play_loss) AS play_loss, sum(cube_loss) AS cube_loss,
            sum(luck) AS luck
        FROM analysed_seats WHERE counted AND "
    ));
    push_scope(&mut sql, scope);
    Ok(sql.push(" GROUP BY 1 ORDER BY 1").build_query_as().persistent(false).fetch_all(connection).await?)
}
