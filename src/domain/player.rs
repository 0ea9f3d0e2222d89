//! Players and their tokens. No password or token is here, nor the hash of a password.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::Denial;
use crate::matchplay::Time;

/// An account that exists.
#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub id: Uuid,
    pub name: String,
    pub name_key: String,
    pub display_name: Option<String>,
    pub bot: bool,
    pub has_password: bool,
    pub external_id: Option<String>,
    pub vacation_until: Option<Time>,
    pub sanctions: Sanctions,
    /// Whether they have ever given a device or an address.
    pub is_reachable: bool,
    pub created_at: Time,
}

/// Those that were in force when the account was read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sanctions {
    pub suspended_until: Option<Time>,
    pub muted_until: Option<Time>,
}

impl Sanctions {
    pub fn is_any(self) -> bool {
        self.suspended_until.or(self.muted_until).is_some()
    }

    /// The longer of each.
    pub fn with(self, other: Sanctions) -> Sanctions {
        Sanctions {
            suspended_until: self.suspended_until.max(other.suspended_until),
            muted_until: self.muted_until.max(other.muted_until),
        }
    }

    pub fn check_not_suspended(self) -> Result<(), Denial> {
        self.suspended_until.map_or(Ok(()), |until| Err(Denial::Suspended(until)))
    }

    pub fn check_not_muted(self) -> Result<(), Denial> {
        self.muted_until.map_or(Ok(()), |until| Err(Denial::Muted(until)))
    }
}

/// A player as a match needs to know them.
#[derive(Clone, Debug)]
pub(crate) struct Occupant {
    pub id: Uuid,
    /// `None` once the account is deleted.
    pub name: Option<String>,
    pub display_name: Option<String>,
    pub bot: bool,
    pub vacation_until: Option<Time>,
    /// It may have passed.
    pub suspended_until: Option<Time>,
    pub is_reachable: bool,
}

impl Occupant {
    /// A player of whom only the id is known.
    pub fn unnamed(id: Uuid) -> Occupant {
        Occupant {
            id,
            name: None,
            display_name: None,
            bot: false,
            vacation_until: None,
            suspended_until: None,
            is_reachable: false,
        }
    }

    pub fn is_deleted(&self) -> bool {
        self.name.is_none()
    }
}

impl From<&Player> for Occupant {
    fn from(player: &Player) -> Occupant {
        Occupant {
            id: player.id,
            name: Some(player.name.clone()),
            display_name: player.display_name.clone(),
            bot: player.bot,
            vacation_until: player.vacation_until,
            suspended_until: player.sanctions.suspended_until,
            is_reachable: player.is_reachable,
        }
    }
}

/// A token or a code that was presented, and not yet looked up. Only its hash is held.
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

/// A login by OpenID Connect that is tied to a player.
pub(crate) struct Identity {
    pub id: Uuid,
    pub player_id: Uuid,
    pub issuer: String,
    pub subject: String,
    pub created_at: Time,
}

/// What a keyed change of account left the profile as. A deletion leaves nothing. It is stored as JSON with the key.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Profile {
    pub name: Option<String>,
    pub display_name: Option<String>,
    pub has_password: bool,
}

impl Profile {
    pub fn of(player: &Player) -> Profile {
        let Player { name, display_name, has_password, .. } = player.clone();
        Profile { name: Some(name), display_name, has_password }
    }

    /// `player` as they then were.
    pub fn applied_to(self, player: Player) -> Player {
        let Profile { name, display_name, has_password } = self;
        Player { name: name.unwrap_or(player.name), display_name, has_password, ..player }
    }
}
