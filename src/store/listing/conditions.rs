//! What a filter asks of a row `f`.
//!
//! Any condition gives the right matches. To keep it cheap where few fit, add its column to the lists' indexes: after
//! the time, or before it and among the groups of `select` if the rows to pass over could be everybody's history.

use sqlx::{Encode, Postgres, Type};

use super::offers;
use super::source::{Source, Table};
use crate::domain::labels::label_key;
use crate::domain::search::{Filter, Sort};
use crate::domain::words::Named;
use crate::store::columns::Sql;
use crate::store::names;

pub(super) fn push(sql: &mut Sql, Source { table, filter, .. }: &Source) {
    push_equal(sql, "f.variant", filter.variant.map(Named::name));
    push_equal(sql, "f.status", filter.status.map(Named::name));
    push_equal(sql, "f.rated", filter.rated);
    if filter.sort == Sort::Finished || filter.won.is_some() {
        sql.push(" AND f.status = 'finished'");
    }
    match table {
        Table::PublicMatches => push_for_matches(sql, filter),
        Table::Seats(_) | Table::Tournament(..) => push_for_seats(sql, filter),
    }
}

fn push_for_matches(sql: &mut Sql, filter: &Filter) {
    if let Some(side) = filter.side {
        push_equal(sql, &format!("f.{}_id", side.name()), filter.player);
    }
    offers::push_for_matches(sql, filter);
}

fn push_for_seats(sql: &mut Sql, filter: &Filter) {
    push_equal(sql, "f.player_id", filter.player);
    push_equal(sql, "f.opponent_id", filter.opponent);
    push_equal(sql, "f.side", filter.side.map(Named::name));
    push_equal(sql, "f.won", filter.won);
    push_equal(sql, "f.imported", filter.imported);
    push_equal(sql, "f.event_key", filter.event_name.as_deref().map(label_key));
    if let Some((start, player)) = filter.name.as_deref().zip(filter.player) {
        names::push_either_begins(sql, start, player);
    }
    if let Some(name) = &filter.opponent_name {
        names::push_opponents(sql, name);
    }
    offers::push_for_seats(sql, filter);
}

fn push_equal<'a>(sql: &mut Sql, column: &str, wanted: Option<impl Encode<'a, Postgres> + Type<Postgres>>) {
    if let Some(wanted) = wanted {
        sql.push(format_args!(" AND {column} = ")).push_bind(wanted);
    }
}
