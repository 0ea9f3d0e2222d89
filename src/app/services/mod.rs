//! The other servers that Kotra calls: for mail, for pushes, and for the keys of ID tokens.

pub(super) mod client;
mod failure;
mod fcm;
mod id_tokens;
mod issuer_keys;
mod silences;
mod smtp;
mod web_push;

pub(super) use failure::Failure;
pub(crate) use fcm::Fcm;
pub(super) use id_tokens::Login;
pub(crate) use id_tokens::{Audience, Issuers};
pub(crate) use smtp::Mailer;
pub(super) use web_push::Vapid;

use self::silences::Silences;
use crate::domain::reach::{Links, PushOrigin};

/// Those that the operator has set up.
#[derive(Default)]
pub(crate) struct Services {
    pub links: Links,
    pub mailer: Option<Mailer>,
    pub push_origins: Vec<PushOrigin>,
    pub fcm: Option<Fcm>,
    pub issuers: Issuers,
    pub silences: Silences,
}

impl Services {
    /// How a push service can reach the operator. Apple's refuses a push that names no way, whether or not it works.
    pub(super) fn operator_contact(&self) -> String {
        match &self.mailer {
            Some(mailer) => format!("mailto:{}", mailer.sender()),
            None if self.links.root().starts_with("https:") => self.links.root().to_owned(),
            None => "mailto:kotra@example.org".to_owned(),
        }
    }
}
