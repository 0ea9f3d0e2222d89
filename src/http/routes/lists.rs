//! Many matches: the filtered list, its export, and the inbox.

use actix_web::http::header::ContentEncoding;
use actix_web::web::{Bytes, Data, Json};
use actix_web::{HttpRequest, HttpResponse, get};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::filters::MatchFilters;
use super::replies::{answer_with_matches, download};
use crate::app::Context;
use crate::app::history::export::Export;
use crate::app::history::lists;
use crate::app::history::personal::PersonalExport;
use crate::app::matches::RecordPart;
use crate::domain::search::{Filter, Key};
use crate::domain::words::{Word, named};
use crate::domain::{Caller, Page};
use crate::http::csv;
use crate::http::match_zip::{self, MatchZip};
use crate::http::memory::hold;
use crate::http::problem::{Problem, Reply};
use crate::http::request::{IncludeParameter, Paging, filters_beside, include, paging, query, viewer};
use crate::http::wire::{Match, MatchList, MatchRecord, MatchRow, write_datum};
use crate::runtime::Error;

/// The matches and events that an export has in hand, and their JSON.
const EXPORT_BYTES: usize = 3 << 19;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(get_inbox).service(list_matches).service(export_matches).service(export_account);
}

async fn read_filter<Other: IntoParams>(context: &Context, request: &HttpRequest) -> Reply<Filter> {
    let viewer = viewer(request).await?;
    filters_beside::<MatchFilters, Other>(request)?.read(context, viewer.as_ref()).await
}

/// Search matches
///
/// Only matches that the caller may see are listed.
#[utoipa::path(
    tag = "history", security((), ("token" = [])), params(MatchFilters, Paging),
    responses((status = 200, description = "The matches", body = MatchList)),
)]
#[get("/v1/matches")]
async fn list_matches(context: Data<Context>, request: HttpRequest) -> Reply<Json<MatchList>> {
    let filter = read_filter::<Paging>(&context, &request).await?;
    let (cursor, limit) = paging::<Key>(&request)?;
    Ok(Json(MatchList::new(lists::page(&context, &filter, cursor, limit).await?, Match::plain)))
}

#[derive(Clone, Copy)]
enum Format {
    Json,
    Csv,
    Zip,
}
named!(Format { Json = "json", Csv = "csv", Zip = "zip" });

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ExportFormat {
    /// `json` (the default), `csv` or `zip`.
    #[param(value_type = Option<String>)]
    format: Option<Word<Format>>,
}

/// Export matches
///
/// Every match that the filters find: as one `record.json` a line, as one row of a table, or as one file of a zip, which
/// is a `.mat` file where it can be and otherwise the record. A zip holds up to 10,000.
#[utoipa::path(
    tag = "history", security((), ("token" = [])), params(MatchFilters, ExportFormat),
    responses((
        status = 200, description = "The records",
        content((String = "application/x-ndjson"), (String = "text/csv"), (String = "application/zip")),
    )),
)]
#[get("/v1/matches/export")]
async fn export_matches(context: Data<Context>, request: HttpRequest) -> Reply {
    let filter = read_filter::<ExportFormat>(&context, &request).await?;
    let format = query::<ExportFormat>(&request)?.format.map_or(Format::Json, |word| word.0);
    hold(&request, EXPORT_BYTES)?;
    let export = lists::export(&context, &filter).await?;
    hold(&request, export.bytes_noted())?;
    // A failure midway breaks off the reply, so that it cannot be taken for a whole export.
    match format {
        Format::Json => Ok(as_lines(export)),
        Format::Csv => Ok(as_table(export, filter.player.or(filter.viewer))),
        Format::Zip => {
            let files = lists::count_up_to(&context, &filter, match_zip::MOST_FILES + 1).await?;
            if files > match_zip::MOST_FILES {
                return Err(Problem::invalid("format", "a zip holds up to 10,000 matches; narrow the filters"));
            }
            hold(&request, match_zip::WORKING_BYTES + files * match_zip::BYTES_A_FILE)?;
            Ok(as_zip(export, context))
        }
    }
}

fn as_lines(export: Export) -> HttpResponse {
    let chunks = stream::try_unfold(export, async |mut export| {
        Ok::<_, Error>(export.next().await?.map(|parts| (lines_of(parts), export)))
    });
    HttpResponse::Ok().content_type("application/x-ndjson").streaming(chunks)
}

fn as_table(export: Export, player: Option<Uuid>) -> HttpResponse {
    let rows = stream::try_unfold(export, move |mut export| async move {
        let Some(matches) = export.next_matches().await? else { return Ok(None) };
        let rows = matches.iter().map(|(view, totals)| MatchRow::new(&view.match_, *totals, player));
        Ok::<_, Error>(Some((csv::lines(rows), export)))
    });
    download("matches.csv", csv::MEDIA_TYPE).streaming(stream::iter([Ok(csv::heading::<MatchRow>())]).chain(rows))
}

fn as_zip(export: Export, context: Data<Context>) -> HttpResponse {
    let chunks = stream::try_unfold((export, context, Some(MatchZip::new())), async |(mut export, context, zip)| {
        let Some(mut zip) = zip else { return Ok(None) };
        let parts = export.next().await?;
        let write = move || match parts {
            Some(parts) => (zip.add(parts), Some(zip)),
            None => (zip.finish(), None),
        };
        let (bytes, zip) = context.compute.run(write).await?;
        Ok::<_, Error>(Some((bytes.map_err(Error::internal)?, (export, context, zip))))
    });
    download("matches.zip", "application/zip").insert_header(ContentEncoding::Identity).streaming(chunks)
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
    tag = "matches", security(("token" = [])), params(IncludeParameter, Paging),
    responses((status = 200, description = "The matches", body = MatchList)),
)]
#[get("/v1/me/inbox")]
async fn get_inbox(context: Data<Context>, caller: Caller, request: HttpRequest) -> Reply {
    let (after, limit) = paging(&request)?;
    let include = include(&request)?;
    let Page { items, next } = lists::inbox(&context, &caller, after, limit).await?;
    let envelope = MatchList::new(Page { items: Vec::new(), next }, Match::plain);
    answer_with_matches(&request, &envelope, items, include).await
}

/// Export all that is stored about you
///
/// Each line has a `type`: `account`, `usage`, `token`, `vacation`, `vacation_change`, `rating`, `block`,
/// `rating_change`, `message`, `report`, `operator_action`, `tournament`, `decision`, `rollout`, `card`
/// or `match`, which is a `record.json`; more may come. No secret is included.
#[utoipa::path(
    tag = "account", security(("token" = [])),
    responses((status = 200, description = "The data", content_type = "application/x-ndjson", body = String)),
)]
#[get("/v1/me/export")]
async fn export_account(context: Data<Context>, caller: Caller, request: HttpRequest) -> Reply {
    answer_with_all_about(&context, caller, &request).await
}

pub(super) async fn answer_with_all_about(context: &Context, caller: Caller, request: &HttpRequest) -> Reply {
    hold(request, EXPORT_BYTES)?;
    let chunks = stream::try_unfold(PersonalExport::begin(context, caller).await?, async |mut export| {
        let Some(data) = export.next().await? else { return Ok::<_, Error>(None) };
        let mut lines = Vec::new();
        data.into_iter().for_each(|datum| write_datum(&mut lines, datum));
        Ok(Some((Bytes::from(lines), export)))
    });
    Ok(HttpResponse::Ok().content_type("application/x-ndjson").streaming(chunks))
}
