//! Where the matches of a list are to be found, and the statement that reads them from there.

use sqlx::{FromRow, Postgres, QueryBuilder};
use uuid::Uuid;

use super::label::{Label, push_opponent_name};
use super::lanes::{self, Lane, MATCH_LANE, PAIR_LANE, PLAYER_LANE, SEAT_LANE, Stage};
use super::offers::OfferConditions;
use crate::domain::search::{Filter, Key, Sort};
use crate::domain::words::Named;
use crate::matchplay::{Status, Time};
use crate::rules::Variant;
use crate::store::matches::coarse;
use crate::store::{Connection, Result};

type Sql = QueryBuilder<Postgres>;

/// Some lanes of one index.
#[derive(Clone)]
pub(super) struct Source {
    pub lanes: Vec<Lane>,
    table: Table,
    stage: Stage,
    variant: Option<Variant>,
    label: Option<Label>,
    opponent_name: Option<String>,
    offers: OfferConditions,
}

#[derive(Clone, Copy)]
enum Table {
    PublicMatches,
    Seats {
        player: Uuid,
        opponent: Option<Uuid>,
    },
    /// The seats of a tournament's matches, which are few enough to sort.
    Tournament {
        id: Uuid,
        player: Option<Uuid>,
        opponent: Option<Uuid>,
    },
}

/// The keys strictly between two bounds, and the direction in which they are listed.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub above: Option<Key>,
    pub below: Option<Key>,
    pub ascending: bool,
}

#[derive(FromRow)]
pub(super) struct Found {
    pub lane: Lane,
    pub time: Time,
    pub id: Uuid,
    pub created_at: Time,
}

impl Found {
    pub fn key(&self) -> Key {
        (self.time, self.id)
    }
}

impl Span {
    pub const ALL: Span = Span { above: None, below: None, ascending: true };

    /// What `since` and `until` allow.
    pub fn of(filter: &Filter) -> Span {
        let before = |time| (time, Uuid::nil());
        Span { above: filter.since.map(before), below: filter.until.map(before), ascending: filter.ascending }
    }

    pub fn later_than(time: Time) -> Span {
        Span { above: Some((time, Uuid::max())), ..Span::ALL }
    }

    pub fn up_to(self, time: Time) -> Span {
        self.bounded((time, Uuid::max()), true)
    }

    /// The part that is listed after `key`.
    pub fn after(self, key: Option<Key>) -> Span {
        key.map_or(self, |key| self.bounded(key, !self.ascending))
    }

    /// The part that is listed before `key`.
    pub fn before(self, key: Key) -> Span {
        self.bounded(key, self.ascending)
    }

    pub fn contains(self, key: Key) -> bool {
        self.above.is_none_or(|above| key > above) && self.below.is_none_or(|below| key < below)
    }

    fn bounded(self, key: Key, from_above: bool) -> Span {
        if from_above {
            Span { below: Some(self.below.map_or(key, |below| below.min(key))), ..self }
        } else {
            Span { above: self.above.max(Some(key)), ..self }
        }
    }
}

impl Source {
    /// The sources that together hold every match at `stage` that fits the filter and that its viewer may see.
    pub fn all(filter: &Filter, stage: Stage) -> Vec<Source> {
        let Some(labels) = Label::all(filter) else { return Source::unlabelled(filter, stage) };
        let with_label = |label: Label| {
            let filter = Filter { imported: Some(label.is_of_import()), ..filter.clone() };
            Source::unlabelled(&filter, stage)
                .into_iter()
                .map(move |source| Source { label: Some(label.clone()), ..source })
        };
        let may_fit = |label: &Label| filter.imported.is_none_or(|imported| imported == label.is_of_import());
        labels.into_iter().filter(may_fit).flat_map(with_label).collect()
    }

    fn unlabelled(filter: &Filter, stage: Stage) -> Vec<Source> {
        let source = |table, lanes| Source {
            lanes,
            table,
            stage,
            variant: filter.variant,
            label: None,
            opponent_name: filter.opponent_name.clone(),
            offers: OfferConditions::of(filter),
        };
        let public_matches = || source(Table::PublicMatches, lanes::of_matches(filter, stage));
        let seats = |player, opponent, public| {
            let lanes = lanes::of_seats(filter, stage, lanes::owner(player, opponent), public);
            source(Table::Seats { player, opponent }, lanes)
        };
        let (viewer, opponent) = (filter.viewer, filter.opponent);
        let (shared, own) = match filter.player {
            player if let Some(id) = filter.tournament => {
                let sees_all = filter.is_member || (player.is_some() && player == viewer);
                let lanes = lanes::of_seats(filter, stage, 0, (!sees_all).then_some(true));
                (Some(source(Table::Tournament { id, player, opponent }, lanes)), None)
            }
            // The viewer's own challenges are in their lobby, though not in everybody's.
            None if filter.status == Some(Status::Open) => {
                (Some(public_matches()), viewer.map(|viewer| seats(viewer, None, None)))
            }
            None => (Some(public_matches()), viewer.map(|viewer| seats(viewer, None, Some(false)))),
            Some(player) if viewer == Some(player) => (None, Some(seats(player, opponent, None))),
            Some(player) => {
                // A bot has no limit on live matches, and only `matches` can give them in order.
                let is_unlimited = stage == Stage::Live && lanes::is_bot(player) && opponent.is_none();
                let shared = if is_unlimited { public_matches() } else { seats(player, opponent, Some(true)) };
                let viewer = viewer.filter(|&viewer| opponent.is_none_or(|opponent| opponent == viewer));
                (Some(shared), viewer.map(|viewer| seats(player, Some(viewer), Some(false))))
            }
        };
        shared.into_iter().chain(own).filter(|source| !source.lanes.is_empty()).collect()
    }

