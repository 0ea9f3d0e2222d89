//! Who is calling.

use crate::app::Context;
use crate::domain::tournament::Actor;
use crate::domain::{Bearer, Caller, Denial, Player};
use crate::runtime::{Error, Result};
use crate::store::{Connection, players, tokens};

pub(crate) async fn player(context: &Context, bearer: Bearer) -> Result<Caller> {
    let player = owner(context, bearer).await?;
    context.charge(player.id)?;
    Ok(Caller { player, bearer })
}

/// Whose token it is, at no charge to them.
pub(in crate::app) async fn owner(context: &Context, bearer: Bearer) -> Result<Player> {
    let owner = context.database.with(async |connection| tokens::owner(connection, bearer).await).await?;
    Ok(owner.ok_or(Denial::BAD_TOKEN)?)
}

/// Locks the caller's account, and gives it as it then is. The token may have been revoked since the request began.
pub(super) async fn lock_as(connection: &mut Connection, caller: &Caller) -> Result<Player> {
    players::lock(connection, &[caller.id()]).await?;
    Ok(tokens::owner(connection, caller.bearer).await?.ok_or(Denial::BAD_TOKEN)?)
}

/// For a route that takes a player's token or the operator's key.
pub(crate) async fn actor(context: &Context, bearer: Bearer) -> Result<(Actor, Option<Caller>)> {
    if is_operator(context, bearer) {
        return Ok((Actor::Operator, None));
    }
    player(context, bearer).await.map(|caller| (Actor::Player(caller.id()), Some(caller)))
}

/// Hashes are compared, so the time taken says nothing about the key.
pub(crate) fn is_operator(context: &Context, bearer: Bearer) -> bool {
    context.config.operator_key == Some(bearer)
}

pub(crate) async fn operator(context: &Context, bearer: Bearer) -> Result<()> {
    if is_operator(context, bearer) {
        return Ok(());
    }
    Err(match player(context, bearer).await {
        Ok(_) => Denial::Forbidden("this route needs the operator's key, not a player's token").into(),
        Err(Error::Denied(_)) => Denial::Unauthenticated("that is not the operator's key").into(),
        Err(other) => other,
    })
}
