//! A match with the source data that stands beside its events.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::matchplay::{self, AuditError, Command, Event, Rejection, Secret, State, Time};
use crate::rules::{BySide, Side};

#[derive(Clone, Debug)]
pub(crate) struct Match {
    pub id: Uuid,
    pub state: State,
    pub seats: BySide<Option<Occupant>>,
    pub invited: Option<Occupant>,
    pub invite_code: Option<String>,
    pub public: bool,
    pub rated: bool,
    pub import: Option<Import>,
    pub rematch_id: Option<Uuid>,
    /// Whether any idempotency key belongs to a command that added no event.
    pub has_empty_commands: bool,
    /// Out of reach of bots and wire types, which see only `state` and `revealed_secret`.
    pub(super) secret: Option<Secret>,
}

/// A player as a match needs to know them.
#[derive(Clone, Debug, sqlx::FromRow)]
pub(crate) struct Occupant {
    pub id: Uuid,
    /// `None` once the account is deleted.
    pub name: Option<String>,
    pub bot: bool,
    pub vacation_until: Option<Time>,
}

/// Stored as JSON: the names are spelt out so that renaming a field cannot change them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Import {
    #[serde(rename = "importer")]
    pub importer_id: Uuid,
    #[serde(rename = "names")]
    pub names: [Option<String>; 2],
    #[serde(rename = "warnings")]
    pub warnings: Vec<ImportWarning>,
}

/// A line of an imported file, and what was odd about it.
pub(crate) type ImportWarning = (u32, String);

/// The hashes of an idempotency key, and of the request that came with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RequestKey {
    pub key_hash: i64,
    pub request_hash: i32,
}

/// What a request with a known idempotency key did: it added the events after `after`, up to `version`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Receipt {
    pub request_hash: i32,
    pub after: u32,
    pub version: u32,
}

impl Match {
    /// A private, unrated match with empty seats.
    pub fn new(id: Uuid, state: State, secret: Option<Secret>) -> Match {
        Match {
            id,
            state,
            seats: BySide::default(),
            invited: None,
            invite_code: None,
            public: false,
            rated: false,
            import: None,
            rematch_id: None,
            has_empty_commands: false,
            secret,
        }
    }

    pub fn decide(&self, side: Side, command: &Command, now: Time) -> Result<Vec<Event>, Rejection> {
        self.state.decide(side, command, self.secret.as_ref().ok_or(Rejection::MatchOver)?, now)
    }

    /// Checks legality and dice. An imported match was not refereed here, and passes.
    pub fn audit(&self, events: &[Event]) -> Result<(), AuditError> {
        match self.import {
            Some(_) => Ok(()),
            None => matchplay::audit(events, &self.secret.unwrap_or(Secret::new([0; 32]))),
        }
    }

    pub fn revealed_secret(&self) -> Option<&Secret> {
        self.secret.as_ref().filter(|_| self.state.is_over())
    }

    pub fn player_id(&self, side: Side) -> Option<Uuid> {
        self.seats[side].as_ref().map(|occupant| occupant.id)
    }

    /// The name to show for a side, whether a player's or an imported one.
    pub fn name(&self, side: Side) -> Option<&str> {
        match (&self.import, &self.seats[side]) {
            (Some(import), _) => import.names[usize::from(side == Side::Black)].as_deref(),
            (None, occupant) => occupant.as_ref()?.name.as_deref(),
        }
    }

    pub fn is_pass_and_play(&self) -> bool {
        self.player_id(Side::White).is_some() && self.player_id(Side::White) == self.player_id(Side::Black)
    }

    /// The side that `player` acts for: holding both seats, the one awaited.
    pub fn side_of(&self, player: Uuid) -> Option<Side> {
        let first = self.state.waiting_for().unwrap_or(self.state.creator);
        [first, !first].into_iter().find(|&side| self.player_id(side) == Some(player))
    }

    /// The player in a seat, or invited to it.
    pub fn claimant(&self, side: Side) -> Option<&Occupant> {
        self.seats[side].as_ref().or(self.invited.as_ref())
    }

    /// Everyone whose match this is, each once: its players, the invited one, or its importer.
    pub fn members(&self) -> impl Iterator<Item = Uuid> + use<> {
        let [white, black] = Side::BOTH.map(|side| self.claimant(side).map(|occupant| occupant.id));
        let importer = self.import.as_ref().map(|import| import.importer_id);
        [white, black.filter(|_| black != white), importer].into_iter().flatten()
    }

    pub fn awaited(&self) -> Option<&Occupant> {
        self.seats[self.state.waiting_for()?].as_ref()
    }
}
