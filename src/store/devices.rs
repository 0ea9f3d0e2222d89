//! The browsers and apps that are pushed to.

use sqlx::FromRow;
use uuid::Uuid;

use super::{Connection, Error, Result};
use crate::domain::reach::{Device, PushTarget};
use crate::matchplay::Time;

#[derive(FromRow)]
struct DeviceRow {
    id: Uuid,
    player_id: Uuid,
    token_id: Uuid,
    address: String,
    p256dh: Option<Vec<u8>>,
    auth: Option<[u8; 16]>,
    rests_until: Option<Time>,
    created_at: Time,
}

impl DeviceRow {
    fn read(self) -> Result<Device> {
        let DeviceRow { id, player_id, token_id, address, p256dh, auth, rests_until, created_at } = self;
        let target = match p256dh.zip(auth) {
            Some((p256dh, auth)) => {
                let endpoint = address.parse().or(Err(Error::Unreadable("an endpoint is no URL".to_owned())))?;
                PushTarget::WebPush { endpoint, p256dh, auth }
            }
            None => PushTarget::Fcm { token: address },
        };
        Ok(Device { id, player_id, token_id, target, rests_until, created_at })
    }
}

/// Adds a device or takes it over, and removes those of the player's that were registered before the latest `most`.
pub(crate) async fn put(connection: &mut Connection, device: &Device, most: i64) -> Result<()> {
    let (p256dh, auth) = match &device.target {
        PushTarget::WebPush { p256dh, auth, .. } => (Some(p256dh), Some(auth)),
        PushTarget::Fcm { .. } => (None, None),
    };
    let sql = "INSERT INTO devices (id, player_id, token_id, address, p256dh, auth, created_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7)
        ON CONFLICT (id) DO UPDATE SET player_id = $2, token_id = $3, p256dh = $5, auth = $6, created_at = $7";
    let query = sqlx::query(sql).bind(device.id).bind(device.player_id).bind(device.token_id);
    query
        .bind(device.target.address())
        .bind(p256dh)
        .bind(auth)
        .bind(device.created_at)
        .execute(&mut *connection)
        .await?;
    let sql = "DELETE FROM devices WHERE id IN
        (SELECT id FROM devices WHERE player_id = $1 ORDER BY created_at DESC OFFSET $2)";
    sqlx::query(sql).bind(device.player_id).bind(most).execute(connection).await?;
    Ok(())
}

/// Oldest first.
pub(crate) async fn list(connection: &mut Connection, player: Uuid) -> Result<Vec<Device>> {
    let sql = "SELECT id, player_id, token_id, address, p256dh, auth, rests_until, created_at FROM devices
        WHERE player_id = $1 ORDER BY created_at, id";
    sqlx::query_as(sql).bind(player).fetch_all(connection).await?.into_iter().map(DeviceRow::read).collect()
}

/// False if the player has no such device.
pub(crate) async fn remove(connection: &mut Connection, player: Uuid, id: Uuid) -> Result<bool> {
    let query = sqlx::query("DELETE FROM devices WHERE player_id = $1 AND id = $2").bind(player).bind(id);
    Ok(query.execute(connection).await?.rows_affected() > 0)
}

/// Removes those whose token has gone. A foreign key would have Citus move the table.
pub(super) async fn remove_orphans(connection: &mut Connection, player: Uuid) -> Result<()> {
    let sql = "SELECT id FROM tokens WHERE player_id = $1";
    let tokens: Vec<Uuid> = sqlx::query_scalar(sql).bind(player).fetch_all(&mut *connection).await?;
    let sql = "DELETE FROM devices WHERE player_id = $1 AND token_id <> ALL($2)";
    sqlx::query(sql).bind(player).bind(tokens).execute(connection).await?;
    Ok(())
}

pub(crate) async fn rest(connection: &mut Connection, id: Uuid, until: Time) -> Result<()> {
    sqlx::query("UPDATE devices SET rests_until = $2 WHERE id = $1").bind(id).bind(until).execute(connection).await?;
    Ok(())
}
