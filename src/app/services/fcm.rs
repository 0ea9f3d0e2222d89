//! Firebase Cloud Messaging's HTTP v1 API, which reaches native Android and iOS apps.

use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use chrono::Utc;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use reqwest::{Response, StatusCode, Url};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::client;
use super::failure::Failure;
use crate::domain::reach::Push;
use crate::matchplay::Time;

const SCOPE: &str = "https://www.googleapis.com/auth/firebase.messaging";
/// The least that FCM asks for before a retry.
const SHORTEST_PAUSE: Duration = Duration::from_secs(10);

pub(crate) struct Fcm {
    account: ServiceAccount,
    key: EncodingKey,
    send_url: Url,
    /// An access token, and when to get the next.
    access: Mutex<Option<(String, Instant)>>,
}

#[derive(Deserialize)]
struct ServiceAccount {
    project_id: String,
    client_email: String,
    private_key: String,
    private_key_id: Option<String>,
    token_uri: String,
}

#[derive(Deserialize)]
struct Grant {
    access_token: String,
    expires_in: u32,
}

impl Fcm {
    /// `credentials` is the JSON file of a service account.
    pub fn new(credentials: &[u8], service: &Url) -> anyhow::Result<Fcm> {
        let account: ServiceAccount = serde_json::from_slice(credentials).context("it is no service account's key")?;
        let is_secure =
            client::is_secure(service) && account.token_uri.parse().is_ok_and(|url| client::is_secure(&url));
        ensure!(is_secure, "its `token_uri` and --fcm-url must both be https");
        let fcm = Fcm {
            key: EncodingKey::from_rsa_pem(account.private_key.as_bytes())
                .context("its `private_key` is no RSA key")?,
            send_url: service.join(&format!("v1/projects/{}/messages:send", account.project_id))?,
            account,
            access: Mutex::default(),
        };
        fcm.assertion().context("its `private_key` cannot sign")?;
        Ok(fcm)
    }

    pub(in crate::app) async fn send(&self, token: &str, push: &Push, now: Time) -> Result<(), Failure> {
        let request = client::shared()?.post(self.send_url.clone()).bearer_auth(self.access_token().await?);
        let answer = request.json(&json!({ "message": message(token, push, now) })).send().await?;
        if answer.status() == StatusCode::UNAUTHORIZED {
            *self.access.lock().await = None;
        }
        judge(answer).await
    }

    async fn access_token(&self) -> Result<String, Failure> {
        let mut access = self.access.lock().await;
        if let Some((token, _)) = access.as_ref().filter(|(_, renew_at)| Instant::now() < *renew_at) {
            return Ok(token.clone());
        }
        let form = form_urlencoded::Serializer::new(String::new())
            .append_pair("grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer")
            .append_pair("assertion", &self.assertion().map_err(Failure::passing)?)
            .finish();
        let request = client::shared()?.post(&self.account.token_uri);
        let answer = request.header("content-type", "application/x-www-form-urlencoded").body(form).send().await?;
        if !answer.status().is_success() {
            let cause = anyhow!("Google answered {} to the service account", answer.status());
            return Err(Failure::Passing { cause, retry_after: Some(SHORTEST_PAUSE) });
        }
        let Grant { access_token, expires_in } = answer.json().await?;
        *access = Some((access_token.clone(), Instant::now() + Duration::from_secs(expires_in.into()) / 2));
        Ok(access_token)
    }

    fn assertion(&self) -> jsonwebtoken::errors::Result<String> {
        let (ServiceAccount { client_email, token_uri, private_key_id, .. }, now) =
            (&self.account, Utc::now().timestamp());
        let claims = json!({ "iss": client_email, "scope": SCOPE, "aud": token_uri, "iat": now, "exp": now + 3600 });
        jsonwebtoken::encode(
            &Header { kid: private_key_id.clone(), ..Header::new(Algorithm::RS256) },
            &claims,
            &self.key,
        )
    }
}

fn message(token: &str, push: &Push, now: Time) -> Value {
    let mut data = json!({ "type": push.kind, "url": push.url });
    for (name, id) in [("match_id", push.match_id), ("tournament_id", push.tournament_id)] {
        if let Some(id) = id {
            data[name] = json!(id);
        }
    }
    json!({
        "token": token,
        "notification": { "title": push.title, "body": push.body },
        "data": data,
        "android": { "ttl": format!("{}s", push.seconds_to_live(now)), "notification": { "tag": push.tag } },
        "apns": {
            "headers": { "apns-collapse-id": push.tag, "apns-expiration": push.expires_at.timestamp().to_string() },
            "payload": { "aps": { "sound": "default" } },
        },
    })
}

async fn judge(answer: Response) -> Result<(), Failure> {
    let (status, retry_after) = (answer.status(), client::retry_after(&answer));
    if status.is_success() {
        return Ok(());
    }
    let body: Value = answer.json().await.unwrap_or_default();
    let details = body["error"]["details"].as_array().map_or(&[][..], Vec::as_slice);
    let code = details.iter().find_map(|detail| detail["errorCode"].as_str()).unwrap_or_default();
    // A fault in the message has the same code as one in the token, and must not delete every device.
    let blames_the_token = body["error"]["message"].as_str().is_some_and(|words| words.contains("registration token"));
    let cause = anyhow!("FCM answered {status} {code}");
    Err(match (status.as_u16(), code) {
        (_, "UNREGISTERED") => Failure::Gone,
        (_, "INVALID_ARGUMENT") if blames_the_token => Failure::Gone,
        (400, _) | (_, "SENDER_ID_MISMATCH") => Failure::Refused(cause),
        (429, _) => Failure::too_many(retry_after),
        // The rest is an outage, or the operator's project or credentials.
        _ => Failure::Passing { cause, retry_after: retry_after.max(Some(SHORTEST_PAUSE)) },
    })
}
