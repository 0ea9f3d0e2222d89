//! Changing an import, and what became of each file of a batch.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::Moment;
use super::new_match::Visibility;
use crate::app::history::batch::{FileOutcome, FileReport};
use crate::domain::library::Amendment;
use crate::domain::words::{Word, named};
use crate::rules::Side;

#[derive(Clone, Copy)]
enum Claim {
    White,
    Black,
    Neither,
}
named!(Claim { White = "white", Black = "black", Neither = "none" });

/// A field that is left out stays as it is, and an empty text is removed.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ImportChange {
    /// The seat that was yours: `white`, `black` or `none`.
    #[schema(value_type = Option<String>)]
    side: Option<Word<Claim>>,
    #[schema(max_length = 100)]
    event_name: Option<String>,
    #[schema(max_length = 100)]
    event_round: Option<String>,
    #[schema(max_length = 100)]
    site: Option<String>,
    /// It becomes the match's `created_at`, `updated_at` and `finished_at`. A plain date is 00:00 UTC.
    #[schema(value_type = Option<String>, format = DateTime)]
    played_at: Option<Moment>,
    /// `public` lets anyone with its id read it, and `private` takes that back.
    #[schema(value_type = Option<String>)]
    visibility: Option<Word<Visibility>>,
}

impl From<ImportChange> for Amendment {
    fn from(ImportChange { side, event_name, event_round, site, played_at, visibility }: ImportChange) -> Amendment {
        let side = side.map(|Word(claim)| match claim {
            Claim::White => Some(Side::White),
            Claim::Black => Some(Side::Black),
            Claim::Neither => None,
        });
        let is_public = visibility.map(|word| word.0 == Visibility::Public);
        Amendment { side, event_name, event_round, site, played_at: played_at.map(Moment::into_stored), is_public }
    }
}

/// What became of one file of a batch.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct BatchLine {
    /// Its name in the zip or the form, or its line in the export.
    file: String,
    /// How many files the batch has.
    files: u32,
    /// `imported`, `duplicate` or `refused`; more may come.
    outcome: &'static str,
    /// The new import, or the match of which the file is a duplicate.
    match_id: Option<Uuid>,
    /// White's name in the file.
    white: Option<String>,
    black: Option<String>,
    /// Whether a seat of that match is yours.
    claimed: Option<bool>,
    /// How many warnings the new import has.
    warnings: Option<u32>,
    /// Why the file was refused.
    detail: Option<String>,
}

impl BatchLine {
    pub fn new(FileReport { file, outcome }: FileReport, files: usize) -> BatchLine {
        let (outcome, kept, warnings, detail) = match outcome {
            FileOutcome::Imported { kept, warnings } => ("imported", Some(kept), Some(warnings as u32), None),
            FileOutcome::Duplicate { kept } => ("duplicate", Some(kept), None, None),
            FileOutcome::Refused { cause } => ("refused", None, None, Some(cause)),
        };
        let (match_id, claimed) = kept.as_ref().map(|kept| (kept.match_id, kept.is_claimed)).unzip();
        let [white, black] = Side::BOTH.map(|side| kept.as_ref().and_then(|kept| kept.names[side].clone()));
        BatchLine { file, files: files as u32, outcome, match_id, white, black, claimed, warnings, detail }
    }
}
