//! The computer players' turns, and hints. A bot is handed the public state and nothing else.

use std::time::Instant;

use uuid::Uuid;

use super::change::Change;
use super::{App, Caller, Client, Limit, Match, Player, Result};
use crate::engine::{self, Level, RankedPlay};
use crate::rules::{Dice, Position};

fn level_of(name: Option<&str>) -> Level {
    match name {
        Some("bot-easy") => Level::Easy,
        Some("bot-medium") => Level::Medium,
        _ => Level::Strong,
    }
}

impl App {
    pub async fn bots(&self) -> Result<Vec<Player>> {
        Ok(self.search_players("bot-", None, Level::ALL.len()).await?.items)
    }

    /// Queues the turn of a bot that is awaited. If the queue is full or lost, the match's timer does it again.
    pub(super) fn wake_bot(&self, game: &Match) {
        if game.awaited().is_some_and(|player| player.bot) {
            let _ = self.shared.bot_turns.try_send(game.id);
        }
    }

    /// Makes one decision for the bot that a match is waiting for, if it still is.
    pub async fn play_bot_turn(&self, id: Uuid) -> Result<()> {
        let load = async || self.database.with(async |connection| self.load(connection, id, None, None).await).await;
        let Some(seen) = load().await? else { return Ok(()) };
        let Some(player) = seen.game.awaited().filter(|player| player.bot) else { return Ok(()) };
        let (level, state, started) = (level_of(player.name.as_deref()), seen.game.state.clone(), Instant::now());
        let command = self.shared.bot_pool.run(move || engine::choose(level, &state, rand::random())).await?;
        self.metrics().bot_seconds.observe(started.elapsed().as_secs_f64());
        // The bot's clock ran while it thought, so the command is judged at the time it is made.
        let Some(loaded) = load().await?.filter(|loaded| loaded.game.state.last_play == seen.game.state.last_play)
        else {
            return Ok(());
        };
        let Some((side, command)) = loaded.game.state.waiting_for().zip(command) else { return Ok(()) };
        let mut change = Change::to(loaded.game, loaded.now);
        change.apply(side, &command)?;
        self.database.with(async |connection| self.save(connection, &change, None).await).await?;
        Ok(())
    }

    pub async fn hint(&self, caller: &Caller, position: Position, dice: Dice) -> Result<Vec<RankedPlay>> {
        self.spend(Limit::Hint, Client::Player(caller.id()))?;
        self.compute(move || engine::hint(&position, dice)).await
    }
}
