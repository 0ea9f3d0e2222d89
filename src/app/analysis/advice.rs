//! The engine's opinion of a position that a player gives.

use crate::app::Context;
use crate::domain::Caller;
use crate::engine::{self, EvaluatedPlay, Evaluation, Situation};
use crate::rules::Dice;
use crate::runtime::{Client, Limit, Result};

pub(crate) async fn evaluate_plays(
    context: &Context,
    caller: &Caller,
    situation: Situation,
    dice: Dice,
) -> Result<Vec<EvaluatedPlay>> {
    think(context, caller, move || engine::evaluate_plays(&situation, dice)).await
}

pub(crate) async fn evaluate_position(context: &Context, caller: &Caller, situation: Situation) -> Result<Evaluation> {
    think(context, caller, move || engine::evaluate_position(&situation)).await
}

async fn think<T: Send + 'static>(
    context: &Context,
    caller: &Caller,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    context.limits.spend(Limit::Hint, Client::Player(caller.id()))?;
    context.compute.run(work).await
}
