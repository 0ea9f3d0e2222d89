//! What the fuzz targets in `fuzz/`, and the tests of match files, need of the private modules.

use std::io::Cursor;

use uuid::Uuid;

use crate::domain::cursor::{self, ExactFloat, PageKey};
use crate::domain::import::{self, Batch};
use crate::domain::library::Import;
use crate::domain::{Match, View};
use crate::http::wire;
use crate::matchplay::{Event, Secret, State, Time};
use crate::rules::BySide;
use crate::store::codec;

/// A file as the server would keep it.
#[derive(Debug, PartialEq)]
pub struct Kept {
    pub names: BySide<Option<String>>,
    pub events: Vec<Event>,
    pub warnings: Vec<(u32, String)>,
    pub secret: Option<[u8; 32]>,
}

pub fn import(file: &[u8], now: Time) -> Result<Kept, String> {
    let read = import::read_as(file, None, now).map_err(|refusal| refusal.to_string())?;
    let (names, warnings) = (read.names.clone(), read.warnings.clone());
    let secret = read.secret.map(|secret| *secret.reveal());
    let (events, _) = read.into_finished_history();
    Ok(Kept { names, events, warnings, secret })
}

impl Kept {
    /// What two imports of one match have in common.
    pub fn fingerprint(&self) -> [u8; 16] {
        import::Fingerprint::of(&self.names, &self.events).hash
    }
}

/// A file of a batch: its name, and its content or why it is refused.
pub type Unpacked = (String, Result<Vec<u8>, String>);

/// The files of a batch, unless the whole is refused.
pub fn unpack(batch: &[u8]) -> Result<impl Iterator<Item = Unpacked>, String> {
    let files = Batch::open(Cursor::new(batch)).map_err(|refusal| refusal.to_string())?;
    Ok(files.map(|file| (file.name, file.content.map_err(|refusal| refusal.to_string()))))
}

/// The events stored singly, the events folded, and the snapshot, each as it comes back from its bytes.
pub fn read_back(events: &[Event], state: &State) -> Result<(Vec<Event>, Vec<Event>, State), String> {
    codec::read_back(events, state).map_err(|error| error.to_string())
}

/// The `record.json` of an import.
pub fn record_json(kept: &Kept, state: State) -> String {
    let record = wire::MatchRecord::new(view(kept, state), &kept.events);
    serde_json::to_string(&record).expect("a record is plain data")
}

/// An import as the API shows it in `state`, with its legal plays.
pub fn match_json(kept: &Kept, state: State) -> String {
    let shown = wire::Match::new(&view(kept, state), wire::Include { plays: true, tree: false });
    serde_json::to_string(&shown).expect("a match is plain data")
}

fn view(kept: &Kept, state: State) -> View {
    let now = state.updated_at;
    let mut match_ = Match::new(Uuid::nil(), state, kept.secret.map(Secret::new));
    match_.import = Some(Import { names: kept.names.clone(), warnings: kept.warnings.clone(), ..Import::default() });
    View::new(match_, Some(Uuid::nil()), now)
}

/// A cursor as one kind of list takes it.
#[derive(Debug, PartialEq)]
pub struct CursorReading {
    pub values: Vec<CursorValue>,
    pub rewritten: String,
}

/// A part of a cursor whose type can hold more than PostgreSQL's.
#[derive(Debug, PartialEq)]
pub enum CursorValue {
    Time(Time),
    Text(String),
    Number(f64),
}

/// A reading for each kind of list that accepts `text`.
pub fn read_cursor(text: &str) -> Vec<CursorReading> {
    fn read<K: PageKey>(text: &str, values: fn(K) -> Vec<CursorValue>) -> Option<CursorReading> {
        cursor::read(text).map(|key| CursorReading { rewritten: cursor::write(&key), values: values(key) })
    }
    let readings = [
        read(text, |(_, due, _): (bool, Time, Uuid)| vec![CursorValue::Time(due)]),
        read(text, |(created_at, _): (Time, Uuid)| vec![CursorValue::Time(created_at)]),
        read(text, |(_, rating, _): (u32, ExactFloat, Uuid)| vec![CursorValue::Number(rating.get())]),
        read(text, |name_key| vec![CursorValue::Text(name_key)]),
        read(text, |_: u32| Vec::new()),
        read(text, |_: i32| Vec::new()),
    ];
    readings.into_iter().flatten().collect()
}
