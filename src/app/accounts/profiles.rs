//! A player's own account: tokens, changes to it, and deletion.

use std::net::IpAddr;

use uuid::Uuid;

use super::authentication::lock_as;
use super::contacts::{self, ContactChange};
use super::{follower, inheritance, passwords};
use crate::app::matches::sync;
use crate::app::{Context, jobs, keys};
use crate::domain::moderation::OperatorAction;
use crate::domain::player_name::{self, Name};
use crate::domain::{Caller, Denial, Job, Notice, Player, Profile, RequestKey, StoredKey, Token};
use crate::runtime::{Client, Error, Limit, News, Result, to_the_end};
use crate::store::{self, Connection, codes, identities, installation, operator_log, players, tokens};

pub(crate) struct ProfileChange {
    pub name: Option<String>,
    pub display_name: Option<String>,
    pub password: Option<String>,
    pub current_password: Option<String>,
    pub contact: ContactChange,
}

/// When a change of account was made.
pub(crate) enum Done<T> {
    Now(T),
    /// By an earlier request with the same key.
    Earlier(Profile),
}

/// A change of profile that has passed its checks.
struct CheckedChange {
    name: Option<Name>,
    display_name: Option<Option<String>>,
    password_hash: Option<String>,
    contact: Option<contacts::CheckedChange>,
    /// For a change of password or address.
    ownership: Option<Ownership>,
}

/// How the caller has shown that the account is theirs.
struct Ownership {
    /// The password's, at the time.
    hash: Option<String>,
    /// Whether they have a token for recovery, and so need not know the password.
    recovers: bool,
}

/// Makes a change unless its key has made it already. `attempt` must pass the key on, and may authenticate the
/// caller, since a repeat can come with a token that its first try revoked.
pub(crate) async fn once<T>(
    context: &Context,
    key: Option<RequestKey>,
    attempt: impl AsyncFnOnce() -> Result<T>,
) -> Result<Done<T>> {
    if let Some(profile) = first_answer(context, key).await? {
        return Ok(Done::Earlier(profile));
    }
    match attempt().await {
        Ok(answer) => Ok(Done::Now(answer)),
        // A twin that commits meanwhile makes this one fail, in any of several ways.
        Err(error) => first_answer(context, key).await?.map(Done::Earlier).ok_or(error),
    }
}

async fn first_answer(context: &Context, key: Option<RequestKey>) -> Result<Option<Profile>> {
    if key.is_none() {
        return Ok(None);
    }
    context.database.with(async |connection| keys::first_answer(connection, key.map(StoredKey::of_account)).await).await
}

async fn remember(connection: &mut Connection, key: Option<RequestKey>, player: Uuid, answer: Profile) -> Result<()> {
    keys::remember(connection, key.map(StoredKey::of_account), player, answer).await
}

pub(crate) async fn tokens(context: &Context, caller: &Caller) -> Result<Vec<Token>> {
    Ok(context.database.with(async |connection| tokens::list(connection, caller).await).await?)
}

pub(crate) async fn revoke_token(context: &Context, caller: &Caller, id: Uuid, key: Option<RequestKey>) -> Result<()> {
    let (player, caller) = (caller.id(), caller.clone());
    change_tokens(context, player, async move |connection| {
        lock_as(connection, &caller).await?;
        if !tokens::revoke(connection, player, id).await? {
            return Err(Denial::NotFound("token").into());
        }
        remember(connection, key, player, Profile::default()).await
    })
    .await
}

pub(crate) async fn change(
    context: &Context,
    caller: Caller,
    from: IpAddr,
    change: ProfileChange,
    key: Option<RequestKey>,
) -> Result<Player> {
    let name = match &change.name {
        Some(text) => player_name::parse_change(&caller.player.name, text)?,
        None => None,
    };
    let display_name = change.display_name.as_deref().map(player_name::parse_display_name).transpose()?;
    let display_name = display_name.filter(|new| *new != caller.player.display_name);
    let is_renaming = name.is_some() || display_name.is_some();
    if is_renaming {
        caller.player.sanctions.check_not_muted()?;
    }
    if change.password.is_some() && !context.config.allows_own_sign_in(&caller.player) {
        return Err(Denial::Forbidden("this account signs in only through its app, and can have no password").into());
    }
    let contact = change.contact.check(context, caller.id()).await?;
    let changes_address = contact.as_ref().is_some_and(contacts::CheckedChange::changes_address);
    let mut ownership = None;
    if changes_address || change.password.is_some() {
        ownership = Some(check_ownership(context, &caller, change.current_password).await?);
    }
    let password_hash = passwords::hash(context, change.password).await?;
    if changes_address {
        context.limits.spend(Limit::Email, Client::Player(caller.id()))?;
        context.limits.spend(Limit::Letter, Client::Address(from))?;
    }
    let (checked, owned) = (CheckedChange { name, display_name, password_hash, contact, ownership }, context.clone());
    let saved = change_tokens(context, caller.id(), async move |connection| {
        let player = save(&owned, connection, &caller, checked).await?;
        remember(connection, key, player.id, Profile::of(&player)).await?;
        Ok(player)
    });
    let player = saved.await?;
    if is_renaming {
        sync::settle_change(context, player.id).await;
    }
    Ok(player)
}

