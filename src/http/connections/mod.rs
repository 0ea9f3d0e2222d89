//! The two bounds that actix lacks: on the number of connections apart from streams, and on how far each is read ahead.
//!
//! actix reads up to 128 KiB ahead and parses every request in it, at about 4 KB each, whether or not replies are being
//! taken. So its socket is read a little at a time, and only while the server is waiting for the client. Bytes are
//! counted here, and never looked at.

mod connection;
mod exchange;
mod roster;
mod socket;

pub(super) use exchange::Exchange;
pub(super) use roster::Roster;
pub(super) use socket::Socket;
