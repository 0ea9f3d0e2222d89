//! Players: who is calling, their own account, and other players.

mod authentication;
mod directory;
mod follower;
mod passwords;
mod profiles;
mod sessions;
mod vacations;

pub(crate) use authentication::Authentication;
pub(crate) use directory::Directory;
pub(super) use follower::AccountFollower;
pub(super) use passwords::Passwords;
pub(crate) use profiles::{ProfileChange, Profiles};
pub(crate) use sessions::{Session, Sessions, SignUp};
pub(crate) use vacations::Vacations;
