//! `kotra compact`.

use std::time::Duration;

use anyhow::ensure;

use super::database::Target;
use super::progress::Progress;
use crate::app::maintenance::compaction;
use crate::store::{Database, schema};

pub(super) fn run(target: &Target) -> anyhow::Result<()> {
    let (progress, mut unreadable) = (Progress::new(), 0);
    let report = |id, error| {
        unreadable += 1;
        progress.print(&format!("match {id}: {error}"));
    };
    let compacted = super::executor::block_on(async {
        schema::require_current(&mut target.connect().await?).await?;
        let database = Database::new(target.hosts(), compaction::AT_ONCE, Duration::from_secs(3600));
        anyhow::Ok(compaction::compact_all(&database, |done, total| progress.show(done, total), report).await?)
    })?;
    progress.finish();
    println!("Matches compacted: {compacted}.");
    ensure!(unreadable == 0, "some matches cannot be read, and were left as they are; run `kotra verify`");
    Ok(())
}
