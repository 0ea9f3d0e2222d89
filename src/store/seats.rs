//! The `seats` rows: each player's [`Participation`] in each match.

use std::collections::HashMap;

use sqlx::postgres::PgRow;
use sqlx::{FromRow, QueryBuilder, Row};
use uuid::Uuid;

use super::rows::{count, from_columns, word};
use super::{Connection, Result};
use crate::domain::library::Labels;
use crate::domain::search::Key;
use crate::domain::words::Named;
use crate::domain::{Participation, Tally};
use crate::matchplay::Time;
use crate::rules::{BySide, Side};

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

impl FromRow<'_, PgRow> for Participation {
    fn from_row(row: &PgRow) -> sqlx::Result<Participation> {
        Ok(Participation {
            player_id: row.try_get("player_id")?,
            opponent_id: row.try_get("opponent_id")?,
            created_at: row.try_get("created_at")?,
            ended_at: row.try_get("ended_at")?,
            won: row.try_get("won")?,
            counted: row.try_get("counted")?,
            invited: row.try_get("invited")?,
            imported: row.try_get("imported")?,
            public: row.try_get("public")?,
            rated: row.try_get("rated")?,
            side: row.try_get::<Option<&str>, _>("side")?.map(|_| word(row, "side")).transpose()?,
            variant: word(row, "variant")?,
            status: word(row, "status")?,
            tally: Tally::from_row(row)?,
            labels: read_labels(row)?,
        })
    }
}

fn read_labels(row: &PgRow) -> sqlx::Result<Option<Labels>> {
    let (Some(white), Some(black)) = (row.try_get("white_key")?, row.try_get("black_key")?) else { return Ok(None) };
    Ok(Some(Labels {
        name_keys: BySide::new(white, black),
        event_key: row.try_get("event_key")?,
        fingerprint: row.try_get("fingerprint")?,
        file_day: row.try_get("file_day")?,
    }))
}

pub(crate) async fn stored(connection: &mut Connection, id: Uuid) -> Result<Vec<Participation>> {
    let sql = "SELECT player_id, opponent_id, created_at, ended_at, won, counted, invited, imported, public, rated,
            side, variant, status, games_won::bigint, games_lost::bigint, gammons_won::bigint, gammons_lost::bigint,
            backgammons_won::bigint, backgammons_lost::bigint, doubles::bigint,
            ARRAY[ones, twos, threes, fours, fives, sixes]::bigint[] AS faces,
            white_key, black_key, event_key, fingerprint, file_day
        FROM seats WHERE match_id = $1 ORDER BY player_id";
    Ok(sqlx::query_as(sql).bind(id).fetch_all(connection).await?)
}

pub(crate) async fn replace(connection: &mut Connection, id: Uuid, seats: &[Participation]) -> Result<()> {
    sqlx::query("DELETE FROM seats WHERE match_id = $1").bind(id).execute(&mut *connection).await?;
    let mut insert = QueryBuilder::new(
        "INSERT INTO seats (match_id, player_id, opponent_id, created_at, ended_at, won, counted, invited, imported,
            public, rated, side, variant, status, games_won, games_lost, gammons_won, gammons_lost, backgammons_won,
            backgammons_lost, doubles, ones, twos, threes, fours, fives, sixes,
            white_key, black_key, event_key, fingerprint, file_day) ",
    );
    insert.push_values(seats, |mut row, seat| {
        row.push_bind(id).push_bind(seat.player_id).push_bind(seat.opponent_id);
        row.push_bind(seat.created_at).push_bind(seat.ended_at).push_bind(seat.won);
        for flag in [seat.counted, seat.invited, seat.imported, seat.public, seat.rated] {
            row.push_bind(flag);
        }
        row.push_bind(seat.side.map(Named::name)).push_bind(seat.variant.name()).push_bind(seat.status.name());
        let Tally { games_won, games_lost, gammons_won, gammons_lost, backgammons_won, backgammons_lost, .. } =
            seat.tally;
        let results = [games_won, games_lost, gammons_won, gammons_lost, backgammons_won, backgammons_lost];
        for counter in results.into_iter().chain([seat.tally.doubles]).chain(seat.tally.faces) {
            row.push_bind(counter);
        }
        let labels = seat.labels.as_ref();
        for side in Side::BOTH {
            row.push_bind(labels.map(|labels| &labels.name_keys[side]));
        }
        row.push_bind(labels.and_then(|labels| labels.event_key.as_ref()));
        row.push_bind(labels.and_then(|labels| labels.fingerprint))
            .push_bind(labels.and_then(|labels| labels.file_day));
    });
    insert.build().execute(connection).await?;
    Ok(())
}

pub(crate) async fn live(connection: &mut Connection, player: Uuid) -> Result<Vec<Uuid>> {
    let sql = "SELECT match_id FROM seats WHERE player_id = $1 AND ended_at IS NULL";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_all(connection).await?)
}

/// The open challenges between two players, whoever sent them.
pub(crate) async fn challenges_between(connection: &mut Connection, player: Uuid, other: Uuid) -> Result<Vec<Uuid>> {
    let sql =
        "SELECT match_id FROM seats WHERE player_id = $1 AND ended_at IS NULL AND opponent_id = $2 AND status = 'open'";
    Ok(sqlx::query_scalar(sql).bind(player).bind(other).fetch_all(connection).await?)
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
    let query = sqlx::query(sql).bind(player).bind(since).bind(limit as i64).persistent(false);
    let rows = query.fetch_all(connection).await?;
    rows.iter().map(|row| Ok((row.try_get("ended_at")?, row.try_get("match_id")?))).collect()
}

/// The version of each of a player's matches that is live, or ended after `since`.
pub(crate) async fn versions(connection: &mut Connection, player: Uuid, since: Time) -> Result<HashMap<Uuid, u32>> {
    let sql = "SELECT m.id, m.version FROM seats s JOIN matches m ON m.id = s.match_id
        WHERE s.player_id = $1 AND (s.ended_at IS NULL OR s.ended_at > $2) AND NOT s.imported";
    let rows = sqlx::query(sql).bind(player).bind(since).persistent(false).fetch_all(connection).await?;
    rows.iter().map(|row| Ok((row.try_get("id")?, count(row, "version")?))).collect()
}
