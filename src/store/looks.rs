//! What each player's name looks like.

use uuid::Uuid;

use super::{Connection, Result, transaction};
use crate::domain::player_name::Looks;

/// Whether a name with these looks could pass for that of anybody but `player`.
///
/// It is the older names that only this can protect. Unique indexes also keep the newer ones apart, race or no race.
pub(super) async fn are_taken(connection: &mut Connection, looks: &Looks, player: Uuid) -> Result<bool> {
    let sql = "SELECT EXISTS (
        SELECT FROM players WHERE (look_as_written = $1 OR look_in_small_letters = $2) AND id <> $3)";
    let query = sqlx::query_scalar(sql).bind(&looks.as_written).bind(&looks.in_small_letters).bind(player);
    Ok(query.fetch_one(connection).await?)
}

/// Gives looks to the names that have none. It may be interrupted, and several servers may do it at once.
pub(super) async fn fill_in(connection: &mut Connection) -> Result<()> {
    let any_missing = "SELECT EXISTS (SELECT FROM players WHERE name IS NOT NULL AND look_as_written IS NULL)";
    while sqlx::query_scalar(any_missing).fetch_one(&mut *connection).await? {
        transaction(connection, fill_in_some).await?;
    }
    Ok(())
}

#[derive(sqlx::FromRow)]
struct Unfilled {
    id: Uuid,
    name: String,
}

async fn fill_in_some(connection: &mut Connection) -> Result<()> {
    let sql = "SELECT id, name FROM players WHERE name IS NOT NULL AND look_as_written IS NULL
        ORDER BY id LIMIT 2000 FOR UPDATE";
    let players: Vec<Unfilled> = sqlx::query_as(sql).fetch_all(&mut *connection).await?;
    let (mut ids, mut as_written, mut in_small_letters) = (Vec::new(), Vec::new(), Vec::new());
    for Unfilled { id, name } in players {
        let looks = Looks::of(&name);
        ids.push(id);
        as_written.push(looks.as_written);
        in_small_letters.push(looks.in_small_letters);
    }
    let sql = "UPDATE players
        SET look_as_written = made.as_written, look_in_small_letters = made.in_small_letters, look_exemption = made.id
        FROM unnest($1::uuid[], $2::text[], $3::text[]) AS made (id, as_written, in_small_letters)
        WHERE players.id = made.id AND players.id = ANY($1)";
    sqlx::query(sql).bind(ids).bind(as_written).bind(in_small_letters).execute(connection).await?;
    Ok(())
}
