//! `kotra import`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, ensure};
use uuid::Uuid;

use super::database::Target;
use super::flags::ImportFlags;
use super::progress::Progress;
use crate::app::accounts::directory;
use crate::app::history::batch::{self, FileOutcome};
use crate::app::history::imports::ImportOptions;
use crate::app::{Config, Context};
use crate::domain::import::BatchBody;
use crate::domain::library::OwnNames;
use crate::runtime::Error;
use crate::store::{Database, schema};

const PATIENCE: Duration = Duration::from_secs(60);

pub(super) fn run(target: &Target, flags: ImportFlags) -> anyhow::Result<()> {
    let options = ImportOptions { own_names: OwnNames::new(flags.own_names)?, charset: None };
    let mut files = Vec::new();
    for path in &flags.paths {
        find_files(path, &mut files).with_context(|| format!("cannot read {}", path.display()))?;
    }
    let mut tally = Tally::new(files.len());
    let outcome = super::executor::block_on(async {
        schema::require_current(&mut target.connect().await?).await?;
        let context = Context::new(Config::for_a_command(), Database::new(target.hosts(), 2, PATIENCE)).await?;
        let player = directory::find(&context, &flags.player, None).await?.filter(|player| !player.bot);
        let player = player.with_context(|| format!("there is no player called {}", flags.player))?;
        for path in &files {
            import_all_in(&context, path, player.id, &options, &mut tally).await?;
        }
        anyhow::Ok(())
    });
    let Tally { progress, imported, duplicates, refused, .. } = tally;
    progress.finish();
    if outcome.is_ok() || imported > 0 {
        println!("Imported: {imported}. Duplicates: {duplicates}. Refused: {refused}.");
    }
    outcome?;
    ensure!(refused == 0, "some files were refused");
    Ok(())
}

/// Within a folder, hidden files are passed over, and links to folders are not followed.
fn find_files(path: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    if !path.metadata()?.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let mut entries = path.read_dir()?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        if entry.file_type()?.is_dir() || entry.path().is_file() {
            find_files(&entry.path(), files)?;
        }
    }
    Ok(())
}

/// A file is a batch of its own, whether it holds one match or many.
async fn import_all_in(
    context: &Context,
    path: &Path,
    player: Uuid,
    options: &ImportOptions,
    tally: &mut Tally,
) -> anyhow::Result<()> {
    let opened = match File::open(path) {
        Ok(file) => batch::open(context, player, BatchBody::Whole(file), options.clone(), None).await,
        Err(cause) => Err(Error::internal(cause)),
    };
    let batch = match opened {
        Ok(batch) => batch,
        Err(cause) => {
            tally.count(&path.display().to_string(), FileOutcome::Refused { cause: cause.to_string() });
            return Ok(());
        }
    };
    tally.expected = tally.expected + batch.size.unwrap_or(1) as u64 - 1;
    while let Some(report) = batch.next().await? {
        let within = batch.size.map_or(String::new(), |_| format!(": {}", report.file));
        tally.count(&format!("{}{within}", path.display()), report.outcome);
    }
    Ok(())
}

struct Tally {
    progress: Progress,
    /// A zip counts as one until it is opened.
    expected: u64,
    imported: u64,
    duplicates: u64,
    refused: u64,
}

impl Tally {
    fn new(files: usize) -> Tally {
        Tally { progress: Progress::new(), expected: files as u64, imported: 0, duplicates: 0, refused: 0 }
    }

    fn count(&mut self, file: &str, outcome: FileOutcome) {
        match outcome {
            FileOutcome::Imported { .. } => self.imported += 1,
            FileOutcome::Duplicate { .. } => self.duplicates += 1,
            FileOutcome::Refused { cause } => {
                self.refused += 1;
                // A file's name or text must not drive the terminal.
                self.progress.print(&format!("{file}: {cause}").replace(char::is_control, " "));
            }
        }
        self.progress.show(self.imported + self.duplicates + self.refused, self.expected);
    }
}
