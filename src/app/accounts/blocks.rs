//! Blocking other players.

use uuid::Uuid;

use super::directory::{self, page_by_name};
use crate::app::Context;
use crate::app::matches::write_path;
use crate::domain::{Caller, Denial, Page, Player, plan, player_name};
use crate::runtime::{Error, Result, to_the_end};
use crate::store::{Connection, blocks, players, seats};

const MOST_BLOCKS: i64 = 10_000;

/// It also calls off the challenges between the two. If that fails half way, a repeat finishes it.
pub(crate) async fn add(context: &Context, caller: &Caller, reference: &str) -> Result<()> {
    let other = other_player(context, caller, reference).await?;
    let (context, player) = (context.clone(), caller.id());
    let block = async move |connection: &mut Connection| {
        // Both are locked, so that neither's deletion can miss the block.
        let people = players::lock(connection, &[player, other]).await?;
        people.iter().find(|person| person.id == player).ok_or(Denial::BAD_TOKEN)?;
        players::by_id(connection, other).await?.ok_or(Denial::NotFound("player"))?;
        if blocks::count_besides(connection, player, other).await? >= MOST_BLOCKS {
            return Err(Denial::limit_reached("you may block 10,000 players").into());
        }
        blocks::add(connection, player, other).await?;
        Ok::<_, Error>(seats::challenges_between(connection, player, other).await?)
    };
    to_the_end(async move {
        for id in context.database.transaction(block).await? {
            match write_path::change(&context, id, |loaded| plan::call_off(loaded, player, context.policy())).await {
                Err(error) if !error.is_of_one_match() => return Err(error),
                _ => {}
            }
        }
        Ok(())
    })
    .await
}

pub(crate) async fn remove(context: &Context, caller: &Caller, reference: &str) -> Result<()> {
    let other = other_player(context, caller, reference).await?;
    Ok(context.database.with(async |connection| blocks::remove(connection, caller.id(), other).await).await?)
}

pub(crate) async fn page(
    context: &Context,
    caller: &Caller,
    after: Option<String>,
    limit: usize,
) -> Result<Page<Player, String>> {
    let after = player_name::key(&after.unwrap_or_default());
    let found =
        context.database.with(async |connection| blocks::list(connection, caller.id(), &after, limit + 1).await);
    Ok(page_by_name(found.await?, limit))
}

async fn other_player(context: &Context, caller: &Caller, reference: &str) -> Result<Uuid> {
    let other = directory::player(context, reference, Some(caller)).await?.id;
    if other == caller.id() { Err(Denial::invalid("player", "you cannot block yourself").into()) } else { Ok(other) }
}
