//! All that the index of an analysis follows from.

use uuid::Uuid;

use crate::domain::Participation;
use crate::domain::analysis::{Analysis, Judged};
use crate::rules::Side;
use crate::store::codec::write_analysis;
use crate::store::{Connection, Result, seats};

/// An analysis, with its match's seats and the place of each decision in its bytes.
pub(super) struct Placed<'a> {
    pub whole: &'a Analysis,
    pub seats: Vec<Participation>,
    offsets: Vec<u32>,
}

impl<'a> Placed<'a> {
    pub async fn read(connection: &mut Connection, id: Uuid, analysis: Option<&'a Analysis>) -> Result<Option<Self>> {
        let Some(whole) = analysis else { return Ok(None) };
        Ok(Some(Placed { whole, seats: seats::stored(connection, id).await?, offsets: write_analysis(whole).1 }))
    }

    /// Each with its offset.
    pub fn decisions_of(&self, side: Option<Side>) -> impl Iterator<Item = (&Judged, u32)> {
        let placed = self.whole.decisions.iter().zip(self.offsets.iter().copied());
        placed.filter(move |(decision, _)| Some(decision.side) == side)
    }
}
