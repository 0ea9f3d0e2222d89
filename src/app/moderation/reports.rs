//! Players' reports to the operator.

use itertools::Itertools;
use uuid::Uuid;

use crate::app::accounts::directory;
use crate::app::matches::views;
use crate::app::{Context, jobs, keys};
use crate::domain::message::Message;
use crate::domain::moderation::{OperatorAction, Report, ReportStatus, check_reason};
use crate::domain::search::Key;
use crate::domain::text::check_prose;
use crate::domain::{Caller, Denial, Notice, Page, RequestKey, StoredKey};
use crate::runtime::{Client, Limit, Result};
use crate::store::matches::LoadRequest;
use crate::store::{Connection, evidence, installation, operator_log, players, reports};

const LONGEST_TEXT: usize = 2000;

pub(crate) struct NewReport {
    /// An id or a name.
    pub player: String,
    pub match_id: Option<Uuid>,
    pub text: String,
}

pub(crate) struct Filed {
    pub report: Report,
    pub is_repeat: bool,
}

pub(crate) async fn file(context: &Context, caller: &Caller, new: NewReport, key: Option<RequestKey>) -> Result<Filed> {
    let reporter_id = caller.id();
    let id = key.map_or_else(Uuid::new_v4, |key| context.ids.report(reporter_id, key));
    let key = key.map(|key| StoredKey::of_report(key, id));
    if let Some(repeat) = context.database.with(async |connection| first_answer(connection, id, key).await).await? {
        return Ok(repeat);
    }
    let player_id = check(context, caller, &new).await?;
    context.limits.spend(Limit::Report, Client::Player(reporter_id))?;
    // Both accounts are locked, so that no deletion can miss the text.
    let save = async |connection: &mut Connection| {
        if players::lock(connection, &[reporter_id, player_id]).await?.len() < 2 {
            return Err(Denial::invalid("player", "there is no such player").into());
        }
        if let Some(twin) = first_answer(connection, id, key).await? {
            return Ok(twin);
        }
        Report::check_room(reports::count_open(connection, reporter_id).await?)?;
        let NewReport { match_id, text, .. } = new;
        let created_at = installation::now(connection).await?;
        let report = Report { id, reporter_id, player_id, match_id, text: Some(text), created_at, resolved_at: None };
        reports::add(connection, &report).await?;
        evidence::gather(connection, id).await?;
        keys::remember(connection, key, reporter_id, ()).await?;
        jobs::notify(context, connection, [Notice::of_report(id, created_at)]).await?;
        Ok(Filed { report, is_repeat: false })
    };
    context.database.transaction(save).await
}

/// Gives the id of the player reported.
async fn check(context: &Context, caller: &Caller, new: &NewReport) -> Result<Uuid> {
    check_prose("text", &new.text, LONGEST_TEXT)?;
    let player = directory::in_field(context, "player", &new.player, Some(caller)).await?;
    if player.bot || player.id == caller.id() {
        return Err(Denial::invalid("player", "must be another person").into());
    }
    if let Some(id) = new.match_id {
        let loaded = context.loader.load(LoadRequest::for_nobody(id)).await?;
        let no_such_match = || Denial::invalid("match_id", "there is no such match");
        if !views::may_see(context, &loaded.ok_or_else(no_such_match)?.match_, Some(caller.id()), None).await? {
            return Err(no_such_match().into());
        }
    }
    Ok(player.id)
}

/// Each with its copy of the messages concerned.
pub(crate) async fn page(
    context: &Context,
    status: Option<ReportStatus>,
    after: Option<Key>,
    limit: usize,
) -> Result<Page<(Report, Vec<Message>), Key>> {
    let read = async |connection: &mut Connection| {
        let found = reports::list(connection, None, status, after, limit + 1).await?;
        let Page { items, next } = Page::cut(found, limit, |report| (report.created_at, report.id));
        let ids: Vec<Uuid> = items.iter().map(|report| report.id).collect();
        let mut copies = evidence::messages(connection, &ids).await?.into_iter().into_group_map();
        let with_copy = |report: Report| {
            let messages = copies.remove(&report.id).unwrap_or_default();
            (report, messages)
        };
        Ok(Page { items: items.into_iter().map(with_copy).collect(), next })
    };
    // While nothing can be written, the reports can still be read.
    let _ = release_old_evidence(context).await;
    context.database.with(read).await
}

pub(in crate::app) async fn release_old_evidence(context: &Context) -> Result<()> {
    Ok(context.database.transaction(async |connection| evidence::release(connection, None).await).await?)
}

/// One that is resolved already stays as it is.
pub(crate) async fn resolve(context: &Context, id: Uuid, reason: Option<String>) -> Result<Report> {
    reason.as_deref().map_or(Ok(()), check_reason)?;
    let resolve = async |connection: &mut Connection| {
        let Some(report) = reports::resolve(connection, id).await? else {
            return Ok(reports::by_id(connection, id).await?.ok_or(Denial::NotFound("report"))?);
        };
        evidence::release(connection, Some(id)).await?;
        let (other_player_id, match_id) = (Some(report.reporter_id), report.match_id);
        let logged = OperatorAction::to_player("resolve_report", report.player_id);
        operator_log::add(
            connection,
            &OperatorAction { other_player_id, match_id, report_id: Some(id), reason, ..logged },
        )
        .await?;
        Ok(reports::by_id(connection, id).await?.unwrap_or(report))
    };
    context.database.transaction(resolve).await
}

async fn first_answer(connection: &mut Connection, id: Uuid, key: Option<StoredKey>) -> Result<Option<Filed>> {
    let Some(()) = keys::first_answer(connection, key).await? else { return Ok(None) };
    let as_filed = |report| Filed { report: Report { resolved_at: None, ..report }, is_repeat: true };
    Ok(reports::by_id(connection, id).await?.map(as_filed))
}
