//! Matches played elsewhere. An import is private to its importer, never rated, and can be removed.

use std::sync::Arc;

use uuid::Uuid;

use crate::app::matches::{Views, WritePath, draw, id_for_new_match, until_settled};
use crate::domain::plan::{self, Plan};
use crate::domain::{Caller, Denial, DerivedIds, RequestKey, View, import};
use crate::runtime::{Client, Compute, Error, Limit, Limits, Result};
use crate::store::{Connection, Database, installation, matches, players, quotas};

pub(crate) struct Imports {
    pub(in crate::app) database: Database,
    pub(in crate::app) path: Arc<WritePath>,
    pub(in crate::app) views: Views,
    pub(in crate::app) compute: Compute,
    pub(in crate::app) limits: Arc<Limits>,
    pub(in crate::app) ids: DerivedIds,
}

impl Imports {
    pub async fn add(
        &self,
        caller: &Caller,
        file: impl AsRef<[u8]> + Clone + Send + 'static,
        key: Option<RequestKey>,
    ) -> Result<View> {
        let (importer, id) = (caller.id(), id_for_new_match(&self.ids, caller, key));
        self.limits.spend(Limit::Import, Client::Player(importer))?;
        until_settled(async || {
            if let Some(repeat) = self.path.plan_repeat(id, caller, key).await? {
                return self.views.carry_out(repeat, importer).await;
            }
            let look = async |connection: &mut Connection| {
                players::by_id(connection, importer).await?.ok_or(Denial::BAD_TOKEN)?;
                Ok::<_, Error>((installation::now(connection).await?, quotas::library(connection, importer, id).await?))
            };
            let ((now, library), file) = (self.database.with(look).await?, file.clone());
            // A full library is refused before the work of reading the file.
            library.check_room_for(0)?;
            let read = self.compute.run(move || import::read(file.as_ref(), now)).await??;
            let commit = plan::import(draw(id, now), read, importer, library, key, self.path.policy)?;
            self.views.carry_out(Plan::Save(commit), importer).await
        })
        .await
    }

    pub async fn remove(&self, caller: &Caller, id: Uuid) -> Result<()> {
        let importer = caller.id();
        self.database
            .transaction(async |connection| {
                players::lock(connection, &[importer]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
                let events =
                    matches::delete_import(connection, importer, id).await?.ok_or(Denial::NotFound("import"))?;
                Ok(quotas::count_removal(connection, importer, id, events).await?)
            })
            .await
    }
}
