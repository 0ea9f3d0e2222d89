//! The `seats` rows: each player's [`Participation`] in each match.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;
use sqlx::FromRow;
use uuid::Uuid;

use super::codec::read_snapshot;
use super::columns::Columns;
use super::rows::{from_columns, read_word};
use super::{Connection, Error, Result};
use crate::domain::library::Labels;
use crate::domain::lobby::Pace;
use crate::domain::search::Key;
use crate::domain::words::Named;
use crate::domain::{Participation, Tally};
use crate::matchplay::{State, Time};
use crate::rules::{BySide, Variant};

from_columns!(Tally {
    games_won,
    games_lost,
    gammons_won,
    gammons_lost,
    backgammons_won,
    backgammons_lost,
    faces,
    doubles
});

#[derive(FromRow)]
struct SeatRow {
    player_id: Uuid,
    opponent_id: Option<Uuid>,
    created_at: Time,
    ended_at: Option<Time>,
    won: Option<bool>,
    counted: bool,
    invited: bool,
    imported: bool,
    public: bool,
    rated: bool,
    side: Option<String>,
    variant: String,
    status: String,
    #[sqlx(flatten)]
    tally: Tally,
    #[sqlx(flatten)]
    labels: LabelsRow,
}

impl SeatRow {
    fn read(self) -> Result<Participation> {
        Ok(Participation {
            player_id: self.player_id,
            opponent_id: self.opponent_id,
            created_at: self.created_at,
            ended_at: self.ended_at,
            won: self.won,
            counted: self.counted,
            invited: self.invited,
            imported: self.imported,
            public: self.public,
            rated: self.rated,
            side: self.side.as_deref().map(read_word).transpose()?,
            variant: read_word(&self.variant)?,
            status: read_word(&self.status)?,
            tally: self.tally,
            labels: self.labels.read()?,
        })
    }
}

#[derive(FromRow)]
struct LabelsRow {
    white_key: Option<String>,
    black_key: Option<String>,
    event_key: Option<String>,
    opponent_name: Option<String>,
    fingerprint: Option<Vec<u8>>,
    file_day: Option<NaiveDate>,
}

impl LabelsRow {
    fn read(self) -> Result<Option<Labels>> {
        let Some((white, black)) = self.white_key.zip(self.black_key) else { return Ok(None) };
        let damaged = |_| Error::Unreadable("the fingerprint has the wrong length".to_owned());
        Ok(Some(Labels {
            name_keys: BySide::new(white, black),
            event_key: self.event_key,
            opponent_name: self.opponent_name,
            fingerprint: self.fingerprint.map(TryInto::try_into).transpose().map_err(damaged)?,
            file_day: self.file_day,
        }))
    }
}

pub(crate) async fn stored(connection: &mut Connection, id: Uuid) -> Result<Vec<Participation>> {
    let sql = "SELECT player_id, opponent_id, created_at, ended_at, won, counted, invited, imported, public, rated,
            side, variant, status, games_won::bigint, games_lost::bigint, gammons_won::bigint, gammons_lost::bigint,
            backgammons_won::bigint, backgammons_lost::bigint, doubles::bigint,
            ARRAY[ones, twos, threes, fours, fives, sixes]::bigint[] AS faces,
            white_key, black_key, event_key, opponent_name, fingerprint, file_day
        FROM seats WHERE match_id = $1 ORDER BY player_id";
    sqlx::query_as(sql).bind(id).fetch_all(connection).await?.into_iter().map(SeatRow::read).collect()
}

pub(crate) async fn replace(connection: &mut Connection, id: Uuid, seats: &[Participation]) -> Result<()> {
    sqlx::query("DELETE FROM seats WHERE match_id = $1").bind(id).execute(&mut *connection).await?;
    let rows = seats.iter().fold(Columns::default(), |rows, seat| set_seat(rows, id, seat));
    rows.insert_into("seats").build().execute(connection).await?;
    Ok(())
}

fn set_seat(columns: Columns, match_id: Uuid, seat: &Participation) -> Columns {
    let (tally, labels) = (&seat.tally, seat.labels.as_ref());
    let [ones, twos, threes, fours, fives, sixes] = tally.faces;
    columns
        .set("match_id", match_id)
        .set("player_id", seat.player_id)
        .set("opponent_id", seat.opponent_id)
        .set("created_at", seat.created_at)
        .set("ended_at", seat.ended_at)
        .set("won", seat.won)
        .set("counted", seat.counted)
        .set("invited", seat.invited)
        .set("imported", seat.imported)
        .set("public", seat.public)
        .set("rated", seat.rated)
        .set("side", seat.side.map(Named::name))
        .set("variant", seat.variant.name())
        .set("status", seat.status.name())
        .set("games_won", tally.games_won)
        .set("games_lost", tally.games_lost)
        .set("gammons_won", tally.gammons_won)
        .set("gammons_lost", tally.gammons_lost)
        .set("backgammons_won", tally.backgammons_won)
        .set("backgammons_lost", tally.backgammons_lost)
        .set("doubles", tally.doubles)
        .set("ones", ones)
        .set("twos", twos)
        .set("threes", threes)
        .set("fours", fours)
        .set("fives", fives)
        .set("sixes", sixes)
        .set("white_key", labels.map(|labels| &labels.name_keys.white))
        .set("black_key", labels.map(|labels| &labels.name_keys.black))
        .set("event_key", labels.and_then(|labels| labels.event_key.as_ref()))
        .set("opponent_name", labels.and_then(|labels| labels.opponent_name.as_ref()))
        .set("fingerprint", labels.and_then(|labels| labels.fingerprint))
        .set("file_day", labels.and_then(|labels| labels.file_day))
}

