//! Finding other players, and blocking them.

use uuid::Uuid;

use crate::domain::{Caller, Denial, Page, Player, player_name};
use crate::engine::Level;
use crate::runtime::Result;
use crate::store::{Connection, Database, blocks, players};

const MOST_BLOCKS: i64 = 10_000;

#[derive(Clone)]
pub(crate) struct Directory {
    pub(in crate::app) database: Database,
}

fn page_by_name(found: Vec<Player>, limit: usize) -> Page<Player, String> {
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

    pub async fn block(&self, caller: &Caller, reference: &str) -> Result<()> {
        let (player, other) = (caller.id(), self.other_player(caller, reference).await?);
        self.database
            .transaction(async |connection| {
                players::lock(connection, &[player]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
                if blocks::count_besides(connection, player, other).await? >= MOST_BLOCKS {
                    return Err(Denial::limit_reached("you may block 10,000 players").into());
                }
                Ok(blocks::add(connection, player, other).await?)
            })
            .await
    }

    pub async fn unblock(&self, caller: &Caller, reference: &str) -> Result<()> {
        let other = self.other_player(caller, reference).await?;
        Ok(self.database.with(async |connection| blocks::remove(connection, caller.id(), other).await).await?)
    }

    pub async fn blocks(&self, caller: &Caller, after: Option<String>, limit: usize) -> Result<Page<Player, String>> {
        let after = player_name::key(&after.unwrap_or_default());
        let found =
            self.database.with(async |connection| blocks::list(connection, caller.id(), &after, limit + 1).await);
        Ok(page_by_name(found.await?, limit))
    }

    async fn other_player(&self, caller: &Caller, reference: &str) -> Result<Uuid> {
        let other = self.player(reference, Some(caller)).await?.id;
        if other == caller.id() {
            Err(Denial::invalid("player", "you cannot block yourself").into())
        } else {
            Ok(other)
        }
    }
}
