//! What a list of matches is filtered and ordered by.

use uuid::Uuid;

use super::labels::SoughtName;
use super::lobby::OfferFilter;
use super::words::named;
use crate::matchplay::{Status, Time};
use crate::rules::{Side, Variant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    #[default]
    Created,
    Updated,
    Finished,
}
named!(Sort { Created = "created", Updated = "updated", Finished = "finished" });

/// `opponent`, `side`, `won` and the names are relative to `player`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub viewer: Option<Uuid>,
    pub player: Option<Uuid>,
    pub opponent: Option<Uuid>,
    pub side: Option<Side>,
    pub won: Option<bool>,
    /// How either seat's name begins.
    pub name: Option<String>,
    /// Any name that the other seat is shown by.
    pub opponent_name: Option<SoughtName>,
    pub event_name: Option<String>,
    pub tournament: Option<Uuid>,
    /// Whether the viewer is a member of that tournament, and so may see its private matches.
    pub is_member: bool,
    pub variant: Option<Variant>,
    pub status: Option<Status>,
    pub rated: Option<bool>,
    pub imported: Option<bool>,
    pub since: Option<Time>,
    pub until: Option<Time>,
    pub offers: OfferFilter,
    pub sort: Sort,
    pub ascending: bool,
}

impl Filter {
    pub fn is_lobby(&self) -> bool {
        self.status == Some(Status::Open)
    }

    pub fn finds_only_imports(&self) -> bool {
        self.imported == Some(true) || self.event_name.is_some()
    }

    /// The same matches, asked for as the opponent's. It must have no names.
    pub fn turned_round(self) -> Filter {
        Filter {
            player: self.opponent,
            opponent: self.player,
            side: self.side.map(|side| !side),
            won: self.won.map(|won| !won),
            ..self
        }
    }
}

/// What orders a list: the time that it is sorted by, and then the id. A page begins after the last key of another.
pub(crate) type Key = (Time, Uuid);
