//! A match as a line of CSV.

use serde::Serialize;
use uuid::Uuid;

use super::analysis::{equity, rating};
use crate::domain::Match;
use crate::domain::words::Named;
use crate::engine::analysis::Totals;
use crate::http::csv::{Row, Text};
use crate::matchplay::{Status, Time};
use crate::rules::{BySide, Side};

/// `side`, `opponent` and `result` are those of the player whose matches are listed. An import with no date has no times.
#[derive(Default, Serialize)]
pub(in crate::http) struct MatchRow {
    id: Uuid,
    variant: &'static str,
    source: &'static str,
    status: &'static str,
    rated: bool,
    length: u32,
    created_at: Option<Time>,
    finished_at: Option<Time>,
    white: Text,
    black: Text,
    white_score: u32,
    black_score: u32,
    winner: Option<&'static str>,
    reason: Option<&'static str>,
    side: Option<&'static str>,
    opponent: Text,
    result: Option<&'static str>,
    event_name: Text,
    event_round: Text,
    site: Text,
    tournament_id: Option<Uuid>,
    round: Option<u32>,
    voided: bool,
    white_pr: Option<f64>,
    black_pr: Option<f64>,
    white_luck: Option<f64>,
    black_luck: Option<f64>,
}

impl Row for MatchRow {}

impl MatchRow {
    pub fn new(match_: &Match, analysis: Option<BySide<Totals>>, player: Option<Uuid>) -> MatchRow {
        let (state, (created_at, updated_at)) = (&match_.state, match_.times());
        let player = player.filter(|_| !match_.is_pass_and_play());
        let side = player.and_then(|player| match_.side_of(player).or(match_.claimed_side(player)));
        let result = state.standing_result();
        let has_won = result.zip(side).map(|(result, side)| result.winner == side);
        let (occasion, is_dated) = (match_.occasion(), !match_.is_undated());
        let pr = |side| rating(analysis?[side].pr());
        let luck = |side| Some(equity(analysis?[side].luck));
        MatchRow {
            id: match_.id,
            variant: state.variant().name(),
            source: if match_.import.is_some() { "imported" } else { "played" },
            status: state.status.name(),
            rated: match_.rated,
            length: state.settings.terms.length.number(),
            created_at: is_dated.then_some(created_at),
            finished_at: (is_dated && state.status == Status::Finished).then_some(updated_at),
            white: Text::new(match_.name(Side::White)),
            black: Text::new(match_.name(Side::Black)),
            white_score: state.score.white,
            black_score: state.score.black,
            winner: result.map(|result| result.winner.name()),
            reason: result.map(|result| result.reason.name()),
            side: side.map(Named::name),
            opponent: Text::new(side.and_then(|side| match_.name(!side))),
            result: has_won.map(|has_won| if has_won { "won" } else { "lost" }),
            event_name: Text::new(occasion.event_name.as_deref()),
            event_round: Text::new(occasion.event_round.as_deref()),
            site: Text::new(occasion.site.as_deref()),
            tournament_id: match_.fixture.map(|fixture| fixture.tournament_id),
            round: match_.fixture.map(|fixture| fixture.round),
            voided: state.voided,
            white_pr: pr(Side::White),
            black_pr: pr(Side::Black),
            white_luck: luck(Side::White),
            black_luck: luck(Side::Black),
        }
    }
}
