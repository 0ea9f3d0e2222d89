//! Many matches at once: lists, exports, imports, statistics and ratings.

mod batch;
mod export;
mod imports;
mod lists;
mod personal;
mod ratings;

pub(crate) use batch::{FileOutcome, FileReport};
pub(crate) use imports::{ImportTerms, Imports};
pub(crate) use lists::Lists;
pub(crate) use personal::Datum;
pub(crate) use ratings::Ratings;
