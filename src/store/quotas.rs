//! What players have used of their limits.

use std::collections::HashMap;

use sqlx::FromRow;
use uuid::Uuid;

use super::{Connection, Result, ratings, sanctions};
use crate::domain::{Commit, Entry, EntryKind, Library, Standing, Usage, rating};
use crate::matchplay::Time;

/// A repeat that comes after this many later removals is not recognised.
const REMOVALS_REMEMBERED: i64 = 50_000;

#[derive(FromRow)]
struct AccountRow {
    created_today: Option<i32>,
    /// Those who block the player, or are blocked by them.
    blocked: Vec<Uuid>,
}

#[derive(FromRow)]
struct LiveSeatsRow {
    player_id: Uuid,
    invited: bool,
    seats: i64,
    /// Those whose opponent is the player who is asking.
    against_asker: i64,
}

#[derive(Default, FromRow)]
struct UsageRow {
    imports: i32,
    imported_events: i64,
    matches_today: i32,
    messages_today: i32,
}

#[derive(FromRow)]
struct LibraryRow {
    imports: i32,
    imported_events: i64,
    was_removed: bool,
}

pub(crate) async fn standing(connection: &mut Connection, entry: Entry) -> Result<Standing> {
    Ok(standings(connection, entry.player, &[entry]).await?[0])
}

/// The standing for each of one player's entries.
pub(crate) async fn standings(connection: &mut Connection, player: Uuid, entries: &[Entry]) -> Result<Vec<Standing>> {
    let others: Vec<Uuid> = entries.iter().filter_map(|entry| entry.other).collect();
    let suspensions = sanctions::suspensions(connection, &[&others[..], &[player]].concat()).await?;
    let sql = "SELECT ARRAY(SELECT player_id FROM blocks WHERE blocked_id = $1 AND player_id = ANY($2)
            UNION ALL SELECT blocked_id FROM blocks WHERE player_id = $1 AND blocked_id = ANY($2)) AS blocked,
        (SELECT matches_created FROM quotas WHERE player_id = $1 AND day = timezone('UTC', now())::date)
            AS created_today";
    let account: AccountRow = sqlx::query_as(sql).bind(player).bind(others).fetch_one(&mut *connection).await?;

    let challenged = entries.iter().filter(|entry| entry.kind == EntryKind::Creating).filter_map(|entry| entry.other);
    let counted: Vec<Uuid> = challenged.chain([player]).collect();
    let sql = "SELECT player_id, invited, count(*) AS seats, count(*) FILTER (WHERE opponent_id = $2) AS against_asker
        FROM seats WHERE player_id = ANY($1) AND ended_at IS NULL GROUP BY player_id, invited";
    let rows: Vec<LiveSeatsRow> = sqlx::query_as(sql).bind(counted).bind(player).fetch_all(&mut *connection).await?;
    let live_starts = live_starts_of_offerers(connection, entries).await?;
    let needs_ratings = entries.iter().any(|entry| entry.range.is_some());
    let ratings = if needs_ratings { ratings::of_players(connection, &[player]).await? } else { Vec::new() };
    let live: HashMap<_, _> = rows.iter().map(|row| ((row.player_id, row.invited), row)).collect();
    let challenges = |entry: &Entry| live.get(&(entry.other?, true));

    let standing = |entry: &Entry| Standing {
        live_matches: live.get(&(player, false)).map_or(0, |row| row.seats as u32),
        created_today: account.created_today.unwrap_or(0).cast_unsigned(),
        is_blocked: entry.other.is_some_and(|other| account.blocked.contains(&other)),
        is_withdrawn: is_withdrawn(entry, &live_starts),
        is_out_of_range: entry
            .range
            .is_some_and(|(variant, range)| !range.contains(rating::among(&ratings, player, variant))),
        suspended_until: suspensions.get(&player).copied(),
        is_other_suspended: entry.other.is_some_and(|other| suspensions.contains_key(&other)),
        challenges_to_other: challenges(entry).map_or(0, |row| row.seats as u32),
        own_challenges_to_other: challenges(entry).map_or(0, |row| row.against_asker as u32),
    };
    Ok(entries.iter().map(standing).collect())
}

#[derive(FromRow)]
struct LiveStartRow {
    player_id: Uuid,
    live_match_id: Uuid,
    live_since: Time,
}

async fn live_starts_of_offerers(connection: &mut Connection, entries: &[Entry]) -> Result<Vec<LiveStartRow>> {
    let offerers: Vec<Uuid> = entries.iter().filter_map(|entry| entry.live_offer.and(entry.other)).collect();
    if offerers.is_empty() {
        return Ok(Vec::new());
    }
    let sql =
        "SELECT player_id, live_match_id, live_since FROM quotas WHERE player_id = ANY($1) AND live_since IS NOT NULL";
    Ok(sqlx::query_as(sql).bind(offerers).fetch_all(connection).await?)
}

