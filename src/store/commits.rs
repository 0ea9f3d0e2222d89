//! Saves one commit by itself: checks its guards, and writes all of it or nothing.

use itertools::Itertools;
use uuid::Uuid;

use super::citus::Layout;
use super::{
    Connection, Error, Result, analyses, changes, checkpoints, duplicates, events, folds, holdups, jobs, lobby,
    matches, operator_log, players, quotas, ratings, receipts, seats,
};
use crate::domain::{Checkpoint, Commit, Entry, Occupant, Outcome, Participation, Write};
use crate::rules::Side;

/// Citus passes the limit on to the other nodes only if it is told to. PostgreSQL accepts the setting without Citus too.
const WAIT_BRIEFLY: &str = "SET LOCAL citus.propagate_set_commands = local; SET LOCAL lock_timeout = '10ms'";

pub(crate) async fn save(connection: &mut Connection, layout: Layout, commit: &Commit) -> Result<Outcome> {
    let guards_held = match commit.write {
        Write::Append => matches::append_waiting(connection, layout, commit).await,
        _ => super::transaction(connection, async |connection| write(connection, commit).await).await,
    };
    match guards_held {
        Ok(true) => Ok(Outcome::Saved),
        Ok(false) => Ok(Outcome::Conflict),
        Err(error) if error.is_unique_violation() => Ok(Outcome::Duplicate),
        Err(error) => Err(error),
    }
}

