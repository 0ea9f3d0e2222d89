//! The browsers and apps at which a player is to be pushed to.

use uuid::Uuid;

use super::authentication::lock_as;
use crate::app::Context;
use crate::domain::reach::{Device, PushTarget};
use crate::domain::{Caller, Denial};
use crate::runtime::Result;
use crate::store::{Connection, devices, installation, players, tokens};

const MOST_DEVICES: i64 = 20;

pub(crate) enum NewDevice {
    WebPush { endpoint: String, p256dh: String, auth: String },
    Fcm { token: String },
}

pub(crate) async fn list(context: &Context, caller: &Caller) -> Result<Vec<Device>> {
    Ok(context.database.with(async |connection| devices::list(connection, caller.id()).await).await?)
}

/// A device belongs to whoever registered it last, so a shared browser tells nobody of an earlier player's matches.
pub(crate) async fn add(context: &Context, caller: &Caller, new: NewDevice) -> Result<Device> {
    let services = context.services();
    let target = match new {
        NewDevice::WebPush { endpoint, p256dh, auth } => {
            PushTarget::web_push(&endpoint, &p256dh, &auth, &services.push_origins)?
        }
        NewDevice::Fcm { token } if services.fcm.is_some() => PushTarget::fcm(token)?,
        NewDevice::Fcm { .. } => return Err(Denial::Forbidden("this server does not send through FCM").into()),
    };
    let register = async |connection: &mut Connection| {
        let player = lock_as(connection, caller).await?;
        let device = Device {
            id: context.ids.device(&format!("{} {}", target.kind(), target.address())),
            player_id: player.id,
            token_id: tokens::id_of(connection, caller.bearer).await?.ok_or(Denial::BAD_TOKEN)?,
            target: target.clone(),
            rests_until: None,
            created_at: installation::now(connection).await?,
        };
        players::make_reachable(connection, &player).await?;
        devices::put(connection, &device, MOST_DEVICES).await?;
        Ok(device)
    };
    context.database.transaction(register).await
}

pub(crate) async fn remove(context: &Context, caller: &Caller, id: Uuid) -> Result<()> {
    let was_there =
        context.database.with(async |connection| devices::remove(connection, caller.id(), id).await).await?;
    if was_there { Ok(()) } else { Err(Denial::NotFound("device").into()) }
}
