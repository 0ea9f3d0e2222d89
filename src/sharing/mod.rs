//! Sharing what is scarce, such as connections and cores, among those who ask for it.

mod payer;
mod queue;
mod rota;

pub(crate) use payer::{Party, Payer};
pub(crate) use queue::{FairQueue, Place};
