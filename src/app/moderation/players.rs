//! The operator's view of players, their sanctions, and the log.

use crate::app::accounts::{follower, inheritance};
use crate::app::matches::sync;
use crate::app::{Context, jobs};
use crate::domain::moderation::{LogEntry, OperatorAction, check_reason};
use crate::domain::search::Key;
use crate::domain::text::check_line;
use crate::domain::{Denial, Job, Page, Player, Sanctions, player_name};
use crate::runtime::Result;
use crate::store::{Connection, bars, operator_log, players, sanctions};

pub(crate) struct PlayerChange {
    pub name: Option<String>,
    pub display_name: Option<String>,
    /// An empty text removes it.
    pub external_id: Option<String>,
    /// A time that has passed lifts one.
    pub sanctions: Sanctions,
    pub reason: String,
}

pub(crate) async fn by_external_id(context: &Context, external_id: &str) -> Result<Option<Player>> {
    check_line("external_id", Some(external_id), 255)?;
    Ok(context.database.with(async |connection| players::by_external_id(connection, external_id).await).await?)
}

pub(crate) async fn change(context: &Context, player: &Player, change: PlayerChange) -> Result<Player> {
    check_reason(&change.reason)?;
    if player.bot {
        return Err(Denial::Forbidden("a bot cannot be changed").into());
    }
    let name = change.name.as_deref().map(|text| player_name::parse_change(&player.name, text)).transpose()?.flatten();
    let display_name = change.display_name.as_deref().map(player_name::parse_display_name).transpose()?;
    let external_id = change.external_id.as_deref().map(|text| Some(text).filter(|text| !text.is_empty()));
    check_line("external_id", external_id.flatten(), 255)?;
    let logged = OperatorAction {
        reason: Some(change.reason),
        name: name.as_ref().map(|name| name.shown.clone()),
        display_name: display_name.clone().map(Option::unwrap_or_default),
        suspended_until: change.sanctions.suspended_until,
        muted_until: change.sanctions.muted_until,
        ..OperatorAction::to_player("change_player", player.id)
    };
    let (id, gone) = (player.id, Denial::NotFound("player"));
    let save = async |connection: &mut Connection| {
        let player = players::lock(connection, &[id]).await?.pop().ok_or(gone.clone())?;
        if let Some(external_id) = external_id
            && !players::set_external_id(connection, id, external_id).await?
        {
            return Err(Denial::IdentityTaken.into());
        }
        if let Some(external_id) = external_id.flatten() {
            inheritance::take_over(connection, &player, context.ids.login(external_id)).await?;
        }
        if let Some(name) = &name
            && !players::rename(connection, id, name).await?
        {
            return Err(Denial::NameTaken.into());
        }
        if let Some(display_name) = &display_name {
            players::set_display_name(connection, id, display_name.as_deref()).await?;
        }
        sanctions::change(connection, id, change.sanctions).await?;
        bars::change_of_player(connection, id, change.sanctions).await?;
        operator_log::add(connection, &logged).await?;
        let job = jobs::add_for_request(connection, Job::follow_account(id)).await?;
        Result::<_>::Ok((players::by_id(connection, id).await?.ok_or(gone)?, job))
    };
    let (player, job) = context.database.transaction(save).await?;
    if name.is_some() || display_name.is_some() {
        sync::settle_change(context, id).await;
    }
    jobs::run_now(context, job, follower::follow).await;
    Ok(player)
}

pub(crate) async fn log(context: &Context, before: Option<Key>, limit: usize) -> Result<Page<LogEntry, Key>> {
    let entries =
        context.database.with(async |connection| operator_log::list(connection, None, before, limit + 1).await);
    Ok(Page::cut(entries.await?, limit, |entry| (entry.at, entry.id)))
}
