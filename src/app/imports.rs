//! Matches played elsewhere. An import is private to its importer, never rated, and can be removed.

use uuid::Uuid;

use super::change::Change;
use super::view::fold;
use super::{App, Caller, Client, Error, Limit, Match, RequestKey, Result, View};
use crate::domain::import::{ImportError, ImportedMatch};
use crate::matchplay::{EventKind, Time};
use crate::store::matches::{self, key_for};
use crate::store::{Import, installation, transaction};

impl From<ImportError> for Error {
    fn from(error: ImportError) -> Error {
        match error {
            ImportError::TooLarge(cause) => Error::TooLarge(cause),
            ImportError::Unreadable { line, cause } => Error::UnreadableFile { line, cause },
        }
    }
}

impl App {
    /// Stores what `read` makes of a file, given the time.
    pub async fn import(
        &self,
        caller: &Caller,
        key: Option<RequestKey>,
        read: impl FnOnce(Time) -> Result<ImportedMatch> + Send + 'static,
    ) -> Result<View> {
        self.spend(Limit::Import, Client::Player(caller.id()))?;
        let id = self.id_for_new_match(caller, key);
        let replay = async || {
            self.database.with(async |connection| self.replay_creation(connection, id, caller, key).await).await
        };
        if let Some(view) = replay().await? {
            return Ok(view);
        }
        let now = self.database.with(installation::now).await?;
        let ImportedMatch { names, mut events, warnings, secret } = self.compute(move || read(now)).await??;
        let mut state = fold(&events)?;
        if !state.is_over() {
            events.push(state.record(EventKind::MatchEnded(None), false, state.updated_at));
        }
        let mut game = Match::new(id, state, secret);
        game.import = Some(Import { importer_id: caller.id(), names: [names.white, names.black], warnings });
        let change = Change::creating(game, events, now);
        let write = async |connection: &mut _| {
            super::accounts::lock_own(connection, caller).await?;
            self.write(connection, &change, key.map(|key| key_for(key, caller.id()))).await
        };
        if self.database.transaction(write).await? {
            Ok(change.into_view(caller.id()))
        } else {
            replay().await?.ok_or(Error::Busy)
        }
    }

    pub async fn delete_import(&self, caller: &Caller, id: Uuid) -> Result<()> {
        self.database
            .with(async |connection| {
                let import = matches::load(connection, id, None, None).await?.and_then(|loaded| loaded.game.import);
                import.filter(|import| import.importer_id == caller.id()).ok_or(Error::NotFound("import"))?;
                Ok(transaction(connection, async |connection| matches::delete_import(connection, id).await).await?)
            })
            .await
    }
}
