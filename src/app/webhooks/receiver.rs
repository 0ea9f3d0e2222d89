//! The operator's URL, which is sent bodies signed as Standard Webhooks specifies.

use std::time::Duration;

use anyhow::Context;
use chrono::Utc;
use reqwest::{Client, Url, redirect};
use uuid::Uuid;

const ANSWER_WITHIN: Duration = Duration::from_secs(5);

pub(crate) struct Receiver {
    url: Url,
    signer: standardwebhooks::Webhook,
    client: Client,
}

impl Receiver {
    pub fn new(url: Url, secret: &str) -> anyhow::Result<Receiver> {
        // The library's error quotes a byte of the secret, so it is not passed on.
        let signer =
            standardwebhooks::Webhook::new(secret).ok().filter(|_| !secret.trim_start_matches("whsec_").is_empty());
        let signer = signer.context(
            "--webhook-secret must be `whsec_` and base64; make one with: echo whsec_$(openssl rand -base64 32)",
        )?;
        #[allow(deprecated, reason = "sqlx uses ring too, and the other provider takes minutes to compile")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client =
            Client::builder().timeout(ANSWER_WITHIN).redirect(redirect::Policy::none()).user_agent("Kotra").build()?;
        Ok(Receiver { url, signer, client })
    }

    pub(super) async fn send(&self, id: Uuid, body: String) -> anyhow::Result<()> {
        let (id, timestamp) = (id.to_string(), Utc::now().timestamp());
        let request = (self.client.post(self.url.clone()))
            .header("content-type", "application/json")
            .header("webhook-signature", self.signer.sign(&id, timestamp, body.as_bytes())?)
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp)
            .body(body);
        // The URL may hold a secret of the operator's, so it stays out of the log.
        let status = request.send().await.map_err(reqwest::Error::without_url)?.status();
        anyhow::ensure!(status.is_success(), "the receiver answered {status}");
        Ok(())
    }
}
