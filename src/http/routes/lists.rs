//! Many matches: the filtered list, its export, and the inbox.

use actix_web::web::{Bytes, Data, Json};
use actix_web::{HttpRequest, HttpResponse, get};
use futures_util::{StreamExt, stream};
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::filters::{MatchFilters, TableFormat};
use crate::app::accounts::Directory;
use crate::app::history::Lists;
use crate::app::matches::RecordPart;
use crate::domain::search::{Filter, ListCursor};
use crate::domain::{Caller, View};
use crate::http::csv;
use crate::http::memory::hold;
use crate::http::problem::Reply;
use crate::http::request::{Paging, filters_beside, paging, query, viewer};
use crate::http::wire::{Match, MatchList, MatchRecord, MatchRow};
use crate::runtime;

/// The matches and events that an export has in hand, and their JSON.
const EXPORT_BYTES: usize = 3 << 19;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(get_inbox).service(list_matches).service(export_matches);
}

async fn read_filter<Other: IntoParams>(directory: &Directory, request: &HttpRequest) -> Reply<Filter> {
    let viewer = viewer(request).await?;
    filters_beside::<MatchFilters, Other>(request)?.read(directory, viewer.as_ref()).await
}

/// Search matches
///
/// Only matches that the caller may see are listed. The pages keep the order that the first one had.
#[utoipa::path(
    tag = "history", security((), ("token" = [])), params(MatchFilters, Paging),
    responses((status = 200, description = "The matches", body = MatchList)),
)]
#[get("/v1/matches")]
async fn list_matches(lists: Data<Lists>, directory: Data<Directory>, request: HttpRequest) -> Reply<Json<MatchList>> {
    let (filter, (cursor, limit)) =
        (read_filter::<Paging>(&directory, &request).await?, paging::<ListCursor>(&request)?);
    Ok(Json(MatchList::new(lists.page(&filter, cursor, limit).await?, Match::plain)))
}

/// Export matches
///
/// Every match that the filters find, as one `record.json` a line, or as one row of a table.
#[utoipa::path(
    tag = "history", security((), ("token" = [])), params(MatchFilters, TableFormat),
    responses((status = 200, description = "The records", content((String = "application/x-ndjson"), (String = "text/csv")))),
)]
#[get("/v1/matches/export")]
async fn export_matches(lists: Data<Lists>, directory: Data<Directory>, request: HttpRequest) -> Reply {
    let filter = read_filter::<TableFormat>(&directory, &request).await?;
    let is_csv = query::<TableFormat>(&request)?.is_csv();
    hold(&request, EXPORT_BYTES)?;
    let export = lists.export(&filter).await?;
    hold(&request, export.bytes_noted())?;
    // A failure midway breaks off the reply, so that it cannot be taken for a whole export.
    if is_csv {
        let player = filter.player.or(filter.viewer);
        let rows = stream::try_unfold(export, move |mut export| async move {
            let lines = |views: Vec<View>| csv::lines(views.iter().map(|view| MatchRow::new(&view.match_, player)));
            Ok::<_, runtime::Error>(export.next_matches().await?.map(|views| (lines(views), export)))
        });
        return Ok(csv::download("matches").streaming(stream::iter([Ok(csv::heading::<MatchRow>())]).chain(rows)));
    }
    let chunks = stream::try_unfold(export, async |mut export| {
        Ok::<_, runtime::Error>(export.next().await?.map(|parts| (lines_of(parts), export)))
    });
    Ok(HttpResponse::Ok().content_type("application/x-ndjson").streaming(chunks))
}

fn lines_of(parts: Vec<RecordPart>) -> Bytes {
    let mut lines = Vec::new();
    for part in parts {
        let line_end = part.is_last.then_some(b'\n');
        MatchRecord::write_part(&mut lines, part);
        lines.extend(line_end);
    }
    lines.into()
}

/// List the matches that wait for you
///
/// Challenges are included. The earliest deadline comes first.
#[utoipa::path(
    tag = "matches", security(("token" = [])), params(Paging),
    responses((status = 200, description = "The matches", body = MatchList)),
)]
#[get("/v1/me/inbox")]
async fn get_inbox(lists: Data<Lists>, caller: Caller, request: HttpRequest) -> Reply<Json<MatchList>> {
    let (after, limit) = paging(&request)?;
    Ok(Json(MatchList::new(lists.inbox(&caller, after, limit).await?, Match::plain)))
}
