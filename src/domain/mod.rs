//! What the service knows about matches and players, as plain values and pure functions.

mod admission;
mod commit;
pub(crate) mod cursor;
mod denial;
mod games;
pub(crate) mod given;
mod idempotency;
pub(crate) mod import;
mod job;
mod matches;
mod notice;
mod page;
mod participation;
pub(crate) mod plan;
mod player;
pub(crate) mod player_name;
pub(crate) mod rating;
pub(crate) mod search;
mod statistics;
pub(crate) mod vacation;
mod view;
pub(crate) mod words;

pub(crate) use admission::{Entry, EntryKind, Library, Standing};
pub(crate) use commit::{Commit, Outcome, Settlement, Write};
pub(crate) use denial::Denial;
pub(crate) use games::GameOutline;
pub(crate) use idempotency::{DerivedIds, Receipt, RequestKey};
pub(crate) use job::{Job, JobKind, NewJob};
pub(crate) use matches::{Import, Match};
pub(crate) use notice::Notice;
pub(crate) use page::Page;
pub(crate) use participation::Participation;
pub(crate) use player::{Bearer, Caller, Occupant, Player, Token};
pub(crate) use statistics::{Tally, Totals};
pub(crate) use view::{Record, View};
