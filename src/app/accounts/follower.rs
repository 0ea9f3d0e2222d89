//! The job that brings a player's matches and tournaments into line with their vacation, suspension or deletion.

use chrono::TimeDelta;
use uuid::Uuid;

use crate::app::Context;
use crate::app::matches::write_path;
use crate::app::tournaments::director;
use crate::runtime::{Next, Result};
use crate::store::matches::LoadRequest;
use crate::store::{Database, analyses, evidence, imports, messages, players, ratings, rollouts, seats, tournaments};

/// Loading a match brings it into line. So one that cannot be read is passed over, and follows once it is mended.
pub(in crate::app) async fn follow(context: &Context, player: Uuid) -> Result<Next> {
    let database = &context.database;
    for id in database.with(async |connection| seats::live(connection, player).await).await? {
        match write_path::load(context, LoadRequest::for_nobody(id)).await {
            Err(error) if !error.is_of_one_match() => return Err(error),
            _ => {}
        }
    }
    let account = database.with(async |connection| players::by_id(connection, player).await).await?;
    if account.as_ref().is_none_or(|account| account.sanctions.suspended_until.is_some()) {
        for id in database.with(async |connection| tournaments::live_of(connection, player).await).await? {
            director::catch_up(context, id).await?;
        }
    }
    if account.is_some() {
        return Ok(Next::Done);
    }
    database.with(async |connection| analyses::forget_requests(connection, player).await).await?;
    database.with(async |connection| rollouts::erase(connection, player).await).await?;
    // Ratings go after the matches, as the forfeits above were scored against them.
    database.with(async |connection| ratings::erase(connection, player).await).await?;
    for report in database.with(async |connection| evidence::held_against(connection, player).await).await? {
        database.transaction(async |connection| evidence::gather(connection, report).await).await?;
    }
    let had_cards = database.transaction(async |connection| analyses::erase_cards(connection, player).await).await?;
    if erase_some_messages(database, player).await? || had_cards {
        return Ok(Next::AgainIn(TimeDelta::zero()));
    }
    delete_some_imports(database, player).await
}

/// True if any are left.
async fn erase_some_messages(database: &Database, player: Uuid) -> Result<bool> {
    let matches =
        async || database.with(async |connection| messages::matches_of_sender(connection, player).await).await;
    for id in matches().await? {
        database.transaction(async |connection| messages::erase(connection, id, player).await).await?;
    }
    Ok(!matches().await?.is_empty())
}

/// A large library goes a part at a time, so that other players' jobs get their turns.
async fn delete_some_imports(database: &Database, player: Uuid) -> Result<Next> {
    let left = async || database.with(async |connection| imports::some_of(connection, player).await).await;
    for id in left().await? {
        database.transaction(async |connection| imports::delete(connection, player, id).await).await?;
    }
    Ok(if left().await?.is_empty() { Next::Done } else { Next::AgainIn(TimeDelta::zero()) })
}
