//! What a list of matches is filtered and ordered by.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::cursor::PageKey;
use super::lobby::OfferFilter;
use super::words::named;
use crate::matchplay::{Status, Time};
use crate::rules::{Side, Variant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    #[default]
    Updated,
    Finished,
    Created,
}
named!(Sort { Updated = "updated", Finished = "finished", Created = "created" });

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
    /// A part of any name that the other seat is shown by.
    pub opponent_name: Option<String>,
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

/// A match's place in a list.
pub(crate) type Key = (Time, Uuid);

/// Where a page begins.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ListCursor {
    pub as_of: Time,
    pub after: Option<Key>,
}

impl PageKey for ListCursor {
    fn is_possible(&self) -> bool {
        self.as_of.is_possible() && self.after.is_none_or(|key| key.is_possible())
    }
}
