//! Blocking other players.

use std::sync::Arc;

use uuid::Uuid;

use super::directory::{Directory, page_by_name};
use crate::app::matches::{WritePath, until_settled};
use crate::domain::{Caller, Denial, Page, Player, plan, player_name};
use crate::runtime::{Error, Result, to_the_end};
use crate::store::matches::LoadRequest;
use crate::store::{Connection, Database, blocks, players, seats};

const MOST_BLOCKS: i64 = 10_000;

#[derive(Clone)]
pub(crate) struct Blocks {
    pub(in crate::app) database: Database,
    pub(in crate::app) directory: Directory,
    pub(in crate::app) path: Arc<WritePath>,
}

impl Blocks {
    /// It also calls off the challenges between the two. If that fails half way, a repeat finishes it.
    pub async fn add(&self, caller: &Caller, reference: &str) -> Result<()> {
        let (this, player, other) = (self.clone(), caller.id(), self.other_player(caller, reference).await?);
        let block = async move |connection: &mut Connection| {
            players::lock(connection, &[player]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
            if blocks::count_besides(connection, player, other).await? >= MOST_BLOCKS {
                return Err(Denial::limit_reached("you may block 10,000 players").into());
            }
            blocks::add(connection, player, other).await?;
            Ok::<_, Error>(seats::challenges_between(connection, player, other).await?)
        };
        to_the_end(async move {
            for id in this.database.transaction(block).await? {
                match until_settled(async || this.call_off(id, player).await).await {
                    Err(error) if !error.is_of_one_match() => return Err(error),
                    _ => {}
                }
            }
            Ok(())
        })
        .await
    }

    pub async fn remove(&self, caller: &Caller, reference: &str) -> Result<()> {
        let other = self.other_player(caller, reference).await?;
        Ok(self.database.with(async |connection| blocks::remove(connection, caller.id(), other).await).await?)
    }

    pub async fn page(&self, caller: &Caller, after: Option<String>, limit: usize) -> Result<Page<Player, String>> {
        let after = player_name::key(&after.unwrap_or_default());
        let found =
            self.database.with(async |connection| blocks::list(connection, caller.id(), &after, limit + 1).await);
        Ok(page_by_name(found.await?, limit))
    }

    /// `None` if it lost a race.
    async fn call_off(&self, id: Uuid, player: Uuid) -> Result<Option<()>> {
        let loaded = self.path.load(LoadRequest::for_nobody(id)).await?.ok_or(Denial::NO_MATCH)?;
        let Some(commit) = plan::call_off(loaded, player, self.path.policy)? else { return Ok(Some(())) };
        Ok(self.path.save(commit).await?.map(drop))
    }

    async fn other_player(&self, caller: &Caller, reference: &str) -> Result<Uuid> {
        let other = self.directory.player(reference, Some(caller)).await?.id;
        if other == caller.id() {
            Err(Denial::invalid("player", "you cannot block yourself").into())
        } else {
            Ok(other)
        }
    }
}
