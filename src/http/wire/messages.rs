//! What the two players of a match say to each other.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::list;
use crate::domain::message;
use crate::domain::words::Named;

/// What one player said to the other.
#[derive(Serialize, ToSchema)]
pub(crate) struct ChatMessage {
    id: Uuid,
    match_id: Uuid,
    /// The sender's.
    side: &'static str,
    /// Plain text, exactly as it was sent. Never show it as markup.
    text: String,
    at: DateTime<Utc>,
}

impl From<message::Message> for ChatMessage {
    fn from(message::Message { id, match_id, side, text, at, .. }: message::Message) -> ChatMessage {
        ChatMessage { id, match_id, side: side.name(), text, at }
    }
}

list!(/** A page of a match's messages, oldest first. */ ChatMessageList of ChatMessage);

/// A message to the opponent.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewChatMessage {
    #[schema(min_length = 1, max_length = 500)]
    pub text: String,
}

/// How far the caller has read.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MarkReadRequest {
    /// The last message shown, so that one which has just arrived stays unread. By default all are marked.
    pub last_id: Option<Uuid>,
}
