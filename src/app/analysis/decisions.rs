//! A player's own decisions, across all their analysed matches.

use std::collections::HashMap;

use itertools::Itertools;
use uuid::Uuid;

use crate::app::matches::{Views, patiently};
use crate::domain::Page;
use crate::domain::analysis::{DecisionFilter, Found, Judged, Place};
use crate::runtime::Result;
use crate::store::{Database, analyses};

pub(crate) struct Decisions {
    pub(in crate::app) database: Database,
    pub(in crate::app) views: Views,
}

impl Decisions {
    pub async fn page(
        &self,
        filter: &DecisionFilter,
        after: Option<Place>,
        limit: usize,
    ) -> Result<Page<Found, Place>> {
        let search = self.database.with(async |connection| analyses::search(connection, filter, after, limit).await);
        let Page { items, next } = search.await?;
        let ids: Vec<Uuid> = items.iter().map(|(place, _)| place.match_id).sorted().dedup().collect();
        let views = self.views.of_each(&ids, None).await?;
        let matches: HashMap<_, _> = views.iter().map(|view| (view.match_.id, &view.match_)).collect();
        let found = |(place, decision): (Place, Judged)| {
            let opponent = matches.get(&place.match_id).and_then(|match_| match_.name(!decision.side));
            Found { place, opponent: opponent.map(str::to_owned), decision }
        };
        Ok(Page { items: items.into_iter().map(found).collect(), next })
    }

    /// A later page of a reply that has begun.
    pub async fn page_patiently(
        &self,
        filter: &DecisionFilter,
        after: Place,
        limit: usize,
    ) -> Result<Page<Found, Place>> {
        patiently(async || self.page(filter, Some(after), limit).await).await
    }
}
