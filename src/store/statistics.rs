//! Sums over a player's seats, and over those that have been analysed. No event is read.

use std::collections::HashMap;

use chrono::NaiveDate;
use futures_util::TryStreamExt;
use sqlx::FromRow;

use super::codec::marks::read_sums;
use super::codec::read_snapshot;
use super::columns::Sql;
use super::players::is_bot;
use super::rows::from_columns;
use super::snapshot::in_one_snapshot;
use super::{Connection, Result, names};
use crate::domain::analysis::Stage;
use crate::domain::library::{FIRST_DATE, start_of_span};
use crate::domain::words::Named;
use crate::domain::{Breakdown, Groups, Month, Part, Results, Scope, Skill, Statistics, Tally, Totals};

const FIRST_DAY: &str = "date_trunc('month', timezone('UTC', ended_at))::date AS first_day";
const RESULTS: &str = "count(*) FILTER (WHERE won) AS wins, count(*) FILTER (WHERE NOT won) AS losses";

from_columns!(Skill { matches, plays, cube_decisions, play_loss, cube_loss, luck });
from_columns!(Results { wins, losses });

#[derive(FromRow)]
struct TotalsRow {
    #[sqlx(flatten)]
    tally: Tally,
    #[sqlx(flatten)]
    results: Results,
    without_result: i64,
    sequence: Vec<bool>,
}

#[derive(FromRow)]
struct ResultsOfMonth {
    first_day: NaiveDate,
    #[sqlx(flatten)]
    results: Results,
}

#[derive(FromRow)]
struct SkillOfMonth {
    first_day: NaiveDate,
    #[sqlx(flatten)]
    skill: Skill,
}

/// One match, with what it is grouped by.
#[derive(FromRow)]
struct MatchRow<Key> {
    key: Key,
    won: Option<bool>,
    #[sqlx(flatten)]
    skill: Skill,
}

/// All is read at one moment, so that the parts add up while matches end and are analysed.
pub(crate) async fn of(connection: &mut Connection, scope: &Scope, by: Option<Breakdown>) -> Result<Statistics> {
    in_one_snapshot(connection, async |connection| {
        let skills = skill_by_month(connection, scope).await?;
        let groups = match by {
            None | Some(Breakdown::Month) => None,
            Some(Breakdown::Phase) => Some(by_stage(connection, scope, |stage| Part::Phase(stage.phase)).await?),
            Some(Breakdown::Score) => Some(by_stage(connection, scope, |stage| Part::Score(stage.away)).await?),
            Some(Breakdown::Length) => Some(by_length(connection, scope).await?),
            Some(Breakdown::Opponent) => Some(by_opponent(connection, scope).await?),
        };
        Ok(Statistics {
            totals: totals(connection, scope).await?,
            skill: skills.iter().fold(Skill::default(), |sum, month| sum.plus(month.skill)),
            months: if by == Some(Breakdown::Month) { Some(months(connection, scope, &skills).await?) } else { None },
            groups: groups.map(Groups::into_list),
        })
    })
    .await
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
    if let Some(name) = &scope.opponent_name {
        sql.push(" AND match_id IN (SELECT f.match_id FROM seats f WHERE f.player_id = ").push_bind(scope.player);
        names::push_opponents(sql, name);
        sql.push(")");
    }
    let since = start_of_span(scope.since, scope.until);
    for (condition, time) in [(" AND ended_at >= ", since), (" AND ended_at < ", scope.until)] {
        if let Some(time) = time {
            sql.push(condition).push_bind(time);
        }
    }
}

/// Goes on from `SELECT` and its columns.
fn push_from_seats(sql: &mut Sql, scope: &Scope) {
    sql.push(" FROM seats WHERE ended_at IS NOT NULL AND counted AND ");
    push_scope(sql, scope);
    // A bot has too many seats to look through for one opponent.
    if let Some(opponent) = scope.opponent.filter(|_| is_bot(scope.player)) {
        sql.push(" AND match_id IN (SELECT match_id FROM seats WHERE ended_at IS NOT NULL AND player_id = ");
        sql.push_bind(opponent).push(" AND opponent_id = ").push_bind(scope.player).push(")");
    }
}

