//! An import as its owner keeps it: whose seat is theirs, where and when it was played, and what it is found by.

use chrono::NaiveDate;
use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use super::Denial;
use super::import::{ImportedMatch, fingerprint};
use crate::formats::mat::Occasion;
use crate::matchplay::{Event, Time};
use crate::rules::{BySide, Side};

const LONGEST_TEXT: usize = 100;
const MOST_OWN_NAMES: usize = 20;

/// What an imported match has in place of players.
#[derive(Clone, Debug, Default)]
pub(crate) struct Import {
    pub importer_id: Uuid,
    pub names: BySide<Option<String>>,
    /// Lines of the file, each with what was odd about it.
    pub warnings: Vec<(u32, String)>,
    /// The seat that the importer has claimed.
    pub side: Option<Side>,
    pub occasion: Occasion,
    /// Release 0.1.0 did not note it.
    pub imported_at: Option<Time>,
    /// The date that the file gave.
    pub file_time: Option<Time>,
    /// That, or the importer's correction.
    pub played_at: Option<Time>,
    /// `None` only for a released import whose history is damaged.
    pub fingerprint: Option<[u8; 16]>,
}

/// A file that has been read, with its [`fingerprint`].
pub(crate) struct Fingerprinted {
    pub file: ImportedMatch,
    fingerprint: [u8; 16],
}

impl From<ImportedMatch> for Fingerprinted {
    fn from(file: ImportedMatch) -> Fingerprinted {
        let fingerprint = fingerprint(BySide::from_fn(|side| file.names[side].as_deref()), &file.events);
        Fingerprinted { file, fingerprint }
    }
}

/// What an import is found by.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Labels {
    pub name_keys: BySide<String>,
    pub event_key: Option<String>,
    pub fingerprint: Option<[u8; 16]>,
    pub file_day: Option<NaiveDate>,
}

/// A text without its letter case, and short enough for an index.
pub(crate) fn label_key(text: &str) -> String {
    let decomposed: String = text.trim().chars().take(LONGEST_TEXT).filter(|c| !c.is_control()).nfkd().collect();
    caseless::default_case_fold_str(&decomposed).nfkc().take(LONGEST_TEXT).collect()
}

impl Import {
    pub fn new(
        importer_id: Uuid,
        Fingerprinted { file, fingerprint }: &Fingerprinted,
        side: Option<Side>,
        now: Time,
    ) -> Import {
        Import {
            importer_id,
            names: file.names.clone(),
            warnings: file.warnings.clone(),
            side,
            occasion: file.occasion.clone(),
            imported_at: Some(now),
            file_time: file.played_at,
            played_at: file.played_at,
            fingerprint: Some(*fingerprint),
        }
    }

    /// Adds what release 0.1.0 did not keep. It dated all of a match file's events at the moment of the import.
    pub fn complete(&mut self, history: &[Event]) {
        self.fingerprint = Some(fingerprint(BySide::from_fn(|side| self.names[side].as_deref()), history));
        let (first, last) = (history.first().map(|event| event.at), history.last().map(|event| event.at));
        self.imported_at = self.imported_at.or(first.filter(|_| first == last));
    }

    pub fn labels(&self) -> Labels {
        Labels {
            name_keys: BySide::from_fn(|side| label_key(self.names[side].as_deref().unwrap_or_default())),
            event_key: self.occasion.event_name.as_deref().map(label_key),
            fingerprint: self.fingerprint,
            file_day: self.file_time.map(|time| time.date_naive()),
        }
    }

    /// Unless a seat is claimed already, claims the one that is claimed in a `duplicate`, whose columns may be swapped.
    pub fn claim_as_in(&mut self, duplicate: &Import) {
        let (own, theirs) = (self.labels().name_keys, duplicate.labels().name_keys);
        let Some(side) = duplicate.side else { return };
        self.side = self.side.or([side, !side].into_iter().find(|&seat| own[seat] == theirs[side]));
    }

    /// An empty text removes a field.
    pub fn amend(&mut self, amendment: Amendment, now: Time) -> Result<(), Denial> {
        let Occasion { event_name, event_round, site } = &mut self.occasion;
        for (field, kept, given) in [
            ("event_name", event_name, amendment.event_name),
            ("event_round", event_round, amendment.event_round),
            ("site", site, amendment.site),
        ] {
            let Some(text) = given else { continue };
            if text.trim().chars().count() > LONGEST_TEXT || text.contains(char::is_control) {
                return Err(Denial::invalid(field, "may have up to 100 characters, and no control character"));
            }
            *kept = Occasion::text(&text);
        }
        if amendment.played_at.is_some_and(|time| time > now) {
            return Err(Denial::invalid("played_at", "must not be in the future"));
        }
        self.played_at = amendment.played_at.or(self.played_at);
        self.side = amendment.side.unwrap_or(self.side);
        Ok(())
    }
}

/// What an importer changes. No event is rewritten.
#[derive(Clone, Debug)]
pub(crate) struct Amendment {
    /// `Some(None)` gives the seat up.
    pub side: Option<Option<Side>>,
    pub event_name: Option<String>,
    pub event_round: Option<String>,
    pub site: Option<String>,
    pub played_at: Option<Time>,
}

/// The names under which an importer appears in their files.
#[derive(Clone, Debug, Default)]
pub(crate) struct OwnNames(Vec<String>);

impl OwnNames {
    pub fn new(names: Vec<String>) -> Result<OwnNames, Denial> {
        if names.len() > MOST_OWN_NAMES {
            return Err(Denial::invalid("as", "may be given up to 20 times"));
        }
        Ok(OwnNames(names))
    }

    /// The seat with the first of the names that is in the file.
    pub fn side_in(&self, file: &ImportedMatch) -> Option<Side> {
        self.0.iter().find_map(|name| file.side_named(name))
    }

    /// The same, where it is an error if names were given and none is in the file.
    pub fn require_side_in(&self, file: &ImportedMatch) -> Result<Option<Side>, Denial> {
        match self.side_in(file) {
            None if !self.0.is_empty() => {
                let [white, black] = Side::BOTH.map(|side| file.names[side].as_deref().unwrap_or_default());
                Err(Denial::invalid("as", format!("must be a name in the file, which has `{white}` and `{black}`")))
            }
            side => Ok(side),
        }
    }
}
