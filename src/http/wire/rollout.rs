//! Rollouts, as their askers read and export them.

use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::analysis::{engine_name, status_of};
use super::evaluation::CubeEvaluation;
use super::plays::{Chances, estimate};
use super::{Board, Evaluation, Play};
use crate::domain::analysis::{KeptRollout, RolloutWork};
use crate::domain::words::Named;
use crate::engine;
use crate::engine::rollout::RolledPosition;

/// A position or its plays, played out many times. Once it is done, it has an evaluation's fields.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Rollout {
    id: Uuid,
    /// `queued`, `running`, `done` or `failed`; more may come.
    status: &'static str,
    /// While it is running: the share that is done, from 0 to 1.
    progress: Option<f64>,
    created_at: DateTime<Utc>,
    /// What played the games.
    engine: Option<String>,
    /// How many games were played from each choice.
    trials: Option<u32>,
    /// With dice: the plays that were compared, best first.
    plays: Option<Vec<Play>>,
    /// Without dice: the chance of winning the game.
    win_probability: Option<f64>,
    chances: Option<Chances>,
    /// Without dice: the equity if both sides handle the cube rightly.
    equity: Option<f64>,
    /// That of `equity`. A single trial has none.
    standard_error: Option<f64>,
    cube: Option<CubeEvaluation>,
}

/// A rollout in a player's export, which says what was asked.
#[skip_serializing_none]
#[derive(Serialize)]
pub(super) struct ExportedRollout {
    #[serde(flatten)]
    rollout: Rollout,
    #[serde(flatten)]
    asked: Option<Asked>,
}

#[skip_serializing_none]
#[derive(Serialize)]
struct Asked {
    variant: &'static str,
    board: Board,
    turn: &'static str,
    dice: Option<[u8; 2]>,
    length: u32,
    white_score: u32,
    black_score: u32,
    crawford: bool,
    use_cube: bool,
    cube_value: u32,
    cube_owner: Option<&'static str>,
    jacoby: bool,
    beavers: bool,
    max_cube: Option<u32>,
}

/// With the standard error of its `equity`.
fn figures(RolloutWork { rollout, played, .. }: &RolloutWork) -> (Evaluation, Option<f32>) {
    if let Some(RolledPosition { evaluation, standard_error, cube_errors }) = rollout.position() {
        return (Evaluation::of_position(&evaluation, cube_errors), standard_error);
    }
    let play = |play| Play::rolled_out(&rollout.situation.position, &play, played.as_ref());
    let plays = rollout.ranked_plays().map(|plays| plays.into_iter().map(play).collect());
    (Evaluation { plays, ..Evaluation::default() }, None)
}

impl From<&KeptRollout> for Rollout {
    fn from(kept: &KeptRollout) -> Rollout {
        let (status, progress) = status_of(kept.progress());
        let done = kept.work.as_ref().filter(|work| work.is_complete());
        let (evaluation, standard_error) = done.map(figures).unwrap_or_default();
        let Evaluation { plays, win_probability, chances, equity, cube } = evaluation;
        Rollout {
            id: kept.id,
            status,
            progress,
            created_at: kept.created_at,
            engine: done.map(|work| engine_name(work.engine)),
            trials: done.map(|work| work.rollout.trials),
            plays,
            win_probability,
            chances,
            equity,
            standard_error: standard_error.map(estimate),
            cube,
        }
    }
}

impl From<&KeptRollout> for ExportedRollout {
    fn from(kept: &KeptRollout) -> ExportedRollout {
        let asked = |RolloutWork { rollout, .. }: &RolloutWork| {
            let engine::Situation { position, length, score, crawford, use_cube, cube_value, cube_owner, max_cube } =
                rollout.situation;
            Asked {
                variant: position.variant().name(),
                board: position.board().into(),
                turn: position.turn().name(),
                dice: rollout.plays.as_ref().map(|(dice, _)| dice.faces()),
                length: length.number(),
                white_score: score.white,
                black_score: score.black,
                crawford,
                use_cube,
                cube_value,
                cube_owner: cube_owner.map(Named::name),
                jacoby: length.money_rules().jacoby,
                beavers: length.money_rules().beavers,
                max_cube,
            }
        };
        ExportedRollout { rollout: kept.into(), asked: kept.work.as_ref().map(asked) }
    }
}
