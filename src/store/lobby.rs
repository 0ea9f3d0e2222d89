//! Finds the offer that a request to be paired should take, and remembers where a keyed one led.

use sqlx::{AssertSqlSafe, FromRow};
use uuid::Uuid;

use super::sanctions::SUSPENDED_IDS;
use super::{Connection, Result, blocks, keys, ratings};
use crate::domain::lobby::{Pace, Pairing};
use crate::domain::words::Named;
use crate::domain::{StoredKey, rating};
use crate::matchplay::Time;

const OFFERS_A_READ: i64 = 200;

#[derive(FromRow)]
struct Candidate {
    id: Uuid,
    creator_id: Uuid,
    created_at: Time,
}

/// The open offers with a request's terms that concern it.
pub(crate) struct Found {
    pub own: Option<Uuid>,
    /// The oldest of another player's that suits both.
    pub other: Option<Uuid>,
}

pub(crate) async fn find(connection: &mut Connection, pairing: &Pairing) -> Result<Found> {
    let sql = "SELECT id FROM matches WHERE offer_terms = $1 AND id <> ALL($2) AND coalesce(white_id, black_id) = $3
        ORDER BY created_at, id LIMIT 1";
    let own = sqlx::query_scalar(sql).bind(&pairing.terms).bind(&pairing.passed_over).bind(pairing.player);
    Ok(Found { own: own.fetch_optional(&mut *connection).await?, other: oldest_that_suits(connection, pairing).await? })
}

/// The creators' ratings are read apart, as Citus keeps them apart.
pub(crate) async fn oldest_that_suits(connection: &mut Connection, pairing: &Pairing) -> Result<Option<Uuid>> {
    let Pairing { player, variant, range, .. } = *pairing;
    let own_rating = rating::among(&ratings::of_players(connection, &[player]).await?, player, variant);
    let mut hidden = blocks::either_way(connection, player).await?;
    hidden.push(player);
    let sql = format!(
        "SELECT id, coalesce(white_id, black_id) AS creator_id, created_at FROM matches
        WHERE offer_terms = $1 AND id <> ALL($2) AND coalesce(white_id, black_id) <> ALL($3)
            AND $4 BETWEEN coalesce(min_rating, '-Infinity') AND coalesce(max_rating, 'Infinity')
            AND (created_at, id) > ($5, $6) AND coalesce(white_id, black_id) NOT IN {SUSPENDED_IDS}
        ORDER BY created_at, id LIMIT $7"
    );
    let mut after = (Time::UNIX_EPOCH, Uuid::nil());
    loop {
        let query = sqlx::query_as(AssertSqlSafe(&*sql));
        let query = query.bind(&pairing.terms).bind(&pairing.passed_over).bind(&hidden).bind(own_rating);
        let query = query.bind(after.0).bind(after.1).bind(OFFERS_A_READ);
        let offers: Vec<Candidate> = query.fetch_all(&mut *connection).await?;
        let Some(last) = offers.last() else { return Ok(None) };
        let creators: Vec<Uuid> = offers.iter().map(|offer| offer.creator_id).collect();
        let ratings = ratings::of_players(connection, &creators).await?;
        let suits = |offer: &&Candidate| range.contains(rating::among(&ratings, offer.creator_id, variant));
        if let Some(offer) = offers.iter().find(suits) {
            return Ok(Some(offer.id));
        }
        after = (last.created_at, last.id);
    }
}

/// Whether nothing suits. Until the transaction ends, no other request to be paired posts an offer with these terms.
pub(super) async fn may_post(connection: &mut Connection, pairing: &Pairing) -> Result<bool> {
    let lock = sqlx::query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))").bind(&pairing.terms);
    lock.execute(&mut *connection).await?;
    Ok(matches!(find(connection, pairing).await?, Found { own: None, other: None }))
}

/// If a twin of the request got there first, the error is a unique violation.
pub(super) async fn note_request(connection: &mut Connection, pairing: &Pairing, match_id: Uuid) -> Result<()> {
    let Some(id) = pairing.request_id else { return Ok(()) };
    keys::add(connection, StoredKey::of_pairing(id), pairing.player, match_id).await
}

/// The live offers and challenges that some players made before `time`, each with its player.
pub(crate) async fn live_offers(
    connection: &mut Connection,
    players: &[Uuid],
    time: Time,
) -> Result<Vec<(Uuid, Uuid)>> {
    let sql = "SELECT m.id, s.player_id FROM seats s JOIN matches m ON m.id = s.match_id
        WHERE s.player_id = ANY($1) AND s.ended_at IS NULL AND s.status = 'open' AND NOT s.invited
            AND s.created_at < $2 AND m.offer_pace = $3";
    Ok(sqlx::query_as(sql).bind(players).bind(time).bind(Pace::Live.name()).fetch_all(connection).await?)
}
