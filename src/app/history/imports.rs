//! Matches played elsewhere. An import is private unless its importer shares it, is never rated, and can be amended or removed.

use std::sync::Arc;

use encoding_rs::Encoding;
use uuid::Uuid;

use crate::app::Context;
use crate::app::matches::plans::{self, draw, id_for_new_match};
use crate::app::matches::write_path::until_settled;
use crate::domain::import;
use crate::domain::library::{Amendment, Fingerprinted, Import, OwnNames};
use crate::domain::plan::{self, Importer, Plan};
use crate::domain::{Caller, Denial, Library, RequestKey, View};
use crate::matchplay::{Event, Time};
use crate::runtime::{Client, Error, Limit, Result};
use crate::store::duplicates::{self, Original};
use crate::store::{Connection, imports, installation, players, quotas};

const NO_IMPORT: Denial = Denial::NotFound("import");

/// How the files of one request are to be read.
#[derive(Clone, Default)]
pub(crate) struct ImportOptions {
    pub own_names: OwnNames,
    pub charset: Option<&'static Encoding>,
}

/// Counts a request against the rate limit, which is done before its body is received.
pub(crate) fn admit(context: &Context, caller: &Caller) -> Result<()> {
    context.limits.spend(Limit::Import, Client::Player(caller.id()))?;
    Ok(())
}

pub(crate) async fn add(
    context: &Context,
    caller: &Caller,
    file: Arc<Vec<u8>>,
    options: &ImportOptions,
    key: Option<RequestKey>,
) -> Result<View> {
    let (importer, id) = (caller.id(), id_for_new_match(context, caller.id(), key));
    until_settled(async || {
        if let Some(repeat) = plans::for_repeat(context, id, caller, key).await? {
            return plans::carry_out(context, repeat, importer).await;
        }
        let (now, library) = look(context, importer, id).await?;
        // A full library is refused before the work of reading the file.
        library.check_room_for(0)?;
        let read = read(context, file.clone(), options, now).await?;
        let side = options.own_names.require_side_in(&read.file)?;
        let counted_original = original_of(context, importer, &read).await?.and_then(Original::id_if_counted);
        let by = Importer { id: importer, side, library, skips_duplicate: false, counted_original };
        let commit = plan::import(draw(id, now), read, by, key, context.policy())?;
        plans::carry_out(context, Plan::Save(commit), importer).await
    })
    .await
}

pub(crate) async fn amend(context: &Context, caller: &Caller, id: Uuid, amendment: Amendment) -> Result<View> {
    Ok(change(context, caller.id(), id, |import, _, now| import.amend(amendment, now)).await?.ok_or(NO_IMPORT)?)
}

/// `None` unless the importer has such an import.
pub(super) async fn change(
    context: &Context,
    importer: Uuid,
    id: Uuid,
    change: impl FnOnce(&mut Import, &[Event], Time) -> Result<(), Denial>,
) -> Result<Option<View>> {
    let amend = async |connection: &mut Connection| {
        // The account's lock keeps a removal, which begins with the seat, from meeting this half way.
        players::lock(connection, &[importer]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
        if !imports::is_owned_by(connection, importer, id).await? {
            return Ok(None);
        }
        let now = installation::now(connection).await?;
        let amended =
            imports::amend(connection, id, |import, history| change(import, history, now).map_err(Error::from)).await?;
        Ok(amended.map(|match_| View::new(match_, Some(importer), now)))
    };
    context.database.transaction(amend).await
}

pub(crate) async fn remove(context: &Context, caller: &Caller, id: Uuid) -> Result<()> {
    let importer = caller.id();
    context
        .database
        .transaction(async |connection| {
            players::lock(connection, &[importer]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
            let events = imports::delete(connection, importer, id).await?.ok_or(NO_IMPORT)?;
            Ok(quotas::count_removal(connection, importer, id, events).await?)
        })
        .await
}

/// The time, and the importer's library as it bears on a new import with this id.
pub(super) async fn look(context: &Context, importer: Uuid, id: Uuid) -> Result<(Time, Library)> {
    context
        .database
        .with(async |connection| {
            players::by_id(connection, importer).await?.ok_or(Denial::BAD_TOKEN)?;
            Ok((installation::now(connection).await?, quotas::library(connection, importer, id).await?))
        })
        .await
}

pub(super) async fn read(
    context: &Context,
    file: Arc<Vec<u8>>,
    options: &ImportOptions,
    now: Time,
) -> Result<Fingerprinted> {
    let charset = options.charset;
    Ok(context.compute.run(move || import::read_as(&file, charset, now).map(Fingerprinted::from)).await??)
}

/// The importer's match on this server, if the file is a download of one.
pub(super) async fn original_of(context: &Context, importer: Uuid, read: &Fingerprinted) -> Result<Option<Original>> {
    let (time, history) = (read.file.played_at, &read.file.events);
    Ok(context
        .database
        .with(async |connection| duplicates::among_played(connection, importer, time, history).await)
        .await?)
}
