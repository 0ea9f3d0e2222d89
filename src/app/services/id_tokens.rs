//! Checks OpenID Connect's ID tokens.

use std::collections::BTreeMap;
use std::str::FromStr;

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{AlgorithmFamily, DecodingKey, Header, Validation, dangerous};
use reqwest::Url;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::client;
use super::issuer_keys::IssuerKeys;
use crate::domain::Denial;
use crate::domain::text::check_line;
use crate::runtime::{Error, Result};

const MALFORMED: Denial = Denial::Unauthenticated("that is no ID token");
const OTHER_AUDIENCE: Denial = Denial::Unauthenticated("the ID token is for a client that this server does not know");

/// One `--oidc ISSUER=CLIENT_ID`.
#[derive(Clone)]
pub(crate) struct Audience {
    issuer: String,
    client_id: String,
}

impl FromStr for Audience {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Audience, Self::Err> {
        let (issuer, client_id) = text.trim().split_once('=').unwrap_or_default();
        let is_issuer = |url: Url| client::is_secure(&url) && url.query().or(url.fragment()).is_none();
        if !issuer.parse().is_ok_and(is_issuer) || issuer.contains(' ') || client_id.is_empty() {
            return Err(
                "it must be an https issuer and a client's id, such as https://appleid.apple.com=org.example.app",
            );
        }
        Ok(Audience { issuer: issuer.to_owned(), client_id: client_id.to_owned() })
    }
}

#[derive(Default)]
struct Issuer {
    client_ids: Vec<String>,
    keys: IssuerKeys,
}

/// Those whose tokens sign players in.
#[derive(Default)]
pub(crate) struct Issuers(BTreeMap<String, Issuer>);

/// Who an ID token says that its bearer is. Its e-mail address is never read, since an issuer may not have checked it.
pub(in crate::app) struct Login {
    pub issuer: String,
    pub subject: String,
}

#[derive(Deserialize)]
struct Claims {
    iss: String,
    sub: String,
    aud: OneOrMore,
    nonce: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl Issuers {
    pub fn new(audiences: &[Audience]) -> Issuers {
        let mut issuers = BTreeMap::<String, Issuer>::new();
        for Audience { issuer, client_id } in audiences.iter().cloned() {
            issuers.entry(issuer).or_default().client_ids.push(client_id);
        }
        Issuers(issuers)
    }

    pub(in crate::app) fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    pub(in crate::app) async fn check(&self, token: &str, nonce: Option<&str>) -> Result<Login> {
        if self.0.is_empty() {
            return Err(Denial::Forbidden("this server takes no ID tokens").into());
        }
        let read = dangerous::insecure_decode::<Claims>(token).or(Err(MALFORMED))?;
        let (header, claims) = (read.header, read.claims);
        // Google writes its name both ways.
        let name = if claims.iss == "accounts.google.com" { "https://accounts.google.com" } else { &claims.iss };
        let issuer =
            self.0.get(name).ok_or(Denial::Unauthenticated("this server does not take that issuer's tokens"))?;
        let verdict = match issuer.verify(token, &header, &issuer.keys.known()) {
            Some(verdict) => Some(verdict),
            None => issuer.verify(token, &header, &issuer.keys.fresh(name).await.map_err(Error::Unavailable)?),
        };
        verdict.ok_or(Denial::Unauthenticated("the ID token is not signed by its issuer"))??;

        // The library is content with one audience that is known, but the standard allows no other beside it.
        match &claims.aud {
            OneOrMore::One(client) if issuer.client_ids.contains(client) => {}
            OneOrMore::More(clients) if clients.iter().all(|client| issuer.client_ids.contains(client)) => {}
            _ => return Err(OTHER_AUDIENCE.into()),
        }
        check_nonce(claims.nonce.as_deref(), nonce)?;
        check_line("sub", Some(&claims.sub), 255).or(Err(MALFORMED))?;
        Ok(Login { issuer: name.to_owned(), subject: claims.sub })
    }
}

impl Issuer {
    /// `None` if none of `keys` has signed the token.
    fn verify(&self, token: &str, header: &Header, keys: &[Jwk]) -> Option<Result<(), Denial>> {
        // With a shared secret, whoever can read the key could sign.
        if header.alg.family() == AlgorithmFamily::Hmac {
            return Some(Err(Denial::Unauthenticated("an ID token must be signed with a public key's algorithm")));
        }
        let mut validation = Validation::new(header.alg);
        validation.set_required_spec_claims(&["exp", "aud"]);
        validation.set_audience(&self.client_ids);
        validation.validate_nbf = true;
        let mut named = keys.iter().filter(|key| header.kid.is_none() || key.common.key_id == header.kid);
        named.find_map(|key| {
            let Err(error) = jsonwebtoken::decode::<Claims>(token, &DecodingKey::from_jwk(key).ok()?, &validation)
            else {
                return Some(Ok(()));
            };
            Some(Err(match error.kind() {
                ErrorKind::ExpiredSignature => Denial::Unauthenticated("the ID token has expired"),
                ErrorKind::ImmatureSignature => Denial::Unauthenticated("the ID token is not valid yet"),
                ErrorKind::InvalidAudience => OTHER_AUDIENCE,
                ErrorKind::MissingRequiredClaim(_) | ErrorKind::InvalidClaimFormat(_) => MALFORMED,
                _ => return None,
            }))
        })
    }
}

/// Apps for Apple's sign-in commonly give the issuer the SHA-256 of their nonce.
fn check_nonce(in_token: Option<&str>, given: Option<&str>) -> Result<(), Denial> {
    let hashed = given.map(|nonce| hex::encode(Sha256::digest(nonce)));
    if in_token == given || in_token == hashed.as_deref() {
        return Ok(());
    }
    Err(Denial::Unauthenticated("`nonce` is not the one in the ID token"))
}
