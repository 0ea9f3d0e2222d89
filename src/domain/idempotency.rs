//! Which requests are the same request.

use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::Denial;
use super::words::named;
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

    /// The key as it is stored: one player's own, so that two players can choose the same.
    pub fn owned_by(self, player: Uuid) -> RequestKey {
        RequestKey { key_hash: self.key_hash ^ RequestKey::mask_of(player), ..self }
    }

    /// What makes a key the player's own. It is stored with each of their tokens.
    pub fn mask_of(player: Uuid) -> i64 {
        let (_, low_bits) = player.as_u64_pair();
        low_bits.cast_signed()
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
        if key.is_some_and(|key| key.request_hash == self.request_hash) { Ok(self) } else { Err(Denial::KeyReused) }
    }
}

/// The key of a request that is no command to a match, as it is looked up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StoredKey {
    pub kind: KeyKind,
    /// It stands for the key and for whatever the key is unique within.
    pub id: Uuid,
    /// `None` if the request is compared elsewhere.
    pub request_hash: Option<i32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum KeyKind {
    Account,
    Answer,
    Message,
    Pairing,
    Report,
    Rollout,
    Tournament,
}
named!(KeyKind {
    Account = "account",
    Answer = "answer",
    Message = "message",
    Pairing = "pairing",
    Report = "report",
    Rollout = "rollout",
    Tournament = "tournament",
});

impl KeyKind {
    /// Whether each such request uses some of a quota, which then bounds their keys too.
    pub fn has_quota(self) -> bool {
        match self {
            KeyKind::Message | KeyKind::Pairing | KeyKind::Report => true,
            KeyKind::Account | KeyKind::Answer | KeyKind::Rollout | KeyKind::Tournament => false,
        }
    }
}

impl StoredKey {
    /// The key covers the token that was sent, so that a repeat is known after that token has gone.
    pub fn of_account(key: RequestKey) -> StoredKey {
        StoredKey::within(KeyKind::Account, &[], key)
    }

    pub fn of_answer(key: RequestKey, player: Uuid) -> StoredKey {
        StoredKey::within(KeyKind::Answer, &[player], key)
    }

    pub fn of_message(key: RequestKey, match_id: Uuid, sender: Uuid) -> StoredKey {
        StoredKey::within(KeyKind::Message, &[match_id, sender], key)
    }

    pub fn of_rollout(key: RequestKey, player: Uuid) -> StoredKey {
        StoredKey::within(KeyKind::Rollout, &[player], key)
    }

    pub fn of_tournament(key: RequestKey, player: Uuid) -> StoredKey {
        StoredKey::within(KeyKind::Tournament, &[player], key)
    }

    /// A report's id is derived from its key.
    pub fn of_report(key: RequestKey, id: Uuid) -> StoredKey {
        StoredKey { kind: KeyKind::Report, id, request_hash: Some(key.request_hash) }
    }

    /// `id` is that of the match which the key would create. The match that it led to knows the request.
    pub fn of_pairing(id: Uuid) -> StoredKey {
        StoredKey { kind: KeyKind::Pairing, id, request_hash: None }
    }

    /// Stored ids depend on this spelling.
    fn within(kind: KeyKind, scope: &[Uuid], key: RequestKey) -> StoredKey {
        let scope = scope.iter().fold(Sha256::new(), |hash, id| hash.chain_update(id));
        let hash = scope.chain_update(key.key_hash.to_be_bytes()).finalize();
        StoredKey { kind, id: Uuid::from_bytes(leading(&hash)), request_hash: Some(key.request_hash) }
    }

    /// Refuses a request that is not the one which first came with the key. A hash that was erased suits any.
    pub fn check_repeat(self, first_hash: Option<i32>) -> Result<(), Denial> {
        if first_hash.is_none() || first_hash == self.request_hash { Ok(()) } else { Err(Denial::KeyReused) }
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

    /// Stands for a login by OpenID Connect. An issuer has no space in it.
    pub fn identity(&self, issuer: &str, subject: &str) -> Uuid {
        self.derive("identity", &[issuer.as_bytes(), b" ", subject.as_bytes()])
    }

    /// Stands for a mailbox in a bar.
    pub fn mailbox(&self, mailbox: &str) -> Uuid {
        self.derive("mailbox", &[mailbox.as_bytes()])
    }

    /// Lets whoever gets a letter at this address stop them.
    pub fn stop_key(&self, address: &str) -> Uuid {
        self.derive("stop", &[address.as_bytes()])
    }

    /// Stands for an address where that is looked up or logged.
    pub fn address_key(&self, address: &str) -> Uuid {
        self.address_key_from(self.stop_key(address))
    }

    pub fn address_key_from(&self, stop_key: Uuid) -> Uuid {
        self.derive("address", &[stop_key.as_bytes()])
    }

    pub fn ration(&self, of: &str, whose: &str) -> Uuid {
        self.derive("ration", &[of.as_bytes(), b":", whose.as_bytes()])
    }

    pub fn device(&self, address: &str) -> Uuid {
        self.derive("device", &[address.as_bytes()])
    }

    /// An offer that was cancelled is followed by one with the next `number`.
    pub fn rematch(&self, parent: Uuid, number: u8) -> Uuid {
        self.derive("rematch", &[parent.as_bytes(), &[number]])
    }

    pub fn new_tournament(&self, organiser: Uuid, key: RequestKey) -> Uuid {
        self.derive("tournament", &[organiser.as_bytes(), &key.key_hash.to_be_bytes()])
    }

    /// Of the file at `number` in a batch. `key` is tied to the file's content.
    pub fn batch_import(&self, importer: Uuid, key: RequestKey, number: usize) -> Uuid {
        let (hash, content, number) = (key.key_hash.to_be_bytes(), key.request_hash.to_be_bytes(), number as u64);
        self.derive("batch", &[importer.as_bytes(), &hash, &content, &number.to_be_bytes()])
    }

    pub fn tournament_match(&self, tournament: Uuid, pairing: u32, attempt: u32) -> Uuid {
        self.derive("pairing", &[tournament.as_bytes(), &pairing.to_be_bytes(), &attempt.to_be_bytes()])
    }

    fn derive(&self, purpose: &str, parts: &[&[u8]]) -> Uuid {
        let message = [purpose.as_bytes(), b":", &parts.concat()].concat();
        id_from_hash(&self.0.sign(&message))
    }
}

/// Such ids are stored, so this must not change.
pub(super) fn id_from_hash(hash: &[u8]) -> Uuid {
    uuid::Builder::from_random_bytes(leading(hash)).into_uuid()
}

fn leading<const N: usize>(hash: &[u8]) -> [u8; N] {
    std::array::from_fn(|index| hash[index])
}