async fn check_ownership(context: &Context, caller: &Caller, password: Option<String>) -> Result<Ownership> {
    let read = async |connection: &mut Connection| {
        let hash = players::password_hash(connection, caller.id()).await?;
        Ok::<_, Error>(Ownership { hash, recovers: tokens::recovers(connection, caller.bearer).await? })
    };
    let ownership = context.database.with(read).await?;
    if ownership.hash.is_some() && !ownership.recovers {
        context.limits.spend(Limit::SignIn, Client::Player(caller.id()))?;
        let password =
            password.ok_or(Denial::invalid("current_password", "is needed to change a password or an address"))?;
        if !passwords::verify(context, password, ownership.hash.as_deref()).await? {
            return Err(Denial::Forbidden("`current_password` is wrong").into());
        }
    }
    Ok(ownership)
}

pub(crate) async fn delete(context: &Context, caller: &Caller, key: Option<RequestKey>) -> Result<()> {
    remove(context, &caller.player, key, None).await
}

pub(crate) async fn delete_as_operator(context: &Context, player: &Player) -> Result<()> {
    remove(context, player, None, Some(OperatorAction::to_player("delete_player", player.id))).await
}

/// Removes a player's personal data, then gives up each of their matches.
async fn remove(
    context: &Context,
    player: &Player,
    key: Option<RequestKey>,
    logged: Option<OperatorAction>,
) -> Result<()> {
    if player.bot {
        return Err(Denial::Forbidden("a bot cannot be deleted").into());
    }
    let (id, owned) = (player.id, context.clone());
    let erase = async move |connection: &mut Connection| {
        let player = players::lock(connection, &[id]).await?.pop().ok_or(Denial::NotFound("player"))?;
        inheritance::leave_all(connection, &owned.ids, &player).await?;
        players::erase(connection, id).await?;
        remember(connection, key, id, Profile::default()).await?;
        if let Some(logged) = logged {
            operator_log::add(connection, &logged).await?;
        }
        let notice = Notice::of_deletion(&player, installation::now(connection).await?);
        jobs::notify(&owned, connection, [notice]).await?;
        jobs::add_for_request(connection, Job::follow_account(id)).await
    };
    let job = change_tokens(context, id, erase).await?;
    sync::settle_change(context, id).await;
    jobs::run_now(context, job, follower::follow).await;
    Ok(())
}

/// Runs a transaction that may revoke a player's tokens, and then has their streams check theirs.
async fn change_tokens<T: 'static>(
    context: &Context,
    player: Uuid,
    work: impl AsyncFnOnce(&mut Connection) -> Result<T> + 'static,
) -> Result<T> {
    let (database, hub) = (context.database.clone(), context.hub.clone());
    to_the_end(async move { database.transaction(work).await.inspect(|_| hub.publish(News::TokensOf(player))) }).await
}

async fn save(
    context: &Context,
    connection: &mut Connection,
    caller: &Caller,
    change: CheckedChange,
) -> Result<Player> {
    let (id, CheckedChange { name, display_name, password_hash, contact, ownership }) = (caller.id(), change);
    let player = lock_as(connection, caller).await?;
    if let Some(Ownership { hash, recovers }) = ownership {
        if players::password_hash(connection, id).await? != hash {
            return Err(Error::Busy);
        }
        if let Some(new_hash) = password_hash {
            players::set_password_hash(connection, id, Some(&new_hash)).await?;
            tokens::end_recovery(connection, caller.bearer).await?;
            if hash.is_some() || recovers {
                shut_out_others(connection, caller).await?;
            }
            if recovers {
                identities::remove_recent(connection, id).await?;
            }
        }
    }
    if let Some(contact) = contact {
        contact.save(context, connection, &player).await?;
    }
    if let Some(display_name) = display_name {
        players::set_display_name(connection, id, display_name.as_deref()).await?;
    }
    if let Some(name) = name
        && !players::rename(connection, id, &name).await?
    {
        return Err(Denial::NameTaken.into());
    }
    Ok(players::by_id(connection, id).await?.ok_or(Denial::BAD_TOKEN)?)
}

/// A thief may hold a token or a link, or be about to confirm an address of their own.
async fn shut_out_others(connection: &mut Connection, caller: &Caller) -> Result<()> {
    tokens::revoke_others(connection, caller).await?;
    codes::revoke_all(connection, caller.id()).await?;
    Ok(store::contacts::forget_unconfirmed(connection, caller.id()).await?)
}
