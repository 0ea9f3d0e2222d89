//! A player's command to a match.

use std::sync::Arc;

use uuid::Uuid;

use super::views::Views;
use super::write_path::{WritePath, until_settled};
use crate::domain::plan::{self, CommandRequest, Intent};
use crate::domain::{Bearer, Denial, Entry, View};
use crate::runtime::{Client, Limit, Limits, Result};
use crate::store::matches::LoadRequest;

pub(crate) struct Commands {
    pub(in crate::app) path: Arc<WritePath>,
    pub(in crate::app) views: Views,
    pub(in crate::app) limits: Arc<Limits>,
}

impl Commands {
    /// The token is looked up with the match, in the same statement.
    pub async fn send(&self, id: Uuid, bearer: Bearer, request: CommandRequest, intent: &Intent) -> Result<View> {
        let mut is_first_attempt = true;
        until_settled(async || {
            let loaded = self.path.load(LoadRequest { id, bearer: Some(bearer), key: request.key }).await?;
            let loaded = loaded.ok_or(Denial::NO_MATCH)?;
            let caller = match loaded.admitted_caller(intent.invite_code()) {
                Err(_) if self.views.may_see(&loaded.match_, loaded.caller, None).await? => Err(Denial::NotAPlayer),
                admitted => admitted,
            }?;
            if std::mem::take(&mut is_first_attempt) {
                self.limits.spend(Limit::Player, Client::Player(caller))?;
            }
            let applicant = match intent {
                Intent::Join { .. } => Some(self.views.applicant(Entry::by_joining(caller, &loaded.match_)).await?),
                _ => None,
            };
            self.views.carry_out(plan::command(loaded, &request, intent, applicant, self.path.policy)?, caller).await
        })
        .await
    }
}
