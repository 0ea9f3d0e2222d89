//! The logins by OpenID Connect that a player has tied to their account.

use uuid::Uuid;

use super::authentication::lock_as;
use super::inheritance;
use super::logins::IdToken;
use crate::app::Context;
use crate::app::services::Login;
use crate::domain::{Caller, Denial, Identity};
use crate::runtime::Result;
use crate::store::{Connection, bars, identities};

const MOST_IDENTITIES: usize = 10;

pub(crate) async fn list(context: &Context, caller: &Caller) -> Result<Vec<Identity>> {
    Ok(context.database.with(async |connection| identities::list(connection, caller.id()).await).await?)
}

/// A repeat gives the same identity.
pub(crate) async fn add(context: &Context, caller: &Caller, id_token: &IdToken) -> Result<Identity> {
    if !context.config.allows_own_sign_in(&caller.player) {
        return Err(Denial::Forbidden("this account signs in only through its app").into());
    }
    let Login { issuer, subject } = id_token.check(context).await?;
    let id = context.ids.identity(&issuer, &subject);
    let tie = async |connection: &mut Connection| {
        let player = lock_as(connection, caller).await?;
        let mut own = identities::list(connection, player.id).await?;
        if let Some(index) = own.iter().position(|identity| identity.id == id) {
            return Ok(own.swap_remove(index));
        }
        if own.len() >= MOST_IDENTITIES {
            return Err(Denial::limit_reached("a player may have at most 10 logins").into());
        }
        let identity = identities::add(connection, id, player.id, &issuer, &subject).await?;
        let identity = identity.ok_or(Denial::IdentityTaken)?;
        inheritance::take_over(connection, &player, id).await?;
        Ok(identity)
    };
    context.database.transaction(tie).await
}

pub(crate) async fn remove(context: &Context, caller: &Caller, id: Uuid) -> Result<()> {
    let untie = async |connection: &mut Connection| {
        let player = lock_as(connection, caller).await?;
        let own = identities::list(connection, player.id).await?;
        if own.iter().all(|identity| identity.id != id) {
            return Err(Denial::NotFound("identity").into());
        }
        let issuers = context.services().issuers.names();
        let has_another = own.iter().any(|identity| identity.id != id && issuers.contains(&identity.issuer));
        if !has_another && !player.has_password && player.external_id.is_none() {
            return Err(Denial::Forbidden("that is the last way to sign in; set a password first").into());
        }
        identities::remove(connection, &[id]).await?;
        Ok(bars::set(connection, id, &player).await?)
    };
    context.database.transaction(untie).await
}
