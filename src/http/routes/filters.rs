//! What lists, statistics and searches are narrowed by.

use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use crate::app::Context;
use crate::app::accounts::directory;
use crate::domain::labels::SoughtName;
use crate::domain::lobby::{OfferFilter, Pace};
use crate::domain::search::{Filter, Sort};
use crate::domain::words::{Word, named};
use crate::domain::{Caller, Denial};
use crate::http::problem::{Problem, Reply};
use crate::http::wire::Moment;
use crate::matchplay::Status;
use crate::rules::{Side, Variant};

/// For what reads through all of a player's matches, of which a bot has no limit.
pub(super) const NOT_FOR_A_BOT: &str = "cannot search a bot's matches; use `opponent`";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Json,
    Csv,
}
named!(Format { Json = "json", Csv = "csv" });

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct TableFormat {
    /// `json` (the default), or `csv` for a table of all that is found.
    #[param(value_type = Option<String>)]
    format: Option<Word<Format>>,
}

impl TableFormat {
    pub fn is_csv(&self) -> bool {
        self.format == Some(Word(Format::Csv))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Played,
    Imported,
    All,
}
named!(Source { Played = "played", Imported = "imported", All = "all" });

impl Source {
    /// `None` for both.
    pub fn is_imported(self) -> Option<bool> {
        (self != Source::All).then_some(self == Source::Imported)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Won,
    Lost,
}
named!(Outcome { Won = "won", Lost = "lost" });

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Descending,
    Ascending,
}
named!(Direction { Descending = "desc", Ascending = "asc" });

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct MatchFilters {
    /// Only this player's matches: an id, a name or `me`.
    pub player: Option<String>,
    /// With `player`: only against this one.
    opponent: Option<String>,
    /// With `player`: the side they had, `white` or `black`.
    #[param(value_type = Option<String>)]
    side: Option<Word<Side>>,
    /// With `player`: `won` or `lost`.
    #[param(value_type = Option<String>)]
    result: Option<Word<Outcome>>,
    /// With a `player` who is no bot: how either seat's name begins, in any letter case and with or without accents.
    name: Option<String>,
    /// With a `player` who is no bot: any part of the other seat's name or display name, in the same way. In double
    /// quotes, the whole name.
    opponent_name: Option<String>,
    /// Only your imports from this event, in any letter case and with or without accents.
    event_name: Option<String>,
    /// Only this tournament's matches.
    tournament: Option<Uuid>,
    #[param(value_type = Option<String>)]
    variant: Option<Word<Variant>>,
    /// `open` (the lobby), `playing`, `finished` or `cancelled`.
    #[param(value_type = Option<String>)]
    status: Option<Word<Status>>,
    rated: Option<bool>,
    /// In the lobby: only offers of this many points.
    length: Option<u32>,
    /// In the lobby: `live` (a delay under an hour), `post` (an hour or more) or `none` (no clock).
    #[param(value_type = Option<String>)]
    pace: Option<Word<Pace>>,
    /// With `true`, the lobby's offers that the caller may join with no code. It needs a token.
    joinable: Option<bool>,
    /// `played`, `imported` or `all` (the default).
    #[param(value_type = Option<String>)]
    source: Option<Word<Source>>,
    /// Only where the sort's time is this or later. A plain date is 00:00 UTC.
    #[param(value_type = Option<DateTime<Utc>>)]
    since: Option<Moment>,
    /// Only where the sort's time is before this. A plain date is 00:00 UTC.
    #[param(value_type = Option<DateTime<Utc>>)]
    until: Option<Moment>,
    /// `created` (the default), `finished` (which lists only finished matches) or `updated`, in which a match moves
    /// when it is played on.
    #[param(value_type = Option<String>)]
    sort: Option<Word<Sort>>,
    /// `desc` (the default) or `asc`.
    #[param(value_type = Option<String>)]
    order: Option<Word<Direction>>,
}

impl MatchFilters {
    pub async fn read(self, context: &Context, viewer: Option<&Caller>) -> Reply<Filter> {
        let names = [("name", self.name.is_some()), ("opponent_name", self.opponent_name.is_some())];
        let relative =
            [("opponent", self.opponent.is_some()), ("side", self.side.is_some()), ("result", self.result.is_some())];
        if self.player.is_none() {
            refuse_any(&relative, "needs `player`")?;
            refuse_any(&names, "needs `player`")?;
        }
        let player = match &self.player {
            Some(reference) => Some(directory::player(context, reference, viewer).await?),
            None => None,
        };
        if player.as_ref().is_some_and(|player| player.bot) {
            refuse_any(&names, NOT_FOR_A_BOT)?;
        }
        let (status, offers) = self.read_lobby(viewer)?;
        Ok(Filter {
            player: player.map(|player| player.id),
            name: self.name,
            opponent_name: self.opponent_name.as_deref().map(SoughtName::parse),
            event_name: self.event_name,
            tournament: self.tournament,
            is_member: false,
            opponent: directory::player_id(context, self.opponent.as_deref(), viewer).await?,
            viewer: viewer.map(Caller::id),
            side: self.side.map(|word| word.0),
            won: self.result.map(|word| word.0 == Outcome::Won),
            variant: self.variant.map(|word| word.0),
            status,
            offers,
            rated: self.rated,
            imported: self.source.and_then(|word| word.0.is_imported()),
            since: self.since.map(|moment| moment.0),
            until: self.until.map(|moment| moment.0),
            sort: self.sort.map(|word| word.0).unwrap_or_default(),
            ascending: self.order == Some(Word(Direction::Ascending)),
        })
    }

    /// The status, which `joinable` implies, and what is asked of offers.
    fn read_lobby(&self, viewer: Option<&Caller>) -> Reply<(Option<Status>, OfferFilter)> {
        let (length, pace, joinable) = (self.length, self.pace.map(|word| word.0), self.joinable == Some(true));
        if joinable && viewer.is_none() {
            return Err(Denial::Unauthenticated("`joinable` needs a token").into());
        }
        let status = self.status.map(|word| word.0).or(joinable.then_some(Status::Open));
        if status != Some(Status::Open) {
            let of_the_lobby = [("length", length.is_some()), ("pace", pace.is_some()), ("joinable", joinable)];
            refuse_any(&of_the_lobby, "needs `status=open`")?;
        }
        Ok((status, OfferFilter { length, pace, joinable, ..OfferFilter::default() }))
    }
}

/// Refuses the first of the parameters that was given.
pub(super) fn refuse_any(parameters: &[(&'static str, bool)], reason: &'static str) -> Reply<()> {
    match parameters.iter().find(|&&(_, is_given)| is_given) {
        Some(&(name, _)) => Err(Problem::invalid(name, reason)),
        None => Ok(()),
    }
}
