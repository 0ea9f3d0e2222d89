//! A player's own account: tokens, the name and password, and deletion.

use std::sync::Arc;

use uuid::Uuid;

use super::follower::AccountFollower;
use super::passwords::Passwords;
use crate::domain::moderation::Deed;
use crate::domain::plan::Policy;
use crate::domain::player_name::{self, Name};
use crate::domain::{Caller, Denial, DerivedIds, Job, Notice, Player, Profile, RequestKey, Token};
use crate::runtime::{Client, Error, Hub, Limit, Limits, News, Result, to_the_end};
use crate::store::{
    Connection, Database, account_receipts, installation, jobs, operator_log, players, sanctions, tokens,
};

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
}

#[derive(Clone)]
pub(crate) struct Profiles {
    pub(in crate::app) database: Database,
    pub(in crate::app) limits: Arc<Limits>,
    pub(in crate::app) hub: Arc<Hub>,
    pub(in crate::app) passwords: Passwords,
    pub(in crate::app) follower: AccountFollower,
    pub(in crate::app) policy: Policy,
    pub(in crate::app) ids: DerivedIds,
    pub(in crate::app) external_passwords: bool,
}

impl Profiles {
    /// Makes a change unless its key has made it already. `attempt` must pass the key on, and may authenticate the
    /// caller, since a repeat can come with a token that its first try revoked.
    pub async fn once<T>(&self, key: Option<RequestKey>, attempt: impl AsyncFnOnce() -> Result<T>) -> Result<Done<T>> {
        if let Some(profile) = self.first_answer(key).await? {
            return Ok(Done::Earlier(profile));
        }
        match attempt().await {
            Ok(answer) => Ok(Done::Now(answer)),
            // A twin that commits meanwhile makes this one fail, in any of several ways.
            Err(error) => self.first_answer(key).await?.map(Done::Earlier).ok_or(error),
        }
    }

    async fn first_answer(&self, key: Option<RequestKey>) -> Result<Option<Profile>> {
        let Some(key) = key else { return Ok(None) };
        let found = self.database.with(async |connection| account_receipts::find(connection, key).await).await?;
        let Some((request_hash, profile)) = found else { return Ok(None) };
        RequestKey::check_repeat(Some(key), request_hash)?;
        Ok(Some(profile))
    }

    pub async fn tokens(&self, caller: &Caller) -> Result<Vec<Token>> {
        Ok(self.database.with(async |connection| tokens::list(connection, caller).await).await?)
    }

    pub async fn revoke_token(&self, caller: &Caller, id: Uuid, key: Option<RequestKey>) -> Result<()> {
        let player = caller.id();
        self.change_tokens(player, async move |connection| {
            players::lock(connection, &[player]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
            if !tokens::revoke(connection, player, id).await? {
                return Err(Denial::NotFound("token").into());
            }
            Ok(account_receipts::add(connection, player, key, Profile::default()).await?)
        })
        .await
    }

    pub async fn change(&self, caller: Caller, change: ProfileChange, key: Option<RequestKey>) -> Result<Player> {
        let name = match &change.name {
            Some(text) => player_name::parse_change(&caller.player.name, text)?,
            None => None,
        };
        let display_name = change.display_name.as_deref().map(player_name::parse_display_name).transpose()?;
        if name.is_some() || display_name.as_ref().is_some_and(|new| *new != caller.player.display_name) {
            caller.player.sanctions.check_not_muted()?;
        }
        let password = self.check_new_password(&caller, change.password, change.current_password).await?;
        self.change_tokens(caller.id(), async move |connection| {
            let player = save(connection, &caller, CheckedChange { name, display_name, password }).await?;
            account_receipts::add(connection, player.id, key, Profile::of(&player)).await?;
            Ok(player)
        })
        .await
    }

    async fn check_new_password(
        &self,
        caller: &Caller,
        new: Option<String>,
        current: Option<String>,
    ) -> Result<Option<PasswordChange>> {
        if new.is_none() {
            return Ok(None);
        } else if caller.player.external_id.is_some() && !self.external_passwords {
            return Err(
                Denial::Forbidden("this account signs in only through its app, and can have no password").into()
            );
        }
        let read = async |connection: &mut Connection| {
            Ok::<_, Error>((
                players::password_hash(connection, caller.id()).await?,
                tokens::recovers(connection, caller.bearer).await?,
            ))
        };
        let (old_hash, recovers) = self.database.with(read).await?;
        if old_hash.is_some() && !recovers {
            self.limits.spend(Limit::SignIn, Client::Player(caller.id()))?;
            let current = current.ok_or(Denial::invalid("current_password", "is needed to change a password"))?;
            if !self.passwords.verify(current, old_hash.as_deref()).await? {
                return Err(Denial::Forbidden("`current_password` is wrong").into());
            }
        }
        Ok(self.passwords.hash(new).await?.map(|new_hash| PasswordChange { new_hash, old_hash }))
    }

    pub async fn delete(&self, caller: &Caller, key: Option<RequestKey>) -> Result<()> {
        self.remove(&caller.player, key, None).await
    }

    pub async fn delete_as_operator(&self, player: &Player) -> Result<()> {
        self.remove(player, None, Some(Deed::to_player("delete_player", player.id))).await
    }

    /// Removes a player's personal data, then gives up each of their matches.
    async fn remove(&self, player: &Player, key: Option<RequestKey>, deed: Option<Deed>) -> Result<()> {
        if player.bot {
            return Err(Denial::Forbidden("a bot cannot be deleted").into());
        }
        let (id, policy, ids) = (player.id, self.policy, self.ids);
        let erase = async move |connection: &mut Connection| {
            let player = players::lock(connection, &[id]).await?.pop().ok_or(Denial::NotFound("player"))?;
            players::erase(connection, id).await?;
            account_receipts::add(connection, id, key, Profile::default()).await?;
            if let Some((external_id, until)) = player.external_id.as_deref().zip(player.sanctions.suspended_until) {
                sanctions::bar_login(connection, ids.login(external_id), until).await?;
            }
            if let Some(deed) = deed {
                operator_log::add(connection, &deed).await?;
            }
            if policy.webhooks {
                let notice = Notice::of_deletion(&player, installation::now(connection).await?);
                jobs::add(connection, &Job::webhook(&notice).at_once()).await?;
            }
            AccountFollower::add_job(connection, id).await
        };
        self.follower.run_now(self.change_tokens(id, erase).await?).await;
        Ok(())
    }

    /// Runs a transaction that may revoke a player's tokens, and then has their streams check theirs.
    async fn change_tokens<T: 'static>(
        &self,
        player: Uuid,
        work: impl AsyncFnOnce(&mut Connection) -> Result<T> + 'static,
    ) -> Result<T> {
        let (database, hub) = (self.database.clone(), self.hub.clone());
        to_the_end(async move { database.transaction(work).await.inspect(|_| hub.publish(News::TokensOf(player))) })
            .await
    }
}

async fn save(connection: &mut Connection, caller: &Caller, change: CheckedChange) -> Result<Player> {
    let (id, CheckedChange { name, display_name, password }) = (caller.id(), change);
    players::lock(connection, &[id]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
    if let Some(PasswordChange { new_hash, old_hash }) = password {
        if players::password_hash(connection, id).await? != old_hash {
            return Err(Error::Busy);
        }
        players::set_password_hash(connection, id, &new_hash).await?;
        tokens::end_recovery(connection, caller.bearer).await?;
        if old_hash.is_some() {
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
