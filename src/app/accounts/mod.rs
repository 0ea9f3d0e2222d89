//! Players: who is calling, their own account, and other players.

pub(crate) mod authentication;
pub(crate) mod blocks;
pub(crate) mod contacts;
pub(crate) mod devices;
pub(crate) mod directory;
pub(super) mod follower;
pub(crate) mod identities;
pub(super) mod inheritance;
pub(crate) mod issuing;
pub(crate) mod logins;
mod passwords;
pub(crate) mod profiles;
pub(crate) mod recovery;
pub(crate) mod sessions;
pub(crate) mod vacations;
