//! What the service knows about matches and players, as plain values and pure functions.

pub(crate) mod given;
pub(crate) mod import;
pub(crate) mod player_name;
pub(crate) mod rating;
pub(crate) mod words;
