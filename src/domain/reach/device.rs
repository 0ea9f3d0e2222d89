//! The browsers and apps that are pushed to.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use url::Url;
use uuid::Uuid;
use web_push_native::p256::PublicKey;

use super::origins::PushOrigin;
use crate::domain::Denial;
use crate::domain::text::check_line;
use crate::matchplay::Time;

const LONGEST_ADDRESS: usize = 4096;

#[derive(Clone)]
pub(crate) struct Device {
    pub id: Uuid,
    pub player_id: Uuid,
    /// It goes with this token.
    pub token_id: Uuid,
    pub target: PushTarget,
    /// Its service has asked that it be sent nothing until then.
    pub rests_until: Option<Time>,
    pub created_at: Time,
}

#[derive(Clone)]
pub(crate) enum PushTarget {
    WebPush { endpoint: Url, p256dh: Vec<u8>, auth: [u8; 16] },
    Fcm { token: String },
}

impl PushTarget {
    /// The three texts are those of a browser's `PushSubscription`.
    pub fn web_push(endpoint: &str, p256dh: &str, auth: &str, origins: &[PushOrigin]) -> Result<PushTarget, Denial> {
        check_line("endpoint", Some(endpoint), LONGEST_ADDRESS)?;
        let endpoint = Url::parse(endpoint).ok().filter(|url| origins.iter().any(|origin| origin.allows(url)));
        let p256dh = decode(p256dh).filter(|key| PublicKey::from_sec1_bytes(key).is_ok());
        let auth = decode(auth).and_then(|secret| secret.try_into().ok());
        Ok(PushTarget::WebPush {
            endpoint: endpoint
                .ok_or(Denial::invalid("endpoint", "must be at a push service that this server allows"))?,
            p256dh: p256dh.ok_or(Denial::invalid("p256dh", "must be a P-256 public key in base64url"))?,
            auth: auth.ok_or(Denial::invalid("auth", "must be 16 bytes in base64url"))?,
        })
    }

    pub fn fcm(token: String) -> Result<PushTarget, Denial> {
        check_line("token", Some(&token), LONGEST_ADDRESS)?;
        Ok(PushTarget::Fcm { token })
    }

    pub fn kind(&self) -> &'static str {
        match self {
            PushTarget::WebPush { .. } => "web_push",
            PushTarget::Fcm { .. } => "fcm",
        }
    }

    /// What its service knows it by.
    pub fn address(&self) -> &str {
        match self {
            PushTarget::WebPush { endpoint, .. } => endpoint.as_str(),
            PushTarget::Fcm { token } => token,
        }
    }
}

/// Some libraries pad a key.
fn decode(text: &str) -> Option<Vec<u8>> {
    BASE64_URL_SAFE_NO_PAD.decode(text.trim_end_matches('=')).ok()
}
