//! Files as matches.

use std::borrow::Cow;
use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::http::header::ContentEncoding;
use actix_web::web::{Bytes, Data, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, delete, patch, post};
use futures_util::stream;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::IdempotencyKey;
use super::replies::{answer_with_match, to_json};
use crate::app::Context;
use crate::app::history::batch;
use crate::app::history::imports::{self, ImportOptions};
use crate::domain::Caller;
use crate::domain::import::{MOST_TEXT_BYTES, working_bytes};
use crate::domain::library::OwnNames;
use crate::http::memory::hold;
use crate::http::problem::{Problem, Reply};
use crate::http::request::{idempotency_key, json, query, query_pairs, request_key};
use crate::http::upload;
use crate::http::wire::{BatchLine, ImportChange, Include, Match};
use crate::runtime;

/// A batch's list of files, and the one that it is at unless that is a large `.xg` file.
const BATCH_BYTES: usize = MOST_TEXT_BYTES + (1 << 20);

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(import_match).service(import_batch).service(change_import).service(delete_import);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OwnName {
    /// Your name in the file, in any letter case. That seat becomes yours.
    #[serde(rename = "as")]
    name: Option<String>,
}

/// Import a match
///
/// The body is a `.mat`, `.sgf` or `.xg` file or a `record.json`, told apart by content. It may have `Content-Encoding: gzip`,
/// and a `charset` in `Content-Type` is obeyed. The match is private to the importer and never rated, and the file's
/// left player, or player 1, is White.
#[utoipa::path(
    tag = "history", security(("token" = [])), params(IdempotencyKey, OwnName),
    request_body(description = "The file", content_type = "application/octet-stream", content = String),
    responses((status = 201, description = "The match, with `warnings`", body = Match)),
)]
#[post("/v1/imports")]
async fn import_match(context: Data<Context>, caller: Caller, request: HttpRequest, payload: Payload) -> Reply {
    let OwnName { name } = query(&request)?;
    imports::admit(&context, &caller)?;
    let file = upload::receive_file(&request, payload).await?;
    hold(&request, working_bytes(&file).map_err(runtime::Error::from)?)?;
    let operation = name.as_ref().map_or("import".to_owned(), |name| format!("import as {name}"));
    let key = request_key(&request, &operation, &file)?;
    let options = ImportOptions { own_names: OwnNames::new(Vec::from_iter(name))?, charset: upload::charset(&request) };
    let view = imports::add(&context, &caller, Arc::new(file), &options, key).await?;
    answer_with_match(&request, StatusCode::CREATED, view, Include::default()).await
}

/// Import many matches
///
/// The body is a zip of match files, the lines that an export gives (zipped or not), or `multipart/form-data` with a match file in each
/// part. A match that you already have, imported or played here, is skipped, so sending a batch again is safe, and finishes one that was cut
/// short. With the same key, what an earlier try imported is reported as `imported` again. Each line of the reply is a `BatchLine`, in the order of the files.
#[utoipa::path(
    tag = "history", security(("token" = [])),
    params(("as" = Option<Vec<String>>, Query, description = "Each name that you have in the files. A file with none of them is imported unclaimed. In a duplicate, your seat moves to that name."), IdempotencyKey),
    // The form is not declared: given a second content type, the TypeScript generator writes a client that does not compile.
    request_body(description = "The zip or the export", content_type = "application/octet-stream", content = String),
    responses((status = 200, description = "A line for each file", content_type = "application/x-ndjson", body = String)),
)]
#[post("/v1/imports/batch")]
async fn import_batch(context: Data<Context>, caller: Caller, request: HttpRequest, payload: Payload) -> Reply {
    let own_name = |(parameter, name): (Cow<str>, Cow<str>)| match &*parameter {
        "as" => Ok(name.into_owned()),
        _ => Err(Problem::invalid(parameter, "is not a parameter of this route")),
    };
    let own_names = OwnNames::new(query_pairs(&request).map(own_name).collect::<Reply<_>>()?)?;
    let options = ImportOptions { own_names, charset: upload::charset(&request) };
    let key = idempotency_key(&request)?;
    imports::admit(&context, &caller)?;
    let (body, room_on_disk) = upload::receive_batch(&request, payload).await?;
    hold(&request, BATCH_BYTES)?;
    let batch = batch::open(&context, caller.id(), body, options, key).await?;
    hold(&request, batch.largest_file.saturating_sub(MOST_TEXT_BYTES))?;
    // A failure midway breaks off the reply, so that it cannot be taken for a whole one.
    let lines = stream::try_unfold((batch, room_on_disk), async |(batch, room_on_disk)| {
        let Some(report) = batch.next().await? else { return Ok(None) };
        let line = to_json(&BatchLine::new(report, batch.size.unwrap_or(1))) + "\n";
        Ok::<_, runtime::Error>(Some((Bytes::from(line), (batch, room_on_disk))))
    });
    // A compressor would hold the lines back, and they are the client's progress bar.
    Ok(HttpResponse::Ok()
        .content_type("application/x-ndjson")
        .insert_header(ContentEncoding::Identity)
        .streaming(lines))
}

/// Claim, name, date or share an imported match
///
/// No event is rewritten, and the version stays.
#[utoipa::path(
    tag = "history", security(("token" = [])), request_body = ImportChange,
    responses((status = 200, description = "The match", body = Match)),
)]
#[patch("/v1/imports/{id}")]
async fn change_import(
    context: Data<Context>,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    payload: Payload,
) -> Reply {
    let view = imports::amend(&context, &caller, *id, json::<ImportChange>(&request, payload).await?.into()).await?;
    answer_with_match(&request, StatusCode::OK, view, Include::default()).await
}

/// Remove an imported match
#[utoipa::path(tag = "history", security(("token" = [])), responses((status = 204, description = "It is gone")))]
#[delete("/v1/imports/{id}")]
async fn delete_import(context: Data<Context>, caller: Caller, id: Path<Uuid>) -> Reply {
    imports::remove(&context, &caller, *id).await?;
    Ok(HttpResponse::NoContent().finish())
}
