//! Matches played elsewhere. An import is private to its importer, never rated, and can be amended or removed.

use std::sync::Arc;

use encoding_rs::Encoding;
use uuid::Uuid;

use crate::app::matches::{Views, WritePath, draw, id_for_new_match, until_settled};
use crate::domain::import;
use crate::domain::library::{Amendment, Fingerprinted, Import, OwnNames};
use crate::domain::plan::{self, Importer, Plan};
use crate::domain::{Caller, Denial, DerivedIds, Library, RequestKey, View};
use crate::matchplay::Time;
use crate::runtime::{Client, Compute, Error, Limit, Limits, Result};
use crate::store::{Connection, Database, imports, installation, players, quotas};

const NO_IMPORT: Denial = Denial::NotFound("import");

/// How the files of one request are to be read.
#[derive(Clone, Default)]
pub(crate) struct ImportTerms {
    pub own_names: OwnNames,
    pub charset: Option<&'static Encoding>,
}

#[derive(Clone)]
pub(crate) struct Imports {
    pub(in crate::app) database: Database,
    pub(in crate::app) path: Arc<WritePath>,
    pub(in crate::app) views: Views,
    pub(in crate::app) compute: Compute,
    pub(in crate::app) limits: Arc<Limits>,
    pub(in crate::app) ids: DerivedIds,
}

impl Imports {
    /// Counts a request against the rate limit, which is done before its body is received.
    pub fn admit(&self, caller: &Caller) -> Result<()> {
        self.limits.spend(Limit::Import, Client::Player(caller.id()))?;
        Ok(())
    }

    pub async fn add(
        &self,
        caller: &Caller,
        file: Arc<Vec<u8>>,
        terms: &ImportTerms,
        key: Option<RequestKey>,
    ) -> Result<View> {
        let (importer, id) = (caller.id(), id_for_new_match(&self.ids, caller, key));
        until_settled(async || {
            if let Some(repeat) = self.path.plan_repeat(id, caller, key).await? {
                return self.views.carry_out(repeat, importer).await;
            }
            let (now, library) = self.look(importer, id).await?;
            // A full library is refused before the work of reading the file.
            library.check_room_for(0)?;
            let read = self.read(file.clone(), terms, now).await?;
            let side = terms.own_names.require_side_in(&read.file)?;
            let by = Importer { id: importer, side, library, skips_duplicate: false };
            let commit = plan::import(draw(id, now), read, by, key, self.path.policy)?;
            self.views.carry_out(Plan::Save(commit), importer).await
        })
        .await
    }

    pub async fn amend(&self, caller: &Caller, id: Uuid, amendment: Amendment) -> Result<View> {
        Ok(self.change(caller.id(), id, |import, now| import.amend(amendment, now)).await?.ok_or(NO_IMPORT)?)
    }

    /// `None` unless the importer has such an import.
    pub(super) async fn change(
        &self,
        importer: Uuid,
        id: Uuid,
        change: impl FnOnce(&mut Import, Time) -> Result<(), Denial>,
    ) -> Result<Option<View>> {
        let amend = async |connection: &mut Connection| {
            // The account's lock keeps a removal, which begins with the seat, from meeting this half way.
            players::lock(connection, &[importer]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
            if !imports::is_owned_by(connection, importer, id).await? {
                return Ok(None);
            }
            let now = installation::now(connection).await?;
            let amended = imports::amend(connection, id, |import, _| change(import, now).map_err(Error::from)).await?;
            Ok(amended.map(|match_| View::new(match_, Some(importer), now)))
        };
        self.database.transaction(amend).await
    }

    pub async fn remove(&self, caller: &Caller, id: Uuid) -> Result<()> {
        let importer = caller.id();
        self.database
            .transaction(async |connection| {
                players::lock(connection, &[importer]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
                let events = imports::delete(connection, importer, id).await?.ok_or(NO_IMPORT)?;
                Ok(quotas::count_removal(connection, importer, id, events).await?)
            })
            .await
    }

    /// The time, and the importer's library as it bears on a new import with this id.
    pub(super) async fn look(&self, importer: Uuid, id: Uuid) -> Result<(Time, Library)> {
        self.database
            .with(async |connection| {
                players::by_id(connection, importer).await?.ok_or(Denial::BAD_TOKEN)?;
                Ok((installation::now(connection).await?, quotas::library(connection, importer, id).await?))
            })
            .await
    }

    pub(super) async fn read(&self, file: Arc<Vec<u8>>, terms: &ImportTerms, now: Time) -> Result<Fingerprinted> {
        let charset = terms.charset;
        Ok(self.compute.run(move || import::read_as(&file, charset, now).map(Fingerprinted::from)).await??)
    }
}