/// The offer itself may have started since it was loaded, by a twin of the request, whose answer is then due.
fn is_withdrawn(entry: &Entry, starts: &[LiveStartRow]) -> bool {
    let start = starts.iter().find(|start| entry.other == Some(start.player_id));
    entry
        .live_offer
        .zip(start)
        .is_some_and(|((id, made_at), start)| start.live_since > made_at && start.live_match_id != id)
}

/// The accounts must be locked.
pub(super) async fn note_live_start(connection: &mut Connection, commit: &Commit) -> Result<()> {
    let sql = "UPDATE quotas SET live_match_id = $2, live_since = greatest(live_since, $3) WHERE player_id = ANY($1)";
    sqlx::query(sql).bind(commit.ids_of_people()).bind(commit.match_.id).bind(commit.now).execute(connection).await?;
    Ok(())
}

pub(super) async fn count_created_match(connection: &mut Connection, player: Uuid) -> Result<()> {
    let sql = "INSERT INTO quotas (player_id, day, matches_created) VALUES ($1, timezone('UTC', now())::date, 1)
        ON CONFLICT (player_id) DO UPDATE SET day = excluded.day,
            matches_created = CASE WHEN quotas.day = excluded.day THEN quotas.matches_created + 1 ELSE 1 END";
    sqlx::query(sql).bind(player).execute(connection).await?;
    Ok(())
}

pub(super) async fn count_message(connection: &mut Connection, player: Uuid) -> Result<()> {
    // Citus refuses the time within a CASE, but not a value that was to be inserted.
    let sql = "INSERT INTO quotas (player_id, messages_day, messages_sent) VALUES ($1, timezone('UTC', now())::date, 1)
        ON CONFLICT (player_id) DO UPDATE SET messages_day = excluded.messages_day,
            messages_sent = CASE WHEN quotas.messages_day = excluded.messages_day
                THEN quotas.messages_sent + 1 ELSE 1 END";
    sqlx::query(sql).bind(player).execute(connection).await?;
    Ok(())
}

pub(crate) async fn usage(connection: &mut Connection, player: Uuid) -> Result<Usage> {
    let sql = "SELECT imports, imported_events,
            CASE WHEN day = timezone('UTC', now())::date THEN matches_created ELSE 0 END AS matches_today,
            CASE WHEN messages_day = timezone('UTC', now())::date THEN messages_sent ELSE 0 END AS messages_today
        FROM quotas WHERE player_id = $1";
    let row: UsageRow = sqlx::query_as(sql).bind(player).fetch_optional(connection).await?.unwrap_or_default();
    Ok(Usage {
        imports: row.imports.cast_unsigned(),
        imported_events: row.imported_events,
        matches_today: row.matches_today.cast_unsigned(),
        messages_today: row.messages_today.cast_unsigned(),
    })
}

/// A player's imports, as they bear on a new one with this id.
pub(crate) async fn library(connection: &mut Connection, player: Uuid, id: Uuid) -> Result<Library> {
    let sql = "SELECT imports, imported_events, EXISTS (SELECT FROM removed_imports WHERE match_id = $2) AS was_removed
        FROM quotas WHERE player_id = $1";
    let row: Option<LibraryRow> = sqlx::query_as(sql).bind(player).bind(id).fetch_optional(connection).await?;
    Ok(row.map_or_else(Library::default, |row| Library {
        imports: row.imports.max(0).cast_unsigned(),
        events: row.imported_events.max(0).cast_unsigned(),
        was_removed: row.was_removed,
    }))
}

pub(super) async fn count_import(connection: &mut Connection, player: Uuid, events: usize) -> Result<()> {
    let sql = "INSERT INTO quotas (player_id, imports, imported_events) VALUES ($1, 1, $2)
        ON CONFLICT (player_id) DO UPDATE
        SET imports = quotas.imports + 1, imported_events = quotas.imported_events + excluded.imported_events";
    sqlx::query(sql).bind(player).bind(events as i64).execute(connection).await?;
    Ok(())
}

/// Gives back what an import used, and remembers its id.
pub(crate) async fn count_removal(connection: &mut Connection, player: Uuid, id: Uuid, events: i32) -> Result<()> {
    let sql = "INSERT INTO quotas (player_id, imports_removed) VALUES ($1, 1)
        ON CONFLICT (player_id) DO UPDATE SET imports = quotas.imports - 1,
            imported_events = quotas.imported_events - $2, imports_removed = quotas.imports_removed + 1
        RETURNING imports_removed";
    let number: i64 = sqlx::query_scalar(sql).bind(player).bind(events).fetch_one(&mut *connection).await?;
    let sql = "INSERT INTO removed_imports (player_id, number, match_id) VALUES ($1, $2, $3)";
    sqlx::query(sql).bind(player).bind(number).bind(id).execute(&mut *connection).await?;
    let sql = "DELETE FROM removed_imports WHERE player_id = $1 AND number = $2";
    sqlx::query(sql).bind(player).bind(number - REMOVALS_REMEMBERED).execute(connection).await?;
    Ok(())
}
