//! Players' reports, bars, and the log of what is done with the operator's key.

use uuid::Uuid;

use super::text::check_prose;
use super::words::named;
use super::{Denial, Match, Sanctions};
use crate::matchplay::Time;
use crate::rules::Side;

const MOST_OPEN_REPORTS: u32 = 50;

/// What one player has told the operator about another. It has no `Debug`, so that no log can quote it.
pub(crate) struct Report {
    pub id: Uuid,
    pub reporter_id: Uuid,
    pub player_id: Uuid,
    pub match_id: Option<Uuid>,
    /// `None` once the reporter is deleted, or the player reported is and the report no longer holds its evidence.
    pub text: Option<String>,
    pub created_at: Time,
    pub resolved_at: Option<Time>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ReportStatus {
    Open,
    Resolved,
}

named!(ReportStatus { Open = "open", Resolved = "resolved" });

impl Report {
    pub fn status(&self) -> ReportStatus {
        if self.resolved_at.is_some() { ReportStatus::Resolved } else { ReportStatus::Open }
    }

    pub fn check_room(open_reports: u32) -> Result<(), Denial> {
        if open_reports < MOST_OPEN_REPORTS {
            Ok(())
        } else {
            Err(Denial::limit_reached("you may have 50 reports open"))
        }
    }
}

/// The sanctions of a deleted account, for whoever comes back with one of its logins or its address.
pub(crate) struct Bar {
    /// It stands for the login or the address.
    pub id: Uuid,
    /// The deleted account, or the one that has come back. Release 0.2.0 did not note it.
    pub player_id: Option<Uuid>,
    pub created_at: Time,
    pub sanctions: Sanctions,
}

/// One change made with the operator's key. Its texts are erased with either player's account.
#[derive(Clone, Debug, Default)]
pub(crate) struct OperatorAction {
    pub action: String,
    pub player_id: Option<Uuid>,
    pub other_player_id: Option<Uuid>,
    pub match_id: Option<Uuid>,
    pub report_id: Option<Uuid>,
    pub tournament_id: Option<Uuid>,
    pub reason: Option<String>,
    pub name: Option<String>,
    pub display_name: Option<String>,
    pub suspended_until: Option<Time>,
    pub muted_until: Option<Time>,
}

impl OperatorAction {
    pub fn to_player(action: &str, player: Uuid) -> OperatorAction {
        OperatorAction { action: action.to_owned(), player_id: Some(player), ..OperatorAction::default() }
    }

    pub fn to_match(action: &str, match_: &Match) -> OperatorAction {
        let [player_id, other_player_id] = Side::BOTH.map(|side| match_.claimant(side).map(|player| player.id));
        OperatorAction {
            action: action.to_owned(),
            player_id,
            other_player_id,
            match_id: Some(match_.id),
            ..OperatorAction::default()
        }
    }
}

pub(crate) struct LogEntry {
    pub id: Uuid,
    pub at: Time,
    pub logged: OperatorAction,
}

impl LogEntry {
    /// As the players concerned are shown it. A reason may quote a report, or speak of the other player.
    pub fn without_reason(self) -> LogEntry {
        LogEntry { logged: OperatorAction { reason: None, ..self.logged }, ..self }
    }
}

/// What the operator gives for the log.
pub(crate) fn check_reason(reason: &str) -> Result<(), Denial> {
    check_prose("reason", reason, 1000)
}
