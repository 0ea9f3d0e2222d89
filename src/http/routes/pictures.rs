//! A match or a position as a picture.

use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::parameters::{At, InviteCode, read_roll, reader, variant_in_path};
use super::replies::picture;
use crate::app::Context;
use crate::app::analysis::decisions;
use crate::app::matches::reading;
use crate::domain::Denial;
use crate::domain::analysis::{PositionKey, diagram};
use crate::domain::given::GivenSituation;
use crate::domain::json::Start;
use crate::domain::words::Word;
use crate::engine::Situation;
use crate::formats::svg;
use crate::http::problem::{Problem, Reply};
use crate::http::request::query;
use crate::rules::{BySide, Dice, Side, Variant};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(get_board_picture).service(get_position_picture);
}

/// Draw the board
#[utoipa::path(
    tag = "history", security((), ("token" = [])), params(At, InviteCode),
    responses((status = 200, description = "A picture", content_type = "image/svg+xml", body = String)),
)]
#[get("/v1/matches/{id}/board.svg")]
async fn get_board_picture(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply {
    let reader = reader(&request, *id)?;
    let At { at } = query(&request)?;
    let (view, last_play) = reading::with_last_play(&context, &reader, at).await?;
    Ok(picture(svg::board(&view.match_.state, last_play.as_ref(), view.match_.names())))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Diagram {
    /// A backgammon position from eXtreme Gammon, with its dice, score and cube.
    xgid: Option<String>,
    /// A backgammon position from GNU Backgammon, seen from `turn`; or `position:match`, as it copies them.
    gnubg_position_id: Option<String>,
    /// A decision's `position`, in any variant. It gives only the checkers, with the decider on roll.
    position: Option<String>,
    /// The side on roll: `white` or `black`.
    #[param(value_type = Option<String>)]
    turn: Option<Word<Side>>,
    /// A roll to show, such as `6-3`.
    dice: Option<String>,
}

impl Diagram {
    async fn read(self, context: &Context, variant: Variant) -> Reply<(Situation, Option<Dice>)> {
        let Diagram { xgid, gnubg_position_id, position, turn, dice } = self;
        let dice = dice.as_deref().map(read_roll).transpose()?;
        if [&xgid, &gnubg_position_id, &position].into_iter().flatten().count() != 1 {
            return Err(Problem::invalid("xgid", "give exactly one of `xgid`, `gnubg_position_id` and `position`"));
        }
        if let Some(text) = position {
            let key = PositionKey::parse(text.trim());
            let key = key.ok_or_else(|| Problem::invalid("position", "must be a decision's `position`"))?;
            let decision = decisions::any_in(context, variant, key).await?;
            return Ok((diagram::board_alone(&decision, turn.map(|word| word.0)), dice));
        }
        // A `+` that was not escaped arrives as a space.
        let gnubg_position_id = gnubg_position_id.map(|id| id.replace(' ', "+"));
        let start = Start { xgid, gnubg_position_id, turn, ..Start::default() };
        let given = GivenSituation { start, ..GivenSituation::default() };
        let (situation, dice_in_id) = given.read(variant).map_err(Denial::from)?;
        Ok((situation, dice.or(dice_in_id)))
    }
}

/// Draw a position
///
/// Give one of `xgid`, `gnubg_position_id` and `position`. It needs no token, so it can be the `src` of an image.
#[utoipa::path(
    tag = "variants", params(Diagram),
    responses((status = 200, description = "A picture", content_type = "image/svg+xml", body = String)),
)]
#[get("/v1/variants/{variant}/board.svg")]
async fn get_position_picture(context: Data<Context>, request: HttpRequest, variant: Path<String>) -> Reply {
    let variant = variant_in_path(&variant)?;
    let (situation, dice) = query::<Diagram>(&request)?.read(&context, variant).await?;
    Ok(picture(svg::board(&diagram::standing_at(&situation, dice), None, BySide::default())))
}