async fn totals(connection: &mut Connection, scope: &Scope) -> Result<Totals> {
    let sum = |column: &str| format!("coalesce(sum({column}), 0)::bigint");
    let counters =
        ["games_won", "games_lost", "gammons_won", "gammons_lost", "backgammons_won", "backgammons_lost", "doubles"];
    let mut sql = Sql::new(format!(
        "SELECT {}, ARRAY[{}] AS faces, {RESULTS}, count(*) FILTER (WHERE won IS NULL) AS without_result,
            coalesce(array_agg(won ORDER BY ended_at, match_id) FILTER (WHERE won IS NOT NULL AND ended_at >= ",
        counters.map(|column| format!("{} AS {column}", sum(column))).join(", "),
        ["ones", "twos", "threes", "fours", "fives", "sixes"].map(sum).join(", "),
    ));
    push_from_seats(sql.push_bind(FIRST_DATE).push("), '{}') AS sequence"), scope);
    let TotalsRow { tally, results, without_result, sequence } =
        sql.build_query_as().persistent(false).fetch_one(connection).await?;
    Ok(Totals { tally, results, without_result, sequence })
}

async fn months(connection: &mut Connection, scope: &Scope, skills: &[SkillOfMonth]) -> Result<Vec<Month>> {
    let mut sql = Sql::new(format!("SELECT {FIRST_DAY}, {RESULTS}"));
    push_from_seats(&mut sql, scope);
    sql.push(" AND ended_at >= ").push_bind(FIRST_DATE).push(" GROUP BY 1 ORDER BY 1");
    let rows = sql.build_query_as().persistent(false).fetch_all(connection).await?;
    let skills: HashMap<_, _> = skills.iter().map(|month| (month.first_day, month.skill)).collect();
    let with_skill = |ResultsOfMonth { first_day, results }| {
        let skill = skills.get(&first_day).copied().unwrap_or_default();
        Month { first_day, results, skill }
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

async fn by_stage(connection: &mut Connection, scope: &Scope, part: fn(Stage) -> Part) -> Result<Groups> {
    let mut sql = Sql::new("SELECT sums FROM analysed_seats WHERE counted AND ");
    push_scope(&mut sql, scope);
    let mut rows = sql.build_query_scalar::<Vec<u8>>().persistent(false).fetch(connection);
    let mut groups = Groups::default();
    while let Some(sums) = rows.try_next().await? {
        for (stage, skill) in read_sums(&sums) {
            groups.add_decisions(part(stage), skill);
        }
    }
    Ok(groups)
}

/// A match whose snapshot is damaged is left out, until `rebuild` writes that again.
async fn by_length(connection: &mut Connection, scope: &Scope) -> Result<Groups> {
    let mut sql = select_matches("m.state", "JOIN matches m ON m.id = s.match_id", scope);
    let mut rows = sql.build_query_as::<MatchRow<Vec<u8>>>().persistent(false).fetch(connection);
    let mut groups = Groups::default();
    while let Some(MatchRow { key, won, skill }) = rows.try_next().await? {
        if let Ok(state) = read_snapshot(&key) {
            groups.add_match(Part::Length(state.settings.terms.length.number()), won, skill);
        }
    }
    Ok(groups)
}

/// Deleted players and seats with no name are one group.
async fn by_opponent(connection: &mut Connection, scope: &Scope) -> Result<Groups> {
    let name = "coalesce(p.name, s.opponent_name, '')";
    let mut sql = select_matches(name, "LEFT JOIN players p ON p.id = s.opponent_id", scope);
    let mut rows = sql.push(" ORDER BY s.ended_at").build_query_as().persistent(false).fetch(connection);
    let mut groups = Groups::default();
    while let Some(MatchRow { key, won, skill }) = rows.try_next().await? {
        groups.add_match_against(key, won, skill);
    }
    Ok(groups)
}

/// A [`MatchRow`] for each seat `s`, whose `key` is found by a `join`.
fn select_matches(key: &str, join: &str, scope: &Scope) -> Sql {
    let mut sql = Sql::new(format!(
        "SELECT {key} AS key, s.won, (a.match_id IS NOT NULL)::integer::bigint AS matches,
            coalesce(a.plays, 0)::bigint AS plays, coalesce(a.cube_decisions, 0)::bigint AS cube_decisions,
            coalesce(a.play_loss, 0) AS play_loss, coalesce(a.cube_loss, 0) AS cube_loss, coalesce(a.luck, 0) AS luck
        FROM (SELECT match_id, player_id, opponent_id, opponent_name, ended_at, won"
    ));
    push_from_seats(&mut sql, scope);
    sql.push(format_args!(
        ") s {join} LEFT JOIN analysed_seats a ON a.match_id = s.match_id AND a.player_id = s.player_id"
    ));
    sql
}
