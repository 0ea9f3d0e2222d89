//! The JSON that clients send and receive. Names and shapes here are a promise.
//!
//! Documentation comments on these types are published in the OpenAPI document.

mod analysis;
mod commands;
mod evaluation;
mod history;
mod imports;
mod match_row;
mod matches;
mod messages;
mod moderation;
mod moment;
mod new_match;
mod new_tournament;
mod notices;
mod pairing_row;
mod personal;
mod players;
mod plays;
mod practice;
mod question;
mod record;
mod rollout;
mod signing_in;
mod statistics;
mod sync;
mod terms;
mod tournaments;
mod variants;

pub(super) use analysis::{Analysis, AnalysisCounts, Decision, DecisionList, DecisionRow};
pub(super) use commands::*;
pub(super) use evaluation::Evaluation;
pub(super) use history::*;
pub(super) use imports::{BatchLine, ImportChange};
pub(super) use match_row::MatchRow;
pub(crate) use matches::{Include, Match};
pub(super) use messages::*;
pub(super) use moderation::*;
pub(super) use moment::Moment;
pub(super) use new_match::{ArrangedMatch, NewMatch, Seeking};
pub(super) use new_tournament::{
    NewEntrant, NewTournament, PairingResult, TournamentChange, TournamentEntry, TournamentRemoval,
};
pub(super) use notices::*;
pub(super) use pairing_row::PairingRow;
pub(super) use personal::write_datum;
pub(super) use players::*;
pub(super) use plays::{LegalPlays, Play, PositionRequest, TreeNode};
pub(super) use practice::{AnswerRequest, AnswerResult, Card, CardList};
pub(super) use question::{EvaluationRequest, RolloutRequest};
pub(crate) use record::MatchRecord;
pub(super) use rollout::Rollout;
pub(super) use signing_in::*;
pub(super) use statistics::Stats;
pub(super) use sync::{SyncRequest, SyncResult};
pub(super) use tournaments::{Tournament, TournamentList};
pub(super) use variants::{VariantInfo, VariantList};

pub(super) use crate::domain::json::{Board, MatchEvent};
use crate::domain::json::{ClockSettings, Start, Step};

/// Adding zero turns a negative zero into a plain one.
fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value * scale).round() / scale + 0.0
}

/// Declares a page of items. Each gets a name of its own, as client generators need.
macro_rules! list {
    ($(#[$doc:meta])* $name:ident of $item:ty) => {
        $(#[$doc])*
        #[derive(serde::Serialize, utoipa::ToSchema)]
        pub(crate) struct $name {
            pub items: Vec<$item>,
            /// Send this as `cursor` to get the next page. The last page has none.
            #[serde(skip_serializing_if = "Option::is_none")]
            pub next_cursor: Option<String>,
        }

        impl $name {
            pub fn new<T, K: serde::Serialize>(page: $crate::domain::Page<T, K>, item: impl FnMut(T) -> $item) -> $name {
                let next_cursor = page.next.map(|key| $crate::domain::cursor::write(&key));
                $name { items: page.items.into_iter().map(item).collect(), next_cursor }
            }
        }
    };
}
use list;

list!(/** A page of matches. */ MatchList of Match);
list!(/** A page of a match's events, oldest first. */ EventList of MatchEvent);
