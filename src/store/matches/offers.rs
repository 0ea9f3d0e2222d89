//! The columns by which an open match is found in the lobby.

use uuid::Uuid;

use super::load::load_many;
use crate::domain::Match;
use crate::domain::lobby::Pace;
use crate::domain::words::Named;
use crate::matchplay::Status;
use crate::store::columns::Columns;
use crate::store::{Connection, Result, transaction};

/// They are null once the match is no longer open.
pub(super) fn set_offer(columns: Columns, match_: &Match) -> Columns {
    let offer = (match_.state.status == Status::Open).then_some(match_);
    columns
        .set("offer_length", offer.map(|offer| offer.state.settings.terms.length.number() as i16))
        .set("offer_pace", offer.map(|offer| Pace::of(&offer.state.settings).name()))
        .set("offer_terms", offer.and_then(Match::terms_to_pair))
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

/// A row that holds no readable offer gets a length of 0, which no filter finds.
async fn fill_in(connection: &mut Connection, ids: &[Uuid]) -> Result<()> {
    for fetched in load_many(connection, ids).await? {
        let columns = match fetched.as_stored() {
            Ok(offer) if offer.state.status == Status::Open => set_offer(Columns::default(), &offer),
            _ => Columns::default().set("offer_length", 0_i16),
        };
        let mut sql = columns.update("matches");
        sql.push(" WHERE status = 'open' AND id = ").push_bind(fetched.id);
        sql.build().execute(&mut *connection).await?;
    }
    Ok(())
}
