//! A player's own decisions, across all their analysed matches.

use std::collections::HashMap;

use itertools::Itertools;
use uuid::Uuid;

use crate::app::Context;
use crate::app::matches::records::patiently;
use crate::app::matches::views;
use crate::domain::Page;
use crate::domain::analysis::{DecisionFilter, Found, Judged, Place};
use crate::runtime::Result;
use crate::store::analyses;

pub(crate) async fn page(
    context: &Context,
    filter: &DecisionFilter,
    after: Option<Place>,
    limit: usize,
) -> Result<Page<Found, Place>> {
    let search = context.database.with(async |connection| analyses::search(connection, filter, after, limit).await);
    let Page { items, next } = search.await?;
    let ids: Vec<Uuid> = items.iter().map(|(place, _)| place.match_id).sorted().dedup().collect();
    let views = views::of_each(context, &ids, None).await?;
    let matches: HashMap<_, _> = views.iter().map(|view| (view.match_.id, &view.match_)).collect();
    let found = |(place, decision): (Place, Judged)| {
        let opponent = matches.get(&place.match_id).and_then(|match_| match_.name(!decision.side));
        Found { place, opponent: opponent.map(str::to_owned), decision }
    };
    Ok(Page { items: items.into_iter().map(found).collect(), next })
}

/// A later page of a reply that has begun.
pub(crate) async fn page_patiently(
    context: &Context,
    filter: &DecisionFilter,
    after: Place,
    limit: usize,
) -> Result<Page<Found, Place>> {
    patiently(async || page(context, filter, Some(after), limit).await).await
}
