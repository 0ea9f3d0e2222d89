//! The computer players' turns. A bot is handed the public state and nothing else.

use std::sync::Arc;
use std::time::Instant;

use uuid::Uuid;

use super::write_path::{WritePath, until_settled};
use crate::domain::{Occupant, plan};
use crate::engine::{self, Level};
use crate::runtime::{Compute, Metrics, Result};
use crate::store::matches::LoadRequest;

pub(in crate::app) struct Bots {
    pub path: Arc<WritePath>,
    pub compute: Compute,
    pub metrics: Arc<Metrics>,
}

fn level_of(bot: &Occupant) -> Level {
    match bot.name.as_deref() {
        Some("bot-easy") => Level::Easy,
        Some("bot-medium") => Level::Medium,
        _ => Level::Strong,
    }
}

impl Bots {
    /// Makes one decision for the bot that a match is waiting for, if it still is.
    pub async fn take_turn(&self, id: Uuid) -> Result<()> {
        let request = LoadRequest::for_nobody(id);
        let Some(seen) = self.path.load(request).await? else { return Ok(()) };
        let Some(level) = seen.match_.awaited().filter(|player| player.bot).map(level_of) else { return Ok(()) };
        let (state, started) = (seen.match_.state, Instant::now());
        let (last_play, _) = state.last_play;
        let choice = self.compute.run(move || engine::choose(level, &state, rand::random())).await?;
        self.metrics.bot_seconds.observe(started.elapsed().as_secs_f64());
        let Some(command) = choice else { return Ok(()) };
        // The bot's clock ran while it thought, so the command is judged at the time it is made.
        until_settled(async || {
            let Some(loaded) = self.path.load(request).await? else { return Ok(Some(())) };
            match plan::bot_turn(loaded, last_play, &command, self.path.policy)? {
                Some(commit) => Ok(self.path.save(commit).await?.map(drop)),
                None => Ok(Some(())),
            }
        })
        .await
    }
}
