//! Imports many files, one at a time and each by itself. Duplicates are skipped, so sending them again finishes the job.

use std::fs::File;
use std::io::BufReader;
use std::iter::Enumerate;
use std::sync::{Arc, Mutex, PoisonError};

use uuid::Uuid;

use super::imports::{self, ImportOptions};
use crate::app::Context;
use crate::app::matches::plans::draw;
use crate::app::matches::records::patiently;
use crate::app::matches::write_path::{self, Attempt, until_settled};
use crate::domain::import::{Batch, BatchBody, BatchFile};
use crate::domain::library::Import;
use crate::domain::plan::{self, Importer};
use crate::domain::{Denial, RequestKey};
use crate::matchplay::Event;
use crate::rules::BySide;
use crate::runtime::{Error, Result};
use crate::store::duplicates::{self, EarlierImport, Original};

/// What became of one file.
pub(crate) struct FileReport {
    pub file: String,
    pub outcome: FileOutcome,
}

pub(crate) enum FileOutcome {
    Imported { kept: KeptFile, warnings: usize },
    Duplicate { kept: KeptFile },
    Refused { cause: String },
}

/// The import, or the match played here, that holds a file's match.
pub(crate) struct KeptFile {
    pub match_id: Uuid,
    /// As the file has them.
    pub names: BySide<Option<String>>,
    pub is_claimed: bool,
}

pub(crate) struct BatchImport {
    /// How many files it has. `None` for a file alone.
    pub size: Option<usize>,
    /// The most bytes of a file that it will hold.
    pub largest_file: usize,
    context: Context,
    importer: Uuid,
    options: ImportOptions,
    key: Option<Vec<u8>>,
    /// Shared with the thread that unpacks the next file.
    files: Arc<Mutex<Enumerate<Batch<BufReader<File>>>>>,
}

/// Refuses a batch that is damaged or over a limit.
pub(crate) async fn open(
    context: &Context,
    importer: Uuid,
    batch: BatchBody<File>,
    options: ImportOptions,
    key: Option<&[u8]>,
) -> Result<BatchImport> {
    let files = context.compute.run(move || batch.open()).await??;
    Ok(BatchImport {
        size: files.files(),
        largest_file: files.largest_file(),
        context: context.clone(),
        importer,
        options,
        key: key.map(Vec::from),
        files: Arc::new(Mutex::new(files.enumerate())),
    })
}

impl BatchImport {
    /// Imports the next file, if one is left. An error is one that would meet every later file too.
    pub async fn next(&self) -> Result<Option<FileReport>> {
        let Some((number, BatchFile { name, content })) = patiently(async || self.unpack().await).await? else {
            return Ok(None);
        };
        let outcome = match content.map(Arc::new) {
            Ok(file) => {
                let id = self.id_for(number, &file);
                patiently(async || until_settled(async || self.import(id, file.clone()).await).await).await
            }
            Err(fault) => Err(fault.into()),
        };
        let outcome = match outcome {
            Err(error @ (Error::UnreadableFile { .. } | Error::TooLarge(_) | Error::Denied(Denial::Rejected(_)))) => {
                FileOutcome::Refused { cause: error.to_string() }
            }
            // An earlier try with this key imported it, and it has been removed since.
            Err(error @ Error::Denied(Denial::NotFound(_))) => FileOutcome::Refused { cause: error.to_string() },
            // The fault lies in this file, such as one that the store would not give back exactly.
            Err(error) if error.is_of_one_match() => FileOutcome::Refused { cause: error.to_string() },
            outcome => outcome?,
        };
        Ok(Some(FileReport { file: name, outcome }))
    }

    async fn unpack(&self) -> Result<Option<(usize, BatchFile)>> {
        let files = self.files.clone();
        self.context.compute.run(move || files.lock().unwrap_or_else(PoisonError::into_inner).next()).await
    }

    /// With a key it is the same in a repeat, which so can tell its own imports from duplicates.
    fn id_for(&self, number: usize, file: &[u8]) -> Uuid {
        let Some(key) = &self.key else { return Uuid::new_v4() };
        self.context.ids.batch_import(self.importer, RequestKey::new(key, &[file]), number)
    }

    async fn import(&self, match_id: Uuid, file: Arc<Vec<u8>>) -> Result<Attempt<FileOutcome>> {
        let context = &self.context;
        let (now, library) = imports::look(context, self.importer, match_id).await?;
        let read = imports::read(context, file, &self.options, now).await?;
        let (side, warnings) = (self.options.own_names.side_in(&read.file), read.file.warnings.len());
        let import = Import::new(self.importer, &read, side, now);
        let kept = KeptFile { match_id, names: read.file.names.clone(), is_claimed: side.is_some() };
        if let Some(Original { match_id, has_own_side, .. }) =
            imports::original_of(context, self.importer, &read).await?
        {
            return Ok(Attempt::Settled(FileOutcome::Duplicate {
                kept: KeptFile { match_id, is_claimed: has_own_side, ..kept },
            }));
        }
        let earlier = context.database.with(async |connection| duplicates::among_imports(connection, &import).await);
        if let Some(EarlierImport { match_id, is_claimed }) = earlier.await? {
            // So a batch that was first sent with no name, or the wrong one, is mended by sending it again.
            if let Some(side) = side {
                let claim = |earlier: &mut Import, history: &[Event], _| {
                    earlier.claim_as_in(read.fingerprint, side, history);
                    Ok(())
                };
                imports::change(context, self.importer, match_id, claim).await?;
            }
            let is_repeat = match_id == kept.match_id;
            let kept = KeptFile { match_id, is_claimed: is_claimed || kept.is_claimed, ..kept };
            let outcome =
                if is_repeat { FileOutcome::Imported { kept, warnings } } else { FileOutcome::Duplicate { kept } };
            return Ok(Attempt::Settled(outcome));
        }
        let by = Importer { id: self.importer, side, library, skips_duplicate: true, counted_original: None };
        let commit = plan::import(draw(match_id, now), read, by, None, context.policy())?;
        Ok(write_path::save(context, commit).await?.map(|_| FileOutcome::Imported { kept, warnings }))
    }
}
