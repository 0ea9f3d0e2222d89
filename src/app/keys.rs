//! The idempotency keys of requests that are no command to a match. A command's key is stored with its events.
//!
//! A use case locks its player's account, asks for the [`first_answer`], and if there is none does its work and
//! [`remember`]s the key, all in one transaction.

use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use crate::domain::StoredKey;
use crate::runtime::Result;
use crate::store::{Connection, keys};

/// What was remembered with a key that has come before. A different request with that key is refused.
pub(super) async fn first_answer<Answer: DeserializeOwned>(
    connection: &mut Connection,
    key: Option<StoredKey>,
) -> Result<Option<Answer>> {
    let Some(key) = key else { return Ok(None) };
    let Some(first) = keys::find(connection, key).await? else { return Ok(None) };
    key.check_repeat(first.request_hash)?;
    Ok(Some(first.answer))
}

/// It fails if the key is known. The key goes with `player`'s account.
pub(super) async fn remember(
    connection: &mut Connection,
    key: Option<StoredKey>,
    player: Uuid,
    answer: impl Serialize,
) -> Result<()> {
    let Some(key) = key else { return Ok(()) };
    Ok(keys::add(connection, key, player, answer).await?)
}
