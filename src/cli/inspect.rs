//! `kotra verify` and `kotra rebuild`.

use std::time::Duration;

use anyhow::ensure;

use super::database::Target;
use super::progress::Progress;
use crate::app::maintenance::{self, Finding};
use crate::store::{Database, schema};

pub(super) fn verify(target: &Target) -> anyhow::Result<()> {
    let Tally { matches, left, .. } = inspect(target, false)?;
    println!("Matches checked: {matches}. Differences found: {left}.");
    ensure!(left == 0, "the check failed");
    Ok(())
}

pub(super) fn rebuild(target: &Target) -> anyhow::Result<()> {
    let Tally { matches, repaired, left } = inspect(target, true)?;
    println!("Matches checked: {matches}. Differences repaired: {repaired}.");
    ensure!(left == 0, "some differences lie in the events; restore those from a backup");
    Ok(())
}

struct Tally {
    matches: u64,
    repaired: u64,
    left: u64,
}

fn inspect(target: &Target, repair: bool) -> anyhow::Result<Tally> {
    let (progress, mut repaired, mut left) = (Progress::new(), 0, 0);
    let show_progress = |done, total| progress.show(done, total);
    let report = |Finding { subject, cause, derived }| {
        let (count, remark) = match (derived, repair) {
            (true, true) => (&mut repaired, " (repaired)"),
            (true, false) => (&mut left, " (`kotra rebuild` repairs this)"),
            (false, _) => (&mut left, ""),
        };
        *count += 1;
        progress.print(&format!("{subject}: {cause}{remark}"));
    };
    let matches = super::executor::block_on(async {
        schema::require_current(&mut target.connect().await?).await?;
        let database = Database::new(target.hosts(), 1, Duration::from_secs(3600));
        anyhow::Ok(maintenance::inspect(&database, repair, show_progress, report).await?)
    })?;
    progress.finish();
    Ok(Tally { matches, repaired, left })
}
