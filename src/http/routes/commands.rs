//! `POST /v1/matches/{id}/<command>`.

use actix_web::http::StatusCode;
use actix_web::web::{Data, Path, Payload};
use actix_web::{HttpRequest, post};
use serde::de::DeserializeOwned;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::{IdempotencyKey, reader};
use super::replies::answer_with_match;
use crate::app::Context;
use crate::app::matches::{commands, creation, reading};
use crate::domain::plan::{CommandRequest, Intent, RematchWish};
use crate::domain::{Bearer, Denial, View};
use crate::http::problem::Reply;
use crate::http::request::{IncludeParameter, JsonBody, authenticate, bearer, context_of, if_match, include};
use crate::http::wire::*;
use crate::matchplay::{Command, Rejection};
use crate::runtime::Error;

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
    request: &HttpRequest,
    id: Uuid,
    payload: Payload,
    interpret: impl FnOnce(B) -> Result<T, Denial>,
) -> Reply<(Bearer, CommandRequest, T, Include)> {
    let bearer = bearer(request)?;
    let read = async {
        let body = JsonBody::receive(request, payload).await?;
        let name = request.match_info().as_str().rsplit('/').next().unwrap_or_default();
        let command = CommandRequest { key: body.key(request, name)?, versions: if_match(request)? };
        Ok((bearer, command, interpret(body.read()?)?, include(request)?))
    };
    let outcome: Reply<_> = read.await;
    if outcome.is_err() {
        // A bad token, a suspension or a hidden match is reported before anything about the request.
        authenticate(request).await?;
        match reading::read(context_of(request), &reader(request, id)?, None, None).await {
            Err(Error::Denied(Denial::NotFound(_))) if request.path().ends_with("/join") => {}
            seen => drop(seen?),
        }
    }
    outcome
}

/// A match knows only of its own players' suspensions. Anybody else's is looked up once they have been refused.
async fn unless_suspended(request: &HttpRequest, outcome: Result<View, Error>) -> Reply<View> {
    if let Err(Error::Denied(
        Denial::NotFound(_)
        | Denial::NotAPlayer
        | Denial::NotInvited(_)
        | Denial::Rejected(Rejection::NotOpen(_) | Rejection::MatchOver),
    )) = outcome
    {
        authenticate(request).await?;
    }
    Ok(outcome?)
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
            async fn $handler(context: Data<Context>, request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
                let (bearer, command, intent, include) = receive(&request, *id, payload, $interpret).await?;
                let view = unless_suspended(&request, commands::send(&context, *id, bearer, command, &intent).await).await?;
                answer_with_match(&request, StatusCode::OK, view, include).await
            }
        )+

        pub(super) fn register(config: &mut ServiceConfig) {
            config$(.service($handler))+.service(rematch);
        }
    };
}

fn plain(command: Command) -> impl FnOnce(NoFields) -> Result<Intent, Denial> {
    |_| Ok(Intent::Command(command))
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
    /// Either player may also cancel a match with no clock that has been idle for 30 days, or one whose opponent has
    /// never played and is a minute past the delay. No rating moves.
    cancel_match "/v1/matches/{id}/cancel" => plain(Command::Cancel);

    /// Keep your offer open
    ///
    /// It lapses `expires_in_seconds` from now. An offer can be renewed for a day after it was made.
    renew_offer "/v1/matches/{id}/renew" => plain(Command::Renew);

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
        => |body: ResignRequest| Ok(Intent::Command(Command::Resign(body.level)));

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
        => |body: EntropyRequest| Ok(Intent::Command(Command::Entropy(body.value)));

    /// Have rolls, forced plays or plain bearing off done for you
    set_automation "/v1/matches/{id}/automation" with AutomationRequest => AutomationRequest::read;

    /// Add to the opponent's reserve
    give_time "/v1/matches/{id}/give-time" with GiveTimeRequest
        => |body: GiveTimeRequest| Ok(Intent::Command(Command::GiveTime(body.seconds)));
}

/// Offer or accept a rematch
///
/// The new match has the same settings and automation, with the sides swapped. It starts once both players have asked.
#[utoipa::path(
    tag = "play", security(("token" = [])), params(IncludeParameter, IdempotencyKey, IfMatch),
    request_body = Option<RematchRequest>,
    responses((status = 201, description = "The new match", body = Match)),
)]
#[post("/v1/matches/{id}/rematch")]
async fn rematch(context: Data<Context>, request: HttpRequest, id: Path<Uuid>, payload: Payload) -> Reply {
    let (bearer, command, body, include) = receive(&request, *id, payload, Ok::<RematchRequest, _>).await?;
    let asked = RematchWish { command, expires_in_seconds: body.expires_in_seconds };
    let view = unless_suspended(&request, creation::rematch(&context, *id, bearer, &asked).await).await?;
    answer_with_match(&request, StatusCode::CREATED, view, include).await
}
