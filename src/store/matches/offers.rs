//! The columns by which an open match is found in the lobby.

use sqlx::Postgres;
use sqlx::postgres::PgArguments;
use sqlx::query::Query;
use uuid::Uuid;

use super::load::load_many;
use crate::domain::Match;
use crate::domain::lobby::Pace;
use crate::domain::words::Named;
use crate::matchplay::Status;
use crate::store::{Connection, Result, transaction};

type Statement<'a> = Query<'a, Postgres, PgArguments>;

/// Binds `offer_length`, `offer_pace` and `offer_terms`.
pub(super) fn bind_offer<'a>(query: Statement<'a>, match_: Option<&Match>) -> Statement<'a> {
    let settings = match_.filter(|match_| match_.state.status == Status::Open).map(|match_| &match_.state.settings);
    query
        .bind(settings.map(|settings| settings.length as i16))
        .bind(settings.map(|settings| Pace::of(settings).name()))
        .bind(match_.and_then(Match::terms_to_pair))
}

/// Gives those columns to the offers that lack them. It may be interrupted, and several servers may do it at once.
pub(in crate::store) async fn fill_in_offers(connection: &mut Connection) -> Result<()> {
    let sql = "SELECT id FROM matches WHERE status = 'open' AND offer_length IS NULL ORDER BY id LIMIT 500";
    loop {
        let ids: Vec<Uuid> = sqlx::query_scalar(sql).fetch_all(&mut *connection).await?;
        if ids.is_empty() {
            return Ok(());
        }
        transaction(connection, async |connection| fill_in(connection, &ids).await).await?;
    }
}

/// An offer that cannot be read gets a length of 0, which no filter finds.
async fn fill_in(connection: &mut Connection, ids: &[Uuid]) -> Result<()> {
    let sql = "UPDATE matches SET offer_length = coalesce($2, 0), offer_pace = $3, offer_terms = $4
        WHERE id = $1 AND status = 'open'";
    for fetched in load_many(connection, ids).await? {
        bind_offer(sqlx::query(sql).bind(fetched.id), fetched.as_stored().ok().as_ref())
            .execute(&mut *connection)
            .await?;
    }
    Ok(())
}
