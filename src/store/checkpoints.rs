//! A match's past, read from its nearest checkpoint. One that is missing or unreadable costs time and nothing else.

use sqlx::FromRow;
use uuid::Uuid;

use super::codec::{read_games, read_snapshot, write_games, write_snapshot};
use super::{Connection, Result, events};
use crate::domain::{Checkpoint, GameOutline, replay_from};
use crate::matchplay::State;

#[derive(FromRow)]
struct CheckpointRow {
    seq: i32,
    state: Vec<u8>,
    games: Vec<u8>,
}

impl CheckpointRow {
    fn read(&self) -> Result<Checkpoint> {
        Ok(Checkpoint { state: read_snapshot(&self.state)?, games: read_games(&self.games)? })
    }

    fn holds(&self, checkpoint: &Checkpoint) -> bool {
        self.seq.cast_unsigned() == checkpoint.state.version && self.read().is_ok_and(|stored| stored == *checkpoint)
    }
}

/// The state that a match had at `version`.
pub(crate) async fn state_at(connection: &mut Connection, id: Uuid, version: u32) -> Result<State> {
    let nearest = nearest(connection, id, version).await?;
    let start = nearest.and_then(|row| read_snapshot(&row.state).ok().filter(|state| state.version == row.seq as u32));
    let after = start.as_ref().map_or(0, |state| state.version);
    replay_from(start, &events::between(connection, id, after, version).await?).ok_or_else(events::no_beginning)
}

/// A match's games as they stood at `version`.
pub(crate) async fn games_at(connection: &mut Connection, id: Uuid, version: u32) -> Result<Vec<GameOutline>> {
    let (mut games, mut reached) = (Vec::new(), 0);
    for row in up_to(connection, id, version).await? {
        let is_next = row.seq.cast_unsigned() == reached + Checkpoint::EVERY;
        let Some(next) = read_games(&row.games).ok().filter(|_| is_next) else { break };
        Checkpoint::add_games(&mut games, next);
        reached += Checkpoint::EVERY;
    }
    GameOutline::extend(&mut games, &events::between(connection, id, reached, version).await?);
    Ok(games)
}

/// Adds the first checkpoint that a match at `version` lacks. False if it lacks none. The match must be locked.
pub(crate) async fn add_next(connection: &mut Connection, id: Uuid, version: u32) -> Result<bool> {
    let previous = nearest(connection, id, version).await?.map(|row| row.read()).transpose()?;
    let after = previous.as_ref().map_or(0, |previous| previous.state.version);
    if !Checkpoint::lies_between(after, version) {
        return Ok(false);
    }
    let events = events::between(connection, id, after, after + Checkpoint::EVERY).await?;
    let next = Checkpoint::after(previous.as_ref(), &events).ok_or_else(events::no_beginning)?;
    insert(connection, id, &[next]).await?;
    Ok(true)
}

/// Whether the stored checkpoints are the first few of `derived`. The rest may be waiting for their job.
pub(crate) async fn agree_with(connection: &mut Connection, id: Uuid, derived: &[Checkpoint]) -> Result<bool> {
    let stored = up_to(connection, id, i32::MAX.cast_unsigned()).await?;
    Ok(stored.len() <= derived.len() && stored.iter().zip(derived).all(|(row, checkpoint)| row.holds(checkpoint)))
}

pub(crate) async fn replace(connection: &mut Connection, id: Uuid, checkpoints: &[Checkpoint]) -> Result<()> {
    sqlx::query("DELETE FROM checkpoints WHERE match_id = $1").bind(id).execute(&mut *connection).await?;
    insert(connection, id, checkpoints).await
}

pub(super) async fn insert(connection: &mut Connection, id: Uuid, checkpoints: &[Checkpoint]) -> Result<()> {
    let sql = "INSERT INTO checkpoints (match_id, seq, state, games) VALUES ($1, $2, $3, $4)";
    for Checkpoint { state, games } in checkpoints {
        let query = sqlx::query(sql).bind(id).bind(state.version.cast_signed());
        query.bind(write_snapshot(state)).bind(write_games(games)).execute(&mut *connection).await?;
    }
    Ok(())
}

/// The last checkpoint at or before `version`.
async fn nearest(connection: &mut Connection, id: Uuid, version: u32) -> Result<Option<CheckpointRow>> {
    if version < Checkpoint::EVERY {
        return Ok(None);
    }
    let sql = "SELECT seq, state, games FROM checkpoints WHERE match_id = $1 AND seq <= $2 ORDER BY seq DESC LIMIT 1";
    Ok(sqlx::query_as(sql).bind(id).bind(version.cast_signed()).fetch_optional(connection).await?)
}

async fn up_to(connection: &mut Connection, id: Uuid, version: u32) -> Result<Vec<CheckpointRow>> {
    if version < Checkpoint::EVERY {
        return Ok(Vec::new());
    }
    let sql = "SELECT seq, state, games FROM checkpoints WHERE match_id = $1 AND seq <= $2 ORDER BY seq";
    Ok(sqlx::query_as(sql).bind(id).bind(version.cast_signed()).fetch_all(connection).await?)
}
