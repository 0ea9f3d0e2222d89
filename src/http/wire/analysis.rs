//! Analyses, and the decisions in them.

use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::plays::Chances;
use super::{Board, list, rounded};
use crate::domain::Skill;
use crate::domain::analysis::{Found, Judged, Progress, Report};
use crate::domain::library::FIRST_DATE;
use crate::domain::words::Named;
use crate::engine::Situation;
use crate::engine::analysis::{Judgement, Totals};
use crate::http::csv::{Notation, Row, Text};
use crate::rules::Side;

/// A finished match, judged. Equities are normalised: +1 is winning the cube's present value.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Analysis {
    /// `queued`, `running`, `done` or `failed`; more may come.
    status: &'static str,
    /// While it is running: the share that is done, from 0 to 1.
    progress: Option<f64>,
    /// What made the analysis. An older engine's is shown until it has been renewed.
    engine: Option<String>,
    white: Option<SideAnalysis>,
    black: Option<SideAnalysis>,
    /// Every roll, and every cube decision that was close or acted on, in order.
    decisions: Option<Vec<Decision>>,
}

/// How well one side played, and how lucky it was.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct SideAnalysis {
    /// Those that were not forced.
    plays: u32,
    /// Those that were close or acted on.
    cube_decisions: u32,
    play_loss: f64,
    cube_loss: f64,
    /// 500 times the mean loss of a decision; lower is better.
    pr: Option<f64>,
    /// The sum over the side's rolls.
    luck: f64,
    /// Not counting blunders.
    mistakes: u32,
    blunders: u32,
}

/// A roll and its play, or a cube decision. The fields from `match_id` on are given by a search.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Decision {
    /// The event that it led to.
    seq: u32,
    game: u32,
    /// Counted from 1 in each game, over both sides. A cube decision has that of the turn that follows.
    turn_number: u32,
    side: &'static str,
    /// `play`, `double` or `take`; more may come.
    kind: &'static str,
    dice: Option<Vec<u8>>,
    /// Notation, which is empty for a pass; or `double`, `no_double`, `take`, `beaver` or `drop`; more may come. Left out if a roll was never played.
    played: Option<String>,
    best: Option<String>,
    /// The best choice's equity less that of the one made. Passes, forced plays and illegal plays have none.
    loss: Option<f64>,
    /// `inaccuracy` from a loss of 0.02, `mistake` from 0.04 and `blunder` from 0.08.
    judgement: Option<&'static str>,
    /// The equity that the roll gained over the mean roll.
    luck: Option<f64>,
    /// The side's chance of winning the game afterwards.
    win_probability: f64,
    /// A key of the variant and the board as the side sees it, the same for either colour.
    position: String,
    /// What kind of position it is: one of the variant's `phases`.
    phase: &'static str,
    /// The side's chances afterwards. Engines before `kotra-3` kept neither these nor the cube's equities.
    chances: Option<Chances>,
    /// Points to win; 0 for money.
    length: u32,
    white_score: u32,
    black_score: u32,
    crawford: bool,
    /// Whether the match has a cube, which `xgid` cannot say.
    use_cube: bool,
    /// Before the decision, and for a `take` before the double.
    cube_value: u32,
    /// Left out while the cube is centred.
    cube_owner: Option<&'static str>,
    /// Of a `double` or a `take`: the doubler's equity if it rolls instead.
    no_double: Option<f64>,
    /// The doubler's equity after a take.
    double_take: Option<f64>,
    /// The doubler's equity after a drop.
    double_drop: Option<f64>,
    /// The doubler's equity after a beaver, where one is allowed.
    double_beaver: Option<f64>,
    match_id: Option<Uuid>,
    variant: Option<&'static str>,
    /// The name on the other seat.
    opponent: Option<String>,
    /// When the match ended, unless it is an import with no date.
    finished_at: Option<DateTime<Utc>>,
    /// The board before the decision.
    board: Option<Board>,
    /// In backgammon, the position with its dice, score, cube and rules.
    xgid: Option<String>,
}

list!(/** A page of your own decisions. */ DecisionList of Decision);

/// How many analyses are waiting.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct AnalysisCounts {
    /// After a request: the matches found that now wait. Otherwise: all your requests that wait or are running.
    pub queued: i64,
    /// Your matches that have an analysis. Left out after a request.
    pub done: Option<i64>,
}

pub(super) fn equity(value: impl Into<f64>) -> f64 {
    rounded(value.into(), 4)
}

pub(super) fn rating(value: Option<f64>) -> Option<f64> {
    value.map(|value| rounded(value, 3))
}

pub(super) fn engine_name(version: u16) -> String {
    format!("kotra-{version}")
}

/// The `status`, and the `progress` that goes with it.
pub(super) fn status_of(progress: Progress) -> (&'static str, Option<f64>) {
    match progress {
        Progress::Queued => ("queued", None),
        Progress::Running(share) => ("running", Some(rounded(share, 3))),
        Progress::Done => ("done", None),
        Progress::Failed => ("failed", None),
    }
}

