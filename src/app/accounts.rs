//! A player's own account: signing up and in, tokens, the name and password, and deletion.

use std::net::IpAddr;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use chrono::TimeDelta;
use uuid::Uuid;

use super::hub::Topic;
use super::identity::{BAD_TOKEN, random_text};
use super::{App, Bearer, Caller, Client, Error, Limit, Player, Result, Token, notices};
use crate::domain::player_name;
use crate::store::{Connection, installation, jobs, outbox, players, tokens};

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

pub(crate) struct ProfileChange {
    pub name: Option<String>,
    pub password: Option<String>,
    pub current_password: Option<String>,
}

/// Locks the caller's row, which keeps deletion away until the transaction ends.
pub(super) async fn lock_own(connection: &mut Connection, caller: &Caller) -> Result<Player> {
    players::lock(connection, &[caller.id()]).await?.pop().ok_or(BAD_TOKEN)
}

fn check_text(field: &'static str, text: Option<&str>, longest: usize) -> Result<()> {
    if text.is_none_or(|text| (1..=longest).contains(&text.chars().count()) && !text.contains(char::is_control)) {
        return Ok(());
    }
    Err(Error::invalid(field, format!("must have 1 to {longest} characters, and no control characters")))
}

impl App {
    pub async fn sign_up(
        &self,
        address: IpAddr,
        name: &str,
        password: Option<String>,
        key: Option<&[u8]>,
    ) -> Result<(Session, bool)> {
        if !self.shared.policy.signup {
            return Err(Error::Forbidden("sign-up is switched off on this server"));
        }
        if key.is_some_and(|key| key.len() < SHORTEST_SIGNUP_KEY) {
            return Err(Error::invalid("Idempotency-Key", "must have at least 32 characters when signing up"));
        }
        let name = player_name::parse(name)?;
        self.spend(Limit::Signup, Client::Address(address))?;
        let hash = self.hash_password(password.clone()).await?;
        let id = key.map_or_else(Uuid::new_v4, |key| self.derive_id("player", &[key]));
        let insert = async |id| {
            self.database
                .with(async |connection| players::insert(connection, id, &name, hash.as_deref(), None).await)
                .await
        };
        if let Some(player) = insert(id).await? {
            return Ok((self.issue_token(player, None).await?, false));
        }
        let (earlier, now) = (self.player_by_id(id).await?, self.database.with(installation::now).await?);
        let Some(earlier) = earlier.filter(|earlier| now - earlier.created_at < SIGNUP_REPLAYS_FOR) else {
            let player = insert(Uuid::new_v4()).await?.ok_or(Error::NameTaken)?;
            return Ok((self.issue_token(player, None).await?, false));
        };
        let same_password = match password {
            Some(password) => self.verify_password(&earlier, password).await?,
            None => earlier.password_hash.is_none(),
        };
        if earlier.name_key != name.key || !same_password {
            return Err(Error::KeyReused);
        }
        Ok((self.issue_token(earlier, None).await?, true))
    }

    pub async fn sign_in(&self, address: IpAddr, name: &str, password: String, label: Option<&str>) -> Result<Session> {
        const WRONG: Error = Error::Unauthenticated("the name or the password is wrong");
        check_text("label", label, 100)?;
        let key = player_name::key(name);
        self.spend(Limit::SignIn, Client::Account(key.clone(), Some(address)))?;
        self.spend(Limit::SignInAnywhere, Client::Account(key.clone(), None))?;
        let player =
            self.database.with(async |connection| players::by_name_key(connection, &key).await).await?.ok_or(WRONG)?;
        if !self.verify_password(&player, password).await? {
            return Err(WRONG);
        }
        self.issue_token(player, label).await
    }

    /// Finds or creates the player that the operator knows as `external_id`.
    pub async fn sign_in_external(&self, external_id: &str, name: Option<&str>) -> Result<Session> {
        check_text("external_id", Some(external_id), 255)?;
        let made_up = format!("player-{}", &Uuid::new_v4().simple().to_string()[..12]);
        let find_or_create = async |connection: &mut Connection| {
            if let Some(player) = players::by_external_id(connection, external_id).await? {
                return Ok(player);
            }
            let name = player_name::parse(name.unwrap_or(&made_up))?;
            match players::insert(connection, Uuid::new_v4(), &name, None, Some(external_id)).await? {
                Some(player) => Ok(player),
                None => players::by_external_id(connection, external_id).await?.ok_or(Error::NameTaken),
            }
        };
        self.issue_token(self.database.with(find_or_create).await?, None).await
    }

