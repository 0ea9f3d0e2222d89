//! The conditions on open offers, which no lane knows. They pass over offers only, never over history.

use sqlx::{Postgres, QueryBuilder};
use uuid::Uuid;

use crate::domain::lobby::OfferFilter;
use crate::domain::rating;
use crate::domain::search::Filter;
use crate::domain::words::Named;
use crate::matchplay::Status;
use crate::rules::Variant;
use crate::store::sanctions::suspended_ids;

type Sql = QueryBuilder<Postgres>;

#[derive(Clone)]
pub(super) struct OfferConditions {
    filter: OfferFilter,
    viewer: Option<Uuid>,
    is_lobby: bool,
}

impl OfferConditions {
    pub fn of(filter: &Filter) -> OfferConditions {
        OfferConditions {
            filter: filter.offers.clone(),
            viewer: filter.viewer,
            is_lobby: filter.status == Some(Status::Open),
        }
    }

    /// Whether seats must be joined to `matches m`.
    pub fn need_matches(&self) -> bool {
        self.filter.is_asked()
    }

    /// For public `matches f`.
    pub fn push_for_matches(&self, sql: &mut Sql) {
        if self.is_lobby {
            sql.push(" AND f.invite_code IS NULL");
        }
        sql.push(concat!(
            " AND (f.status <> 'open' OR coalesce(f.white_id, f.black_id) NOT IN ",
            suspended_ids!(),
            ")"
        ));
        if !self.filter.hidden.is_empty() {
            sql.push(" AND (f.status <> 'open' OR coalesce(f.white_id, f.black_id) <> ALL(");
            sql.push_bind(&*self.filter.hidden).push("))");
        }
        self.push_asked(sql, "f");
    }

    /// For `player`'s `seats f`.
    pub fn push_for_seats(&self, sql: &mut Sql, player: Uuid) {
        if self.filter.hidden.contains(&player) {
            sql.push(" AND f.status <> 'open'");
        } else if self.is_lobby && self.viewer != Some(player) {
            sql.push(concat!(" AND f.player_id NOT IN ", suspended_ids!()));
        }
        self.push_asked(sql, "m");
    }

    fn push_asked(&self, sql: &mut Sql, row: &str) {
        if let Some(length) = self.filter.length {
            sql.push(format!(" AND {row}.offer_length = ")).push_bind(i64::from(length));
        }
        if let Some(pace) = self.filter.pace {
            sql.push(format!(" AND {row}.offer_pace = ")).push_bind(pace.name());
        }
        if let Some(viewer) = self.viewer.filter(|_| self.filter.joinable) {
            self.push_joinable(sql, row, viewer);
        }
    }

    fn push_joinable(&self, sql: &mut Sql, row: &str, viewer: Uuid) {
        sql.push(format!(" AND {row}.invite_code IS NULL AND coalesce({row}.white_id, {row}.black_id) <> "))
            .push_bind(viewer);
        sql.push(format!(" AND ({row}.invited_id IS NULL OR {row}.invited_id = ")).push_bind(viewer).push(") AND CASE");
        for &variant in Variant::ALL {
            sql.push(format!(" WHEN {row}.variant = ")).push_bind(variant.name());
            sql.push(" THEN ").push_bind(rating::among(&self.filter.ratings, viewer, variant));
        }
        sql.push(format!(
            " END BETWEEN coalesce({row}.min_rating, '-Infinity') AND coalesce({row}.max_rating, 'Infinity')"
        ));
    }
}
