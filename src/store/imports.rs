//! What is done to an import after it has been added.

use uuid::Uuid;

use super::{Connection, Error, Result, analyses, duplicates, events, matches, seats, transaction};
use crate::domain::library::Import;
use crate::domain::{Match, Participation};
use crate::matchplay::Event;

pub(crate) async fn is_owned_by(connection: &mut Connection, importer: Uuid, id: Uuid) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM seats WHERE match_id = $1 AND player_id = $2 AND imported)";
    Ok(sqlx::query_scalar(sql).bind(id).bind(importer).fetch_one(connection).await?)
}

/// Changes what a match has of its import, and all that follows from that. It needs a transaction.
/// `None` if there is no such match.
pub(crate) async fn amend<E: From<Error>>(
    connection: &mut Connection,
    id: Uuid,
    change: impl FnOnce(&mut Import, &[Event]) -> Result<(), E>,
) -> Result<Option<Match>, E> {
    let Some((mut match_, history)) = lock_and_read(connection, id).await? else { return Ok(None) };
    let Some(import) = &mut match_.import else { return Ok(None) };
    let before = import.clone();
    change(import, &history)?;
    if *import != before {
        save(connection, &match_, &history).await?;
    }
    Ok(Some(match_))
}

async fn lock_and_read(connection: &mut Connection, id: Uuid) -> Result<Option<(Match, Vec<Event>)>> {
    if !matches::lock(connection, id).await? {
        return Ok(None);
    }
    let history = events::all(connection, id).await?;
    let (match_, _) = matches::read_around(connection, id, events::replay(&history)?).await?;
    Ok(Some((match_, history)))
}

async fn save(connection: &mut Connection, match_: &Match, history: &[Event]) -> Result<()> {
    matches::set_import(connection, match_).await?;
    seats::replace(connection, match_.id, &Participation::all_in(match_, history)).await?;
    analyses::index_again(connection, match_.id).await
}

/// Gives labels to the imports that an earlier release stored. It may be interrupted, and several servers may do it at once.
pub(super) async fn fill_in(connection: &mut Connection) -> Result<()> {
    let sql = "SELECT match_id FROM seats WHERE imported AND white_key IS NULL LIMIT 1000";
    loop {
        let ids: Vec<Uuid> = sqlx::query_scalar(sql).fetch_all(&mut *connection).await?;
        if ids.is_empty() {
            return Ok(());
        }
        for id in ids {
            label(connection, id).await?;
        }
    }
}

async fn label(connection: &mut Connection, id: Uuid) -> Result<()> {
    let complete = async |connection: &mut Connection| {
        let Some((mut match_, history)) = lock_and_read(connection, id).await? else { return Ok(false) };
        let first_time = match_.state.created_at;
        let Some(import) = &mut match_.import else { return Ok(false) };
        import.complete(&history);
        let original = duplicates::among_played(connection, import.importer_id, Some(first_time), &history).await?;
        import.duplicate_of = original.and_then(duplicates::Original::id_if_counted);
        save(connection, &match_, &history).await.map(|()| true)
    };
    match transaction(connection, complete).await {
        Ok(true) => Ok(()),
        // A damaged import must not keep the server from starting. `rebuild` labels it once it is restored.
        Ok(false) | Err(Error::Unreadable(_) | Error::NewerFormat(_)) => {
            let sql = "UPDATE seats SET white_key = '', black_key = '' WHERE match_id = $1";
            sqlx::query(sql).bind(id).execute(connection).await?;
            Ok(())
        }
        Err(error) => Err(error),
    }
}

/// Some of a player's imports.
pub(crate) async fn some_of(connection: &mut Connection, player: Uuid) -> Result<Vec<Uuid>> {
    let sql = "SELECT match_id FROM seats WHERE player_id = $1 AND imported LIMIT 1000";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_all(connection).await?)
}

/// Removes one of a player's imports, however damaged, and gives the number of its events. Played matches are kept
/// for good. It needs a transaction.
pub(crate) async fn delete(connection: &mut Connection, importer: Uuid, id: Uuid) -> Result<Option<i32>> {
    let sql = "DELETE FROM seats WHERE match_id = $1 AND player_id = $2 AND imported";
    if sqlx::query(sql).bind(id).bind(importer).execute(&mut *connection).await?.rows_affected() == 0 {
        return Ok(None);
    }
    let sql = "DELETE FROM matches WHERE id = $1 RETURNING version";
    let events = sqlx::query_scalar(sql).bind(id).fetch_optional(&mut *connection).await?;
    for sql in [
        "DELETE FROM events WHERE match_id = $1",
        "DELETE FROM folds WHERE match_id = $1",
        "DELETE FROM checkpoints WHERE match_id = $1",
    ] {
        sqlx::query(sql).bind(id).execute(&mut *connection).await?;
    }
    analyses::delete(connection, id).await?;
    Ok(Some(events.unwrap_or(0)))
}
