//! Finding other players.

use uuid::Uuid;

use crate::app::Context;
use crate::domain::{Caller, Denial, Page, Player, player_name};
use crate::engine::Level;
use crate::runtime::Result;
use crate::store::{Connection, players};

pub(super) fn page_by_name(found: Vec<Player>, limit: usize) -> Page<Player, String> {
    Page::cut(found, limit, |player| player.name_key.clone())
}

/// The player that an id, a name or `me` stands for.
pub(crate) async fn find(context: &Context, reference: &str, caller: Option<&Caller>) -> Result<Option<Player>> {
    let key = player_name::key(reference);
    if key == "me" {
        let caller = caller.ok_or(Denial::Unauthenticated("`me` needs a token"))?;
        return Ok(Some(caller.player.clone()));
    }
    let find = async |connection: &mut Connection| match reference.parse() {
        Ok(id) => players::by_id(connection, id).await,
        Err(_) => players::by_name_key(connection, &key).await,
    };
    Ok(context.database.with(find).await?)
}

pub(crate) async fn player(context: &Context, reference: &str, caller: Option<&Caller>) -> Result<Player> {
    Ok(find(context, reference, caller).await?.ok_or(Denial::NotFound("player"))?)
}

/// A deleted player is still known by id.
pub(in crate::app) async fn id_even_if_deleted(context: &Context, reference: &str) -> Result<Uuid> {
    let Ok(id) = reference.parse() else { return Ok(player(context, reference, None).await?.id) };
    let known = context.database.with(async |connection| players::occupant(connection, id).await).await?;
    Ok(known.ok_or(Denial::NotFound("player"))?.id)
}

/// The player that a field of a request's body names.
pub(in crate::app) async fn in_field(
    context: &Context,
    field: &'static str,
    reference: &str,
    caller: Option<&Caller>,
) -> Result<Player> {
    Ok(find(context, reference, caller).await?.ok_or_else(|| Denial::invalid(field, "there is no such player"))?)
}

/// The id of the player that a filter names, if it names one.
pub(crate) async fn player_id(
    context: &Context,
    reference: Option<&str>,
    caller: Option<&Caller>,
) -> Result<Option<Uuid>> {
    let Some(reference) = reference else { return Ok(None) };
    Ok(Some(player(context, reference, caller).await?.id))
}

pub(crate) async fn search(
    context: &Context,
    prefix: &str,
    after: Option<String>,
    limit: usize,
) -> Result<Page<Player, String>> {
    let (prefix, after) = (player_name::key(prefix), player_name::key(&after.unwrap_or_default()));
    let found = context.database.with(async |connection| players::search(connection, &prefix, &after, limit + 1).await);
    Ok(page_by_name(found.await?, limit))
}

pub(crate) async fn bots(context: &Context) -> Result<Vec<Player>> {
    Ok(search(context, "bot-", None, Level::ALL.len()).await?.items)
}
