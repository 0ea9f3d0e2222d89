//! Background work. Every server does all of it, and killing one loses nothing: each loop finds its
//! work in the database, and a race between servers is settled there.

mod webhooks;

use std::time::Duration;

use actix_web::rt::spawn;
use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;
use tokio::time::sleep;
use uuid::Uuid;
pub(crate) use webhooks::Webhook;

use crate::app::{App, Result};

const TICK: Duration = Duration::from_millis(500);
/// Wake-ups that arise within this time go to the other servers as one message.
const WAKE_UP_BATCH: Duration = Duration::from_millis(10);
const BOT_TURNS_AT_ONCE: usize = 4;
/// Each kind of work has connections of its own, so that none can starve another.
const CONNECTIONS_FOR_TIMERS: usize = 2;

/// Starts the loops on the current thread. They end with its runtime.
pub(crate) fn start(app: &App, bot_turns: mpsc::Receiver<Uuid>, webhook: Option<Webhook>, notify: bool) {
    let timers = app.for_thread(CONNECTIONS_FOR_TIMERS);
    repeat("heartbeat", app, TICK, async |app| app.beat().await.map(|()| false));
    repeat("timers", &timers, TICK, async |app| app.run_timers().await);
    repeat("player jobs", &timers, TICK * 4, async |app| app.resume_job().await);
    repeat("rate limits", app, Duration::from_secs(60), async |app| {
        app.forget_idle_clients();
        Ok(false)
    });
    if notify {
        repeat("sending wake-ups", app, WAKE_UP_BATCH, async |app| app.send_wake_ups().await.map(|()| false));
        repeat("receiving wake-ups", app, TICK, async |app| app.receive_wake_ups().await.map(|()| false));
    }
    spawn(play_bots(app.for_thread(BOT_TURNS_AT_ONCE), bot_turns));
    if let Some(webhook) = webhook {
        spawn(webhook.deliver_for_ever(app.for_thread(CONNECTIONS_FOR_TIMERS)));
    }
}

/// Runs `step` for ever, with a pause unless it says that more is waiting. A run of failures is logged once.
fn repeat(name: &'static str, app: &App, pause: Duration, step: impl AsyncFn(&App) -> Result<bool> + 'static) {
    let app = app.clone();
    spawn(async move {
        let mut failing = false;
        loop {
            let outcome = step(&app).await;
            match (&outcome, failing) {
                (Err(error), false) => tracing::warn!(worker = name, %error, "background work is failing"),
                (Ok(_), true) => tracing::info!(worker = name, "background work has recovered"),
                _ => {}
            }
            failing = outcome.is_err();
            if !matches!(outcome, Ok(true)) {
                sleep(pause).await;
            }
        }
    });
}

async fn play_bots(app: App, mut turns: mpsc::Receiver<Uuid>) {
    let play = async |id| {
        if let Err(error) = app.play_bot_turn(id).await {
            tracing::warn!(match_id = %id, %error, "a bot's turn will be tried again");
        }
    };
    stream::poll_fn(|context| turns.poll_recv(context)).for_each_concurrent(BOT_TURNS_AT_ONCE, play).await;
}
