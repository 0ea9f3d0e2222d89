//! A player's own decisions, across all their analysed matches.

use std::collections::HashMap;

use itertools::Itertools;
use uuid::Uuid;

use crate::app::Context;
use crate::app::matches::records::patiently;
use crate::app::matches::views;
use crate::domain::analysis::{DecisionFilter, DecisionKey, Found, Judged, PositionKey};
use crate::domain::{Denial, Page};
use crate::rules::Variant;
use crate::runtime::Result;
use crate::store::analyses;

pub(crate) async fn page(
    context: &Context,
    filter: &DecisionFilter,
    after: Option<DecisionKey>,
    limit: usize,
) -> Result<Page<Found, DecisionKey>> {
    let search = context.database.with(async |connection| analyses::search(connection, filter, after, limit).await);
    let Page { items, next } = search.await?;
    let ids: Vec<Uuid> = items.iter().map(|(key, _)| key.match_id).sorted().dedup().collect();
    let views = views::of_each(context, &ids, None).await?;
    let matches: HashMap<_, _> = views.iter().map(|view| (view.match_.id, &view.match_)).collect();
    let found = |(key, decision): (DecisionKey, Judged)| {
        let opponent = matches.get(&key.match_id).and_then(|match_| match_.name(!decision.side));
        Found { key, opponent: opponent.map(str::to_owned), decision }
    };
    Ok(Page { items: items.into_iter().map(found).collect(), next })
}

/// A later page of a reply that has begun.
pub(crate) async fn page_patiently(
    context: &Context,
    filter: &DecisionFilter,
    after: DecisionKey,
    limit: usize,
) -> Result<Page<Found, DecisionKey>> {
    patiently(async || page(context, filter, Some(after), limit).await).await
}

/// A decision in the position that a key stands for. Whose it was must not be shown.
pub(crate) async fn any_in(context: &Context, variant: Variant, key: PositionKey) -> Result<Judged> {
    let analysis = context.database.with(async |connection| analyses::any_with(connection, key).await).await?;
    let analysis = analysis.filter(|analysis| analysis.variant == variant);
    let find = move || analysis?.decisions.into_iter().find(|decision| decision.position_key() == key);
    Ok(context.reply_compute.run(find).await?.ok_or(Denial::NotFound("position in any analysis"))?)
}
