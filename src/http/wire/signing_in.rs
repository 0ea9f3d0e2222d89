//! The ways to get a token, and the logins that are tied to an account.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::list;
use super::players::Player;
use crate::app::accounts::issuing;
use crate::app::accounts::logins::{self, IdToken};
use crate::domain::{self, Bearer, Denial};

/// A player with a new token.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Session {
    player: Player,
    /// Send it as `Authorization: Bearer <token>`. It is never shown again, unless you keep it in a cookie.
    token: String,
    token_id: Uuid,
    /// Only when the operator recovers an account: a link for the player, which is good once and for a day.
    pub url: Option<String>,
}

impl From<issuing::Session> for Session {
    fn from(session: issuing::Session) -> Session {
        Session { player: session.player.into(), token: session.token, token_id: session.token_id, url: None }
    }
}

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

/// One of three ways in: `name` and `password`, a `recovery_code`, or an `id_token`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SignInRequest {
    /// With `id_token` it is used only if the player is new. Without it, a name is made up.
    name: Option<String>,
    password: Option<String>,
    /// The `code` in a link for recovery. Within a day, the token can set a password once without the old one.
    recovery_code: Option<String>,
    /// From one of the server's `oidc_issuers`.
    id_token: Option<String>,
    /// Needed if the ID token has a nonce: that one, or what it is the SHA-256 of, in hex.
    nonce: Option<String>,
    /// What to call the token, such as the device's name.
    label: Option<String>,
}

pub(crate) enum WayIn {
    Password { name: String, password: String },
    RecoveryCode(Bearer),
    IdToken { id_token: IdToken, name: Option<String> },
}

impl SignInRequest {
    /// With the label.
    pub fn read(self) -> Result<(WayIn, Option<String>), Denial> {
        let SignInRequest { name, password, recovery_code, id_token, nonce, label } = self;
        if nonce.is_some() && id_token.is_none() {
            return Err(Denial::invalid("nonce", "goes only with `id_token`"));
        }
        let way = match (name, password, recovery_code, id_token) {
            (Some(name), Some(password), None, None) => WayIn::Password { name, password },
            (None, None, Some(code), None) => WayIn::RecoveryCode(Bearer::new(&code)),
            (name, None, None, Some(token)) => WayIn::IdToken { id_token: IdToken { token, nonce }, name },
            (_, _, Some(_), _) => return Err(Denial::invalid("recovery_code", "goes with no other field but `label`")),
            (_, _, _, Some(_)) => return Err(Denial::invalid("password", "does not go with `id_token`")),
            (None, ..) => return Err(Denial::invalid("name", "is needed, or else `id_token` or `recovery_code`")),
            (Some(_), ..) => return Err(Denial::invalid("password", "is needed")),
        };
        Ok((way, label))
    }
}

/// Whose password is forgotten.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewRecovery {
    pub email: String,
}

/// An ID token, as proof of a login.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewIdentity {
    id_token: String,
    /// As when signing in.
    nonce: Option<String>,
}

impl From<NewIdentity> for IdToken {
    fn from(NewIdentity { id_token, nonce }: NewIdentity) -> IdToken {
        IdToken { token: id_token, nonce }
    }
}

/// A login that signs the caller in.
#[derive(Serialize, ToSchema)]
pub(crate) struct Identity {
    id: Uuid,
    issuer: String,
    /// The issuer's id for its user.
    subject: String,
    created_at: DateTime<Utc>,
}

impl From<domain::Identity> for Identity {
    fn from(domain::Identity { id, issuer, subject, created_at, .. }: domain::Identity) -> Identity {
        Identity { id, issuer, subject, created_at }
    }
}

list!(/** A page of the caller's logins, oldest first. */ IdentityList of Identity);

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

impl From<OperatorTokenRequest> for logins::ExternalUser {
    fn from(OperatorTokenRequest { external_id, name, display_name, label }: OperatorTokenRequest) -> Self {
        logins::ExternalUser { external_id, name, display_name, label }
    }
}