/// As [`save`], but gives `None`, with nothing written, if it would have to wait for a lock.
pub(crate) async fn save_unless_locked(
    connection: &mut Connection,
    layout: Layout,
    commit: &Commit,
) -> Result<Option<Outcome>> {
    let save_at_once = async |connection: &mut Connection| {
        sqlx::raw_sql(WAIT_BRIEFLY).execute(&mut *connection).await?;
        save(connection, layout, commit).await
    };
    match super::transaction(connection, save_at_once).await {
        Err(Error::Locked(_)) => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// False, with nothing written, if a guard no longer holds.
async fn write(connection: &mut Connection, commit: &Commit) -> Result<bool> {
    if !write_match(connection, commit).await? {
        return Ok(false);
    }
    if !commit.events.is_empty() {
        write_history(connection, commit).await?;
        write_seats(connection, commit).await?;
    }
    match commit.write {
        Write::Create { entry, rematch_of } => {
            if let Some(entry) = entry {
                quotas::count_created_match(connection, entry.player).await?;
            }
            if let Some(parent) = rematch_of {
                matches::link_rematch(connection, parent, commit.match_.id).await?;
            }
        }
        Write::Import { importer, .. } => quotas::count_import(connection, importer, commit.events.len()).await?,
        Write::End { settlement: Some(settlement) } => ratings::settle(connection, &commit.match_, settlement).await?,
        Write::Void => strike_out(connection, commit).await?,
        Write::KeyOnly => {
            let key = commit.key.expect("the key is all that such a commit has");
            receipts::insert_without_events(connection, &commit.match_, key).await?;
        }
        Write::Append | Write::Join { .. } | Write::End { settlement: None } | Write::Reschedule { .. } => {}
    }
    if commit.starts_live_match() {
        quotas::note_live_start(connection, commit).await?;
    }
    if let Some(withdrawal) = &commit.withdrawal {
        // Its guard holds, as its match is locked.
        Box::pin(write(connection, withdrawal)).await?;
    }
    if let Some(pairing) = &commit.pairing {
        lobby::note_request(connection, pairing, commit.match_.id).await?;
    }
    if let Some(logged) = &commit.logged {
        operator_log::add(connection, logged).await?;
    }
    for job in &commit.jobs {
        jobs::add(connection, job).await?;
    }
    Ok(true)
}

/// Checks every guard, and if they hold writes the match's own row.
async fn write_match(connection: &mut Connection, commit: &Commit) -> Result<bool> {
    let may_write = match commit.write {
        Write::Create { entry, .. } => {
            is_unmatched(connection, commit).await? && admit(connection, commit, entry).await?
        }
        Write::Join { entry } => {
            admit(connection, commit, Some(entry)).await? && may_withdraw(connection, commit, entry.player).await?
        }
        Write::Import { importer, skips_duplicate } => {
            admit_import(connection, commit, importer, skips_duplicate).await?
        }
        Write::End { .. } if commit.is_loss_on_time() => is_late_unhindered(connection, commit).await?,
        Write::Append | Write::End { .. } | Write::Void | Write::KeyOnly | Write::Reschedule { .. } => true,
    };
    match commit.write {
        _ if !may_write => Ok(false),
        Write::Create { .. } | Write::Import { .. } => matches::insert(connection, commit).await.map(|()| true),
        Write::Append | Write::Join { .. } | Write::End { .. } | Write::Void => {
            matches::update(connection, commit).await
        }
        Write::KeyOnly => matches::count_key_without_events(connection, commit).await,
        Write::Reschedule { from } => matches::push_check(connection, commit, from).await,
    }
}

/// A loss on time may have waited behind the same lock as the loser's command, and so have been judged without it.
async fn is_late_unhindered(connection: &mut Connection, commit: &Commit) -> Result<bool> {
    matches::lock(connection, commit.match_.id).await?;
    Ok(!holdups::lasts_beyond(connection, commit.match_.id, commit.now).await?)
}

/// Takes a voided match out of the ratings, and its analysis out of the statistics. Its seats say so already.
async fn strike_out(connection: &mut Connection, commit: &Commit) -> Result<()> {
    let id = commit.match_.id;
    let people = Side::BOTH.into_iter().filter_map(|side| commit.match_.person_id(side)).unique().collect_vec();
    changes::note(connection, id, &people).await?;
    ratings::reverse(connection, id, commit.now).await?;
    analyses::index_again(connection, id).await
}

/// Of two who ask at once to be paired, the second must take the first's offer, and not post another.
async fn is_unmatched(connection: &mut Connection, commit: &Commit) -> Result<bool> {
    match &commit.pairing {
        Some(pairing) => lobby::may_post(connection, pairing).await,
        None => Ok(true),
    }
}

/// The offer that a player is paired from must itself still be one that could be joined.
async fn may_withdraw(connection: &mut Connection, commit: &Commit, player: Uuid) -> Result<bool> {
    let Some(withdrawal) = &commit.withdrawal else { return Ok(true) };
    let standing = quotas::standing(connection, Entry::by_joining(player, &withdrawal.match_)).await?;
    Ok(!standing.is_withdrawn && matches::lock_as_seen(connection, withdrawal).await?)
}

/// Locks the players, so that no deletion or vacation can miss the match and no limit can be overrun.
async fn admit(connection: &mut Connection, commit: &Commit, entry: Option<Entry>) -> Result<bool> {
    let accounts: Vec<_> =
        players::lock(connection, &commit.ids_of_people()).await?.iter().map(Occupant::from).collect();
    if !commit.agrees_with_accounts(&accounts) {
        return Ok(false);
    }
    // Two tournaments may both have seen a player free.
    if let Some(fixture) = commit.match_.fixture.filter(|_| commit.waits_for_players) {
        return Ok(seats::playing_live(connection, &commit.ids_of_people(), fixture.tournament_id).await?.is_empty());
    }
    let Some(entry) = entry else { return Ok(true) };
    Ok(entry.check(quotas::standing(connection, entry).await?).is_ok())
}

/// Locks the importer, so that two requests can neither overrun the limit nor both add one match.
async fn admit_import(
    connection: &mut Connection,
    commit: &Commit,
    importer: Uuid,
    skips_duplicate: bool,
) -> Result<bool> {
    let exists = !players::lock(connection, &[importer]).await?.is_empty();
    let library = quotas::library(connection, importer, commit.match_.id).await?;
    let duplicate = match &commit.match_.import {
        Some(import) if skips_duplicate => duplicates::among_imports(connection, import).await?,
        _ => None,
    };
    Ok(exists && duplicate.is_none() && library.check_room_for(commit.events.len()).is_ok())
}

/// An import's events will never change, so they are stored as other matches' are in the end.
async fn write_history(connection: &mut Connection, commit: &Commit) -> Result<()> {
    if let Write::Import { .. } = commit.write {
        folds::insert_history(connection, commit).await?;
        checkpoints::insert(connection, commit.match_.id, &Checkpoint::all_in(&commit.events)).await
    } else {
        events::insert(connection, commit).await
    }
}

async fn write_seats(connection: &mut Connection, commit: &Commit) -> Result<()> {
    let match_ = &commit.match_;
    if let Write::Import { .. } = commit.write {
        return seats::replace(connection, match_.id, &Participation::all_in(match_, &commit.events)).await;
    }
    let history = match Participation::is_counted(match_) {
        true => events::between(connection, match_.id, 0, match_.state.version).await,
        false => Ok(Vec::new()),
    };
    // A damaged history must not keep a match from ending. `rebuild` counts its games once it is restored.
    let history = match history {
        Err(Error::Unreadable(cause)) => {
            tracing::error!(match_id = %match_.id, cause, "a match ends with its games and rolls uncounted");
            Vec::new()
        }
        other => other?,
    };
    seats::replace(connection, match_.id, &Participation::all_in(match_, &history)).await
}
