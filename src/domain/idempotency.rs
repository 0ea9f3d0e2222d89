//! Which requests are the same request.

use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::Denial;
use crate::matchplay::Secret;

/// The hashes of an idempotency key, and of the request that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RequestKey {
    pub key_hash: i64,
    pub request_hash: i32,
}

impl RequestKey {
    pub fn new(key: &[u8], request: &[&[u8]]) -> RequestKey {
        let request = request.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0]));
        RequestKey {
            key_hash: i64::from_be_bytes(leading(&Sha256::digest(key))),
            request_hash: i32::from_be_bytes(leading(&request.finalize())),
        }
    }

    /// Refuses a request whose key came before with another, of which `first_hash` is the hash.
    pub fn check_repeat(key: Option<RequestKey>, first_hash: i32) -> Result<(), Denial> {
        if key.is_some_and(|key| key.request_hash == first_hash) { Ok(()) } else { Err(Denial::KeyReused) }
    }

    /// The key as it is stored: one player's own, so that two players can choose the same.
    pub fn owned_by(self, player: Uuid) -> RequestKey {
        let (_, low_bits) = player.as_u64_pair();
        RequestKey { key_hash: self.key_hash ^ low_bits.cast_signed(), ..self }
    }
}

/// What a request with a known idempotency key did: it added the events after `after`, up to `version`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Receipt {
    pub request_hash: i32,
    pub after: u32,
    pub version: u32,
}

impl Receipt {
    /// Refuses a request that has this receipt's key and is not a repeat.
    pub fn check_repeat(self, key: Option<RequestKey>) -> Result<Receipt, Denial> {
        RequestKey::check_repeat(key, self.request_hash).map(|()| self)
    }
}

/// Derives ids that every server derives alike, so that a primary key settles a race to create one.
#[derive(Clone, Copy)]
pub(crate) struct DerivedIds(pub Secret);

impl DerivedIds {
    pub fn player(&self, signup_key: &[u8]) -> Uuid {
        self.derive("player", &[signup_key])
    }

    pub fn new_match(&self, creator: Uuid, key: RequestKey) -> Uuid {
        self.derive("match", &[creator.as_bytes(), &key.key_hash.to_be_bytes()])
    }

    pub fn report(&self, reporter: Uuid, key: RequestKey) -> Uuid {
        self.derive("report", &[reporter.as_bytes(), &key.key_hash.to_be_bytes()])
    }

    /// Stands for an external id that may not be kept.
    pub fn login(&self, external_id: &str) -> Uuid {
        self.derive("login", &[external_id.as_bytes()])
    }

    /// An offer that was cancelled is followed by one with the next `number`.
    pub fn rematch(&self, parent: Uuid, number: u8) -> Uuid {
        self.derive("rematch", &[parent.as_bytes(), &[number]])
    }

    pub fn new_tournament(&self, organiser: Uuid, key: RequestKey) -> Uuid {
        self.derive("tournament", &[organiser.as_bytes(), &key.key_hash.to_be_bytes()])
    }

    pub fn tournament_match(&self, tournament: Uuid, pairing: u32, attempt: u32) -> Uuid {
        self.derive("pairing", &[tournament.as_bytes(), &pairing.to_be_bytes(), &attempt.to_be_bytes()])
    }

    fn derive(&self, purpose: &str, parts: &[&[u8]]) -> Uuid {
        let message = [purpose.as_bytes(), b":", &parts.concat()].concat();
        uuid::Builder::from_random_bytes(leading(&self.0.sign(&message))).into_uuid()
    }
}

fn leading<const N: usize>(hash: &[u8]) -> [u8; N] {
    std::array::from_fn(|index| hash[index])
}
