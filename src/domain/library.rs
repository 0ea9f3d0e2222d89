//! An import as its owner keeps it: whose seat is theirs, where and when it was played, and what it is found by.

use chrono::NaiveDate;
use uuid::Uuid;

use super::Denial;
use super::import::{Fingerprint, ImportedMatch};
use super::labels::{LONGEST_TEXT, bare_name, label_key};
use crate::formats::mat::Occasion;
use crate::matchplay::{Event, Time};
use crate::rules::{BySide, Side};

/// No match has a date before the year 1000. Earlier times are the places of imports that have none.
pub(crate) const FIRST_DATE: Time = Time::from_timestamp(-30_610_224_000, 0).expect("it is a time");
const YEAR_ZERO: Time = Time::from_timestamp(-62_167_219_200, 0).expect("it is a time");
const MOST_OWN_NAMES: usize = 20;

/// The earliest time that `since` and `until` allow, if either is given. An import with no date is in no such span.
pub(crate) fn start_of_span(since: Option<Time>, until: Option<Time>) -> Option<Time> {
    since.max(since.or(until).map(|_| FIRST_DATE))
}

/// What an imported match has in place of players.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// Whether anyone with its id may read it. Even so, it is in nobody else's lists.
    pub is_public: bool,
    /// The same match as it was played here, if the importer's statistics count that already.
    pub duplicate_of: Option<Uuid>,
}

/// A file that has been read.
pub(crate) struct Fingerprinted {
    pub file: ImportedMatch,
    pub fingerprint: Fingerprint,
}

impl From<ImportedMatch> for Fingerprinted {
    fn from(file: ImportedMatch) -> Fingerprinted {
        Fingerprinted { fingerprint: Fingerprint::of(&file.names, &file.events), file }
    }
}

/// What an import is found by.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Labels {
    pub name_keys: BySide<String>,
    pub event_key: Option<String>,
    /// On the seat that is not claimed, once the other is.
    pub opponent_name: Option<String>,
    pub fingerprint: Option<[u8; 16]>,
    pub file_day: Option<NaiveDate>,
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
            fingerprint: Some(fingerprint.hash),
            is_public: false,
            duplicate_of: None,
        }
    }

    /// Adds what an earlier release did not keep. 0.1.0 dated all of a match file's events at the moment of the import.
    pub fn complete(&mut self, history: &[Event]) {
        self.fingerprint = Some(Fingerprint::of(&self.names, history).hash);
        let (first, last) = (history.first().map(|event| event.at), history.last().map(|event| event.at));
        self.imported_at = self.imported_at.or(first.filter(|_| first == last));
    }

    /// If it has no date, the time by which it is sorted: before any date, and in the order of importing.
    /// Release 0.1.0 noted neither time for a record, whose events have their own.
    pub fn place_if_undated(&self) -> Option<Time> {
        self.imported_at.filter(|_| self.played_at.is_none()).map(|time| YEAR_ZERO + (time - Time::UNIX_EPOCH))
    }

    pub fn labels(&self) -> Labels {
        let name = |side| bare_name(self.names[side].as_deref().unwrap_or_default());
        Labels {
            name_keys: BySide::from_fn(|side| label_key(name(side))),
            opponent_name: self.side.map(|side| name(!side).to_owned()),
            event_key: self.occasion.event_name.as_deref().map(label_key),
            fingerprint: self.fingerprint,
            file_day: self.file_time.map(|time| time.date_naive()),
        }
    }

    /// Claims the seat of the player who has `side` in a `duplicate`, in place of any that was claimed before.
    pub fn claim_as_in(&mut self, duplicate: Fingerprint, side: Side, history: &[Event]) {
        self.side = Some(duplicate.side_in(Fingerprint::of(&self.names, history), side));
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
        if amendment.played_at.is_some_and(|time| time > now || time < FIRST_DATE) {
            return Err(Denial::invalid("played_at", "must not be in the future, or before the year 1000"));
        }
        self.played_at = amendment.played_at.or(self.played_at);
        self.side = amendment.side.unwrap_or(self.side);
        self.is_public = amendment.is_public.unwrap_or(self.is_public);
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
    pub is_public: Option<bool>,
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
