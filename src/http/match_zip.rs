//! A zip of matches that is sent as it is written: each a `.mat` file where it can be one, and otherwise its record.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};

use actix_web::web::Bytes;
use chrono::Datelike;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::{SimpleFileOptions, StreamWriter};

use super::wire::MatchRecord;
use crate::app::matches::RecordPart;
use crate::domain::View;
use crate::formats::transcript::MOST_EVENTS;
use crate::matchplay::Event;

/// As many as a batch takes back. The list of them is held until the end.
pub(super) const MOST_FILES: usize = 10_000;
pub(super) const BYTES_A_FILE: usize = 400;
/// A whole match and its file, and the compressor.
pub(super) const WORKING_BYTES: usize = MOST_EVENTS * size_of::<Event>() + (1 << 20);

pub(super) struct MatchZip {
    zip: ZipWriter<StreamWriter<Outlet>>,
    written: Receiver<Vec<u8>>,
    /// The parts so far of a match that may become a `.mat` file, which cannot be written in parts.
    gathered: Option<RecordPart>,
}

/// The library lends its writer to nobody until the end.
struct Outlet(Sender<Vec<u8>>);

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Nobody listens once the reply has been broken off.
        let _ = self.0.send(bytes.to_vec());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl MatchZip {
    pub fn new() -> MatchZip {
        let (outlet, written) = mpsc::channel();
        MatchZip { zip: ZipWriter::new_stream(Outlet(outlet)), written, gathered: None }
    }

    /// Gives the zip's next bytes, which may be none.
    pub fn add(&mut self, parts: Vec<RecordPart>) -> ZipResult<Bytes> {
        for mut part in parts {
            if let Some(mut earlier) = self.gathered.take() {
                earlier.events.append(&mut part.events);
                part = RecordPart { is_last: part.is_last, ..earlier };
            }
            match &part.opening {
                Some(view) if !part.is_last && may_be_a_match_file(view) => self.gathered = Some(part),
                _ => self.write(part)?,
            }
        }
        Ok(self.written.try_iter().flatten().collect())
    }

    /// Gives the last bytes.
    pub fn finish(self) -> ZipResult<Bytes> {
        self.zip.finish()?;
        Ok(self.written.try_iter().flatten().collect())
    }

    fn write(&mut self, mut part: RecordPart) -> ZipResult<()> {
        if let Some(view) = &part.opening {
            let match_file = may_be_a_match_file(view).then(|| view.match_.to_match_file(&mut part.events));
            if let Some(Ok(file)) = match_file {
                self.begin_file(view, "mat")?;
                return Ok(self.zip.write_all(file.as_bytes())?);
            }
            self.begin_file(view, "json")?;
        }
        let mut json = Vec::new();
        MatchRecord::write_part(&mut json, part);
        Ok(self.zip.write_all(&json)?)
    }

    /// A name holds no text of a user's, which could be taken for a path.
    fn begin_file(&mut self, view: &View, extension: &str) -> ZipResult<()> {
        let (day, _) = view.match_.listed_times();
        // A zip has no day before 1980, which is then the default.
        let day = zip::DateTime::from_date_and_time(day.year() as u16, day.month() as u8, day.day() as u8, 12, 0, 0);
        let options = SimpleFileOptions::default().last_modified_time(day.unwrap_or_default());
        self.zip.start_file(format!("{}.{extension}", view.match_.id), options)
    }
}

fn may_be_a_match_file(view: &View) -> bool {
    let state = &view.match_.state;
    state.variant().has_match_files() && state.version as usize <= MOST_EVENTS
}
