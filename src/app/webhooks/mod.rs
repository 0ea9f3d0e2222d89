//! Tells the operator's webhook of turns, challenges and results, at least once each.

mod delivery;
mod receiver;

pub(super) use delivery::Webhooks;
pub(crate) use receiver::Receiver;
