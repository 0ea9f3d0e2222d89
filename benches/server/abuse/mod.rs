//! What hostile clients can do to a server, and to its other players.

pub mod bystander;
mod loads;
pub mod memory;
