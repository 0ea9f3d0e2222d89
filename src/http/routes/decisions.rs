//! The search through a player's own decisions.

use std::num::NonZeroU16;

use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, get};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::filters::{Source, TableFormat};
use super::parameters::read_roll;
use super::replies::download;
use crate::app::Context;
use crate::app::accounts::directory;
use crate::app::analysis::decisions;
use crate::domain::analysis::{Away, DecisionFilter, DecisionSort, Found, Grade, Kind, Sought};
use crate::domain::labels::SoughtName;
use crate::domain::words::Word;
use crate::domain::{Caller, Scope};
use crate::engine::analysis::GamePhase;
use crate::http::csv;
use crate::http::memory::hold;
use crate::http::problem::Reply;
use crate::http::request::{Paging, filters_beside, paging, query};
use crate::http::wire::{Decision, DecisionList, DecisionRow, Moment};
use crate::rules::Variant;
use crate::runtime;

const ROWS_AT_ONCE: usize = 1000;
/// Those rows, the matches that they are from, and their text.
const TABLE_BYTES: usize = 2 << 20;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(search_decisions);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct DecisionFilters {
    #[param(value_type = Option<String>)]
    variant: Option<Word<Variant>>,
    /// `play`, `double` or `take`.
    #[param(value_type = Option<String>)]
    kind: Option<Word<Kind>>,
    /// Only decisions that lost this much or more.
    #[param(minimum = 0, maximum = 6)]
    min_loss: Option<f64>,
    /// A roll in either order, such as `6-3`.
    dice: Option<String>,
    /// 1 for a game's opening play, 2 for the reply, and so on.
    #[param(value_type = Option<u32>, minimum = 1, maximum = 65535)]
    turn_number: Option<NonZeroU16>,
    /// A decision's `position`, an XGID or a GNU Backgammon id. Only the checkers and the side on roll count.
    position: Option<String>,
    /// Only matches against this player: an id or a name.
    opponent: Option<String>,
    /// Any part of the other seat's name, in any letter case and with or without accents. In double quotes, the whole name.
    opponent_name: Option<String>,
    /// One of a variant's `phases`.
    #[param(value_type = Option<String>)]
    phase: Option<Word<GamePhase>>,
    /// Your points to go and then your opponent's, such as `3-5`; or `money`.
    away: Option<String>,
    match_id: Option<Uuid>,
    /// `played`, `imported` or `all` (the default).
    #[param(value_type = Option<String>)]
    source: Option<Word<Source>>,
    /// Only matches that ended at this time or later. A plain date is 00:00 UTC.
    #[param(value_type = Option<DateTime<Utc>>)]
    since: Option<Moment>,
    /// Only matches that ended before this time. A plain date is 00:00 UTC.
    #[param(value_type = Option<DateTime<Utc>>)]
    until: Option<Moment>,
    /// `time` (the default) for the latest first, or `loss` for the worst first.
    #[param(value_type = Option<String>)]
    sort: Option<Word<DecisionSort>>,
}

impl DecisionFilters {
    async fn read(&self, context: &Context, caller: &Caller) -> Reply<DecisionFilter> {
        let scope = Scope {
            player: caller.id(),
            viewer: Some(caller.id()),
            variant: self.variant.map(|word| word.0),
            opponent: directory::player_id(context, self.opponent.as_deref(), Some(caller)).await?,
            opponent_name: self.opponent_name.as_deref().map(SoughtName::parse),
            imported: self.source.and_then(|word| word.0.is_imported()),
            since: self.since.map(|moment| moment.0),
            until: self.until.map(|moment| moment.0),
        };
        Ok(DecisionFilter {
            scope,
            kind: self.kind.map(|word| word.0),
            least_grade: self.min_loss.map(Grade::from_least).transpose()?.unwrap_or_default(),
            dice: self.dice.as_deref().map(read_roll).transpose()?,
            turn_number: self.turn_number.map(NonZeroU16::get),
            position: self.position.as_deref().map(Sought::parse).transpose()?,
            phase: self.phase.map(|word| word.0),
            away: self.away.as_deref().map(Away::parse).transpose()?,
            match_id: self.match_id,
            sort: self.sort.map(|word| word.0).unwrap_or_default(),
        })
    }
}

/// Search your decisions
///
/// They come from your matches that have been analysed, and the imports in which you have claimed a seat.
#[utoipa::path(
    tag = "analysis", security(("token" = [])), params(DecisionFilters, TableFormat, Paging),
    responses((status = 200, description = "The decisions", content((DecisionList = "application/json"), (String = "text/csv")))),
)]
#[get("/v1/me/decisions")]
async fn search_decisions(context: Data<Context>, caller: Caller, request: HttpRequest) -> Reply {
    let (asked, (after, limit)) = (filters_beside::<DecisionFilters, TableFormat>(&request)?, paging(&request)?);
    let filter = asked.read(&context, &caller).await?;
    if !query::<TableFormat>(&request)?.is_csv() {
        return Ok(HttpResponse::Ok()
            .json(DecisionList::new(decisions::page(&context, &filter, after, limit).await?, Decision::from)));
    }
    hold(&request, TABLE_BYTES)?;
    let lines = |found: Vec<Found>| csv::lines(found.into_iter().map(DecisionRow::from));
    let first = decisions::page(&context, &filter, after, ROWS_AT_ONCE).await?;
    // A failure midway breaks off the reply, so that it cannot be taken for a whole table.
    let later = stream::try_unfold((context, filter, first.next), move |(context, filter, after)| async move {
        let Some(after) = after else { return Ok(None) };
        let page = decisions::page_patiently(&context, &filter, after, ROWS_AT_ONCE).await?;
        Ok::<_, runtime::Error>(Some((lines(page.items), (context, filter, page.next))))
    });
    let opening = [csv::heading::<DecisionRow>(), lines(first.items)];
    Ok(download("decisions.csv", csv::MEDIA_TYPE).streaming(stream::iter(opening.map(Ok)).chain(later)))
}
