//! A key that signs webhooks.

use anyhow::{Context, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

/// The least that Standard Webhooks allows.
const SHORTEST_SAFE_KEY: usize = 24;
const ADVICE: &str = "make one with: echo whsec_$(openssl rand -base64 32)";

pub(crate) struct SigningSecret(standardwebhooks::Webhook);

impl SigningSecret {
    /// `flag` names the secret in messages, which never quote any of it.
    pub fn read(flag: &str, text: &str) -> anyhow::Result<SigningSecret> {
        let key = BASE64_STANDARD.decode(text.strip_prefix("whsec_").unwrap_or(text)).ok();
        let key = key.filter(|key| !key.is_empty());
        let key = key.with_context(|| format!("{flag} must be `whsec_` and base64; {ADVICE}"))?;
        ensure!(
            key.len() >= SHORTEST_SAFE_KEY,
            "{flag} has under {SHORTEST_SAFE_KEY} bytes, so it may be guessed; {ADVICE}"
        );
        Ok(SigningSecret(standardwebhooks::Webhook::from_bytes(key)?))
    }

    pub(super) fn sign(&self, id: &str, timestamp: i64, body: &str) -> String {
        self.0.sign(id, timestamp, body.as_bytes()).expect("only a body that is not text is refused")
    }
}
