//! The `import` column. Release 0.1.0 wrote only the first three fields.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use uuid::Uuid;

use crate::domain::import::cap_warnings;
use crate::domain::library::Import;
use crate::domain::words::Word;
use crate::formats::mat::Occasion;
use crate::matchplay::Time;
use crate::rules::{BySide, Side};
use crate::store::{Error, Result};

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
struct StoredImport {
    importer: Uuid,
    names: [Option<String>; 2],
    warnings: Vec<(u32, String)>,
    side: Option<Word<Side>>,
    event_name: Option<String>,
    event_round: Option<String>,
    site: Option<String>,
    imported_at: Option<Time>,
    file_time: Option<Time>,
    played_at: Option<Time>,
    fingerprint: Option<Uuid>,
    is_public: Option<bool>,
    duplicate_of: Option<Uuid>,
}

pub(super) fn write_import(import: &Import) -> String {
    let Import {
        importer_id,
        names,
        warnings,
        side,
        occasion,
        imported_at,
        file_time,
        played_at,
        fingerprint,
        is_public,
        duplicate_of,
    } = import.clone();
    let Occasion { event_name, event_round, site } = occasion;
    let stored = StoredImport {
        importer: importer_id,
        names: [names.white, names.black],
        warnings,
        side: side.map(Word),
        event_name,
        event_round,
        site,
        imported_at,
        file_time,
        played_at,
        fingerprint: fingerprint.map(Uuid::from_bytes),
        is_public: is_public.then_some(true),
        duplicate_of,
    };
    serde_json::to_string(&stored).expect("an import is plain values")
}

pub(super) fn read_import(json: &str) -> Result<Import> {
    let damaged = |cause| Error::Unreadable(format!("the import is damaged: {cause}"));
    let stored: StoredImport = serde_json::from_str(json).map_err(damaged)?;
    let [white, black] = stored.names;
    Ok(Import {
        importer_id: stored.importer,
        names: BySide::new(white, black),
        warnings: cap_warnings(stored.warnings),
        side: stored.side.map(|word| word.0),
        occasion: Occasion { event_name: stored.event_name, event_round: stored.event_round, site: stored.site },
        imported_at: stored.imported_at,
        file_time: stored.file_time,
        played_at: stored.played_at,
        fingerprint: stored.fingerprint.map(Uuid::into_bytes),
        is_public: stored.is_public == Some(true),
        duplicate_of: stored.duplicate_of,
    })
}
