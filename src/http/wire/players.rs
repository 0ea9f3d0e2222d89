//! Players, their accounts and their tokens.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::list;
use crate::app::accounts::sessions;
use crate::domain;

/// A player, as anyone may see them.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Player {
    id: Uuid,
    name: String,
    /// Free text to show beside `name`. It need not be unique, so never show it alone.
    display_name: Option<String>,
    bot: bool,
    created_at: DateTime<Utc>,
}

impl From<domain::Player> for Player {
    fn from(player: domain::Player) -> Player {
        Player {
            id: player.id,
            name: player.name,
            display_name: player.display_name,
            bot: player.bot,
            created_at: player.created_at,
        }
    }
}

list!(/** A page of players, by name. */ PlayerList of Player);

/// A player who is mentioned.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct PlayerRef {
    pub id: Uuid,
    /// Left out once the account is deleted.
    pub name: Option<String>,
    pub display_name: Option<String>,
}

impl From<&domain::Occupant> for PlayerRef {
    fn from(player: &domain::Occupant) -> PlayerRef {
        PlayerRef { id: player.id, name: player.name.clone(), display_name: player.display_name.clone() }
    }
}

/// The caller's own account.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Account {
    id: Uuid,
    name: String,
    display_name: Option<String>,
    bot: bool,
    created_at: DateTime<Utc>,
    /// False for a guest, who cannot sign in on another device until a password is set.
    has_password: bool,
    /// The operator's own id for the player.
    external_id: Option<String>,
    /// When the current vacation ends.
    vacation_until: Option<DateTime<Utc>>,
    /// How much more vacation may be booked.
    vacation_seconds_left: i64,
    /// Until then, any write is refused as `suspended`.
    suspended_until: Option<DateTime<Utc>>,
    /// Until then, messages and changes of name are refused as `muted`.
    muted_until: Option<DateTime<Utc>>,
}

impl Account {
    pub fn new(player: domain::Player, (vacation_until, left): (Option<DateTime<Utc>>, TimeDelta)) -> Account {
        Account {
            id: player.id,
            name: player.name,
            display_name: player.display_name,
            bot: player.bot,
            created_at: player.created_at,
            has_password: player.has_password,
            external_id: player.external_id,
            vacation_until,
            vacation_seconds_left: left.num_seconds(),
            suspended_until: player.sanctions.suspended_until,
            muted_until: player.sanctions.muted_until,
        }
    }
}

/// A player with a new token.
#[derive(Serialize, ToSchema)]
pub(crate) struct Session {
    player: Player,
    /// Send it as `Authorization: Bearer <token>`. It is never shown again.
    token: String,
    token_id: Uuid,
}

impl From<sessions::Session> for Session {
    fn from(session: sessions::Session) -> Session {
        Session { player: session.player.into(), token: session.token, token_id: session.token_id }
    }
}

/// One of the caller's tokens.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct TokenInfo {
    pub id: Uuid,
    pub label: Option<String>,
    pub created_at: DateTime<Utc>,
    /// Whether this request was made with it.
    pub current: bool,
}

impl From<domain::Token> for TokenInfo {
    fn from(domain::Token { id, label, created_at, current }: domain::Token) -> TokenInfo {
        TokenInfo { id, label, created_at, current }
    }
}

list!(/** A page of the caller's tokens, oldest first. */ TokenList of TokenInfo);

/// A new player.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SignUpRequest {
    /// 2-30 letters of one script, digits, `_`, `-` or `.`, starting with a letter or digit. Chinese, Japanese and
    /// Korean may be mixed with Latin. A name that could pass for another player's is taken.
    pub name: String,
    /// At least 8 characters. Without one the player is a guest, and can set one later.
    pub password: Option<String>,
}

/// A name and password, for a token.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SignInRequest {
    pub name: String,
    pub password: String,
    /// What to call the token, such as the device's name.
    pub label: Option<String>,
}

/// A change of name, display name or password.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AccountChange {
    /// As at sign-up. The player's present name is always accepted.
    pub name: Option<String>,
    /// Up to 60 characters with no control or direction marks, and not like `me` or `bot-…`. An empty text removes it.
    pub display_name: Option<String>,
    /// Changing a password revokes the player's other tokens.
    pub password: Option<String>,
    /// Needed to change a password that is already set.
    pub current_password: Option<String>,
}

/// A vacation from now.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct VacationRequest {
    pub until: DateTime<Utc>,
}

/// A user of the operator's own login.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OperatorTokenRequest {
    /// The operator's id for the user: 1-255 characters.
    external_id: String,
    /// Used only if the player is new. Without it, a name is made up.
    name: Option<String>,
    /// As in `PATCH /v1/me`. If it is given, it replaces the player's.
    display_name: Option<String>,
    /// What to call the token, such as the device's name.
    label: Option<String>,
}

impl From<OperatorTokenRequest> for sessions::ExternalUser {
    fn from(OperatorTokenRequest { external_id, name, display_name, label }: OperatorTokenRequest) -> Self {
        sessions::ExternalUser { external_id, name, display_name, label }
    }
}
