//! For the back end of an app with its own login, which bears the operator's key.

use actix_web::web::{Data, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, delete, post};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::app::accounts::{Authentication, Directory, Profiles, Sessions};
use crate::http::problem::Reply;
use crate::http::request::{bearer, json};
use crate::http::wire::{OperatorTokenRequest, Session};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(create_operator_token).service(delete_player);
}

/// Get a token for one of your users
///
/// The player with this `external_id` is found, or created.
#[utoipa::path(
    tag = "operator", security(("operator_key" = [])), request_body = OperatorTokenRequest,
    responses((status = 201, description = "The player and a token", body = Session)),
)]
#[post("/v1/operator/tokens")]
async fn create_operator_token(
    authentication: Data<Authentication>,
    sessions: Data<Sessions>,
    request: HttpRequest,
    payload: Payload,
) -> Reply {
    authentication.operator(bearer(&request)?).await?;
    let user = json::<OperatorTokenRequest>(&request, payload).await?.into();
    Ok(HttpResponse::Created().json(Session::from(sessions.sign_in_external(&user).await?)))
}

/// Delete a player
///
/// It has the same effect as the player deleting the account.
#[utoipa::path(tag = "operator", security(("operator_key" = [])), responses((status = 204, description = "They are gone")))]
#[delete("/v1/operator/players/{player}")]
async fn delete_player(
    authentication: Data<Authentication>,
    directory: Data<Directory>,
    profiles: Data<Profiles>,
    request: HttpRequest,
    player: Path<String>,
) -> Reply {
    authentication.operator(bearer(&request)?).await?;
    profiles.delete(&directory.player(&player, None).await?, None).await?;
    Ok(HttpResponse::NoContent().finish())
}
