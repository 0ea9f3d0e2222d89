//! Carries news between servers by `NOTIFY`, outside any write.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::{Hub, News, Result, repeat};
use crate::store::Database;
use crate::store::installation::{self, Listener};

/// News that arises within this time goes as one message.
const GATHER_FOR: Duration = Duration::from_millis(10);
const RECONNECT_AFTER: Duration = Duration::from_millis(500);
/// With the server's id, this many items fit in the 8,000 bytes of a `NOTIFY`.
const NEWS_A_MESSAGE: usize = 75;

#[derive(Clone)]
pub(crate) struct Relay {
    hub: Arc<Hub>,
    database: Database,
    /// Heads this server's messages, so that it can skip its own.
    server_id: String,
}

impl Relay {
    /// It takes one connection of `database`, and one more to listen on.
    pub fn start(hub: Arc<Hub>, database: Database) {
        hub.keep_news_for_relay();
        let sender = Relay { hub, database, server_id: Uuid::new_v4().to_string() };
        let receiver = sender.clone();
        repeat("sending wake-ups", GATHER_FOR, async move || sender.send().await);
        repeat("receiving wake-ups", RECONNECT_AFTER, async move || receiver.receive().await);
    }

    async fn send(&self) -> Result<()> {
        let items: Vec<String> = self.hub.take_unsent().await.into_iter().map(write).collect();
        for chunk in items.chunks(NEWS_A_MESSAGE) {
            let payload = format!("{} {}", self.server_id, chunk.join(" "));
            self.database.with(async |connection| installation::notify(connection, &payload).await).await?;
        }
        Ok(())
    }

    /// Returns once the connection is lost.
    async fn receive(&self) -> Result<()> {
        let mut listener = Listener::connect(&self.database).await?;
        // Anything may have happened while nobody listened.
        self.hub.wake_all();
        while let Some(payload) = listener.next().await {
            if !payload.starts_with(&self.server_id) {
                self.hub.hear(payload.split(' ').skip(1).filter_map(read));
            }
        }
        Ok(())
    }
}

/// A letter for the kind, then ids with commas between.
fn write(news: News) -> String {
    let (kind, ids) = match news {
        News::Match { id, members: [first, second] } => ('m', [Some(id), first, second]),
        News::Chat { id, players: [first, second] } => ('c', [Some(id), Some(first), Some(second)]),
        News::TokensOf(player) => ('t', [Some(player), None, None]),
    };
    let ids: Vec<String> = ids.into_iter().flatten().map(|id| id.simple().to_string()).collect();
    format!("{kind}{}", ids.join(","))
}

/// `None` for a kind that a later version sends.
fn read(item: &str) -> Option<News> {
    let (kind, ids) = item.split_at_checked(1)?;
    let mut ids = ids.split(',').map_while(|id| id.parse().ok());
    match kind {
        "m" => Some(News::Match { id: ids.next()?, members: [ids.next(), ids.next()] }),
        "c" => Some(News::Chat { id: ids.next()?, players: [ids.next()?, ids.next()?] }),
        "t" => Some(News::TokensOf(ids.next()?)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn news_reads_back_and_a_full_message_fits() {
        let [id, white, black] = [1, 2, 3].map(Uuid::from_u128);
        let longest = News::Match { id, members: [Some(white), Some(black)] };
        let chat = News::Chat { id, players: [white, black] };
        for news in [longest, chat, News::Match { id, members: [Some(white), None] }, News::TokensOf(black)] {
            assert_eq!(read(&write(news)), Some(news));
        }
        assert!(id.to_string().len() + NEWS_A_MESSAGE * (write(longest).len() + 1) < 8000);
    }
}