    async fn issue_token(&self, player: Player, label: Option<&str>) -> Result<Session> {
        let token = format!("kotra_{}", random_text::<32>());
        let insert = async |connection: &mut Connection| {
            // The password may have been changed, or the account deleted, since it was checked.
            let current = players::lock(connection, &[player.id]).await?.pop();
            current.filter(|current| current.password_hash == player.password_hash).ok_or(Error::Busy)?;
            Ok::<_, Error>(tokens::insert(connection, player.id, &Bearer::new(&token).0, label, MOST_TOKENS).await?)
        };
        let token_id = self.database.transaction(insert).await?;
        Ok(Session { player, token, token_id })
    }

    pub(super) async fn player_by_id(&self, id: Uuid) -> Result<Option<Player>> {
        Ok(self.database.with(async |connection| players::by_id(connection, id).await).await?)
    }

    pub async fn tokens(&self, caller: &Caller) -> Result<Vec<Token>> {
        Ok(self.database.with(async |connection| tokens::list(connection, caller.id()).await).await?)
    }

    pub async fn revoke_token(&self, caller: &Caller, id: Uuid) -> Result<()> {
        if !self.database.with(async |connection| tokens::revoke(connection, caller.id(), id).await).await? {
            return Err(Error::NotFound("token"));
        }
        self.publish([Topic::TokensOf(caller.id())]);
        Ok(())
    }

    pub async fn change_profile(&self, caller: &Caller, change: ProfileChange) -> Result<Player> {
        let name = change.name.as_deref().map(player_name::parse).transpose()?;
        let replaces_password = change.password.is_some() && caller.player.password_hash.is_some();
        if replaces_password {
            self.spend(Limit::SignIn, Client::Player(caller.id()))?;
            let current =
                change.current_password.ok_or(Error::invalid("current_password", "is needed to change a password"))?;
            if !self.verify_password(&caller.player, current).await? {
                return Err(Error::Forbidden("`current_password` is wrong"));
            }
        }
        let hash = self.hash_password(change.password).await?;
        let update = async |connection: &mut Connection| {
            let mut player = lock_own(connection, caller).await?;
            if hash.is_some() && player.password_hash != caller.player.password_hash {
                return Err(Error::Busy);
            }
            if let Some(name) = name {
                (player.name, player.name_key) = (name.shown, name.key);
            }
            player.password_hash = hash.or(player.password_hash);
            if !players::update(connection, &player).await? {
                return Err(Error::NameTaken);
            }
            if replaces_password {
                tokens::revoke_others(connection, player.id, &caller.bearer.0).await?;
            }
            Ok(player)
        };
        let player = self.database.transaction(update).await?;
        self.publish([Topic::TokensOf(player.id)]);
        Ok(player)
    }

    /// Removes a player's personal data, then gives up each of their matches.
    pub async fn delete_account(&self, player: &Player) -> Result<()> {
        if player.bot {
            return Err(Error::Forbidden("a bot cannot be deleted"));
        }
        let erase = async |connection: &mut Connection| {
            let player = players::lock(connection, &[player.id]).await?.pop().ok_or(Error::NotFound("player"))?;
            players::erase(connection, player.id).await?;
            if self.shared.policy.webhooks {
                let notice = notices::deletion(&player, installation::now(connection).await?);
                outbox::add(connection, &notice).await?;
            }
            Ok::<_, Error>(jobs::add(connection, player.id).await?)
        };
        let job = self.database.transaction(erase).await?;
        self.publish([Topic::TokensOf(player.id)]);
        self.start_job(job).await;
        Ok(())
    }

    async fn hash_password(&self, password: Option<String>) -> Result<Option<String>> {
        let Some(password) = password else { return Ok(None) };
        if !(8..=1024).contains(&password.chars().count()) {
            return Err(Error::invalid("password", "must have 8 to 1,024 characters"));
        }
        let hash =
            self.compute(move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string()));
        hash.await?.map(Some).map_err(|cause| Error::Internal(cause.to_string()))
    }

    async fn verify_password(&self, player: &Player, password: String) -> Result<bool> {
        let Some(hash) = player.password_hash.clone() else { return Ok(false) };
        let matches = move |hash: PasswordHash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok();
        self.compute(move || PasswordHash::new(&hash).is_ok_and(matches)).await
    }
}
