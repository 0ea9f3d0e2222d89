//! Reads how the subject of a notice stands now.

use crate::app::Context;
use crate::app::matches::write_path;
use crate::domain::reach::News;
use crate::domain::{Notice, Subject};
use crate::runtime::Result;
use crate::store::matches::LoadRequest;
use crate::store::tournaments;

/// `None` if it has nothing to say any more.
pub(super) async fn of(context: &Context, notice: &Notice) -> Result<Option<News>> {
    if let Subject::Tournament { kind, tournament_id, variant, .. } = notice.subject {
        let found = context.database.with(async |connection| tournaments::name(connection, tournament_id).await);
        return Ok(found.await?.map(|name| News::of_tournament(kind.0, tournament_id, variant.0, name)));
    }
    let Some(id) = notice.match_id() else { return Ok(None) };
    let loaded = write_path::load(context, LoadRequest::for_nobody(id)).await?;
    Ok(loaded.and_then(|loaded| News::of_match(notice, &loaded.match_)))
}
