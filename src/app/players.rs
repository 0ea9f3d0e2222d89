//! Finding other players, and blocking them.

use super::{App, Caller, Error, Page, Player, Result};
use crate::domain::player_name;
use crate::store::{Connection, blocks, players};

/// The player that an id, a name or `me` stands for.
pub(super) async fn find(
    connection: &mut Connection,
    reference: &str,
    caller: Option<&Caller>,
) -> Result<Option<Player>> {
    let key = player_name::key(reference);
    if key == "me" {
        let caller = caller.ok_or(Error::Unauthenticated("`me` needs a token"))?;
        return Ok(Some(caller.player.clone()));
    }
    Ok(match reference.parse() {
        Ok(id) => players::by_id(connection, id).await?,
        Err(_) => players::by_name_key(connection, &key).await?,
    })
}

fn page_by_name(found: Vec<Player>, limit: usize) -> Page<Player, String> {
    Page::cut(found, limit, |player| player.name_key.clone())
}

impl App {
    pub async fn player(&self, reference: &str, caller: Option<&Caller>) -> Result<Player> {
        let found = self.database.with(async |connection| find(connection, reference, caller).await).await?;
        found.ok_or(Error::NotFound("player"))
    }

    /// The id of the player that a filter names, if it names one.
    pub async fn player_id(&self, reference: Option<&str>, caller: Option<&Caller>) -> Result<Option<uuid::Uuid>> {
        let Some(reference) = reference else { return Ok(None) };
        Ok(Some(self.player(reference, caller).await?.id))
    }

    pub async fn search_players(
        &self,
        prefix: &str,
        after: Option<String>,
        limit: usize,
    ) -> Result<Page<Player, String>> {
        let (prefix, after) = (player_name::key(prefix), player_name::key(&after.unwrap_or_default()));
        let found =
            self.database.with(async |connection| players::search(connection, &prefix, &after, limit + 1).await);
        Ok(page_by_name(found.await?, limit))
    }

    pub async fn set_block(&self, caller: &Caller, reference: &str, blocked: bool) -> Result<()> {
        let other = self.player(reference, Some(caller)).await?;
        if other.id == caller.id() {
            return Err(Error::invalid("player", "you cannot block yourself"));
        }
        Ok(self.database.with(async |connection| blocks::set(connection, caller.id(), other.id, blocked).await).await?)
    }

    pub async fn blocks(&self, caller: &Caller, after: Option<String>, limit: usize) -> Result<Page<Player, String>> {
        let after = player_name::key(&after.unwrap_or_default());
        let found =
            self.database.with(async |connection| blocks::list(connection, caller.id(), &after, limit + 1).await);
        Ok(page_by_name(found.await?, limit))
    }
}
