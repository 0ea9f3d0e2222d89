//! What the two players of a match say to each other.

use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, get, post};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::IdempotencyKey;
use super::replies::created;
use crate::app::Context;
use crate::app::matches::messages::{self, Sent};
use crate::domain::Caller;
use crate::http::problem::Reply;
use crate::http::request::{JsonBody, Paging, authenticate, is_operator, json, paging};
use crate::http::wire::{ChatMessage, ChatMessageList, MarkReadRequest, NewChatMessage};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(send_message).service(list_messages).service(mark_messages_read);
}

/// Send your opponent a message
///
/// It is no event and changes no version. It reaches both players' streams as `chat`, also after the match is over.
#[utoipa::path(
    tag = "messages", security(("token" = [])), request_body = NewChatMessage, params(IdempotencyKey),
    responses((status = 201, description = "The message", body = ChatMessage)),
)]
#[post("/v1/matches/{id}/messages")]
async fn send_message(
    context: Data<Context>,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    payload: Payload,
) -> Reply {
    let conversation = messages::open(&context, *id, &caller).await?;
    let body = JsonBody::receive(&request, payload).await?;
    let NewChatMessage { text } = body.read()?;
    let Sent { message, is_repeat } =
        messages::send(&context, conversation, text, body.key(&request, "message")?).await?;
    Ok(created(is_repeat).json(ChatMessage::from(message)))
}

/// List a match's messages
///
/// Only its two players may, and the operator. Listing them does not mark them as read.
#[utoipa::path(
    tag = "messages", security(("token" = [])), params(Paging),
    responses((status = 200, description = "The messages, oldest first", body = ChatMessageList)),
)]
#[get("/v1/matches/{id}/messages")]
async fn list_messages(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply<Json<ChatMessageList>> {
    let player = if is_operator(&request)? { None } else { Some(authenticate(&request).await?) };
    let (after, limit) = paging(&request)?;
    Ok(Json(ChatMessageList::new(
        messages::page(&context, *id, player.as_ref(), after, limit).await?,
        ChatMessage::from,
    )))
}

/// Mark your opponent's messages as read
#[utoipa::path(
    tag = "messages", security(("token" = [])), request_body = MarkReadRequest,
    responses((status = 204, description = "The Match no longer counts them in `unread_messages`")),
)]
#[post("/v1/matches/{id}/messages/read")]
async fn mark_messages_read(
    context: Data<Context>,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    payload: Payload,
) -> Reply {
    let conversation = messages::open(&context, *id, &caller).await?;
    let MarkReadRequest { last_id } = json(&request, payload).await?;
    messages::mark_read(&context, &conversation, last_id).await?;
    Ok(HttpResponse::NoContent().finish())
}
