//! The keys with which one issuer signs its ID tokens, found by OpenID Connect Discovery.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use anyhow::{Context, ensure};
use jsonwebtoken::jwk::{Jwk, PublicKeyUse};
use reqwest::Url;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until, timeout};

use super::client;

/// How long a key that has been withdrawn may still be believed.
const KEPT_FOR: Duration = Duration::from_mins(10);
/// Anybody can cause a fetch with a false token, so there is this pause between two.
const BETWEEN_FETCHES: Duration = Duration::from_secs(1);
const ANSWER_WITHIN: Duration = Duration::from_secs(4);

pub(super) type Keys = Arc<Vec<Jwk>>;

#[derive(Default)]
pub(super) struct IssuerKeys {
    known: RwLock<Option<(Keys, Instant)>>,
    /// When the last fetch began, and what came of it.
    last_fetch: Mutex<Option<(Instant, Result<Keys, String>)>>,
}

#[derive(Deserialize)]
struct Discovery {
    issuer: String,
    jwks_uri: String,
}

#[derive(Deserialize)]
struct KeySet {
    keys: Vec<Value>,
}

impl IssuerKeys {
    /// None once they are old.
    pub fn known(&self) -> Keys {
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner).clone();
        known.filter(|(_, at)| at.elapsed() < KEPT_FOR).map(|(keys, _)| keys).unwrap_or_default()
    }

    /// From a fetch that begins after this call, which all who are waiting share.
    pub async fn fresh(&self, issuer: &str) -> Result<Keys, String> {
        let asked_at = Instant::now();
        let mut last_fetch = self.last_fetch.lock().await;
        match &*last_fetch {
            Some((began_at, outcome)) if *began_at > asked_at => return outcome.clone(),
            Some((began_at, _)) => sleep_until(*began_at + BETWEEN_FETCHES).await,
            None => {}
        }
        let began_at = Instant::now();
        let fetched = timeout(ANSWER_WITHIN, fetch(issuer)).await.context("it gave no answer").flatten();
        let outcome = fetched.map(Arc::new).map_err(|cause| format!("cannot get {issuer}'s keys: {cause:#}"));
        if let Ok(keys) = &outcome {
            *self.known.write().unwrap_or_else(PoisonError::into_inner) = Some((keys.clone(), began_at));
        }
        last_fetch.insert((began_at, outcome)).1.clone()
    }
}

async fn fetch(issuer: &str) -> anyhow::Result<Vec<Jwk>> {
    let discovery: Discovery =
        get(&format!("{}/.well-known/openid-configuration", issuer.trim_end_matches('/'))).await?;
    ensure!(discovery.issuer == issuer, "it calls itself {}", discovery.issuer);
    let KeySet { keys } = get(&discovery.jwks_uri).await?;
    // A key of a kind that is unknown here must not hide the others.
    let readable = keys.into_iter().filter_map(|key| serde_json::from_value::<Jwk>(key).ok());
    Ok(readable.filter(|key| matches!(key.common.public_key_use, None | Some(PublicKeyUse::Signature))).collect())
}

async fn get<T: DeserializeOwned>(address: &str) -> anyhow::Result<T> {
    let url: Url = address.parse()?;
    ensure!(client::is_secure(&url), "{url} is not https");
    Ok(client::shared()?.get(url).send().await?.error_for_status()?.json().await?)
}
