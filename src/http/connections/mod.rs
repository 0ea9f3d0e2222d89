//! Bounds what connections hold before and between requests.
//!
//! actix reads up to 128 KiB ahead on every connection and parses each request in it, whether or not replies are
//! being taken. So it is given a socket that reads only a little ahead, and connections are limited in number.

mod input;
mod roster;
mod socket;
mod state;

pub(super) use roster::Roster;
pub(super) use socket::Socket;
pub(super) use state::Connection;
