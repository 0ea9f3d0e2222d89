//! The lines of `GET /v1/me/export`.

use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_with::skip_serializing_none;
use uuid::Uuid;

use super::notices::{ContactDetails, ExportedDevice};
use super::practice::ExportedCard;
use super::rollout::ExportedRollout;
use super::{ChatMessage, Decision, Identity, LogEntry, MatchRecord, OperatorPlayer, Report, TokenInfo, Tournament};
use crate::app::history::personal::Datum;
use crate::app::matches::RecordPart;
use crate::domain::Usage;
use crate::domain::rating::{Rating, RatingChange};
use crate::domain::vacation::Stretch;

/// A match's line is its record, with this in place of the opening brace.
const MATCH_OPENING: &[u8] = br#"{"type":"match","#;

#[skip_serializing_none]
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Line {
    Account {
        #[serde(flatten)]
        player: OperatorPlayer,
        vacation_until: Option<DateTime<Utc>>,
        #[serde(flatten)]
        contact: Box<ContactDetails>,
    },
    Device(ExportedDevice),
    Identity(Identity),
    Usage {
        imports: u32,
        imported_events: i64,
        matches_today: u32,
        messages_today: u32,
    },
    Token(TokenInfo),
    Vacation {
        starts_at: DateTime<Utc>,
        ends_at: DateTime<Utc>,
    },
    VacationChange {
        at: DateTime<Utc>,
    },
    Rating {
        variant: String,
        rating: f64,
        matches: i32,
    },
    Block {
        player_id: Uuid,
        name: String,
    },
    RatingChange {
        variant: String,
        match_id: Uuid,
        at: DateTime<Utc>,
        rating: f64,
        change: f64,
        voided: Option<bool>,
    },
    Message(ChatMessage),
    Tournament(Box<Tournament>),
    Decision(Box<Decision>),
    Rollout(Box<ExportedRollout>),
    Card(Box<ExportedCard>),
    Report(Report),
    OperatorAction(LogEntry),
}

/// Appends a line, or a part of a match's.
pub(crate) fn write_datum(lines: &mut Vec<u8>, datum: Datum) {
    let line = match datum {
        Datum::Record(part) => return write_record(lines, *part),
        Datum::Account(player, contact) => Line::Account {
            vacation_until: player.vacation_until,
            player: player.into(),
            contact: Box::new((*contact).into()),
        },
        Datum::Device(device) => Line::Device((*device).into()),
        Datum::Identity(identity) => Line::Identity(identity.into()),
        Datum::Usage(Usage { imports, imported_events, matches_today, messages_today }) => {
            Line::Usage { imports, imported_events, matches_today, messages_today }
        }
        Datum::Token(token) => Line::Token(token.into()),
        Datum::Vacation(Stretch { starts_at, ends_at }) => Line::Vacation { starts_at, ends_at },
        Datum::VacationChange(at) => Line::VacationChange { at },
        Datum::Rating(Rating { variant, rating, matches, .. }) => Line::Rating { variant, rating, matches },
        Datum::Block(player) => Line::Block { player_id: player.id, name: player.name },
        Datum::RatingChange(RatingChange { variant, match_id, at, rating, change, is_reversal, .. }) => {
            Line::RatingChange { variant, match_id, at, rating, change, voided: is_reversal.then_some(true) }
        }
        Datum::Rollout(rollout) => Line::Rollout(Box::new((&*rollout).into())),
        Datum::Card(card) => Line::Card(Box::new((&*card).into())),
        Datum::Report(report) => Line::Report(report.into()),
        Datum::LogEntry(entry) => Line::OperatorAction(entry.into()),
        Datum::Message(message) => Line::Message(message.into()),
        Datum::Tournament(view) => Line::Tournament(Box::new((*view).into())),
        Datum::Decision(found) => Line::Decision(Box::new((*found).into())),
    };
    serde_json::to_writer(&mut *lines, &line).expect("a line has no map keys to refuse");
    lines.push(b'\n');
}

fn write_record(lines: &mut Vec<u8>, part: RecordPart) {
    let (start, is_first, is_last) = (lines.len(), part.opening.is_some(), part.is_last);
    MatchRecord::write_part(lines, part);
    if is_first {
        lines.splice(start..=start, MATCH_OPENING.iter().copied());
    }
    lines.extend(is_last.then_some(b'\n'));
}
