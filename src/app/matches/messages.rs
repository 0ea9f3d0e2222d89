//! What the two players of a match say to each other.

use std::sync::Arc;

use uuid::Uuid;

use super::write_path::WritePath;
use crate::domain::message::{self, Message};
use crate::domain::text::check_prose;
use crate::domain::{Caller, Denial, Job, Match, NewJob, Notice, Page, RequestKey};
use crate::rules::Side;
use crate::runtime::{Client, Hub, JobSignals, Limit, Limits, News, Result, to_the_end};
use crate::store::matches::{self, LoadRequest};
use crate::store::messages::{self, Envelope};
use crate::store::{Connection, Database, jobs, players};

#[derive(Clone)]
pub(crate) struct Messages {
    pub(in crate::app) database: Database,
    pub(in crate::app) path: Arc<WritePath>,
    pub(in crate::app) limits: Arc<Limits>,
    pub(in crate::app) hub: Arc<Hub>,
    pub(in crate::app) jobs: Arc<JobSignals>,
}

/// A match's messages, as opened by one of its players.
pub(crate) struct Conversation {
    messages: Messages,
    match_: Match,
    player: Uuid,
    side: Side,
}

pub(crate) struct Sent {
    pub message: Message,
    pub is_repeat: bool,
}

impl Messages {
    pub async fn open(&self, id: Uuid, caller: &Caller) -> Result<Conversation> {
        let match_ = self.load(id).await?;
        let side = message::side_of(&match_, caller.id())?;
        Ok(Conversation { messages: self.clone(), match_, player: caller.id(), side })
    }

    /// With no `caller`, it is the operator who reads.
    pub async fn page(
        &self,
        id: Uuid,
        caller: Option<&Caller>,
        after: Option<u32>,
        limit: usize,
    ) -> Result<Page<Message, u32>> {
        let match_ = self.load(id).await?;
        caller.map(|caller| message::side_of(&match_, caller.id())).transpose()?;
        let list =
            async |connection: &mut Connection| messages::list(connection, id, after.unwrap_or(0), limit + 1).await;
        Ok(Page::cut(self.database.with(list).await?, limit, |message| message.number))
    }

    async fn load(&self, id: Uuid) -> Result<Match> {
        Ok(self.path.loader.load(LoadRequest::for_nobody(id)).await?.ok_or(Denial::NO_MATCH)?.match_)
    }
}

impl Conversation {
    /// Up to the message `last`, or all of them.
    pub async fn mark_read(&self, last: Option<Uuid>) -> Result<()> {
        let mark = async |connection: &mut Connection| {
            matches::lock(connection, self.match_.id).await?;
            messages::mark_read(connection, self.match_.id, self.side, last).await
        };
        let is_known = self.messages.database.transaction(mark).await?;
        if is_known { Ok(()) } else { Err(Denial::invalid("last_id", "is no message of this match").into()) }
    }

    pub async fn send(self, text: String, key: Option<RequestKey>) -> Result<Sent> {
        check_prose("text", &text, message::LONGEST)?;
        let recipient = message::recipient(&self.match_, self.side)?.id;
        let envelope = Envelope { match_id: self.match_.id, side: self.side, sender: self.player, recipient, key };
        to_the_end(async move {
            let Messages { database, hub, jobs, .. } = &self.messages;
            let (sent, webhook) =
                database.transaction(async |connection| self.save(connection, envelope, &text).await).await?;
            hub.publish(News::Chat { id: envelope.match_id, players: [envelope.sender, recipient] });
            webhook.iter().for_each(|job| jobs.added(job));
            Ok(sent)
        })
        .await
    }

    /// Both accounts are locked, so that no deletion or block can miss the message.
    async fn save(
        &self,
        connection: &mut Connection,
        envelope: Envelope,
        text: &str,
    ) -> Result<(Sent, Option<NewJob>)> {
        let people: Vec<Uuid> = Side::BOTH.into_iter().filter_map(|side| self.match_.person_id(side)).collect();
        let accounts = players::lock(connection, &people).await?;
        let account = |id| accounts.iter().find(|account| account.id == id);
        let sender = account(envelope.sender).ok_or(Denial::BAD_TOKEN)?;
        if let Some((request_hash, message)) = messages::by_key(connection, envelope).await? {
            RequestKey::check_repeat(envelope.key, request_hash)?;
            return Ok((Sent { message, is_repeat: true }, None));
        }
        sender.sanctions.check_not_muted()?;
        account(envelope.recipient).ok_or(Denial::Forbidden("your opponent has deleted their account"))?;
        messages::standing(connection, envelope).await?.check()?;
        self.messages.limits.spend(Limit::Message, Client::Player(envelope.sender))?;

        let message = messages::add(connection, envelope, text).await?;
        let notice = Notice::of_message(&self.match_, &message).filter(|_| self.messages.path.policy.webhooks);
        let webhook = notice.map(|notice| Job::webhook(&notice).at_once());
        if let Some(job) = &webhook {
            jobs::add(connection, job).await?;
        }
        Ok((Sent { message, is_repeat: false }, webhook))
    }
}
