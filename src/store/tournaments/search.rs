//! Lists of tournaments, newest first.

use sqlx::FromRow;
use uuid::Uuid;

use super::read::load;
use crate::domain::Page;
use crate::domain::search::Key;
use crate::domain::tournament::{Actor, Tournament, TournamentFilter};
use crate::domain::words::Named;
use crate::matchplay::Time;
use crate::store::{Connection, Result};

/// A page ends early once it has this many pairings and players.
const MOST_ROWS_A_PAGE: i64 = 2000;

/// The latest of each public status and variant, and those of one member, as far as the viewer may see them.
const CANDIDATES: &str = "
    WITH of_member AS (
        SELECT id FROM tournaments WHERE organiser_id = coalesce($1, $2)
        UNION SELECT tournament_id FROM tournament_entrants WHERE player_id = coalesce($1, $2) AND presence <> 'barred'
    ), found AS (
        SELECT t.id, t.created_at FROM unnest($4::text[]) AS statuses (status), unnest($5::text[]) AS variants (variant), LATERAL (
            SELECT id, created_at FROM tournaments
            WHERE invite_code IS NULL AND status = statuses.status AND variant = variants.variant AND (created_at, id) < ($6, $7)
            ORDER BY created_at DESC, id DESC LIMIT $8
        ) t WHERE $1 IS NULL
        UNION SELECT id, created_at FROM tournaments t JOIN of_member USING (id)
        WHERE status = ANY($4) AND variant = ANY($5) AND (created_at, id) < ($6, $7) AND (
            $3 OR invite_code IS NULL OR organiser_id = $2
            OR EXISTS (SELECT FROM tournament_entrants WHERE tournament_id = t.id AND player_id = $2 AND presence <> 'barred')
        )
        ORDER BY created_at DESC, id DESC LIMIT $8
    )
    SELECT id, created_at, (SELECT count(*) FROM tournament_entrants WHERE tournament_id = found.id)
        + coalesce((SELECT max(number) FROM tournament_pairings WHERE tournament_id = found.id), 0) AS rows
    FROM found ORDER BY created_at DESC, id DESC";

/// It needs one snapshot.
pub(crate) async fn search(
    connection: &mut Connection,
    filter: TournamentFilter,
    after: Option<Key>,
    limit: usize,
) -> Result<Page<Tournament, Key>> {
    #[derive(FromRow)]
    struct Candidate {
        id: Uuid,
        created_at: Time,
        rows: i64,
    }
    let (before, below) = after.unwrap_or((Time::MAX_UTC, Uuid::max()));
    let candidates: Vec<Candidate> = sqlx::query_as(CANDIDATES)
        .bind(filter.player) // $1
        .bind(filter.viewer.and_then(Actor::player)) // $2
        .bind(filter.viewer == Some(Actor::Operator)) // $3
        .bind(wanted(filter.status)) // $4
        .bind(wanted(filter.variant)) // $5
        .bind(before) // $6
        .bind(below) // $7
        .bind(limit as i64 + 1) // $8
        .persistent(false)
        .fetch_all(&mut *connection)
        .await?;

    let mut rows = 0;
    let has_room = |candidate: &&Candidate| {
        let is_below = rows < MOST_ROWS_A_PAGE;
        rows += candidate.rows;
        is_below
    };
    let limit = candidates.iter().take_while(has_room).count().min(limit);
    let Page { items, next } = Page::cut(candidates, limit, |last| (last.created_at, last.id));
    let ids: Vec<Uuid> = items.iter().map(|candidate| candidate.id).collect();
    Ok(Page { items: load(connection, &ids).await?, next })
}

fn wanted<T: Named + PartialEq>(one: Option<T>) -> Vec<&'static str> {
    T::VALUES.iter().filter(|&&value| one.is_none_or(|one| one == value)).map(|value| value.name()).collect()
}
