//! Many matches: the filtered list, its export, and the inbox.

use actix_web::web::{Bytes, Data, Json};
use actix_web::{HttpRequest, HttpResponse, get};
use futures_util::stream;
use utoipa_actix_web::service_config::ServiceConfig;

use super::filters::MatchFilters;
use crate::app::accounts::Directory;
use crate::app::history::Lists;
use crate::app::matches::RecordPart;
use crate::domain::Caller;
use crate::domain::search::{Filter, ListCursor};
use crate::http::memory::hold;
use crate::http::problem::Reply;
use crate::http::request::{Paging, filters, paging, viewer};
use crate::http::wire::{Match, MatchList, MatchRecord};
use crate::runtime;

/// The matches and events that an export has in hand, and their JSON.
const EXPORT_BYTES: usize = 3 << 19;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(get_inbox).service(list_matches).service(export_matches);
}

async fn read_filter(directory: &Directory, request: &HttpRequest) -> Reply<Filter> {
    let viewer = viewer(request).await?;
    filters::<MatchFilters>(request)?.read(directory, viewer.as_ref()).await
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
    let (filter, (cursor, limit)) = (read_filter(&directory, &request).await?, paging::<ListCursor>(&request)?);
    Ok(Json(MatchList::new(lists.page(&filter, cursor, limit).await?, Match::plain)))
}

/// Export matches
///
/// Every match that the filters find, as one `record.json` a line.
#[utoipa::path(
    tag = "history", security((), ("token" = [])), params(MatchFilters),
    responses((status = 200, description = "The records", content_type = "application/x-ndjson", body = String)),
)]
#[get("/v1/matches/export")]
async fn export_matches(lists: Data<Lists>, directory: Data<Directory>, request: HttpRequest) -> Reply {
    let filter = read_filter(&directory, &request).await?;
    hold(&request, EXPORT_BYTES)?;
    let export = lists.export(&filter).await?;
    hold(&request, export.bytes_noted())?;
    // A failure midway breaks off the reply, so that it cannot be taken for a whole export.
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
