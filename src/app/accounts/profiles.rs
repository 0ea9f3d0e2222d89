//! A player's own account: tokens, the name and password, and deletion.

use uuid::Uuid;

use super::{follower, passwords};
use crate::app::matches::sync;
use crate::app::{Context, jobs, keys};
use crate::domain::moderation::OperatorAction;
use crate::domain::player_name::{self, Name};
use crate::domain::{Caller, Denial, Job, Notice, Player, Profile, RequestKey, StoredKey, Token};
use crate::runtime::{Client, Error, Limit, News, Result, to_the_end};
use crate::store::{Connection, bars, installation, operator_log, players, tokens};

pub(crate) struct ProfileChange {
    pub name: Option<String>,
    pub display_name: Option<String>,
    pub password: Option<String>,
    pub current_password: Option<String>,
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
    password: Option<PasswordChange>,
}

/// A new password's hash, and the hash that it may replace.
struct PasswordChange {
    new_hash: String,
    old_hash: Option<String>,
    /// Whether it is set with a token for recovery.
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
    let password = check_new_password(context, &caller, change.password, change.current_password).await?;
    let saved = change_tokens(context, caller.id(), async move |connection| {
        let player = save(connection, &caller, CheckedChange { name, display_name, password }).await?;
        remember(connection, key, player.id, Profile::of(&player)).await?;
        Ok(player)
    });
    let player = saved.await?;
    if is_renaming {
        sync::settle_change(context, player.id).await;
    }
    Ok(player)
}

async fn check_new_password(
    context: &Context,
    caller: &Caller,
    new: Option<String>,
    current: Option<String>,
) -> Result<Option<PasswordChange>> {
    if new.is_none() {
        return Ok(None);
    } else if caller.player.external_id.is_some() && !context.config.external_passwords {
        return Err(Denial::Forbidden("this account signs in only through its app, and can have no password").into());
    }
    let read = async |connection: &mut Connection| {
        let old_hash = players::password_hash(connection, caller.id()).await?;
        Ok::<_, Error>((old_hash, tokens::recovers(connection, caller.bearer).await?))
    };
    let (old_hash, recovers) = context.database.with(read).await?;
    if old_hash.is_some() {
        context.limits.spend(Limit::SignIn, Client::Player(caller.id()))?;
        let current = current.ok_or(Denial::invalid("current_password", "is needed to change a password"))?;
        if !passwords::verify(context, current, old_hash.as_deref()).await? {
            return Err(Denial::Forbidden("`current_password` is wrong").into());
        }
    }
    Ok(passwords::hash(context, new).await?.map(|new_hash| PasswordChange { new_hash, old_hash, recovers }))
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
        players::erase(connection, id).await?;
        remember(connection, key, id, Profile::default()).await?;
        if let Some(external_id) = &player.external_id {
            bars::set(connection, owned.ids.login(external_id), &player).await?;
        }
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

/// The token may have been revoked since the request began.
async fn lock_as(connection: &mut Connection, caller: &Caller) -> Result<()> {
    players::lock(connection, &[caller.id()]).await?;
    tokens::owner(connection, caller.bearer).await?.ok_or(Denial::BAD_TOKEN)?;
    Ok(())
}

async fn save(connection: &mut Connection, caller: &Caller, change: CheckedChange) -> Result<Player> {
    let (id, CheckedChange { name, display_name, password }) = (caller.id(), change);
    lock_as(connection, caller).await?;
    if let Some(PasswordChange { new_hash, old_hash, recovers }) = password {
        if players::password_hash(connection, id).await? != old_hash {
            return Err(Error::Busy);
        }
        players::set_password_hash(connection, id, Some(&new_hash)).await?;
        tokens::end_recovery(connection, caller.bearer).await?;
        if old_hash.is_some() || recovers {
            tokens::revoke_others(connection, caller).await?;
        }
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