    /// The sources of the matches whose place in the filter's order can no longer change.
    pub fn settled(filter: &Filter) -> Vec<Source> {
        Source::all(filter, if filter.sort == Sort::Created { Stage::Any } else { Stage::Ended })
    }

    /// Seats do not know when a live match was last updated, so they cannot be read in that order.
    pub fn is_ordered(&self) -> bool {
        self.stage != Stage::Live || matches!(self.table, Table::PublicMatches)
    }

    /// The first `limit` rows within `span`, lane after lane, and each lane in the span's direction.
    pub async fn read(&self, connection: &mut Connection, span: Span, limit: usize) -> Result<Vec<Found>> {
        let (lane, id) = match self.table {
            Table::PublicMatches => (MATCH_LANE, "f.id"),
            Table::Seats { opponent: None, .. } => (PLAYER_LANE, "f.match_id"),
            Table::Seats { opponent: Some(_), .. } => (PAIR_LANE, "f.match_id"),
            Table::Tournament { .. } => (SEAT_LANE, "f.match_id"),
        };
        let time = match (self.stage, self.table) {
            (Stage::Any, _) => "f.created_at",
            (Stage::Ended, _) => "f.ended_at",
            (Stage::Live, Table::PublicMatches) => "f.updated_at",
            (Stage::Live, Table::Seats { .. } | Table::Tournament { .. }) => "m.updated_at",
        };
        let mut sql = Sql::new(format!("SELECT {lane} AS lane, {time} AS time, {id} AS id, f.created_at FROM "));
        self.push_rows(&mut sql);
        sql.push(format!(" AND {lane} = ANY(")).push_bind(&self.lanes).push(")");

        // A move must change no indexed column, so live matches are indexed by a coarse time only.
        let is_coarse = self.stage == Stage::Live && self.is_ordered();
        let indexed_time = if is_coarse { "f.updated_about" } else { time };
        for (comparison, bound) in [(">", span.above), ("<", span.below)] {
            let Some((at, match_id)) = bound else { continue };
            sql.push(format!(" AND {indexed_time} {comparison}= ")).push_bind(if is_coarse { coarse(at) } else { at });
            sql.push(format!(" AND ({time}, {id}) {comparison} (")).push_bind(at).push(", ");
            sql.push_bind(match_id).push(")");
        }
        let way = if span.ascending { "ASC" } else { "DESC" };
        sql.push(format!(" ORDER BY lane {way}, {indexed_time} {way}, time {way}, id {way} LIMIT "));
        sql.push_bind(i64::try_from(limit).unwrap_or(i64::MAX));
        Ok(sql.build_query_as().fetch_all(connection).await?)
    }

    /// The table as `f`, with the conditions of its partial index and those that a lane's number cannot vouch for.
    fn push_rows(&self, sql: &mut Sql) {
        match self.table {
            Table::PublicMatches => {
                sql.push("matches f WHERE f.public");
                self.offers.push_for_matches(sql);
                if self.stage == Stage::Live {
                    sql.push(" AND f.ended_at IS NULL");
                }
            }
            Table::Seats { player, opponent } => {
                let needs_matches = self.stage == Stage::Live || self.offers.need_matches();
                let join = if needs_matches { "JOIN matches m ON m.id = f.match_id" } else { "" };
                sql.push(format!("seats f {join} WHERE f.player_id = ")).push_bind(player);
                self.offers.push_for_seats(sql, player);
                if let Some(opponent) = opponent {
                    sql.push(" AND f.opponent_id = ").push_bind(opponent);
                }
            }
            Table::Tournament { id, player, opponent } => {
                sql.push("matches m JOIN seats f ON f.match_id = m.id WHERE m.tournament_id = ").push_bind(id);
                match player {
                    Some(player) => sql.push(" AND f.player_id = ").push_bind(player),
                    None => sql.push(" AND f.side = 'white'"),
                };
                if let Some(opponent) = opponent {
                    sql.push(" AND f.opponent_id = ").push_bind(opponent);
                }
            }
        }
        if self.stage == Stage::Ended {
            sql.push(" AND f.ended_at IS NOT NULL");
        }
        if let Some(variant) = self.variant {
            sql.push(" AND f.variant = ").push_bind(variant.name());
        }
        if let Some(label) = &self.label {
            label.push(sql);
        }
        if let Some(part) = &self.opponent_name {
            push_opponent_name(sql, part);
        }
    }
}
