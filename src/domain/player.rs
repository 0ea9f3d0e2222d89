//! Players and their tokens. No password or token is here, nor the hash of a password.

use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::matchplay::Time;

/// An account that exists.
#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub id: Uuid,
    pub name: String,
    pub name_key: String,
    pub bot: bool,
    pub has_password: bool,
    pub external_id: Option<String>,
    pub vacation_until: Option<Time>,
    pub created_at: Time,
}

/// A player as a match needs to know them.
#[derive(Clone, Debug)]
pub(crate) struct Occupant {
    pub id: Uuid,
    /// `None` once the account is deleted.
    pub name: Option<String>,
    pub bot: bool,
    pub vacation_until: Option<Time>,
}

impl Occupant {
    pub fn is_deleted(&self) -> bool {
        self.name.is_none()
    }
}

impl From<&Player> for Occupant {
    fn from(player: &Player) -> Occupant {
        Occupant {
            id: player.id,
            name: Some(player.name.clone()),
            bot: player.bot,
            vacation_until: player.vacation_until,
        }
    }
}

/// A token that was presented, and not yet looked up. Only its hash is held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bearer([u8; 32]);

impl Bearer {
    pub fn new(token: &str) -> Bearer {
        Bearer(Sha256::digest(token).into())
    }

    pub fn hash(&self) -> &[u8; 32] {
        &self.0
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
}

/// One of a player's tokens.
pub(crate) struct Token {
    pub id: Uuid,
    pub label: Option<String>,
    pub created_at: Time,
    /// Whether it is the one that asked.
    pub current: bool,
}
