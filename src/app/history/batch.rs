//! Imports many files, one at a time and each by itself. Duplicates are skipped, so sending them again finishes the job.

use std::fs::File;
use std::io::BufReader;
use std::sync::{Arc, Mutex, PoisonError};

use uuid::Uuid;

use super::imports::{ImportTerms, Imports};
use crate::app::matches::{draw, patiently, until_settled};
use crate::domain::Denial;
use crate::domain::import::{Batch, BatchFile};
use crate::domain::library::Import;
use crate::domain::plan::{self, Importer};
use crate::rules::BySide;
use crate::runtime::{Error, Result};
use crate::store::imports::{self, Duplicate};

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

/// The import that holds a file's match.
pub(crate) struct KeptFile {
    pub match_id: Uuid,
    /// As the file has them.
    pub names: BySide<Option<String>>,
    pub is_claimed: bool,
}

pub(crate) struct BatchImport {
    /// How many files it has. `None` for a file alone.
    pub size: Option<usize>,
    imports: Imports,
    importer: Uuid,
    terms: ImportTerms,
    /// Shared with the thread that unpacks the next file.
    files: Arc<Mutex<Batch<BufReader<File>>>>,
}

impl Imports {
    /// Refuses a batch that is damaged or over a limit.
    pub async fn open_batch(&self, importer: Uuid, batch: File, terms: ImportTerms) -> Result<BatchImport> {
        let files = self.compute.run(move || Batch::open(BufReader::new(batch))).await??;
        Ok(BatchImport {
            size: files.files(),
            imports: self.clone(),
            importer,
            terms,
            files: Arc::new(Mutex::new(files)),
        })
    }
}

impl BatchImport {
    /// Imports the next file, if one is left. An error is one that would meet every later file too.
    pub async fn next(&self) -> Result<Option<FileReport>> {
        let Some(BatchFile { name, content }) = patiently(async || self.unpack().await).await? else { return Ok(None) };
        let outcome = match content.map(Arc::new) {
            Ok(file) => patiently(async || until_settled(async || self.import(file.clone()).await).await).await,
            Err(fault) => Err(fault.into()),
        };
        let outcome = match outcome {
            Err(error @ (Error::UnreadableFile { .. } | Error::TooLarge(_) | Error::Denied(Denial::Rejected(_)))) => {
                FileOutcome::Refused { cause: error.to_string() }
            }
            // The fault lies in this file, such as one that the store would not give back exactly.
            Err(error) if error.is_of_one_match() => FileOutcome::Refused { cause: error.to_string() },
            outcome => outcome?,
        };
        Ok(Some(FileReport { file: name, outcome }))
    }

    async fn unpack(&self) -> Result<Option<BatchFile>> {
        let files = self.files.clone();
        self.imports.compute.run(move || files.lock().unwrap_or_else(PoisonError::into_inner).next()).await
    }

    /// `None` if it lost a race.
    async fn import(&self, file: Arc<Vec<u8>>) -> Result<Option<FileOutcome>> {
        let (Imports { database, path, .. }, match_id) = (&self.imports, Uuid::new_v4());
        let (now, library) = self.imports.look(self.importer, match_id).await?;
        let read = self.imports.read(file, &self.terms, now).await?;
        let (side, warnings) = (self.terms.own_names.side_in(&read.file), read.file.warnings.len());
        let import = Import::new(self.importer, &read, side, now);
        let kept = KeptFile { match_id, names: read.file.names.clone(), is_claimed: side.is_some() };
        let duplicate = database.with(async |connection| imports::duplicate_of(connection, &import).await).await?;
        if let Some(Duplicate { match_id, is_claimed }) = duplicate {
            // So a batch that was first sent without the importer's name is mended by sending it again.
            if side.is_some() && !is_claimed {
                let claim = |earlier: &mut Import, _| {
                    earlier.claim_as_in(&import);
                    Ok(())
                };
                self.imports.change(self.importer, match_id, claim).await?;
            }
            let kept = KeptFile { match_id, is_claimed: is_claimed || kept.is_claimed, ..kept };
            return Ok(Some(FileOutcome::Duplicate { kept }));
        }
        let by = Importer { id: self.importer, side, library, skips_duplicate: true };
        let saved = path.save(plan::import(draw(match_id, now), read, by, None, path.policy)?).await?;
        Ok(saved.map(|_| FileOutcome::Imported { kept, warnings }))
    }
}
