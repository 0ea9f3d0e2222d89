//! Who is calling, and which of their requests are the same request.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::{App, Client, Error, Limit, Player, RequestKey, Result};
use crate::store::tokens::{self, TokenHash};

pub(super) const BAD_TOKEN: Error = Error::Unauthenticated("the token is unknown or has been revoked");

/// A token that was presented, and not yet looked up. Only its hash is held.
#[derive(Clone, Copy)]
pub(crate) struct Bearer(pub(super) TokenHash);

impl Bearer {
    pub fn new(token: &str) -> Bearer {
        Bearer(Sha256::digest(token).into())
    }
}

/// The owner of a token that was good when the request began.
#[derive(Clone)]
pub(crate) struct Caller {
    pub player: Player,
    pub bearer: Bearer,
}

impl Caller {
    pub fn id(&self) -> Uuid {
        self.player.id
    }

    pub fn holds(&self, token: &super::Token) -> bool {
        self.bearer.0 == token.hash
    }
}

/// Hashes an idempotency key, and the request that it came with.
pub(crate) fn request_key(key: &[u8], request: &[&[u8]]) -> RequestKey {
    let request = request.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0]));
    RequestKey {
        key_hash: i64::from_be_bytes(leading(&Sha256::digest(key))),
        request_hash: i32::from_be_bytes(leading(&request.finalize())),
    }
}

fn leading<const N: usize>(hash: &[u8]) -> [u8; N] {
    std::array::from_fn(|index| hash[index])
}

/// Unguessable text that is safe in a URL.
pub(super) fn random_text<const BYTES: usize>() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; BYTES]>())
}

impl App {
    pub async fn authenticate(&self, bearer: Bearer) -> Result<Caller> {
        let owner = self.database.with(async |connection| tokens::owner(connection, &bearer.0).await).await?;
        let player = owner.ok_or(BAD_TOKEN)?;
        self.spend(Limit::Player, Client::Player(player.id))?;
        Ok(Caller { player, bearer })
    }

    pub async fn authenticate_operator(&self, bearer: Bearer) -> Result<()> {
        let key = self.shared.policy.operator_key.as_deref();
        // Hashes are compared, so the time taken says nothing about the key.
        if key.is_some_and(|key| Bearer::new(key).0 == bearer.0) {
            return Ok(());
        }
        match self.authenticate(bearer).await {
            Ok(_) => Err(Error::Forbidden("this route needs the operator's key, not a player's token")),
            Err(Error::Unauthenticated(_)) => Err(Error::Unauthenticated("that is not the operator's key")),
            Err(other) => Err(other),
        }
    }

    /// An id that every server derives alike, so that the primary key settles a race to create it.
    pub(super) fn derive_id(&self, purpose: &str, parts: &[&[u8]]) -> Uuid {
        let message = [purpose.as_bytes(), b":", &parts.concat()].concat();
        uuid::Builder::from_random_bytes(leading(&self.shared.id_secret.sign(&message))).into_uuid()
    }
}
