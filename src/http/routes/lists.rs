//! Many matches: the filtered list, its export, and the inbox.

use actix_web::web::{Bytes, Data, Json};
use actix_web::{HttpRequest, HttpResponse, get};
use chrono::{DateTime, Utc};
use futures_util::stream;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::app::accounts::Directory;
use crate::app::history::Lists;
use crate::app::matches::RecordPart;
use crate::domain::Caller;
use crate::domain::cursor::PageKey;
use crate::domain::search::{Filter, ListCursor, Sort};
use crate::domain::words::{Word, named};
use crate::http::memory::hold;
use crate::http::problem::{Problem, Reply};
use crate::http::request::{Paging, filters, paging, viewer};
use crate::http::wire::{Match, MatchList, MatchRecord};
use crate::matchplay::Status;
use crate::rules::{Side, Variant};
use crate::runtime;

/// The matches and events that an export has in hand, and their JSON.
const EXPORT_BYTES: usize = 3 << 19;

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(get_inbox).service(list_matches).service(export_matches);
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Won,
    Lost,
}
named!(Outcome { Won = "won", Lost = "lost" });

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Played,
    Imported,
}
named!(Source { Played = "played", Imported = "imported" });

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Descending,
    Ascending,
}
named!(Direction { Descending = "desc", Ascending = "asc" });

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct MatchFilters {
    /// Only this player's matches: an id, a name or `me`.
    player: Option<String>,
    /// With `player`: only against this one.
    opponent: Option<String>,
    /// With `player`: the side they had, `white` or `black`.
    #[param(value_type = Option<String>)]
    side: Option<Word<Side>>,
    /// With `player`: `won` or `lost`.
    #[param(value_type = Option<String>)]
    result: Option<Word<Outcome>>,
    #[param(value_type = Option<String>)]
    variant: Option<Word<Variant>>,
    /// `open` (the lobby), `playing`, `finished` or `cancelled`.
    #[param(value_type = Option<String>)]
    status: Option<Word<Status>>,
    rated: Option<bool>,
    /// `played` or `imported`.
    #[param(value_type = Option<String>)]
    source: Option<Word<Source>>,
    /// Only where the sort's time is this or later.
    since: Option<DateTime<Utc>>,
    /// Only where the sort's time is before this.
    until: Option<DateTime<Utc>>,
    /// `updated` (the default), `finished` (which lists only finished matches) or `created`.
    #[param(value_type = Option<String>)]
    sort: Option<Word<Sort>>,
    /// `desc` (the default) or `asc`.
    #[param(value_type = Option<String>)]
    order: Option<Word<Direction>>,
}

async fn read_filter(directory: &Directory, request: &HttpRequest) -> Reply<Filter> {
    let (viewer, asked) = (viewer(request).await?, filters::<MatchFilters>(request)?);
    let relative =
        [("opponent", asked.opponent.is_some()), ("side", asked.side.is_some()), ("result", asked.result.is_some())];
    if let Some((field, _)) = relative.into_iter().find(|&(_, given)| given && asked.player.is_none()) {
        return Err(Problem::invalid(field, "needs `player`"));
    }
    check_time("since", asked.since)?;
    check_time("until", asked.until)?;
    Ok(Filter {
        player: directory.player_id(asked.player.as_deref(), viewer.as_ref()).await?,
        opponent: directory.player_id(asked.opponent.as_deref(), viewer.as_ref()).await?,
        viewer: viewer.map(|caller| caller.id()),
        side: asked.side.map(|word| word.0),
        won: asked.result.map(|word| word.0 == Outcome::Won),
        variant: asked.variant.map(|word| word.0),
        status: asked.status.map(|word| word.0),
        rated: asked.rated,
        imported: asked.source.map(|word| word.0 == Source::Imported),
        since: asked.since,
        until: asked.until,
        sort: asked.sort.map(|word| word.0).unwrap_or_default(),
        ascending: asked.order == Some(Word(Direction::Ascending)),
    })
}

/// PostgreSQL cannot hold every time that can be written.
fn check_time(field: &str, time: Option<DateTime<Utc>>) -> Reply<()> {
    let is_possible = time.is_none_or(|time| time.is_possible());
    if is_possible { Ok(()) } else { Err(Problem::invalid(field, "holds an impossible time")) }
}

/// Search matches
///
/// Only matches that the caller may see are listed. The pages keep the order that the first one had.
#[utoipa::path(
    tag = "history", security((), ("token" = [])), params(MatchFilters, Paging),
    responses((status = 200, description = "The matches", body = MatchList)),
)]
#[get("/v1/matches")]
async fn list_matches(lists: Data<Lists>, directory: Data<Directory>, request: HttpRequest) -> Reply<Json<MatchList>> {
    let (filter, (cursor, limit)) = (read_filter(&directory, &request).await?, paging::<ListCursor>(&request)?);
    Ok(Json(MatchList::new(lists.page(&filter, cursor, limit).await?, Match::plain)))
}

/// Export matches
///
/// Every match that the filters find, as one `record.json` a line.
#[utoipa::path(
    tag = "history", security((), ("token" = [])), params(MatchFilters),
    responses((status = 200, description = "The records", content_type = "application/x-ndjson", body = String)),
)]
#[get("/v1/matches/export")]
async fn export_matches(lists: Data<Lists>, directory: Data<Directory>, request: HttpRequest) -> Reply {
    let filter = read_filter(&directory, &request).await?;
    hold(&request, EXPORT_BYTES)?;
    let export = lists.export(&filter).await?;
    hold(&request, export.bytes_noted())?;
    // A failure midway breaks off the reply, so that it cannot be taken for a whole export.
    let chunks = stream::try_unfold(export, async |mut export| {
        Ok::<_, runtime::Error>(export.next().await?.map(|parts| (lines_of(parts), export)))
    });
    Ok(HttpResponse::Ok().content_type("application/x-ndjson").streaming(chunks))
}

fn lines_of(parts: Vec<RecordPart>) -> Bytes {
    let mut lines = Vec::new();
    for part in parts {
        let line_end = part.is_last.then_some(b'\n');
        MatchRecord::write_part(&mut lines, part);
        lines.extend(line_end);
    }
    lines.into()
}

/// List the matches that wait for you
///
/// Challenges are included. The earliest deadline comes first.
#[utoipa::path(
    tag = "matches", security(("token" = [])), params(Paging),
    responses((status = 200, description = "The matches", body = MatchList)),
)]
#[get("/v1/me/inbox")]
async fn get_inbox(lists: Data<Lists>, caller: Caller, request: HttpRequest) -> Reply<Json<MatchList>> {
    let (after, limit) = paging(&request)?;
    Ok(Json(MatchList::new(lists.inbox(&caller, after, limit).await?, Match::plain)))
}
