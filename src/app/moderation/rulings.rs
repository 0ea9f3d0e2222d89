//! The operator's matches, and voiding.

use uuid::Uuid;

use crate::app::accounts::Directory;
use crate::app::matches::{Views, draw, until_settled};
use crate::domain::moderation::check_reason;
use crate::domain::plan::{self, Offer};
use crate::domain::{Commit, Denial, DerivedIds, Occupant, RequestKey, View};
use crate::rules::BySide;
use crate::runtime::Result;
use crate::store::matches::LoadRequest;
use crate::store::{Database, installation, receipts};

pub(crate) struct Rulings {
    pub(in crate::app) database: Database,
    pub(in crate::app) directory: Directory,
    pub(in crate::app) views: Views,
    pub(in crate::app) ids: DerivedIds,
}

impl Rulings {
    /// Each player is an id or a name.
    pub async fn arrange(&self, offer: Offer, players: BySide<String>, key: Option<RequestKey>) -> Result<View> {
        let id = key.map_or_else(Uuid::new_v4, |key| self.ids.new_match(Uuid::nil(), key));
        let arrange = async || {
            if let Some(repeat) = self.first_answer(id, key).await? {
                return Ok(Some(repeat));
            }
            let players =
                BySide::new(self.find("white", &players.white).await?, self.find("black", &players.black).await?);
            let draw = draw(id, self.database.with(installation::now).await?);
            self.save(plan::arrange(draw, offer, players, key, self.views.path.policy)?).await
        };
        Ok(self.completed(until_settled(arrange).await?).await)
    }

    /// A match that is void already is answered as it is.
    pub async fn void(&self, id: Uuid, reason: &str) -> Result<View> {
        check_reason(reason)?;
        let void = async || {
            let loaded = self.views.path.load(LoadRequest::for_nobody(id)).await?.ok_or(Denial::NO_MATCH)?;
            match plan::void(&loaded, reason, self.views.path.policy)? {
                Some(commit) => self.save(commit).await,
                None => Ok(Some(loaded.into_view(None).with_events(Vec::new()))),
            }
        };
        Ok(self.completed(until_settled(void).await?).await)
    }

    async fn first_answer(&self, id: Uuid, key: Option<RequestKey>) -> Result<Option<View>> {
        let Some(key) = key else { return Ok(None) };
        let receipt = self.database.with(async |connection| receipts::find(connection, id, key).await).await?;
        let Some(receipt) = receipt else { return Ok(None) };
        let loaded = self.views.path.load(LoadRequest::for_nobody(id)).await?.ok_or(Denial::NO_MATCH)?;
        self.views.replay(loaded.into_view(None), receipt.check_repeat(Some(key))?).await.map(Some)
    }

    async fn find(&self, field: &'static str, reference: &str) -> Result<Occupant> {
        let found = self.directory.find(reference, None).await?;
        Ok(Occupant::from(&found.ok_or_else(|| Denial::invalid(field, "there is no such player"))?))
    }

    async fn save(&self, commit: Commit) -> Result<Option<View>> {
        let saved = self.views.path.save(commit).await?;
        Ok(saved.map(|Commit { match_, events, now, .. }| View::new(match_, None, now).with_events(events)))
    }

    /// The answer to a change that was saved must not be lost over its ratings.
    async fn completed(&self, mut view: View) -> View {
        let _ = self.views.complete(std::slice::from_mut(&mut view)).await;
        view
    }
}
