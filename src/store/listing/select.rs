//! The statement that reads keys from a source. Its table is `f`, and a seat's match is `m`.

use super::conditions;
use super::source::{Source, Stage, Table, Visibility};
use super::span::Span;
use crate::domain::search::Key;
use crate::domain::words::Named;
use crate::matchplay::Status;
use crate::rules::Variant;
use crate::store::columns::Sql;
use crate::store::matches::to_ten_minutes;
use crate::store::{Connection, Result};

/// Keys within `span`, in any order. They are all that there are, unless there are exactly `most_rows`.
pub(super) async fn some_keys(
    connection: &mut Connection,
    source: &Source,
    span: Span,
    most_rows: usize,
) -> Result<Vec<Key>> {
    let mut sql = Sql::new("");
    if is_short(source) {
        push_select(&mut sql, source, span);
    } else {
        push_select_by_group(&mut sql, source, span, most_rows);
    }
    Ok(sql.build_query_as().fetch_all(connection).await?)
}

/// A tournament's matches and a person's live ones are in no index's order, and are few enough to read whole.
fn is_short(source: &Source) -> bool {
    match source.table {
        Table::PublicMatches => false,
        Table::Seats(_) => source.stage == Stage::Live,
        Table::Tournament(..) => true,
    }
}

/// The indexes hold each status, variant and `rated` as a group in order of time, and this reads group after group.
/// A group that the filter rules out costs nothing. Citus would refuse a limit for each group, so all share one.
fn push_select_by_group(sql: &mut Sql, source: &Source, span: Span, most_rows: usize) {
    sql.push("SELECT found.time, found.id FROM ");
    sql.push("unnest(").push_bind(words::<Status>()).push(") AS statuses (status), ");
    sql.push("unnest(").push_bind(words::<Variant>()).push(") AS variants (variant), ");
    sql.push("unnest(ARRAY[true, false]) AS stakes (rated), LATERAL (");
    push_select(sql, source, span);
    sql.push(" AND f.status = statuses.status AND f.variant = variants.variant AND f.rated = stakes.rated");

    let way = if span.ascending { "ASC" } else { "DESC" };
    sql.push(" ORDER BY ");
    if let Table::Seats(_) = source.table {
        // No other index begins so, which keeps the planner from reading all of a player's seats for each group.
        sql.push(format_args!("f.public {way}, "));
    } else if is_ordered_roughly(source) {
        sql.push(format_args!("f.updated_about {way}, "));
    }
    sql.push(format_args!("time {way}, id {way}) found LIMIT "));
    sql.push_bind(i64::try_from(most_rows).unwrap_or(i64::MAX));
}

fn push_select(sql: &mut Sql, source: &Source, span: Span) {
    let (time, id) = key_columns(source);
    sql.push(format_args!("SELECT {time} AS time, {id} AS id FROM "));
    push_table(sql, source);
    sql.push(match source.stage {
        Stage::Live => " AND f.ended_at IS NULL",
        Stage::Ended => " AND f.ended_at IS NOT NULL",
        Stage::Any => "",
    });
    conditions::push(sql, source);
    for (comparison, bound) in [(">", span.above), ("<", span.below)] {
        let Some((at, match_id)) = bound else { continue };
        sql.push(format_args!(" AND ({time}, {id}) {comparison} ("));
        sql.push_bind(at).push(", ").push_bind(match_id).push(")");
        if is_ordered_roughly(source) {
            sql.push(format_args!(" AND f.updated_about {comparison}= ")).push_bind(to_ten_minutes(at));
        }
    }
}

/// Up to and including its first condition.
fn push_table(sql: &mut Sql, source: &Source) {
    const WITH_MATCHES: &str = "seats f JOIN matches m ON m.id = f.match_id";
    match source.table {
        Table::PublicMatches => {
            sql.push("matches f WHERE f.public");
        }
        // Were it `f.public`, the planner might take a list's index and pass over the player's whole history.
        Table::Seats(visibility) if source.stage == Stage::Live => {
            sql.push(WITH_MATCHES).push(" WHERE m.public = ANY(").push_bind(values_of_public(visibility)).push(")");
        }
        Table::Seats(visibility) => {
            sql.push(if source.filter.offers.is_asked() { WITH_MATCHES } else { "seats f" });
            sql.push(" WHERE f.public = ANY(").push_bind(values_of_public(visibility)).push(")");
        }
        Table::Tournament(id, visibility) => {
            sql.push(WITH_MATCHES).push(" WHERE m.tournament_id = ").push_bind(id);
            sql.push(" AND m.public = ANY(").push_bind(values_of_public(visibility)).push(")");
            if source.filter.player.is_none() {
                sql.push(" AND f.side = 'white'");
            }
        }
    }
}

fn key_columns(source: &Source) -> (&'static str, &'static str) {
    let is_match = matches!(source.table, Table::PublicMatches);
    let time = match source.stage {
        Stage::Any => "f.created_at",
        Stage::Ended => "f.ended_at",
        Stage::Live if is_match => "f.updated_at",
        Stage::Live => "m.updated_at",
    };
    (time, if is_match { "f.id" } else { "f.match_id" })
}

/// An ordinary move must change no indexed column, so live matches are indexed by `updated_about`.
fn is_ordered_roughly(source: &Source) -> bool {
    matches!((source.table, source.stage), (Table::PublicMatches, Stage::Live))
}

fn values_of_public(visibility: Visibility) -> &'static [bool] {
    match visibility {
        Visibility::Public => &[true],
        Visibility::Private => &[false],
        Visibility::Any => &[true, false],
    }
}

fn words<T: Named>() -> Vec<&'static str> {
    T::VALUES.iter().map(|value| value.name()).collect()
}
