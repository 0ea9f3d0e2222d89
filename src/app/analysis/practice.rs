//! A player's cards: those that are due, and an answer to one.

use uuid::Uuid;

use super::advice;
use crate::app::{Context, keys};
use crate::domain::practice::{Attempt, Card, CardFilter, CardKey, GivenAnswer, Marked};
use crate::domain::{Caller, Denial, Page, RequestKey, StoredKey};
use crate::matchplay::Time;
use crate::runtime::Result;
use crate::store::{Connection, cards, installation, players};

const NO_CARD: Denial = Denial::NotFound("card");

pub(crate) struct Answered {
    pub card: Card,
    pub marked: Marked,
    pub due_at: Time,
    pub is_repeat: bool,
}

/// A page, and the number of cards on all pages.
pub(crate) async fn page(
    context: &Context,
    filter: &CardFilter,
    after: Option<CardKey>,
    limit: usize,
) -> Result<(Page<Card, CardKey>, i64)> {
    let read = async |connection: &mut Connection| {
        Ok((cards::page(connection, filter, after, limit).await?, cards::count(connection, filter).await?))
    };
    context.database.with(read).await
}

/// A card may be answered before it is due. An answer that is refused leaves it as it was.
pub(crate) async fn answer(
    context: &Context,
    caller: &Caller,
    id: Uuid,
    given: GivenAnswer,
    key: Option<RequestKey>,
) -> Result<Answered> {
    let (player, key) = (caller.id(), key.map(|key| StoredKey::of_answer(key, caller.id())));
    let card = context.database.with(async |connection| cards::find(connection, player, id).await).await?;
    let card = card.ok_or(NO_CARD)?;
    let attempt = Attempt::new(&card.mistake, given)?;
    advice::admit(context, caller, &attempt.question).await?;
    let marked = context.compute.run(move || attempt.mark()).await?;

    let reschedule = async |connection: &mut Connection| {
        players::lock(connection, &[player]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
        if let Some(due_at) = keys::first_answer(connection, key).await? {
            return Ok((due_at, true));
        }
        let schedule = cards::lock_schedule(connection, id).await?.ok_or(NO_CARD)?;
        let schedule = schedule.after(marked.is_correct(), installation::now(connection).await?);
        cards::set_schedule(connection, id, schedule).await?;
        keys::remember(connection, key, player, schedule.due_at).await?;
        Result::<_>::Ok((schedule.due_at, false))
    };
    let (due_at, is_repeat) = context.database.transaction(reschedule).await?;
    Ok(Answered { card, marked, due_at, is_repeat })
}
