//! Devices, addresses, and what a player is told of.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::list;
use crate::app::accounts::devices;
use crate::app::reach::offer::Offer;
use crate::domain::Denial;
use crate::domain::reach::{self, Contact, PushTarget};
use crate::domain::words::Named;

/// What this server offers.
#[derive(Serialize, ToSchema)]
pub(crate) struct ServerInfo {
    version: &'static str,
    /// Whether anybody may create a player.
    signup: bool,
    /// Whether it sends letters, and so takes an `email`.
    mail: bool,
    /// Whether it takes devices of the kind `fcm`.
    fcm: bool,
    /// The `applicationServerKey` for a browser's `pushManager.subscribe`, in base64url.
    web_push_key: String,
    /// Those whose ID tokens sign players in.
    oidc_issuers: Vec<String>,
}

impl From<Offer> for ServerInfo {
    fn from(Offer { signup, mail, fcm, web_push_key, oidc_issuers }: Offer) -> ServerInfo {
        ServerInfo { version: env!("CARGO_PKG_VERSION"), signup, mail, fcm, web_push_key, oidc_issuers }
    }
}

/// The types of notice that go each way: `challenge.received`, `match.started`, `match.finished`, `match.cancelled`,
/// `turn.started`, `deadline.approaching`, `message.received`, `tournament.started`, `tournament.finished` or
/// `tournament.cancelled`; more may come. In a change, a list that is left out stays, and an empty one means none.
#[derive(Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NoticeChoices {
    /// By default challenges, turns, deadlines and the starts of tournaments.
    pub mail: Option<Vec<String>>,
    /// By default all.
    pub push: Option<Vec<String>>,
}

#[skip_serializing_none]
#[derive(Serialize)]
pub(super) struct ContactDetails {
    pub email: Option<String>,
    pub unconfirmed_email: Option<String>,
    pub language: &'static str,
    pub notices: NoticeChoices,
}

impl From<Contact> for ContactDetails {
    fn from(contact: Contact) -> ContactDetails {
        let notices = NoticeChoices { mail: Some(contact.types_by_mail()), push: Some(contact.types_by_push()) };
        let Contact { email, unconfirmed_email, language, .. } = contact;
        ContactDetails { email, unconfirmed_email, language: language.name(), notices }
    }
}

/// The `code` in the link that a new address was sent.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct EmailConfirmation {
    pub code: String,
}

/// A browser or an app to push to.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewDevice {
    /// `web_push` or `fcm`.
    kind: String,
    /// For `web_push`, as are the two keys: from the browser's `PushSubscription`.
    endpoint: Option<String>,
    p256dh: Option<String>,
    auth: Option<String>,
    /// For `fcm`: the app's registration token.
    token: Option<String>,
}

impl NewDevice {
    pub fn read(self) -> Result<devices::NewDevice, Denial> {
        let NewDevice { kind, endpoint, p256dh, auth, token } = self;
        let needed =
            |field, value: Option<String>| value.ok_or_else(|| Denial::invalid(field, format!("is needed for {kind}")));
        match kind.as_str() {
            "web_push" if token.is_none() => Ok(devices::NewDevice::WebPush {
                endpoint: needed("endpoint", endpoint)?,
                p256dh: needed("p256dh", p256dh)?,
                auth: needed("auth", auth)?,
            }),
            "fcm" if [endpoint, p256dh, auth].iter().all(Option::is_none) => {
                Ok(devices::NewDevice::Fcm { token: needed("token", token)? })
            }
            _ => Err(Denial::invalid("kind", "must be web_push with endpoint, p256dh and auth, or fcm with token")),
        }
    }
}

/// A browser or an app that the caller is pushed to.
#[derive(Serialize, ToSchema)]
pub(crate) struct Device {
    id: Uuid,
    /// `web_push` or `fcm`; more may come.
    kind: &'static str,
    /// It goes when this token is revoked.
    token_id: Uuid,
    /// When it was last registered.
    created_at: DateTime<Utc>,
}

impl From<reach::Device> for Device {
    fn from(reach::Device { id, target, token_id, created_at, .. }: reach::Device) -> Device {
        Device { id, kind: target.kind(), token_id, created_at }
    }
}

list!(/** A page of the caller's devices, oldest first. */ DeviceList of Device);

#[skip_serializing_none]
#[derive(Serialize)]
pub(super) struct ExportedDevice {
    #[serde(flatten)]
    device: Device,
    endpoint: Option<String>,
    token: Option<String>,
}

impl From<reach::Device> for ExportedDevice {
    fn from(device: reach::Device) -> ExportedDevice {
        let (endpoint, token) = match &device.target {
            PushTarget::WebPush { endpoint, .. } => (Some(endpoint.to_string()), None),
            PushTarget::Fcm { token } => (None, Some(token.clone())),
        };
        ExportedDevice { device: device.into(), endpoint, token }
    }
}
