//! A match as a file.

use actix_web::web::{Bytes, Data, Path};
use actix_web::{HttpRequest, HttpResponse, get};
use futures_util::{StreamExt, stream};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::{InviteCode, reader};
use super::replies::download;
use crate::app::Context;
use crate::app::matches::RecordPart;
use crate::app::matches::reading;
use crate::http::memory::hold;
use crate::http::problem::Reply;
use crate::http::wire::MatchRecord;
use crate::matchplay::Event;
use crate::runtime;

/// What a record is counted as while it is sent: an event with its JSON, and a part with its.
const RECORD_BYTES_AN_EVENT: usize = 512;
const RECORD_PART_BYTES: usize = 512 << 10;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(get_record).service(get_match_file);
}

/// Download a match as a record
///
/// Kotra's own format, for any variant. It imports again with nothing lost.
#[utoipa::path(
    tag = "history", security((), ("token" = [])), params(InviteCode),
    responses((status = 200, description = "The whole match", body = MatchRecord)),
)]
#[get("/v1/matches/{id}/record.json")]
async fn get_record(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply {
    let mut record = reading::record(&context, &reader(&request, *id)?).await?;
    hold(&request, (record.view().match_.state.version as usize * RECORD_BYTES_AN_EVENT).min(RECORD_PART_BYTES))?;
    let first = record.first().await?;
    let mut response = HttpResponse::Ok();
    response.content_type("application/json");
    if first.is_last {
        return Ok(response.body(json_of(first)));
    }
    // A failure midway breaks off the reply.
    let later = stream::try_unfold(record, async |mut record| {
        Ok::<_, runtime::Error>(record.next().await?.map(|part| (json_of(part), record)))
    });
    Ok(response.streaming(stream::iter([Ok(json_of(first))]).chain(later)))
}

fn json_of(part: RecordPart) -> Bytes {
    let mut json = Vec::new();
    MatchRecord::write_part(&mut json, part);
    json.into()
}

/// Download a backgammon match as a match file
///
/// The `.mat` format that GNU Backgammon and eXtreme Gammon read.
#[utoipa::path(
    tag = "history", security((), ("token" = [])), params(InviteCode),
    responses((status = 200, description = "The match file", content_type = "text/plain", body = String)),
)]
#[get("/v1/matches/{id}/record.mat")]
async fn get_match_file(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply {
    let record = reading::record(&context, &reader(&request, *id)?).await?;
    hold(&request, record.view().match_.state.version as usize * size_of::<Event>())?;
    let (view, mut history) = record.whole().await?;
    let file = context.compute.run(move || view.match_.to_match_file(&mut history)).await??;
    Ok(download(&format!("{id}.mat"), "text/plain; charset=utf-8").body(file))
}
