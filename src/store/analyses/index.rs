//! What follows from an analysis and its match's seats: the analysed seats, the players' cards and the positions' keys.

use uuid::Uuid;

use super::placed::Placed;
use super::{mistakes, positions, seats};
use crate::domain::analysis::Analysis;
use crate::store::{Connection, Result};

/// Call it in a transaction with the match locked, whenever its analysis or the seats of an analysed match change.
pub(crate) async fn index(connection: &mut Connection, id: Uuid, analysis: Option<&Analysis>) -> Result<()> {
    let placed = Placed::read(connection, id, analysis).await?;
    if let Some(analysis) = analysis {
        positions::set(connection, id, analysis).await?;
    }
    seats::replace(connection, id, placed.as_ref()).await?;
    mistakes::replace(connection, id, placed.as_ref()).await
}

pub(crate) async fn index_agrees(connection: &mut Connection, id: Uuid, analysis: Option<&Analysis>) -> Result<bool> {
    let placed = Placed::read(connection, id, analysis).await?;
    Ok(positions::agree(connection, id, analysis).await?
        && seats::agree(connection, id, placed.as_ref()).await?
        && mistakes::agree(connection, id, placed.as_ref()).await?)
}
