//! Signing up and in: every way to get a token.

use std::net::IpAddr;

use chrono::TimeDelta;
use uuid::Uuid;

use super::passwords;
use crate::app::Context;
use crate::app::matches::sync;
use crate::app::random::random_text;
use crate::domain::moderation::OperatorAction;
use crate::domain::player_name::{self, Name};
use crate::domain::text::check_line;
use crate::domain::{Bearer, Denial, Player};
use crate::runtime::{Client, Error, Limit, News, Result};
use crate::sharing::Payer;
use crate::store::{Connection, bars, installation, operator_log, players, sanctions, tokens};

const MOST_TOKENS: i64 = 100;
const SIGNUP_REPLAYS_FOR: TimeDelta = TimeDelta::hours(1);
/// A sign-up's key can get a token, so it must be as hard to guess as one.
const SHORTEST_SIGNUP_KEY: usize = 32;

/// A player with a new token, which is never shown again.
pub(crate) struct Session {
    pub player: Player,
    pub token: String,
    pub token_id: Uuid,
}

pub(crate) enum SignUp {
    New(Session),
    /// The request was a repeat, and has another token for the same player.
    Repeated(Session),
}

/// A user of the operator's own login.
pub(crate) struct ExternalUser {
    pub external_id: String,
    /// Only for a new player.
    pub name: Option<String>,
    pub display_name: Option<String>,
    /// The new token's.
    pub label: Option<String>,
}

/// Who asked for a token.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Asker {
    Player,
    /// Whoever repeats the sign-up. Its key may have been stolen with a token.
    Repeater,
    Operator,
    /// The operator, for a player who is locked out or has been robbed.
    Recovery,
}

pub(crate) async fn sign_up(
    context: &Context,
    address: IpAddr,
    name: &str,
    password: Option<String>,
    key: Option<&[u8]>,
) -> Result<SignUp> {
    if !context.config.signup {
        return Err(Denial::Forbidden("sign-up is switched off on this server").into());
    }
    if key.is_some_and(|key| key.len() < SHORTEST_SIGNUP_KEY) {
        return Err(Denial::invalid("Idempotency-Key", "must have at least 32 characters when signing up").into());
    }
    let name = player_name::parse(name)?;
    context.limits.spend(Limit::Signup, Client::Address(address))?;
    let hash = passwords::hash(context, password.clone()).await?;
    let insert = async |id| {
        let hash = hash.as_deref();
        context.database.with(async |connection| players::insert(connection, id, &name, hash, None).await).await
    };
    let id = key.map_or_else(Uuid::new_v4, |key| context.ids.player(key));
    let player = match insert(id).await? {
        Some(player) => player,
        None if was_lately_made(context, id).await? => return repeat_sign_up(context, id, &name, password).await,
        None => insert(Uuid::new_v4()).await?.ok_or(Denial::NameTaken)?,
    };
    Ok(SignUp::New(issue_token(context, player, hash, None, Asker::Player).await?))
}

async fn was_lately_made(context: &Context, id: Uuid) -> Result<bool> {
    context
        .database
        .with(async |connection| {
            let created_at = players::created_at(connection, id).await?;
            let now = installation::now(connection).await?;
            Ok(created_at.is_some_and(|created_at| now - created_at < SIGNUP_REPLAYS_FOR))
        })
        .await
}

/// An account that has been deleted since is not made again.
async fn repeat_sign_up(context: &Context, id: Uuid, name: &Name, password: Option<String>) -> Result<SignUp> {
    let earlier = context.database.with(async |connection| players::by_id(connection, id).await).await?;
    let earlier = earlier.ok_or(Denial::KeyReused)?;
    let hash = password_hash(context, id).await?;
    let is_same_password = match password {
        Some(password) => passwords::verify(context, password, hash.as_deref()).await?,
        None => hash.is_none(),
    };
    if earlier.name_key != name.key || !is_same_password {
        return Err(Denial::KeyReused.into());
    }
    Ok(SignUp::Repeated(issue_token(context, earlier, hash, None, Asker::Repeater).await?))
}

pub(crate) async fn sign_in(
    context: &Context,
    address: IpAddr,
    name: &str,
    password: String,
    label: Option<&str>,
) -> Result<Session> {
    const WRONG: Denial = Denial::Unauthenticated("the name or the password is wrong");
    check_line("label", label, 100)?;
    let key = player_name::key(name);
    count_attempt(context, &key, address)?;
    let found = context.database.with(async |connection| players::by_name_key(connection, &key).await).await?;
    let player = found.ok_or(WRONG)?;
    let hash = password_hash(context, player.id).await?;
    // The names that are tried from one address take turns, so guesses at others do not hold this one up for long.
    let for_the_name = Payer { player: Some(player.id), ..Payer::current() };
    if !for_the_name.pays_for(passwords::verify(context, password, hash.as_deref())).await? {
        return Err(WRONG.into());
    }
    if player.external_id.is_some() && !context.config.external_passwords {
        return Err(Denial::Unauthenticated("this account signs in only through its app").into());
    }
    issue_token(context, player, hash, label, Asker::Player).await
}

