//! A player's statistics.

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::filters::{NOT_FOR_A_BOT, Source, refuse_any};
use crate::app::Context;
use crate::app::accounts::directory;
use crate::app::history::ratings;
use crate::domain::labels::SoughtName;
use crate::domain::words::Word;
use crate::domain::{Breakdown, Scope};
use crate::http::problem::Reply;
use crate::http::request::{filters, viewer};
use crate::http::wire::{Moment, Stats};
use crate::rules::Variant;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(get_stats);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct StatsFilters {
    #[param(value_type = Option<String>)]
    variant: Option<Word<Variant>>,
    /// Only matches against this player: an id, a name or `me`.
    opponent: Option<String>,
    /// Any part of the other seat's name, in any letter case and with or without accents. In double quotes, the whole name.
    opponent_name: Option<String>,
    /// `played` (the default), `imported` or `all`. An import counts once it is claimed, and only for its owner.
    #[param(value_type = Option<String>)]
    source: Option<Word<Source>>,
    /// Only matches that ended at this time or later. A plain date is 00:00 UTC.
    #[param(value_type = Option<DateTime<Utc>>)]
    since: Option<Moment>,
    /// Only matches that ended before this time. A plain date is 00:00 UTC.
    #[param(value_type = Option<DateTime<Utc>>)]
    until: Option<Moment>,
    /// `month` adds `periods`. `phase`, `score`, `length` and `opponent` add `groups`.
    #[param(value_type = Option<String>)]
    by: Option<Word<Breakdown>>,
}

/// Read a player's statistics
///
/// Only matches that the caller may see are counted.
#[utoipa::path(
    tag = "ratings", security((), ("token" = [])), params(StatsFilters),
    responses((status = 200, description = "The statistics", body = Stats)),
)]
#[get("/v1/players/{player}/stats")]
async fn get_stats(context: Data<Context>, request: HttpRequest, player: Path<String>) -> Reply<Json<Stats>> {
    let viewer = viewer(&request).await?;
    let asked = filters::<StatsFilters>(&request)?;
    let (player, by) = (directory::player(&context, &player, viewer.as_ref()).await?, asked.by.map(|word| word.0));
    if player.bot {
        let reads_each_match = matches!(by, Some(Breakdown::Length | Breakdown::Opponent)) && asked.opponent.is_none();
        refuse_any(&[("opponent_name", asked.opponent_name.is_some()), ("by", reads_each_match)], NOT_FOR_A_BOT)?;
    }
    let scope = Scope {
        player: player.id,
        opponent_name: asked.opponent_name.as_deref().map(SoughtName::parse),
        opponent: directory::player_id(&context, asked.opponent.as_deref(), viewer.as_ref()).await?,
        viewer: viewer.map(|caller| caller.id()),
        variant: asked.variant.map(|word| word.0),
        imported: asked.source.map_or(Source::Played, |word| word.0).is_imported(),
        since: asked.since.map(|moment| moment.0),
        until: asked.until.map(|moment| moment.0),
    };
    Ok(Json(ratings::statistics(&context, &scope, by).await?.into()))
}
