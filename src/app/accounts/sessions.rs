//! Signing up and in: every way to get a token.

use std::net::IpAddr;
use std::sync::Arc;

use chrono::TimeDelta;
use uuid::Uuid;

use super::passwords::Passwords;
use crate::app::random::random_text;
use crate::domain::player_name::{self, Name};
use crate::domain::{Bearer, Denial, DerivedIds, Player};
use crate::runtime::{Client, Error, Limit, Limits, Result};
use crate::store::{Connection, Database, installation, players, tokens};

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

pub(crate) struct Sessions {
    pub(in crate::app) database: Database,
    pub(in crate::app) limits: Arc<Limits>,
    pub(in crate::app) passwords: Passwords,
    pub(in crate::app) ids: DerivedIds,
    pub(in crate::app) signup: bool,
}

fn check_text(field: &'static str, text: Option<&str>, longest: usize) -> Result<(), Denial> {
    if text.is_none_or(|text| (1..=longest).contains(&text.chars().count()) && !text.contains(char::is_control)) {
        return Ok(());
    }
    Err(Denial::invalid(field, format!("must have 1 to {longest} characters, and no control characters")))
}

impl Sessions {
    pub async fn sign_up(
        &self,
        address: IpAddr,
        name: &str,
        password: Option<String>,
        key: Option<&[u8]>,
    ) -> Result<SignUp> {
        if !self.signup {
            return Err(Denial::Forbidden("sign-up is switched off on this server").into());
        }
        if key.is_some_and(|key| key.len() < SHORTEST_SIGNUP_KEY) {
            return Err(Denial::invalid("Idempotency-Key", "must have at least 32 characters when signing up").into());
        }
        let name = player_name::parse(name)?;
        self.limits.spend(Limit::Signup, Client::Address(address))?;
        let hash = self.passwords.hash(password.clone()).await?;
        let insert = async |id| {
            let hash = hash.as_deref();
            self.database.with(async |connection| players::insert(connection, id, &name, hash, None).await).await
        };
        let id = key.map_or_else(Uuid::new_v4, |key| self.ids.player(key));
        let player = match insert(id).await? {
            Some(player) => player,
            None if self.was_lately_made(id).await? => return self.repeat_sign_up(id, &name, password).await,
            None => insert(Uuid::new_v4()).await?.ok_or(Denial::NameTaken)?,
        };
        Ok(SignUp::New(self.issue_token(player, hash, None).await?))
    }

    async fn was_lately_made(&self, id: Uuid) -> Result<bool> {
        self.database
            .with(async |connection| {
                let (created_at, now) =
                    (players::created_at(connection, id).await?, installation::now(connection).await?);
                Ok(created_at.is_some_and(|created_at| now - created_at < SIGNUP_REPLAYS_FOR))
            })
            .await
    }

    /// An account that has been deleted since is not made again.
    async fn repeat_sign_up(&self, id: Uuid, name: &Name, password: Option<String>) -> Result<SignUp> {
        let earlier = self.database.with(async |connection| players::by_id(connection, id).await).await?;
        let (earlier, hash) = (earlier.ok_or(Denial::KeyReused)?, self.password_hash(id).await?);
        let is_same_password = match password {
            Some(password) => self.passwords.verify(password, hash.as_deref()).await?,
            None => hash.is_none(),
        };
        if earlier.name_key != name.key || !is_same_password {
            return Err(Denial::KeyReused.into());
        }
        Ok(SignUp::Repeated(self.issue_token(earlier, hash, None).await?))
    }

    pub async fn sign_in(&self, address: IpAddr, name: &str, password: String, label: Option<&str>) -> Result<Session> {
        const WRONG: Denial = Denial::Unauthenticated("the name or the password is wrong");
        check_text("label", label, 100)?;
        let key = player_name::key(name);
        self.limits.spend(Limit::SignIn, Client::Account(key.clone(), Some(address)))?;
        self.limits.spend(Limit::SignInAnywhere, Client::Account(key.clone(), None))?;
        let found = self.database.with(async |connection| players::by_name_key(connection, &key).await).await?;
        let player = found.ok_or(WRONG)?;
        let hash = self.password_hash(player.id).await?;
        if !self.passwords.verify(password, hash.as_deref()).await? {
            return Err(WRONG.into());
        }
        self.issue_token(player, hash, label).await
    }

    /// Finds or creates the player that the operator knows as `external_id`.
    pub async fn sign_in_external(&self, user: &ExternalUser) -> Result<Session> {
        let (external_id, name, label) = (user.external_id.as_str(), user.name.as_deref(), user.label.as_deref());
        check_text("external_id", Some(external_id), 255)?;
        check_text("label", label, 100)?;
        let display_name = user.display_name.as_deref().map(player_name::parse_display_name).transpose()?;
        let made_up = format!("player-{}", &Uuid::new_v4().simple().to_string()[..12]);
        let find_or_create = async |connection: &mut Connection| {
            if let Some(player) = players::by_external_id(connection, external_id).await? {
                return Ok::<_, Error>(player);
            }
            let name = player_name::parse(name.unwrap_or(&made_up))?;
            match players::insert(connection, Uuid::new_v4(), &name, None, Some(external_id)).await? {
                Some(player) => Ok(player),
                None => Ok(players::by_external_id(connection, external_id).await?.ok_or(Denial::NameTaken)?),
            }
        };
        let mut player = self.database.with(find_or_create).await?;
        if let Some(changed) = display_name.filter(|display_name| *display_name != player.display_name) {
            self.database
                .with(async |connection| players::set_display_name(connection, player.id, changed.as_deref()).await)
                .await?;
            player.display_name = changed;
        }
        let hash = self.password_hash(player.id).await?;
        self.issue_token(player, hash, label).await
    }

    async fn password_hash(&self, player: Uuid) -> Result<Option<String>> {
        Ok(self.database.with(async |connection| players::password_hash(connection, player).await).await?)
    }

    /// Fails if the account has been deleted, or its password is no longer the one that was checked.
    async fn issue_token(&self, player: Player, checked_hash: Option<String>, label: Option<&str>) -> Result<Session> {
        let token = format!("kotra_{}", random_text::<32>());
        let insert = async |connection: &mut Connection| {
            let exists = !players::lock(connection, &[player.id]).await?.is_empty();
            if !exists || players::password_hash(connection, player.id).await? != checked_hash {
                return Err(Error::Busy);
            }
            Ok(tokens::insert(connection, player.id, Bearer::new(&token), label, MOST_TOKENS).await?)
        };
        let token_id = self.database.transaction(insert).await?;
        Ok(Session { player, token, token_id })
    }
}
