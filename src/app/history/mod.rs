//! Many matches at once: lists, exports, imports, statistics and ratings.

mod export;
mod imports;
mod lists;
mod ratings;

pub(crate) use imports::Imports;
pub(crate) use lists::Lists;
pub(crate) use ratings::Ratings;
