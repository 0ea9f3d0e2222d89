//! Sharing what is scarce, such as connections and cores, among those who ask for it.

mod holdings;
mod payer;
mod queue;
mod rota;

pub(crate) use holdings::Holdings;
pub(crate) use payer::{Party, Payer};
pub(crate) use queue::{FairQueue, Place};
