//! The operator's URL, which is sent bodies signed as Standard Webhooks specifies.

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use chrono::Utc;
use reqwest::{Client, Response, StatusCode, Url};
use uuid::Uuid;

use super::secret::SigningSecret;
use crate::app::services::client;

/// The least that Standard Webhooks recommends.
const ANSWER_WITHIN: Duration = Duration::from_secs(15);
/// One answer holds up every notice for no longer than this, since it may have been meant for one player's only.
const LONGEST_REST: Duration = Duration::from_mins(1);
const SHORTEST_REST: Duration = Duration::from_secs(1);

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
        Ok(Receiver { url, secrets, client: client::shared()?, rests_until: Cell::new(Instant::now()) })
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
        let retry_after = client::retry_after(&answer);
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
        request.body(body).timeout(ANSWER_WITHIN).send().await
    }
}

/// How long to send nothing at all after an answer, if it says that the receiver is overloaded.
fn rest_after(status: StatusCode, asked: Option<Duration>) -> Option<Duration> {
    let is_overloaded = match status {
        StatusCode::TOO_MANY_REQUESTS | StatusCode::BAD_GATEWAY | StatusCode::GATEWAY_TIMEOUT => true,
        StatusCode::SERVICE_UNAVAILABLE => asked.is_some(),
        _ => false,
    };
    is_overloaded.then(|| asked.unwrap_or_default().clamp(SHORTEST_REST, LONGEST_REST))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_overloaded_receiver_is_given_a_rest() {
        let seconds = |count| Some(Duration::from_secs(count));
        let rest = |status, asked| rest_after(StatusCode::from_u16(status).unwrap(), asked);
        assert_eq!([rest(502, None), rest(503, seconds(9)), rest(429, seconds(999))], [1, 9, 60].map(seconds));
        assert_eq!([rest(503, None), rest(500, seconds(9))], [None, None]);
    }
}