/// Guesses from many addresses leave each address fewer tries, but never none, which would lock the owner out.
fn count_attempt(context: &Context, name_key: &str, address: IpAddr) -> Result<()> {
    let spend = |limit, address| context.limits.spend(limit, Client::Account(name_key.to_owned(), address));
    spend(Limit::SignIn, Some(address))?;
    spend(Limit::SignInAnywhere, None).or_else(|_| spend(Limit::SignInUnderAttack, Some(address)))?;
    Ok(())
}

/// Finds or creates the player that the operator knows as `external_id`.
pub(crate) async fn sign_in_external(context: &Context, user: &ExternalUser) -> Result<Session> {
    let (external_id, name, label) = (user.external_id.as_str(), user.name.as_deref(), user.label.as_deref());
    check_line("external_id", Some(external_id), 255)?;
    check_line("label", label, 100)?;
    let display_name = user.display_name.as_deref().map(player_name::parse_display_name).transpose()?;
    let find_or_create =
        async |connection: &mut Connection| match players::by_external_id(connection, external_id).await? {
            Some(player) => Ok(player),
            None => create_external(connection, context.ids.login(external_id), external_id, name).await,
        };
    let mut player = context.database.transaction(find_or_create).await?;
    // A back end passes on what its user typed, which must not get round a sanction.
    let may_rename = player.sanctions.check_not_muted().and(player.sanctions.check_not_suspended()).is_ok();
    if let Some(changed) = display_name.filter(|display_name| may_rename && *display_name != player.display_name) {
        context
            .database
            .transaction(async |connection| players::set_display_name(connection, player.id, changed.as_deref()).await)
            .await?;
        sync::settle_change(context, player.id).await;
        player.display_name = changed;
    }
    let hash = password_hash(context, player.id).await?;
    issue_token(context, player, hash, label, Asker::Operator).await
}

/// Whoever comes back after deleting their account stays out if it was suspended, and muted if it was muted.
async fn create_external(
    connection: &mut Connection,
    login: Uuid,
    external_id: &str,
    name: Option<&str>,
) -> Result<Player> {
    let inherited = bars::of_login(connection, login).await?.map(|bar| bar.sanctions).unwrap_or_default();
    inherited.check_not_suspended()?;
    let made_up = format!("player-{}", &Uuid::new_v4().simple().to_string()[..12]);
    let name = player_name::parse(name.filter(|_| inherited.muted_until.is_none()).unwrap_or(&made_up))?;
    let Some(player) = players::insert(connection, Uuid::new_v4(), &name, None, Some(external_id)).await? else {
        return Ok(players::by_external_id(connection, external_id).await?.ok_or(Denial::NameTaken)?);
    };
    if inherited.muted_until.is_some() {
        sanctions::change(connection, player.id, inherited).await?;
        bars::pass_to(connection, login, player.id).await?;
    }
    Ok(Player { sanctions: inherited, ..player })
}

pub(crate) async fn recover(context: &Context, player: Player, label: Option<&str>) -> Result<Session> {
    check_line("label", label, 100)?;
    if player.bot {
        return Err(Denial::Forbidden("a bot has no tokens").into());
    }
    let hash = password_hash(context, player.id).await?;
    let session = issue_token(context, player, hash, label, Asker::Recovery).await?;
    context.hub.publish(News::TokensOf(session.player.id));
    Ok(session)
}

async fn password_hash(context: &Context, player: Uuid) -> Result<Option<String>> {
    Ok(context.database.with(async |connection| players::password_hash(connection, player).await).await?)
}

/// Fails if the account has been deleted, or its password is no longer the one that was checked.
async fn issue_token(
    context: &Context,
    player: Player,
    checked_hash: Option<String>,
    label: Option<&str>,
    asker: Asker,
) -> Result<Session> {
    let token = format!("kotra_{}", random_text::<32>());
    let insert = async |connection: &mut Connection| {
        let exists = !players::lock(connection, &[player.id]).await?.is_empty();
        if !exists || players::password_hash(connection, player.id).await? != checked_hash {
            return Err(Error::Busy);
        }
        if asker == Asker::Repeater && tokens::any_was_revoked(connection, player.id).await? {
            return Err(Denial::KeyReused.into());
        }
        let recovers = asker == Asker::Recovery;
        if recovers {
            // A thief may have set the password.
            players::set_password_hash(connection, player.id, None).await?;
            tokens::revoke_for_recovery(connection, player.id).await?;
        }
        if recovers || asker == Asker::Operator {
            let action = if recovers { "recover_account" } else { "create_token" };
            operator_log::add(connection, &OperatorAction::to_player(action, player.id)).await?;
        }
        Ok(tokens::insert(connection, player.id, Bearer::new(&token), label, recovers, MOST_TOKENS).await?)
    };
    let token_id = context.database.transaction(insert).await?;
    Ok(Session { player, token, token_id })
}
