//! What has been used of each ration of letters.

use super::{Connection, Result};
use crate::domain::reach::Ration;
use crate::matchplay::Time;

/// False if none is left. It needs a transaction.
pub(crate) async fn spend(connection: &mut Connection, ration: Ration, now: Time) -> Result<bool> {
    let lock = "INSERT INTO rations (id, whole_at) VALUES ($1, $2)
        ON CONFLICT (id) DO UPDATE SET whole_at = rations.whole_at RETURNING whole_at";
    let whole_at = sqlx::query_scalar(lock).bind(ration.id).bind(now).fetch_one(&mut *connection).await?;
    let Some(later) = ration.spend(whole_at, now) else { return Ok(false) };
    sqlx::query("UPDATE rations SET whole_at = $2 WHERE id = $1")
        .bind(ration.id)
        .bind(later)
        .execute(connection)
        .await?;
    Ok(true)
}

pub(crate) async fn remove_whole(connection: &mut Connection) -> Result<()> {
    sqlx::query("DELETE FROM rations WHERE whole_at <= now()").execute(connection).await?;
    Ok(())
}
