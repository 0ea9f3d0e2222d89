//! `POST /v1/matches/{id}/<command>`.

use actix_web::http::StatusCode;
use actix_web::web::{Data, Path, Payload};
use actix_web::{HttpRequest, post};
use serde::de::DeserializeOwned;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::{answer_with_match, reader};
use crate::app::{App, CommandRequest, Order, Result};
use crate::http::problem::Reply;
use crate::http::request::{IncludeParameter, JsonBody, bearer, if_match, include};
use crate::http::wire::*;
use crate::matchplay::Command;

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "it only describes a header")]
pub(super) struct IdempotencyKey {
    /// Any unique text. A repeat gets the first answer and changes nothing.
    #[param(rename = "Idempotency-Key")]
    key: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "it only describes a header")]
struct IfMatch {
    /// The `version` last seen. The command fails with `stale_version` if play has moved on.
    #[param(rename = "If-Match")]
    version: Option<String>,
}

/// Reads a command's request. The token is looked up with the match, in the same statement.
async fn receive<B: DeserializeOwned, T>(
    app: &App,
    request: &HttpRequest,
    id: Uuid,
    payload: Payload,
    interpret: impl FnOnce(B) -> Result<T>,
) -> Reply<(CommandRequest, T, Include)> {
    let bearer = bearer(request)?;
    let read = async {
        let body = JsonBody::receive(request, payload).await?;
        let name = request.match_info().as_str().rsplit('/').next().unwrap_or_default();
        let command = CommandRequest { id, bearer, key: body.key(request, name)?, version: if_match(request)? };
        Ok((command, interpret(body.read()?)?, include(request)?))
    };
    let outcome: Reply<_> = read.await;
    if outcome.is_err() {
        // A bad token or a hidden match is reported before anything about the request.
        match app.read(&reader(request, id)?, None, None, None).await {
            Err(crate::app::Error::NotFound(_)) if request.path().ends_with("/join") => {}
            seen => drop(seen?),
        }
    }
    outcome
}

/// Declares the routes of commands: each one's documentation, handler, path, body and meaning.
macro_rules! commands {
    ($($(#[doc = $doc:tt])+ $handler:ident $path:tt $(with $body:ident)? => $interpret:expr;)+) => {
        $(
            $(#[doc = $doc])+
            #[utoipa::path(
                tag = "play", security(("token" = [])), $(request_body = $body,)?
                params(IncludeParameter, IdempotencyKey, IfMatch),
                responses((status = 200, description = "The match, with the events that the command added", body = Match)),
            )]
            #[post($path)]
            async fn $handler(app: Data<App>, request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
                let (command, order, include) = receive(&app, &request, *id, payload, $interpret).await?;
                answer_with_match(&app, StatusCode::OK, app.command(command, &order).await?, include).await
            }
        )+

        pub(super) fn register(config: &mut ServiceConfig) {
            config$(.service($handler))+.service(rematch);
        }
    };
}

fn plain(command: Command) -> impl FnOnce(NoFields) -> Result<Order> {
    |_| Ok(Order::Command(command))
}

commands! {
    /// Play the roll
    ///
    /// The whole play is sent at once, so undo is the app's own affair.
    play_move "/v1/matches/{id}/move" with MoveRequest => MoveRequest::read;

    /// Roll the dice
    ///
    /// A roll with no legal play passes the turn by itself.
    roll "/v1/matches/{id}/roll" with RollRequest => RollRequest::read;

    /// Take the free seat and start the match
    join_match "/v1/matches/{id}/join" with JoinRequest => JoinRequest::read;

    /// Withdraw or decline a challenge
    ///
    /// Either player may also cancel a match with no clock that has been idle for 30 days.
    cancel_match "/v1/matches/{id}/cancel" => plain(Command::Cancel);

    /// Offer the cube
    offer_double "/v1/matches/{id}/double" => plain(Command::Double);

    /// Take the cube
    take_double "/v1/matches/{id}/take" => plain(Command::Take);

    /// Refuse the cube, and lose the game
    drop_double "/v1/matches/{id}/drop" => plain(Command::Drop);

    /// Offer to lose the game
    ///
    /// An offer that cannot be bettered is accepted at once.
    resign "/v1/matches/{id}/resign" with ResignRequest
        => |body: ResignRequest| Ok(Order::Command(Command::Resign(body.level)));

    /// Accept the opponent's resignation
    accept_resignation "/v1/matches/{id}/accept-resignation" => plain(Command::AcceptResignation);

    /// Decline the opponent's resignation
    decline_resignation "/v1/matches/{id}/decline-resignation" => plain(Command::DeclineResignation);

    /// Give up the whole match
    forfeit "/v1/matches/{id}/forfeit" => plain(Command::Forfeit);

    /// Add a text to the dice formula
    ///
    /// Each side may do this once.
    add_entropy "/v1/matches/{id}/entropy" with EntropyRequest
        => |body: EntropyRequest| Ok(Order::Command(Command::Entropy(body.value)));

    /// Have rolls or forced plays made for you
    set_automation "/v1/matches/{id}/automation" with AutomationRequest
        => |body: AutomationRequest| Ok(Order::Automation { roll: body.auto_roll, forced: body.auto_forced });

    /// Add to the opponent's reserve
    give_time "/v1/matches/{id}/give-time" with GiveTimeRequest
        => |body: GiveTimeRequest| Ok(Order::Command(Command::GiveTime(body.seconds)));
}

/// Offer or accept a rematch
///
/// The new match has the same settings and automation, with the sides swapped. It starts once both players have asked.
#[utoipa::path(
    tag = "play", security(("token" = [])), params(IncludeParameter, IdempotencyKey, IfMatch),
    responses((status = 201, description = "The new match", body = Match)),
)]
#[post("/v1/matches/{id}/rematch")]
async fn rematch(app: Data<App>, request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
    let (command, (), include) = receive(&app, &request, *id, payload, |_: NoFields| Ok(())).await?;
    answer_with_match(&app, StatusCode::CREATED, app.rematch(command).await?, include).await
}
