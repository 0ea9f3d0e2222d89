//! Finding other players.

use uuid::Uuid;

use crate::domain::{Caller, Denial, Page, Player, player_name};
use crate::engine::Level;
use crate::runtime::Result;
use crate::store::{Connection, Database, players};

#[derive(Clone)]
pub(crate) struct Directory {
    pub(in crate::app) database: Database,
}

pub(super) fn page_by_name(found: Vec<Player>, limit: usize) -> Page<Player, String> {
    Page::cut(found, limit, |player| player.name_key.clone())
}

impl Directory {
    /// The player that an id, a name or `me` stands for.
    pub async fn find(&self, reference: &str, caller: Option<&Caller>) -> Result<Option<Player>> {
        let key = player_name::key(reference);
        if key == "me" {
            let caller = caller.ok_or(Denial::Unauthenticated("`me` needs a token"))?;
            return Ok(Some(caller.player.clone()));
        }
        let find = async |connection: &mut Connection| match reference.parse() {
            Ok(id) => players::by_id(connection, id).await,
            Err(_) => players::by_name_key(connection, &key).await,
        };
        Ok(self.database.with(find).await?)
    }

    pub async fn player(&self, reference: &str, caller: Option<&Caller>) -> Result<Player> {
        Ok(self.find(reference, caller).await?.ok_or(Denial::NotFound("player"))?)
    }

    /// The id of the player that a filter names, if it names one.
    pub async fn player_id(&self, reference: Option<&str>, caller: Option<&Caller>) -> Result<Option<Uuid>> {
        let Some(reference) = reference else { return Ok(None) };
        Ok(Some(self.player(reference, caller).await?.id))
    }

    pub async fn search(&self, prefix: &str, after: Option<String>, limit: usize) -> Result<Page<Player, String>> {
        let (prefix, after) = (player_name::key(prefix), player_name::key(&after.unwrap_or_default()));
        let found =
            self.database.with(async |connection| players::search(connection, &prefix, &after, limit + 1).await);
        Ok(page_by_name(found.await?, limit))
    }

    pub async fn bots(&self) -> Result<Vec<Player>> {
        Ok(self.search("bot-", None, Level::ALL.len()).await?.items)
    }
}
