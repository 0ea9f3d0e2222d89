//! Sends the outbox to the operator's webhook, signed as Standard Webhooks specifies, at least once.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use chrono::{TimeDelta, Utc};
use reqwest::{Client, Url, redirect};
use serde_json::json;
use tokio::sync::Semaphore;

use crate::app::{App, Delivery};

const DELIVERIES_AT_ONCE: usize = 32;
const ANSWER_WITHIN: Duration = Duration::from_secs(5);
/// How long a delivery whose server was killed waits for another server.
const LEASE: TimeDelta = TimeDelta::seconds(12);
const POLL: Duration = Duration::from_millis(500);
/// The pause that lets notices gather, so that a busy server does not ask for them after every move.
const BATCH: Duration = Duration::from_millis(20);

pub(crate) struct Webhook {
    url: Url,
    signer: standardwebhooks::Webhook,
    client: Client,
}

impl Webhook {
    pub fn new(url: Url, secret: &str) -> anyhow::Result<Webhook> {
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
        Ok(Webhook { url, signer, client })
    }

    pub(super) async fn deliver_for_ever(self, app: App) {
        let (webhook, slots) = (Rc::new(self), Arc::new(Semaphore::new(DELIVERIES_AT_ONCE)));
        loop {
            drop(slots.acquire().await);
            let free = slots.available_permits();
            // The heartbeat already reports a database that is away.
            let deliveries = app.claim_deliveries(free, LEASE).await.unwrap_or_default();
            let more_are_due = deliveries.len() == free;
            for delivery in deliveries {
                let (webhook, app, slot) = (webhook.clone(), app.clone(), slots.clone().try_acquire_owned());
                actix_web::rt::spawn(async move {
                    webhook.attempt(&app, &delivery).await;
                    drop(slot);
                });
            }
            if !more_are_due {
                let _ = tokio::time::timeout(POLL, app.outbox_filled()).await;
                tokio::time::sleep(BATCH).await;
            }
        }
    }

    async fn attempt(&self, app: &App, delivery: &Delivery) {
        let (notice, outcome) = (&delivery.notice, self.send(delivery).await);
        let label = if outcome.is_ok() { "delivered" } else { "failed" };
        app.metrics().webhook_attempts.get_or_create(&[("outcome", label)]).inc();
        if let Err(error) = &outcome {
            tracing::warn!(webhook_id = %notice.id, attempt = notice.attempts + 1, error = format!("{error:#}"), "a webhook failed");
        }
        if let Err(error) = app.settle_delivery(notice, outcome.is_ok()).await {
            tracing::warn!(webhook_id = %notice.id, %error, "a webhook will be sent again");
        }
    }

    async fn send(&self, delivery: &Delivery) -> anyhow::Result<()> {
        let (id, timestamp, body) = (delivery.notice.id.to_string(), Utc::now().timestamp(), payload(delivery));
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

fn payload(Delivery { notice, external_id, opponent_name }: &Delivery) -> String {
    let mut data = json!({
        "match_id": Some(notice.match_id).filter(|id| !id.is_nil()),
        "version": notice.version,
        "player_id": notice.player_id,
        "external_id": external_id,
        "opponent_name": opponent_name,
        "phase": notice.phase,
        "deadline": notice.deadline,
    });
    data.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    json!({ "type": notice.kind, "timestamp": notice.at, "data": data }).to_string()
}
