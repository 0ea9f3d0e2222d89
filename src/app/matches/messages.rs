//! What the two players of a match say to each other.

use uuid::Uuid;

use crate::app::{Context, jobs, keys};
use crate::domain::message::{self, Message};
use crate::domain::text::check_prose;
use crate::domain::{Caller, Denial, Match, NewJob, Notice, Page, RequestKey, StoredKey};
use crate::rules::Side;
use crate::runtime::{Client, Limit, News, Result, to_the_end};
use crate::store::matches::{self, LoadRequest};
use crate::store::messages::{self, Envelope};
use crate::store::{Connection, players};

/// A match's messages, as opened by one of its players.
pub(crate) struct Conversation {
    match_: Match,
    player: Uuid,
    side: Side,
}

pub(crate) struct Sent {
    pub message: Message,
    pub is_repeat: bool,
}

pub(crate) async fn open(context: &Context, id: Uuid, caller: &Caller) -> Result<Conversation> {
    let match_ = load(context, id).await?;
    let side = message::side_of(&match_, caller.id())?;
    Ok(Conversation { match_, player: caller.id(), side })
}

/// With no `caller`, it is the operator who reads.
pub(crate) async fn page(
    context: &Context,
    id: Uuid,
    caller: Option<&Caller>,
    after: Option<u32>,
    limit: usize,
) -> Result<Page<Message, u32>> {
    let match_ = load(context, id).await?;
    if let Some(caller) = caller {
        message::side_of(&match_, caller.id())?;
    }
    let after = after.unwrap_or(0);
    let found = context.database.with(async |connection| messages::list(connection, id, after, limit + 1).await);
    Ok(Page::cut(found.await?, limit, |message| message.number))
}

async fn load(context: &Context, id: Uuid) -> Result<Match> {
    Ok(context.loader.load(LoadRequest::for_nobody(id)).await?.ok_or(Denial::NO_MATCH)?.match_)
}

/// Up to the message `last`, or all of them.
pub(crate) async fn mark_read(context: &Context, conversation: &Conversation, last: Option<Uuid>) -> Result<()> {
    let id = conversation.match_.id;
    let is_known = context.database.transaction(async |connection| {
        matches::lock(connection, id).await?;
        messages::mark_read(connection, id, conversation.side, last).await
    });
    if is_known.await? { Ok(()) } else { Err(Denial::invalid("last_id", "is no message of this match").into()) }
}

pub(crate) async fn send(
    context: &Context,
    conversation: Conversation,
    text: String,
    key: Option<RequestKey>,
) -> Result<Sent> {
    check_prose("text", &text, message::LONGEST)?;
    let (context, Conversation { match_, player: sender, side }) = (context.clone(), conversation);
    let envelope = Envelope { match_id: match_.id, side, sender, recipient: message::recipient(&match_, side)?.id };
    let key = key.map(|key| StoredKey::of_message(key, match_.id, sender));
    to_the_end(async move {
        let save = async |connection: &mut Connection| save(&context, connection, &match_, envelope, &text, key).await;
        let (sent, deliveries) = context.database.transaction(save).await?;
        context.hub.publish(News::Chat { id: match_.id, players: [sender, envelope.recipient] });
        deliveries.iter().for_each(|job| context.job_signals.added(job));
        Ok(sent)
    })
    .await
}

/// Both accounts are locked, so that no deletion or block can miss the message.
async fn save(
    context: &Context,
    connection: &mut Connection,
    match_: &Match,
    envelope: Envelope,
    text: &str,
    key: Option<StoredKey>,
) -> Result<(Sent, Vec<NewJob>)> {
    let people: Vec<Uuid> = Side::BOTH.into_iter().filter_map(|side| match_.person_id(side)).collect();
    let accounts = players::lock(connection, &people).await?;
    let account = |id| accounts.iter().find(|account| account.id == id);
    let sender = account(envelope.sender).ok_or(Denial::BAD_TOKEN)?;
    if let Some(number) = keys::first_answer(connection, key).await? {
        let message = messages::by_number(connection, match_.id, number).await?;
        return Ok((Sent { message, is_repeat: true }, Vec::new()));
    }
    sender.sanctions.check_not_muted()?;
    account(envelope.recipient).ok_or(Denial::Forbidden("your opponent has deleted their account"))?;
    messages::standing(connection, envelope).await?.check()?;
    context.limits.spend(Limit::Message, Client::Player(sender.id))?;

    let message = messages::add(connection, envelope, text).await?;
    keys::remember(connection, key, sender.id, message.number).await?;
    let deliveries = jobs::notify(context, connection, Notice::of_message(match_, &message)).await?;
    Ok((Sent { message, is_repeat: false }, deliveries))
}
