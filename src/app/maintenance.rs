//! Checks what is stored against the events, and rewrites what is derived from them.
//!
//! Each match is locked while it is looked at, so both are safe beside running servers.

use uuid::Uuid;

use super::Result;
use super::view::fold;
use crate::store::{self, Connection, Database, events, matches, ratings, seats};

/// A difference between what is stored and what should be.
pub(crate) struct Finding {
    /// The match or player concerned.
    pub subject: String,
    pub cause: String,
    /// Whether it lies in derived data, which a rebuild puts right.
    pub derived: bool,
}

/// Goes through every match and rating. With `repair`, derived data is rewritten where it differs.
pub(crate) async fn inspect(
    database: &Database,
    repair: bool,
    mut on_progress: impl FnMut(u64, u64),
    mut on_finding: impl FnMut(Finding),
) -> Result<u64> {
    let total = database.with(matches::count).await?.cast_unsigned();
    let (mut done, mut after) = (0, Uuid::nil());
    while let ids @ [.., last] =
        database.with(async |connection| matches::ids_after(connection, after).await).await?.as_slice()
    {
        for &id in ids {
            let inspect = async |connection: &mut Connection| inspect_match(connection, id, repair).await;
            let faults = match database.transaction(inspect).await {
                Err(store::Error::Unreadable(cause)) => vec![(cause, false)],
                outcome => outcome?,
            };
            for (cause, derived) in faults {
                on_finding(Finding { subject: format!("match {id}"), cause, derived });
            }
            done += 1;
            on_progress(done, total);
        }
        after = *last;
    }
    for player in database.with(ratings::rated_players).await? {
        let check = async |connection: &mut Connection| ratings::check(connection, player, repair).await;
        if !database.transaction(check).await? {
            let cause = "the ratings differ from the ledger".to_owned();
            on_finding(Finding { subject: format!("player {player}"), cause, derived: true });
        }
    }
    Ok(done)
}

/// Each fault of a match, with whether it lies in derived data.
async fn inspect_match(connection: &mut Connection, id: Uuid, repair: bool) -> store::Result<Vec<(String, bool)>> {
    let mut history = Vec::new();
    let replay = async |connection: &mut Connection| {
        history = events::all(connection, id).await?;
        fold(&history)
    };
    let Some((game, row_agrees)) = matches::lock_with_state(connection, id, replay).await? else {
        return Ok(Vec::new());
    };
    let mut faults: Vec<_> = game.audit(&history).err().map(|error| (error.to_string(), false)).into_iter().collect();
    if !row_agrees {
        faults.push(("the snapshot differs from the events".to_owned(), true));
        if repair {
            // The timer is made due, and its next visit sets it properly.
            matches::rewrite(connection, &game, Some(game.state.updated_at)).await?;
        }
    }
    let derived = seats::derive(&game, &history);
    if seats::stored(connection, id).await? != derived {
        faults.push(("the seats differ from the events".to_owned(), true));
        if repair {
            seats::replace(connection, id, &derived).await?;
        }
    }
    Ok(faults)
}
