//! Web Push: RFC 8030, with RFC 8291's encryption and RFC 8292's signature.

use anyhow::anyhow;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chrono::{TimeDelta, Utc};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use reqwest::{Response, Url};
use serde_json::json;
use web_push_native::p256::elliptic_curve::sec1::ToEncodedPoint;
use web_push_native::p256::pkcs8::EncodePrivateKey;
use web_push_native::p256::{PublicKey, SecretKey};

use super::client;
use super::failure::Failure;
use crate::domain::reach::Push;
use crate::matchplay::{Secret, Time};

/// Half of the day that is allowed, in case this machine's clock is wrong.
const SIGNED_FOR: TimeDelta = TimeDelta::hours(12);
const RECORD_SIZE: u32 = 4096;

/// The key with which an installation signs its pushes. A browser takes none that is signed with another.
pub(in crate::app) struct Vapid {
    key: EncodingKey,
    /// As a browser's `applicationServerKey`.
    pub public_key: String,
}

impl Vapid {
    /// Every server derives the same, and a backup holds it.
    pub fn of(secret: Secret) -> Vapid {
        let candidate = |number: u32| SecretKey::from_slice(&secret.sign(format!("vapid:{number}").as_bytes())).ok();
        let key = (0..).find_map(candidate).expect("nearly any 32 bytes are a key");
        Vapid {
            key: EncodingKey::from_ec_der(key.to_pkcs8_der().expect("a key can be written").as_bytes()),
            public_key: BASE64_URL_SAFE_NO_PAD.encode(key.public_key().to_encoded_point(false)),
        }
    }

    pub async fn send(
        &self,
        endpoint: &Url,
        (p256dh, auth): (&[u8], [u8; 16]),
        push: &Push,
        contact: &str,
        now: Time,
    ) -> Result<(), Failure> {
        let request = (client::shared()?.post(endpoint.clone()))
            .header("authorization", self.authorization(endpoint, contact).map_err(Failure::Refused)?)
            .header("content-type", "application/octet-stream")
            .header("content-encoding", "aes128gcm")
            .header("ttl", push.seconds_to_live(now))
            .header("topic", &push.tag)
            .header("urgency", if push.is_urgent { "high" } else { "normal" });
        judge(&request.body(encrypt(push, p256dh, auth).map_err(Failure::Refused)?).send().await?)
    }

    fn authorization(&self, endpoint: &Url, contact: &str) -> anyhow::Result<String> {
        let expiry = (Utc::now() + SIGNED_FOR).timestamp();
        let claims = json!({ "aud": endpoint.origin().ascii_serialization(), "exp": expiry, "sub": contact });
        let token = jsonwebtoken::encode(&Header::new(Algorithm::ES256), &claims, &self.key)?;
        Ok(format!("vapid t={token}, k={}", self.public_key))
    }
}

fn encrypt(push: &Push, p256dh: &[u8], auth: [u8; 16]) -> anyhow::Result<Vec<u8>> {
    let key = PublicKey::from_sec1_bytes(p256dh)?;
    let mut body = web_push_native::encrypt(serde_json::to_vec(push)?, &key, &auth.into())?;
    // The library states the record's very length, but RFC 8291 wants a greater one. It follows the salt.
    body[16..20].copy_from_slice(&RECORD_SIZE.to_be_bytes());
    Ok(body)
}

fn judge(answer: &Response) -> Result<(), Failure> {
    let (cause, retry_after) = (anyhow!("the push service answered {}", answer.status()), client::retry_after(answer));
    match answer.status().as_u16() {
        200..300 => Ok(()),
        404 | 410 => Err(Failure::Gone),
        // Microsoft's says 406 for too many.
        406 | 429 => Err(Failure::too_many(retry_after)),
        408 | 500.. => Err(Failure::Passing { cause, retry_after }),
        _ => Err(Failure::Refused(cause)),
    }
}
