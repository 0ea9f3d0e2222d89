//! Players: who is calling, their own account, and other players.

pub(crate) mod authentication;
pub(crate) mod blocks;
pub(crate) mod directory;
pub(super) mod follower;
mod passwords;
pub(crate) mod profiles;
pub(crate) mod sessions;
pub(crate) mod vacations;
