//! Reports, players as the operator sees them, and the operator's log.

use chrono::{DateTime, SubsecRound, Utc};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{ChatMessage, Moment, list};
use crate::app::moderation::{players, reports};
use crate::domain::message::Message;
use crate::domain::words::Named;
use crate::domain::{self, Sanctions, moderation};

/// A complaint about a player.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewReport {
    /// An id or a name.
    player: String,
    /// A match that the caller may see.
    match_id: Option<Uuid>,
    #[schema(min_length = 1, max_length = 2000)]
    text: String,
}

impl From<NewReport> for reports::NewReport {
    fn from(NewReport { player, match_id, text }: NewReport) -> Self {
        reports::NewReport { player, match_id, text }
    }
}

/// What one player has told the operator about another.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Report {
    id: Uuid,
    /// `open` or `resolved`.
    status: &'static str,
    reporter_id: Uuid,
    /// The player reported.
    player_id: Uuid,
    match_id: Option<Uuid>,
    /// Plain text. It is erased with either account, though with that of the player reported only once the report is
    /// resolved or 90 days old.
    text: Option<String>,
    /// In the operator's list, until then: a copy of the latest 100 messages of the match, or else between the two players.
    messages: Option<Vec<ChatMessage>>,
    created_at: DateTime<Utc>,
    resolved_at: Option<DateTime<Utc>>,
}

impl From<moderation::Report> for Report {
    fn from(report: moderation::Report) -> Report {
        let status = report.status().name();
        let moderation::Report { id, reporter_id, player_id, match_id, text, created_at, resolved_at } = report;
        Report { id, status, reporter_id, player_id, match_id, text, messages: None, created_at, resolved_at }
    }
}

impl Report {
    pub fn with_evidence((report, messages): (moderation::Report, Vec<Message>)) -> Report {
        let messages = (!messages.is_empty()).then(|| messages.into_iter().map(ChatMessage::from).collect());
        Report { messages, ..report.into() }
    }
}

list!(/** A page of reports, oldest first. */ ReportList of Report);

/// What was done about a report.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ResolveRequest {
    /// For the log.
    pub reason: Option<String>,
}

/// A player, as the operator sees them.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct OperatorPlayer {
    id: Uuid,
    name: String,
    display_name: Option<String>,
    bot: bool,
    created_at: DateTime<Utc>,
    has_password: bool,
    external_id: Option<String>,
    /// Only while it is in force.
    suspended_until: Option<DateTime<Utc>>,
    /// Only while it is in force.
    muted_until: Option<DateTime<Utc>>,
}

impl From<domain::Player> for OperatorPlayer {
    fn from(player: domain::Player) -> OperatorPlayer {
        let domain::Player { id, name, display_name, bot, created_at, has_password, external_id, .. } = player;
        let Sanctions { suspended_until, muted_until } = player.sanctions;
        OperatorPlayer {
            id,
            name,
            display_name,
            bot,
            created_at,
            has_password,
            external_id,
            suspended_until,
            muted_until,
        }
    }
}

list!(/** A page of players, by name. */ OperatorPlayerList of OperatorPlayer);

/// A field that is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OperatorPlayerChange {
    name: Option<String>,
    /// An empty text removes it.
    display_name: Option<String>,
    /// Ties the player, a guest too, to a user of your own login. An empty text removes it.
    external_id: Option<String>,
    /// A time that has passed lifts the suspension.
    #[schema(value_type = Option<DateTime<Utc>>)]
    suspended_until: Option<Moment>,
    /// A time that has passed lifts the mute.
    #[schema(value_type = Option<DateTime<Utc>>)]
    muted_until: Option<Moment>,
    /// For the log, which only the operator reads.
    #[schema(min_length = 1, max_length = 1000)]
    reason: String,
}

impl From<OperatorPlayerChange> for players::PlayerChange {
    fn from(
        OperatorPlayerChange { name, display_name, external_id, suspended_until, muted_until, reason }: OperatorPlayerChange,
    ) -> Self {
        let [suspended_until, muted_until] =
            [suspended_until, muted_until].map(|until| Some(until?.0.trunc_subsecs(6)));
        players::PlayerChange {
            name,
            display_name,
            external_id,
            sanctions: Sanctions { suspended_until, muted_until },
            reason,
        }
    }
}

/// A token for a player who is locked out.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RecoveryRequest {
    /// What to call the token.
    pub label: Option<String>,
}

/// Why a match is voided.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct VoidRequest {
    /// For the log, which only the operator reads.
    #[schema(min_length = 1, max_length = 1000)]
    pub reason: String,
}

/// Which of a player's rated wins to void, and why.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct VoidWinsRequest {
    /// For the log, which only the operator reads.
    #[schema(min_length = 1, max_length = 1000)]
    pub reason: String,
    /// Only those that ended at this time or later. A plain date is 00:00 UTC.
    #[schema(value_type = Option<DateTime<Utc>>)]
    pub since: Option<Moment>,
}

/// What voiding a player's wins came to.
#[derive(Serialize, ToSchema)]
pub(crate) struct VoidedWins {
    /// How many matches this request voided.
    pub voided: u32,
}

/// The sanctions of a deleted account, which hold for whoever comes back with its `external_id`.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Bar {
    id: Uuid,
    /// The deleted account, or the one that has come back. A player has a bar for each login and address.
    player_id: Option<Uuid>,
    created_at: DateTime<Utc>,
    /// Only while it is in force.
    suspended_until: Option<DateTime<Utc>>,
    /// Only while it is in force.
    muted_until: Option<DateTime<Utc>>,
}

impl From<moderation::Bar> for Bar {
    fn from(moderation::Bar { id, player_id, created_at, sanctions }: moderation::Bar) -> Bar {
        let Sanctions { suspended_until, muted_until } = sanctions;
        Bar { id, player_id, created_at, suspended_until, muted_until }
    }
}

list!(/** A page of bars, oldest first. */ BarList of Bar);

/// One change made with the operator's key. Its texts are erased when either player's account is deleted.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct LogEntry {
    id: Uuid,
    at: DateTime<Utc>,
    /// `create_token`, `recover_account`, `change_player`, `delete_player`, `create_match`, `void_match`,
    /// `resolve_report`, `lift_bar`, `start_tournament`, `change_tournament`, `cancel_tournament`, `add_entrant`,
    /// `remove_from_tournament`, `report_result` or `clear_result`; more may come.
    action: String,
    /// The player concerned: in a match, White.
    player_id: Option<Uuid>,
    /// Black, or whoever filed a report.
    other_player_id: Option<Uuid>,
    match_id: Option<Uuid>,
    report_id: Option<Uuid>,
    tournament_id: Option<Uuid>,
    reason: Option<String>,
    /// What `change_player` set, as are the next three.
    name: Option<String>,
    display_name: Option<String>,
    suspended_until: Option<DateTime<Utc>>,
    muted_until: Option<DateTime<Utc>>,
}

impl From<moderation::LogEntry> for LogEntry {
    fn from(moderation::LogEntry { id, at, logged }: moderation::LogEntry) -> LogEntry {
        LogEntry {
            id,
            at,
            action: logged.action,
            player_id: logged.player_id,
            other_player_id: logged.other_player_id,
            match_id: logged.match_id,
            report_id: logged.report_id,
            tournament_id: logged.tournament_id,
            reason: logged.reason,
            name: logged.name,
            display_name: logged.display_name,
            suspended_until: logged.suspended_until,
            muted_until: logged.muted_until,
        }
    }
}

list!(/** A page of the operator's log, newest first. */ OperatorLog of LogEntry);
