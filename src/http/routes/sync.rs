//! All of a player's matches in one request.

use actix_web::web::{Data, Payload};
use actix_web::{HttpRequest, post};
use utoipa_actix_web::service_config::ServiceConfig;

use super::replies::answer_with_matches;
use crate::app::Context;
use crate::app::matches::sync;
use crate::domain::Caller;
use crate::domain::sync::Changes;
use crate::http::problem::Reply;
use crate::http::request::{IncludeParameter, include, json};
use crate::http::wire::{SyncRequest, SyncResult};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(sync_matches);
}

/// Catch up with all of your matches
///
/// Send what the app holds, and get all that is news to it. It changes nothing, so it needs no key.
#[utoipa::path(
    tag = "matches", security(("token" = [])), request_body = SyncRequest, params(IncludeParameter),
    responses((status = 200, description = "What has changed", body = SyncResult)),
)]
#[post("/v1/me/sync")]
async fn sync_matches(context: Data<Context>, caller: Caller, request: HttpRequest, payload: Payload) -> Reply {
    let held = json::<SyncRequest>(&request, payload).await?.read()?;
    let include = include(&request)?;
    let Changes { views, gone, now, next_since } = sync::changes(&context, &caller, &held).await?;
    let envelope = SyncResult { matches: Vec::new(), gone, server_time: now, next_since };
    answer_with_matches(&request, &envelope, views, include).await
}
