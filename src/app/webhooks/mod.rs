//! Tells the operator's webhook of turns, challenges and results, at least once each.

mod body;
mod delivery;
mod receiver;
mod secret;

pub(crate) use body::Webhook;
pub(super) use delivery::deliver;
pub(crate) use receiver::Receiver;
pub(crate) use secret::SigningSecret;
