//! Players: who is calling, their own account, and other players.

mod authentication;
mod blocks;
mod directory;
mod follower;
mod passwords;
mod profiles;
mod sessions;
mod vacations;

pub(crate) use authentication::Authentication;
pub(crate) use blocks::Blocks;
pub(crate) use directory::Directory;
pub(super) use follower::AccountFollower;
pub(super) use passwords::Passwords;
pub(crate) use profiles::{Done, ProfileChange, Profiles};
pub(crate) use sessions::{ExternalUser, Session, Sessions, SignUp};
pub(crate) use vacations::Vacations;
