//! Sharing what is scarce, such as connections and cores, among those who ask for it.
//!
//! Each request and job runs with a `Payer`: an address, and a player once the token is known. It is a task-local
//! value, so whatever they call is charged without being told; a task that is spawned must be given it, as `to_the_end`
//! does. Database connections, cores and turns to be paired are each a `FairQueue`, and memory and disk each a
//! `Budget`. Work on a core cannot be interrupted, so sorts of unlike length have pools of their own: replies,
//! evaluations and files, passwords, and bots. Long work is cut into pieces that each wait their turn, as in
//! `http/gzip.rs`.

mod holdings;
mod payer;
mod queue;
mod rota;

pub(crate) use holdings::Holdings;
pub(crate) use payer::{Party, Payer};
pub(crate) use queue::{FairQueue, Place};
