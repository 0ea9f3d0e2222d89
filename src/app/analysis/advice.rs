//! The engine's opinion of a position that a player gives.

use crate::app::Context;
use crate::domain::Caller;
use crate::domain::analysis::{Answer, Question};
use crate::runtime::{Client, Limit, Result};
use crate::store::seats;

pub(crate) async fn evaluate(context: &Context, caller: &Caller, question: Question) -> Result<Answer> {
    admit(context, caller, &question).await?;
    context.compute.run(move || question.answer()).await
}

/// Counts a question against the caller's limit, and refuses one that would help them in a match that counts.
pub(super) async fn admit(context: &Context, caller: &Caller, question: &Question) -> Result<()> {
    context.limits.spend(Limit::Hint, Client::Player(caller.id()))?;
    let variant = question.situation.position.variant();
    let contested = context.database.with(async |connection| seats::contested(connection, caller.id(), variant).await);
    Ok(question.check_is_no_hint(&contested.await?)?)
}
