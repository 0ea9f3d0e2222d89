//! The computer players' turns. A bot is handed the public state and nothing else.

use std::time::Instant;

use uuid::Uuid;

use super::write_path;
use crate::app::Context;
use crate::domain::{Occupant, plan};
use crate::engine::{self, Level};
use crate::runtime::Result;
use crate::store::matches::LoadRequest;

fn level_of(bot: &Occupant) -> Level {
    match bot.name.as_deref() {
        Some("bot-easy") => Level::Easy,
        Some("bot-medium") => Level::Medium,
        _ => Level::Strong,
    }
}

/// Makes one decision for the bot that a match is waiting for, if it still is.
pub(in crate::app) async fn take_turn(context: &Context, id: Uuid) -> Result<()> {
    let Some(seen) = write_path::load(context, LoadRequest::for_nobody(id)).await? else { return Ok(()) };
    let Some(level) = seen.match_.awaited().filter(|player| player.bot).map(level_of) else { return Ok(()) };
    let (state, started) = (seen.match_.state, Instant::now());
    let (last_play, _) = state.last_play;
    let choice = context.bot_compute.run(move || engine::choose(level, &state, rand::random())).await?;
    context.metrics.bot_seconds.observe(started.elapsed().as_secs_f64());
    let Some(command) = choice else { return Ok(()) };
    // The bot's clock ran while it thought, so the command is judged at the time it is made.
    write_path::change(context, id, |loaded| plan::bot_turn(loaded, last_play, &command, context.policy())).await
}