impl From<Report> for Analysis {
    fn from(Report { progress, analysis }: Report) -> Analysis {
        let side = |side: Side| analysis.as_ref().map(|analysis| analysis.totals[side].into());
        let (status, share) = status_of(progress);
        Analysis {
            status,
            progress: share,
            engine: analysis.as_ref().map(|analysis| engine_name(analysis.engine)),
            white: side(Side::White),
            black: side(Side::Black),
            decisions: analysis.as_ref().map(|analysis| analysis.decisions.iter().map(Decision::new).collect()),
        }
    }
}

impl From<Totals> for SideAnalysis {
    fn from(totals: Totals) -> SideAnalysis {
        SideAnalysis {
            plays: totals.plays,
            cube_decisions: totals.cube_decisions,
            play_loss: equity(totals.play_loss),
            cube_loss: equity(totals.cube_loss),
            pr: rating(Skill::from(totals).pr()),
            luck: equity(totals.luck),
            mistakes: totals.mistakes,
            blunders: totals.blunders,
        }
    }
}

impl Decision {
    fn new(decision: &Judged) -> Decision {
        let (Situation { length, score, crawford, use_cube, cube_value, cube_owner, .. }, cube) =
            (decision.situation, decision.cube);
        Decision {
            seq: decision.seq,
            game: decision.game,
            turn_number: decision.turn_number,
            side: decision.side.name(),
            kind: decision.kind().name(),
            dice: decision.dice.map(|dice| dice.faces().to_vec()),
            played: decision.played.as_ref().map(|act| decision.describe(act)),
            best: decision.best.as_ref().map(|act| decision.describe(act)),
            loss: decision.loss.map(equity),
            judgement: decision.loss.and_then(Judgement::of).map(Named::name),
            luck: decision.luck.map(equity),
            win_probability: equity(decision.win_probability),
            position: decision.position_key().to_string(),
            phase: decision.phase().name(),
            chances: decision.odds.map(Chances::new),
            length: length.number(),
            white_score: score.white,
            black_score: score.black,
            crawford,
            use_cube,
            cube_value,
            cube_owner: cube_owner.map(Named::name),
            no_double: cube.map(|cube| equity(cube.no_double)),
            double_take: cube.map(|cube| equity(cube.double_take)),
            double_drop: cube.map(|cube| equity(cube.double_drop)),
            double_beaver: cube.and_then(|cube| cube.double_beaver).map(equity),
            match_id: None,
            variant: None,
            opponent: None,
            finished_at: None,
            board: None,
            xgid: None,
        }
    }
}

impl From<Found> for Decision {
    fn from(Found { key, decision, opponent }: Found) -> Decision {
        Decision {
            match_id: Some(key.match_id),
            variant: Some(decision.variant().name()),
            opponent,
            finished_at: Some(key.ended_at).filter(|&time| time >= FIRST_DATE),
            board: Some(decision.situation.position.board().into()),
            xgid: decision.xgid(),
            ..Decision::new(&decision)
        }
    }
}

/// A decision as a line of CSV. The dice are one number, such as 63, which no spreadsheet takes for a date.
#[derive(Default, Serialize)]
pub(in crate::http) struct DecisionRow {
    match_id: Option<Uuid>,
    finished_at: Option<DateTime<Utc>>,
    variant: Option<&'static str>,
    opponent: Text,
    game: u32,
    turn_number: u32,
    seq: u32,
    side: &'static str,
    kind: &'static str,
    dice: Option<u8>,
    played: Notation,
    best: Notation,
    loss: Option<f64>,
    judgement: Option<&'static str>,
    luck: Option<f64>,
    win_probability: f64,
    position: String,
    xgid: Option<String>,
    phase: &'static str,
    length: u32,
    white_score: u32,
    black_score: u32,
    cube_value: u32,
    cube_owner: Option<&'static str>,
}

impl Row for DecisionRow {}

impl From<Found> for DecisionRow {
    fn from(found: Found) -> DecisionRow {
        let dice = found.decision.dice.map(|dice| dice.high() * 10 + dice.low());
        let decision = Decision::from(found);
        DecisionRow {
            match_id: decision.match_id,
            finished_at: decision.finished_at,
            variant: decision.variant,
            opponent: Text::new(decision.opponent.as_deref()),
            game: decision.game,
            turn_number: decision.turn_number,
            seq: decision.seq,
            side: decision.side,
            kind: decision.kind,
            dice,
            played: Notation::new(decision.played),
            best: Notation::new(decision.best),
            loss: decision.loss,
            judgement: decision.judgement,
            luck: decision.luck,
            win_probability: decision.win_probability,
            position: decision.position,
            xgid: decision.xgid,
            phase: decision.phase,
            length: decision.length,
            white_score: decision.white_score,
            black_score: decision.black_score,
            cube_value: decision.cube_value,
            cube_owner: decision.cube_owner,
        }
    }
}
