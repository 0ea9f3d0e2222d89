//! The engine's opinion of a position that a player gives.

use std::sync::Arc;

use crate::domain::Caller;
use crate::engine::{self, EvaluatedPlay, Evaluation, RankedPlay, Situation};
use crate::rules::{Dice, Position};
use crate::runtime::{Client, Compute, Limit, Limits, Result};

pub(crate) struct Advice {
    pub(in crate::app) compute: Compute,
    pub(in crate::app) limits: Arc<Limits>,
}

impl Advice {
    pub async fn rank_plays(&self, caller: &Caller, position: Position, dice: Dice) -> Result<Vec<RankedPlay>> {
        self.think(caller, move || engine::hint(&position, dice)).await
    }

    pub async fn evaluate_plays(
        &self,
        caller: &Caller,
        situation: Situation,
        dice: Dice,
    ) -> Result<Vec<EvaluatedPlay>> {
        self.think(caller, move || engine::evaluate_plays(&situation, dice)).await
    }

    pub async fn evaluate_position(&self, caller: &Caller, situation: Situation) -> Result<Evaluation> {
        self.think(caller, move || engine::evaluate_position(&situation)).await
    }

    async fn think<T: Send + 'static>(&self, caller: &Caller, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        self.limits.spend(Limit::Hint, Client::Player(caller.id()))?;
        self.compute.run(work).await
    }
}
