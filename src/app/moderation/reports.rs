//! Players' reports to the operator.

use std::sync::Arc;

use uuid::Uuid;

use crate::app::accounts::Directory;
use crate::app::matches::Views;
use crate::domain::moderation::{Deed, Report, ReportStatus, check_reason};
use crate::domain::search::Key;
use crate::domain::text::check_prose;
use crate::domain::{Caller, Denial, DerivedIds, Job, Notice, Page, RequestKey};
use crate::runtime::{Client, Limit, Limits, Result};
use crate::store::matches::LoadRequest;
use crate::store::{Connection, Database, installation, jobs, operator_log, players, reports};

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

pub(crate) struct Reports {
    pub(in crate::app) database: Database,
    pub(in crate::app) directory: Directory,
    pub(in crate::app) views: Views,
    pub(in crate::app) limits: Arc<Limits>,
    pub(in crate::app) ids: DerivedIds,
}

impl Reports {
    pub async fn file(&self, caller: &Caller, new: NewReport, key: Option<RequestKey>) -> Result<Filed> {
        let (reporter_id, id) = (caller.id(), key.map_or_else(Uuid::new_v4, |key| self.ids.report(caller.id(), key)));
        if let Some(repeat) = self.database.with(async |connection| first_answer(connection, id, key).await).await? {
            return Ok(repeat);
        }
        let player_id = self.check(caller, &new).await?;
        self.limits.spend(Limit::Report, Client::Player(reporter_id))?;
        // Both accounts are locked, so that no deletion can miss the text.
        let save = async |connection: &mut Connection| {
            if players::lock(connection, &[reporter_id, player_id]).await?.len() < 2 {
                return Err(no_such_player().into());
            }
            if let Some(twin) = first_answer(connection, id, key).await? {
                return Ok(twin);
            }
            Report::check_room(reports::count_open(connection, reporter_id).await?)?;
            let (NewReport { match_id, text, .. }, created_at) = (new, installation::now(connection).await?);
            let report =
                Report { id, reporter_id, player_id, match_id, text: Some(text), created_at, resolved_at: None };
            reports::add(connection, &report, key).await?;
            if self.views.path.policy.webhooks {
                jobs::add(connection, &Job::webhook(&Notice::of_report(id, created_at)).at_once()).await?;
            }
            Ok(Filed { report, is_repeat: false })
        };
        self.database.transaction(save).await
    }

    /// Gives the id of the player reported.
    async fn check(&self, caller: &Caller, new: &NewReport) -> Result<Uuid> {
        check_prose("text", &new.text, LONGEST_TEXT)?;
        let player = self.directory.find(&new.player, Some(caller)).await?.ok_or_else(no_such_player)?;
        if player.bot || player.id == caller.id() {
            return Err(Denial::invalid("player", "must be another person").into());
        }
        if let Some(id) = new.match_id {
            let loaded = self.views.path.loader.load(LoadRequest::for_nobody(id)).await?;
            let no_such_match = || Denial::invalid("match_id", "there is no such match");
            if !self.views.may_see(&loaded.ok_or_else(no_such_match)?.match_, Some(caller.id()), None).await? {
                return Err(no_such_match().into());
            }
        }
        Ok(player.id)
    }

    pub async fn page(
        &self,
        status: Option<ReportStatus>,
        after: Option<Key>,
        limit: usize,
    ) -> Result<Page<Report, Key>> {
        let found =
            self.database.with(async |connection| reports::list(connection, None, status, after, limit + 1).await);
        Ok(Page::cut(found.await?, limit, |report| (report.created_at, report.id)))
    }

    /// One that is resolved already stays as it is.
    pub async fn resolve(&self, id: Uuid, reason: Option<String>) -> Result<Report> {
        reason.as_deref().map_or(Ok(()), check_reason)?;
        let resolve = async |connection: &mut Connection| {
            let Some(report) = reports::resolve(connection, id).await? else {
                return Ok(reports::by_id(connection, id).await?.ok_or(Denial::NotFound("report"))?.1);
            };
            let (other_player_id, match_id) = (Some(report.reporter_id), report.match_id);
            let deed = Deed::to_player("resolve_report", report.player_id);
            operator_log::add(connection, &Deed { other_player_id, match_id, report_id: Some(id), reason, ..deed })
                .await?;
            Ok(report)
        };
        self.database.transaction(resolve).await
    }
}

fn no_such_player() -> Denial {
    Denial::invalid("player", "there is no such player")
}

async fn first_answer(connection: &mut Connection, id: Uuid, key: Option<RequestKey>) -> Result<Option<Filed>> {
    let Some((request_hash, report)) = reports::by_id(connection, id).await? else { return Ok(None) };
    // The hash is erased with the text.
    request_hash.map_or(Ok(()), |hash| RequestKey::check_repeat(key, hash))?;
    Ok(Some(Filed { report: Report { resolved_at: None, ..report }, is_repeat: true }))
}
