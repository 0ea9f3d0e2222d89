//! What the operator's receiver is sent. The documentation comments here are published in the OpenAPI document.

use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::domain::words::Named;
use crate::domain::{MatchNotice, Notice, Player, Subject};

/// A notice to the operator's back end, signed as Standard Webhooks specifies.
#[derive(Serialize, ToSchema)]
pub(crate) struct Webhook {
    /// `challenge.received`, `match.started`, `match.finished`, `match.cancelled`, `turn.started`,
    /// `deadline.approaching`, `message.received`, `tournament.started`, `tournament.finished`,
    /// `tournament.cancelled`, `report.filed` or `player.deleted`; more may come.
    #[serde(rename = "type")]
    kind: String,
    /// When it happened.
    timestamp: DateTime<Utc>,
    data: WebhookData,
}

/// Which fields a webhook has depends on its `type`.
#[skip_serializing_none]
#[derive(Default, Serialize, ToSchema)]
struct WebhookData {
    /// The player to be told.
    player_id: Option<Uuid>,
    /// The operator's own id for that player.
    external_id: Option<String>,
    match_id: Option<Uuid>,
    /// The match's, once this had happened. A message has none.
    version: Option<u32>,
    variant: Option<String>,
    opponent_name: Option<String>,
    opponent_display_name: Option<String>,
    /// The game's.
    phase: Option<String>,
    /// When the side awaited loses on time, or a challenge lapses.
    deadline: Option<DateTime<Utc>>,
    /// In notation, the opponent's play that brought this about.
    last_play: Option<String>,
    /// For `match.finished`: `won` or `lost`.
    result: Option<String>,
    /// For `match.finished` and `match.cancelled`: the `reason` of the match's last event.
    reason: Option<String>,
    /// For `message.received`. The text is not sent.
    message_id: Option<Uuid>,
    /// The tournament, or that of the match.
    tournament_id: Option<Uuid>,
    /// For `report.filed`, which is for the operator and has no `player_id`.
    report_id: Option<Uuid>,
}

impl Webhook {
    pub(super) fn new(notice: &Notice, external_id: Option<String>, opponent: Option<Player>) -> Webhook {
        let people = WebhookData {
            player_id: notice.recipient(),
            external_id,
            opponent_name: opponent.as_ref().map(|player| player.name.clone()),
            opponent_display_name: opponent.and_then(|player| player.display_name),
            ..WebhookData::default()
        };
        let data = match notice.subject.clone() {
            Subject::Match(news) => people.with_match(news),
            Subject::Message { match_id, variant, message_id, tournament_id, .. } => WebhookData {
                match_id: Some(match_id),
                variant: Some(variant.0.name().to_owned()),
                message_id: Some(message_id),
                tournament_id,
                ..people
            },
            Subject::Tournament { tournament_id, variant, .. } => {
                WebhookData { tournament_id: Some(tournament_id), variant: Some(variant.0.name().to_owned()), ..people }
            }
            Subject::Report { report_id } => WebhookData { report_id: Some(report_id), ..people },
            Subject::Deletion { .. } => people,
        };
        Webhook { kind: notice.kind().to_owned(), timestamp: notice.at, data }
    }
}

impl WebhookData {
    fn with_match(self, news: MatchNotice) -> WebhookData {
        let MatchNotice {
            match_id, version, variant, phase, deadline, last_play, result, reason, tournament_id, ..
        } = news;
        let variant = variant.map(|variant| variant.0.name().to_owned());
        WebhookData {
            match_id: Some(match_id),
            version,
            variant,
            phase,
            deadline,
            last_play,
            result,
            reason,
            tournament_id,
            ..self
        }
    }
}