pub(crate) async fn live(connection: &mut Connection, player: Uuid) -> Result<Vec<Uuid>> {
    let sql = "SELECT match_id FROM seats WHERE player_id = $1 AND ended_at IS NULL";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_all(connection).await?)
}

/// How the player's rated and tournament matches of a variant stand. One that cannot be read cannot be played either.
pub(crate) async fn contested(connection: &mut Connection, player: Uuid, variant: Variant) -> Result<Vec<State>> {
    let sql = "SELECT m.state FROM seats s JOIN matches m ON m.id = s.match_id
        WHERE s.player_id = $1 AND s.ended_at IS NULL AND s.variant = $2 AND (m.rated OR m.tournament_id IS NOT NULL)";
    let snapshots: Vec<Vec<u8>> =
        sqlx::query_scalar(sql).bind(player).bind(variant.name()).fetch_all(connection).await?;
    Ok(snapshots.iter().filter_map(|bytes| read_snapshot(bytes).ok()).collect())
}

/// Those of `players` who are in a live match that is not of this tournament.
pub(crate) async fn playing_live(
    connection: &mut Connection,
    players: &[Uuid],
    tournament: Uuid,
) -> Result<HashSet<Uuid>> {
    let sql = "SELECT s.player_id, m.state FROM seats s JOIN matches m ON m.id = s.match_id
        WHERE s.player_id = ANY($1) AND s.ended_at IS NULL AND s.status = 'playing' AND m.tournament_id IS DISTINCT FROM $2";
    let seats: Vec<(Uuid, Vec<u8>)> = sqlx::query_as(sql).bind(players).bind(tournament).fetch_all(connection).await?;
    let is_live = |bytes: &[u8]| read_snapshot(bytes).is_ok_and(|state| Pace::of(&state.settings) == Pace::Live);
    Ok(seats.into_iter().filter(|(_, snapshot)| is_live(snapshot)).map(|(player, _)| player).collect())
}

/// The open challenges between two players, whoever sent them.
pub(crate) async fn challenges_between(connection: &mut Connection, player: Uuid, other: Uuid) -> Result<Vec<Uuid>> {
    let sql =
        "SELECT match_id FROM seats WHERE player_id = $1 AND ended_at IS NULL AND opponent_id = $2 AND status = 'open'";
    Ok(sqlx::query_scalar(sql).bind(player).bind(other).fetch_all(connection).await?)
}

/// Those that ended at `since` or later and are not void, latest first.
pub(crate) async fn rated_wins(connection: &mut Connection, player: Uuid, since: Option<Time>) -> Result<Vec<Uuid>> {
    let sql = "SELECT match_id FROM seats WHERE player_id = $1 AND ended_at >= $2 AND rated AND won
        ORDER BY ended_at DESC";
    Ok(sqlx::query_scalar(sql).bind(player).bind(since.unwrap_or(Time::UNIX_EPOCH)).fetch_all(connection).await?)
}

/// The first of a player's matches to have ended after `since`, imports aside.
pub(crate) async fn ended_after(
    connection: &mut Connection,
    player: Uuid,
    since: Time,
    limit: usize,
) -> Result<Vec<Key>> {
    let sql = "SELECT ended_at, match_id FROM seats WHERE player_id = $1 AND ended_at > $2 AND NOT imported
        ORDER BY ended_at, match_id LIMIT $3";
    Ok(sqlx::query_as(sql).bind(player).bind(since).bind(limit as i64).persistent(false).fetch_all(connection).await?)
}

/// The latest of a player's matches that are over, and are among `ids` or were against one of `opponents`.
pub(crate) async fn ended_among(
    connection: &mut Connection,
    player: Uuid,
    ids: &[Uuid],
    opponents: &[Uuid],
    limit: usize,
) -> Result<Vec<Uuid>> {
    let sql = "SELECT match_id FROM seats
        WHERE player_id = $1 AND ended_at IS NOT NULL AND (match_id = ANY($2) OR opponent_id = ANY($3))
        ORDER BY ended_at DESC LIMIT $4";
    let query = sqlx::query_scalar(sql).bind(player).bind(ids).bind(opponents).bind(limit as i64);
    Ok(query.persistent(false).fetch_all(connection).await?)
}

/// The version of each of a player's matches that is live, or ended after `since`.
pub(crate) async fn versions(connection: &mut Connection, player: Uuid, since: Time) -> Result<HashMap<Uuid, u32>> {
    let sql = "SELECT m.id, m.version FROM seats s JOIN matches m ON m.id = s.match_id
        WHERE s.player_id = $1 AND (s.ended_at IS NULL OR s.ended_at > $2) AND NOT s.imported";
    let query = sqlx::query_as::<_, (Uuid, i32)>(sql).bind(player).bind(since).persistent(false);
    Ok(query.fetch_all(connection).await?.into_iter().map(|(id, version)| (id, version.cast_unsigned())).collect())
}
