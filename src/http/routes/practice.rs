//! Drilling a player on their own mistakes.

use actix_web::http::StatusCode;
use actix_web::web::{Data, Path, Payload};
use actix_web::{HttpRequest, get, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::IdempotencyKey;
use super::replies::{answer_with_list, created, to_json};
use crate::app::Context;
use crate::app::analysis::practice;
use crate::domain::analysis::Kind;
use crate::domain::practice::CardFilter;
use crate::domain::words::Word;
use crate::domain::{Caller, cursor};
use crate::engine::analysis::GamePhase;
use crate::http::problem::Reply;
use crate::http::request::{IncludeParameter, JsonBody, Paging, filters_beside, include, paging};
use crate::http::wire::{AnswerRequest, AnswerResult, Card, CardList};
use crate::rules::Variant;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(list_cards).service(answer_card);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct CardFilters {
    #[param(value_type = Option<String>)]
    variant: Option<Word<Variant>>,
    /// `play`, `double` or `take`.
    #[param(value_type = Option<String>)]
    kind: Option<Word<Kind>>,
    /// One of a variant's `phases`.
    #[param(value_type = Option<String>)]
    phase: Option<Word<GamePhase>>,
}

/// List the cards that are due
///
/// Each mistake and blunder in your analysed matches is a card. The costliest comes first.
#[utoipa::path(
    tag = "analysis", security(("token" = [])), params(CardFilters, IncludeParameter, Paging),
    responses((status = 200, description = "The cards", body = CardList)),
)]
#[get("/v1/me/practice")]
async fn list_cards(context: Data<Context>, caller: Caller, request: HttpRequest) -> Reply {
    let CardFilters { variant, kind, phase } = filters_beside::<CardFilters, IncludeParameter>(&request)?;
    let ((after, limit), include) = (paging(&request)?, include(&request)?);
    let filter = CardFilter {
        player: caller.id(),
        only_due: true,
        variant: variant.map(|word| word.0),
        kind: kind.map(|word| word.0),
        phase: phase.map(|word| word.0),
    };
    let (page, due) = practice::page(&context, &filter, after, limit).await?;
    let envelope = CardList { items: Vec::new(), due, next_cursor: page.next.map(|key| cursor::write(&key)) };
    answer_with_list(&request, &envelope, page.items, include, |card, include| to_json(&Card::new(card, include))).await
}

/// Answer a card
///
/// A loss under 0.02 is correct, and puts the card off for longer each time. A wrong answer brings it back in ten minutes.
/// An illegal one is refused, and changes nothing.
#[utoipa::path(
    tag = "analysis", security(("token" = [])), request_body = AnswerRequest, params(IdempotencyKey),
    responses((status = 200, description = "The verdict", body = AnswerResult)),
)]
#[post("/v1/me/practice/{id}/answer")]
async fn answer_card(
    context: Data<Context>,
    caller: Caller,
    request: HttpRequest,
    id: Path<Uuid>,
    payload: Payload,
) -> Reply {
    let body = JsonBody::receive(&request, payload).await?;
    let (given, key) = (body.read::<AnswerRequest>()?.read()?, body.key(&request, &format!("answer {id}"))?);
    let answered = practice::answer(&context, &caller, *id, given, key).await?;
    Ok(created(answered.is_repeat).status(StatusCode::OK).json(AnswerResult::from(answered)))
}
