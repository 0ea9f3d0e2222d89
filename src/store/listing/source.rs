//! Which rows hold the matches that fit a filter and that its viewer may see.

use uuid::Uuid;

use crate::domain::search::{Filter, Sort};
use crate::matchplay::Status;
use crate::rules::Side;
use crate::store::players::is_bot;

/// The rows of a table that are at one stage and fit a filter.
pub(super) struct Source {
    pub table: Table,
    pub stage: Stage,
    pub filter: Filter,
}

#[derive(Clone, Copy)]
pub(super) enum Table {
    PublicMatches,
    /// Those of the filter's player.
    Seats(Visibility),
    /// One seat of each of a tournament's matches.
    Tournament(Uuid, Visibility),
}

#[derive(Clone, Copy)]
pub(super) enum Visibility {
    Public,
    Private,
    Any,
}

/// Each has its own order: live matches by their last update, ended ones by their end, and all by their creation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Live,
    Ended,
    Any,
}

impl Source {
    /// The sources of the matches whose place in the list no play can change.
    pub fn settled(filter: &Filter) -> Vec<Source> {
        sources(filter, if filter.sort == Sort::Created { Stage::Any } else { Stage::Ended })
    }

    /// The sources of all the other matches.
    pub fn moving(filter: &Filter) -> Vec<Source> {
        let is_over = filter.won.is_some() || matches!(filter.status, Some(Status::Finished | Status::Cancelled));
        if filter.sort != Sort::Updated || is_over || filter.finds_only_imports() {
            return Vec::new();
        }
        sources(filter, Stage::Live)
    }
}

fn sources(filter: &Filter, stage: Stage) -> Vec<Source> {
    let is_own_list = filter.player.is_some() && filter.player == filter.viewer;
    if let Some(id) = filter.tournament {
        let visibility = if is_own_list || filter.is_member { Visibility::Any } else { Visibility::Public };
        return vec![Source { table: Table::Tournament(id, visibility), stage, filter: filter.clone() }];
    }
    if is_own_list {
        return Vec::from_iter(seats(filter.clone(), Visibility::Any, stage));
    }
    let mut sources = public(filter, stage);
    sources.extend(only_the_viewers(filter, stage));
    sources
}

/// What anybody may see.
fn public(filter: &Filter, stage: Stage) -> Vec<Source> {
    let matches = |filter| Source { table: Table::PublicMatches, stage, filter };
    if filter.finds_only_imports() {
        return Vec::new();
    }
    match filter.player {
        None => vec![matches(filter.clone())],
        // A bot has no limit on live matches, and only `matches` can give them in order.
        Some(player) if stage == Stage::Live && is_bot(player) && filter.opponent.is_none() => {
            let sides = Side::BOTH.into_iter().filter(|&side| filter.side != Some(!side));
            sides.map(|side| matches(Filter { side: Some(side), ..filter.clone() })).collect()
        }
        Some(_) => Vec::from_iter(seats(filter.clone(), Visibility::Public, stage)),
    }
}

/// What the viewer sees besides, by having a seat in it.
fn only_the_viewers(filter: &Filter, stage: Stage) -> Option<Source> {
    let viewer = filter.viewer?;
    if filter.player.is_none() {
        // The viewer's own challenges are in their lobby, though not in everybody's.
        let visibility = if filter.is_lobby() { Visibility::Any } else { Visibility::Private };
        return seats(Filter { player: Some(viewer), ..filter.clone() }, visibility, stage);
    }
    if filter.opponent.is_some_and(|opponent| opponent != viewer) {
        return None;
    }
    seats(Filter { opponent: Some(viewer), ..filter.clone() }, Visibility::Private, stage)
}

/// A bot has too many seats to look through for one opponent, so those matches are found from the opponent's seats.
fn seats(filter: Filter, visibility: Visibility, stage: Stage) -> Option<Source> {
    let filter = match (filter.player.is_some_and(is_bot), filter.opponent.map(is_bot)) {
        // Bots never play each other.
        (true, Some(true)) => return None,
        (true, Some(false)) => filter.turned_round(),
        _ => filter,
    };
    Some(Source { table: Table::Seats(visibility), stage, filter })
}
