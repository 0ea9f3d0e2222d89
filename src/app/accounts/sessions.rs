//! Signing up, and signing in by a name and a password.

use std::net::IpAddr;

use chrono::TimeDelta;
use uuid::Uuid;

use super::issuing::{Proof, Session, issue};
use super::passwords;
use crate::app::Context;
use crate::domain::player_name::{self, Name};
use crate::domain::text::check_line;
use crate::domain::{Bearer, Denial};
use crate::runtime::{Client, Limit, Result};
use crate::sharing::Payer;
use crate::store::{Connection, installation, players, tokens};

const SIGNUP_REPLAYS_FOR: TimeDelta = TimeDelta::hours(1);
/// A sign-up's key can get a token, so it must be as hard to guess as one.
const SHORTEST_SIGNUP_KEY: usize = 32;

pub(super) const NO_SIGNUP: Denial = Denial::Forbidden("sign-up is switched off on this server");
pub(super) const ONLY_THROUGH_ITS_APP: Denial = Denial::Unauthenticated("this account signs in only through its app");

pub(crate) enum SignUp {
    New(Session),
    /// The request was a repeat, and has another token for the same player.
    Repeated(Session),
}

pub(crate) async fn sign_up(
    context: &Context,
    address: IpAddr,
    name: &str,
    password: Option<String>,
    key: Option<&[u8]>,
) -> Result<SignUp> {
    if !context.config.signup {
        return Err(NO_SIGNUP.into());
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
    Ok(SignUp::New(issue(context, player.id, None, Proof::Password(hash)).await?))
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
    Ok(SignUp::Repeated(issue(context, id, None, Proof::RepeatedSignUp(hash)).await?))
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
    if !context.config.allows_own_sign_in(&player) {
        return Err(ONLY_THROUGH_ITS_APP.into());
    }
    issue(context, player.id, label, Proof::Password(hash)).await
}

/// `None` if the token is unknown or has been revoked.
pub(crate) async fn of_token(context: &Context, token: &str) -> Result<Option<Session>> {
    let bearer = Bearer::new(token);
    let read = async |connection: &mut Connection| {
        Result::<_>::Ok(tokens::owner(connection, bearer).await?.zip(tokens::id_of(connection, bearer).await?))
    };
    let found = context.database.with(read).await?;
    Ok(found.map(|(player, token_id)| Session { player, token: token.to_owned(), token_id }))
}

/// Guesses from many addresses leave each address fewer tries, but never none, which would lock the owner out.
fn count_attempt(context: &Context, name_key: &str, address: IpAddr) -> Result<()> {
    let spend = |limit, address| context.limits.spend(limit, Client::Account(name_key.to_owned(), address));
    spend(Limit::SignIn, Some(address))?;
    spend(Limit::SignInAnywhere, None).or_else(|_| spend(Limit::SignInUnderAttack, Some(address)))?;
    Ok(())
}

async fn password_hash(context: &Context, player: Uuid) -> Result<Option<String>> {
    Ok(context.database.with(async |connection| players::password_hash(connection, player).await).await?)
}
