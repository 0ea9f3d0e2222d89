//! Many matches at once: lists, exports, imports, statistics and ratings.

pub(crate) mod batch;
pub(crate) mod export;
pub(crate) mod imports;
pub(crate) mod lists;
pub(crate) mod personal;
pub(crate) mod ratings;
