//! Signing in by somebody else's login: the operator's own, or an issuer of ID tokens. Either may make the player.

use std::net::IpAddr;

use uuid::Uuid;

use super::inheritance;
use super::issuing::{Proof, Session, issue};
use super::sessions::{NO_SIGNUP, ONLY_THROUGH_ITS_APP};
use crate::app::Context;
use crate::app::matches::sync;
use crate::app::services::Login;
use crate::domain::text::check_line;
use crate::domain::{Denial, Player, player_name};
use crate::runtime::{Client, Error, Limit, Result, to_the_end};
use crate::store::{Connection, bars, identities, players};

/// A user of the operator's own login.
pub(crate) struct ExternalUser {
    pub external_id: String,
    /// Only for a new player.
    pub name: Option<String>,
    pub display_name: Option<String>,
    /// The new token's.
    pub label: Option<String>,
}

#[derive(Clone)]
pub(crate) struct IdToken {
    pub token: String,
    pub nonce: Option<String>,
}

impl IdToken {
    /// Others may be waiting for the fetch of keys that this begins, so it outlives a caller who hangs up.
    pub(super) async fn check(&self, context: &Context) -> Result<Login> {
        let (context, IdToken { token, nonce }) = (context.clone(), self.clone());
        to_the_end(async move { context.services().issuers.check(&token, nonce.as_deref()).await }).await
    }
}

/// Finds or creates the player that the operator knows as `external_id`.
pub(crate) async fn sign_in_external(context: &Context, user: &ExternalUser) -> Result<Session> {
    let (external_id, name, label) = (user.external_id.as_str(), user.name.as_deref(), user.label.as_deref());
    check_line("external_id", Some(external_id), 255)?;
    check_line("label", label, 100)?;
    let display_name = user.display_name.as_deref().map(player_name::parse_display_name).transpose()?;
    let find = async |connection: &mut Connection| Ok(players::by_external_id(connection, external_id).await?);
    let create = async |connection: &mut Connection| {
        newcomer(connection, context.ids.login(external_id), name, Some(external_id)).await
    };
    let player = find_or_create(context, find, create).await?;
    // A back end passes on what its user typed, which must not get round a sanction.
    let may_rename = !player.sanctions.is_any();
    if let Some(changed) = display_name.filter(|display_name| may_rename && *display_name != player.display_name) {
        context
            .database
            .transaction(async |connection| players::set_display_name(connection, player.id, changed.as_deref()).await)
            .await?;
        sync::settle_change(context, player.id).await;
    }
    issue(context, player.id, label, Proof::Operator).await
}

/// `name` is only for a new player.
pub(crate) async fn sign_in_by_id_token(
    context: &Context,
    address: IpAddr,
    id_token: &IdToken,
    name: Option<&str>,
    label: Option<&str>,
) -> Result<Session> {
    check_line("label", label, 100)?;
    let Login { issuer, subject } = id_token.check(context).await?;
    let id = context.ids.identity(&issuer, &subject);
    let find = async |connection: &mut Connection| match identities::by_id(connection, id).await? {
        Some(identity) => Ok(players::by_id(connection, identity.player_id).await?),
        None => Ok(None),
    };
    let create = async |connection: &mut Connection| {
        if !context.config.signup {
            return Err(NO_SIGNUP.into());
        }
        context.limits.spend(Limit::Signup, Client::Address(address))?;
        let player = newcomer(connection, id, name, None).await?;
        identities::add(connection, id, player.id, &issuer, &subject).await?.ok_or(Denial::IdentityTaken)?;
        Ok(player)
    };
    let player = find_or_create(context, find, create).await?;
    if !context.config.allows_own_sign_in(&player) {
        return Err(ONLY_THROUGH_ITS_APP.into());
    }
    issue(context, player.id, label, Proof::Identity(id)).await
}

async fn find_or_create(
    context: &Context,
    find: impl AsyncFn(&mut Connection) -> Result<Option<Player>>,
    create: impl AsyncFnOnce(&mut Connection) -> Result<Player>,
) -> Result<Player> {
    if let Some(player) = context.database.with(&find).await? {
        return Ok(player);
    }
    match context.database.transaction(create).await {
        // A twin of the request may have made them meanwhile.
        Err(taken @ Error::Denied(Denial::NameTaken | Denial::IdentityTaken)) => {
            context.database.with(&find).await?.ok_or(taken)
        }
        outcome => outcome,
    }
}

/// Whoever comes back after deleting their account stays out if it was suspended, and muted if it was muted.
async fn newcomer(
    connection: &mut Connection,
    login: Uuid,
    name: Option<&str>,
    external_id: Option<&str>,
) -> Result<Player> {
    let inherited = bars::of_login(connection, login).await?.map(|bar| bar.sanctions).unwrap_or_default();
    inherited.check_not_suspended()?;
    let made_up = format!("player-{}", &Uuid::new_v4().simple().to_string()[..12]);
    let name = player_name::parse(name.filter(|_| inherited.muted_until.is_none()).unwrap_or(&made_up))?;
    let player =
        players::insert(connection, Uuid::new_v4(), &name, None, external_id).await?.ok_or(Denial::NameTaken)?;
    inheritance::take_over(connection, &player, login).await?;
    Ok(Player { sanctions: inherited, ..player })
}
