//! Players, their accounts and their tokens.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::list;
use super::notices::{ContactDetails, NoticeChoices};
use crate::app::accounts::contacts::ContactChange;
use crate::app::accounts::profiles::ProfileChange;
use crate::domain;
use crate::domain::reach::{Contact, Language};
use crate::domain::words::Word;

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
    /// False for a guest, who cannot sign in on another device without a password or a login.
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
    /// The address that has been confirmed.
    email: Option<String>,
    /// One that has been sent a link, and takes the other's place once that is opened.
    unconfirmed_email: Option<String>,
    /// Of letters and pushes: `en` or `ru`; more may come.
    language: &'static str,
    notices: NoticeChoices,
}

impl Account {
    pub fn new(
        player: domain::Player,
        contact: Contact,
        (vacation_until, left): (Option<DateTime<Utc>>, TimeDelta),
    ) -> Account {
        let ContactDetails { email, unconfirmed_email, language, notices } = contact.into();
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
            email,
            unconfirmed_email,
            language,
            notices,
        }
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

/// A field that is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AccountChange {
    /// As at sign-up. The player's present name is always accepted.
    name: Option<String>,
    /// Up to 60 characters with no control or direction marks, and not like `me` or `bot-…`. An empty text removes it.
    display_name: Option<String>,
    /// Changing a password revokes the player's other tokens and links, and drops an unconfirmed address.
    password: Option<String>,
    /// Needed to change `password` or `email` once a password is set, unless the token is for recovery.
    current_password: Option<String>,
    /// It is sent a link to confirm it, and the present address is told. An empty text removes the address.
    email: Option<String>,
    /// Of letters and pushes: `en` or `ru`.
    #[schema(value_type = Option<String>)]
    language: Option<Word<Language>>,
    notices: Option<NoticeChoices>,
}

impl From<AccountChange> for ProfileChange {
    fn from(change: AccountChange) -> ProfileChange {
        let AccountChange { name, display_name, password, current_password, email, language, notices } = change;
        let NoticeChoices { mail, push } = notices.unwrap_or_default();
        let contact =
            ContactChange { email, language: language.map(|word| word.0), mail_notices: mail, push_notices: push };
        ProfileChange { name, display_name, password, current_password, contact }
    }
}

/// A vacation from now.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct VacationRequest {
    pub until: DateTime<Utc>,
}
