//! The sanctions that have outlasted their accounts.

use uuid::Uuid;

use crate::app::Context;
use crate::domain::moderation::{Bar, OperatorAction};
use crate::domain::search::Key;
use crate::domain::{Denial, Page, Sanctions};
use crate::matchplay::Time;
use crate::runtime::Result;
use crate::store::{Connection, bars, operator_log, players, sanctions};

pub(crate) async fn page(context: &Context, after: Option<Key>, limit: usize) -> Result<Page<Bar, Key>> {
    let found = context.database.with(async |connection| bars::list(connection, after, limit + 1).await);
    Ok(Page::cut(found.await?, limit, |bar| (bar.created_at, bar.id)))
}

/// It also lifts the same player's other bars, and their sanctions from the account that has come back.
pub(crate) async fn lift(context: &Context, id: Uuid) -> Result<()> {
    let lift = async |connection: &mut Connection| {
        let bar = bars::of_login(connection, id).await?.ok_or(Denial::NotFound("bar"))?;
        let player_id = bar.player_id;
        if let Some(heir) = players::lock(connection, player_id.as_slice()).await?.pop() {
            let ended = |until: Option<Time>| until.map(|_| Time::UNIX_EPOCH);
            let Sanctions { suspended_until, muted_until } = bar.sanctions;
            let lifted = Sanctions { suspended_until: ended(suspended_until), muted_until: ended(muted_until) };
            sanctions::change(connection, heir.id, lifted).await?;
        }
        bars::remove(connection, &bar).await?;
        let logged = OperatorAction { action: "lift_bar".to_owned(), player_id, ..OperatorAction::default() };
        Ok(operator_log::add(connection, &logged).await?)
    };
    context.database.transaction(lift).await
}
