//! The operator's URL, which is sent bodies signed as Standard Webhooks specifies.

use std::cell::Cell;
use std::time::{Duration, Instant, SystemTime};

use anyhow::anyhow;
use chrono::Utc;
use reqwest::{Client, Response, Url, header, redirect};
use uuid::Uuid;

use super::schedule::{read_retry_after, rest_after};
use super::secret::SigningSecret;

/// The least that Standard Webhooks recommends.
const ANSWER_WITHIN: Duration = Duration::from_secs(15);

pub(crate) struct Receiver {
    url: Url,
    /// More than one while the secret is being changed.
    secrets: Vec<SigningSecret>,
    client: Client,
    rests_until: Cell<Instant>,
}

pub(super) struct Failure {
    pub cause: anyhow::Error,
    pub retry_after: Option<Duration>,
}

impl Receiver {
    pub fn new(url: Url, secrets: Vec<SigningSecret>) -> anyhow::Result<Receiver> {
        #[allow(deprecated, reason = "sqlx uses ring too, and the other provider takes minutes to compile")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client =
            Client::builder().timeout(ANSWER_WITHIN).redirect(redirect::Policy::none()).user_agent("Kotra").build()?;
        Ok(Receiver { url, secrets, client, rests_until: Cell::new(Instant::now()) })
    }

    /// How much longer it should be sent nothing, having said that it is overloaded.
    pub(super) fn rest_left(&self) -> Option<Duration> {
        self.rests_until.get().checked_duration_since(Instant::now())
    }

    pub(super) async fn send(&self, id: Uuid, body: String) -> Result<(), Failure> {
        // The URL may hold a secret of the operator's, so it stays out of the log.
        let unanswered = |error: reqwest::Error| Failure { cause: error.without_url().into(), retry_after: None };
        let answer = self.post(id, body).await.map_err(unanswered)?;
        let status = answer.status();
        if status.is_success() {
            return Ok(());
        }
        let retry_after = answer.headers().get(header::RETRY_AFTER).and_then(|value| value.to_str().ok());
        let retry_after = retry_after.and_then(|value| read_retry_after(value, SystemTime::now()));
        if let Some(rest) = rest_after(status, retry_after) {
            self.rests_until.update(|until| until.max(Instant::now() + rest));
        }
        Err(Failure { cause: anyhow!("the receiver answered {status}"), retry_after })
    }

    async fn post(&self, id: Uuid, body: String) -> reqwest::Result<Response> {
        let (id, timestamp) = (id.to_string(), Utc::now().timestamp());
        let signatures: Vec<String> = self.secrets.iter().map(|secret| secret.sign(&id, timestamp, &body)).collect();
        let request = (self.client.post(self.url.clone()))
            .header("content-type", "application/json")
            .header("webhook-signature", signatures.join(" "))
            .header("webhook-id", id)
            .header("webhook-timestamp", timestamp);
        request.body(body).send().await
    }
}
