//! Finds the offer that a request to be paired should take, and remembers where a keyed one led.

use sqlx::{AssertSqlSafe, FromRow};
use uuid::Uuid;

use super::sanctions::SUSPENDED_IDS;
use super::{Connection, Result, blocks, keys, ratings};
use crate::domain::lobby::Pairing;
use crate::domain::{StoredKey, rating};
use crate::matchplay::Time;

const OFFERS_A_READ: i64 = 200;

#[derive(FromRow)]
struct Candidate {
    id: Uuid,
    creator_id: Uuid,
    created_at: Time,
}

/// The player's own open offer with these terms, or else the oldest that suits both players.
pub(crate) async fn find(connection: &mut Connection, pairing: &Pairing) -> Result<Option<Uuid>> {
    let sql = "SELECT id FROM matches WHERE offer_terms = $1 AND id <> ALL($2) AND coalesce(white_id, black_id) = $3
        ORDER BY created_at, id LIMIT 1";
    let own = sqlx::query_scalar(sql).bind(&pairing.terms).bind(&pairing.passed_over).bind(pairing.player);
    match own.fetch_optional(&mut *connection).await? {
        None => oldest_that_suits(connection, pairing).await,
        own => Ok(own),
    }
}

/// The creators' ratings are read apart, as Citus keeps them apart.
async fn oldest_that_suits(connection: &mut Connection, pairing: &Pairing) -> Result<Option<Uuid>> {
    let Pairing { player, variant, range, .. } = *pairing;
    let own_rating = rating::among(&ratings::of_players(connection, &[player]).await?, player, variant);
    let hidden = blocks::either_way(connection, player).await?;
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
    Ok(find(connection, pairing).await?.is_none())
}

/// If a twin of the request got there first, the error is a unique violation.
pub(super) async fn note_request(connection: &mut Connection, pairing: &Pairing, match_id: Uuid) -> Result<()> {
    let Some(id) = pairing.request_id else { return Ok(()) };
    keys::add(connection, StoredKey::of_pairing(id), pairing.player, match_id).await
}
