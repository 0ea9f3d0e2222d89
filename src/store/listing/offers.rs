//! The conditions on open offers. No index knows them, so they pass over rows, but only over those of other offers.

use uuid::Uuid;

use crate::domain::lobby::OfferFilter;
use crate::domain::rating::{self, Rating};
use crate::domain::search::Filter;
use crate::domain::words::Named;
use crate::rules::Variant;
use crate::store::columns::Sql;
use crate::store::sanctions::SUSPENDED_IDS;

/// For public `matches f`.
pub(super) fn push_for_matches(sql: &mut Sql, filter: &Filter) {
    const CREATOR: &str = "coalesce(f.white_id, f.black_id)";
    if filter.is_lobby() {
        sql.push(" AND f.invite_code IS NULL AND f.invited_id IS NULL");
    }
    sql.push(format_args!(" AND (f.status <> 'open' OR {CREATOR} NOT IN {SUSPENDED_IDS})"));
    if !filter.offers.hidden.is_empty() {
        sql.push(format_args!(" AND (f.status <> 'open' OR {CREATOR} <> ALL("));
        sql.push_bind(&*filter.offers.hidden).push("))");
    }
    push_asked(sql, filter, "f");
}

/// For the player's `seats f`, which are joined to `matches m` if anything is asked of offers.
pub(super) fn push_for_seats(sql: &mut Sql, filter: &Filter) {
    if filter.player.is_some_and(|player| filter.offers.hidden.contains(&player)) {
        sql.push(" AND f.status <> 'open'");
    } else if filter.is_lobby() && filter.player != filter.viewer {
        sql.push(format_args!(" AND f.player_id NOT IN {SUSPENDED_IDS}"));
    }
    push_asked(sql, filter, "m");
}

fn push_asked(sql: &mut Sql, filter: &Filter, offer: &str) {
    let OfferFilter { length, pace, joinable, ref ratings, hidden: _ } = filter.offers;
    if let Some(length) = length {
        sql.push(format_args!(" AND {offer}.offer_length = ")).push_bind(i64::from(length));
    }
    if let Some(pace) = pace {
        sql.push(format_args!(" AND {offer}.offer_pace = ")).push_bind(pace.name());
    }
    if let Some(viewer) = filter.viewer.filter(|_| joinable) {
        push_joinable(sql, offer, viewer, ratings);
    }
}

fn push_joinable(sql: &mut Sql, offer: &str, viewer: Uuid, ratings: &[Rating]) {
    sql.push(format_args!(" AND {offer}.invite_code IS NULL"));
    sql.push(format_args!(" AND coalesce({offer}.white_id, {offer}.black_id) <> ")).push_bind(viewer);
    sql.push(format_args!(" AND ({offer}.invited_id IS NULL OR {offer}.invited_id = ")).push_bind(viewer).push(")");
    sql.push(" AND CASE");
    for &variant in Variant::ALL {
        sql.push(format_args!(" WHEN {offer}.variant = ")).push_bind(variant.name());
        sql.push(" THEN ").push_bind(rating::among(ratings, viewer, variant));
    }
    sql.push(format_args!(" END BETWEEN coalesce({offer}.min_rating, '-Infinity')"));
    sql.push(format_args!(" AND coalesce({offer}.max_rating, 'Infinity')"));
}
