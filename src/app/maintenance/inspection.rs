//! Checks what is stored against the events, and rewrites what is derived from them.
//!
//! Each match is locked while it is looked at, so both are safe beside running servers.

use uuid::Uuid;

use crate::domain::{Checkpoint, Participation};
use crate::runtime::Result;
use crate::store::{self, Connection, Database, analyses, checkpoints, events, matches, ratings, seats};

/// A difference between what is stored and what should be.
pub(crate) struct Finding {
    /// The match or player concerned.
    pub subject: String,
    pub cause: String,
    /// Whether it lies in derived data, which a rebuild puts right.
    pub derived: bool,
}

impl Finding {
    fn in_events(match_id: Uuid, cause: String) -> Finding {
        Finding { subject: format!("match {match_id}"), cause, derived: false }
    }

    fn in_derived_data(match_id: Uuid, cause: &str) -> Finding {
        Finding { derived: true, ..Finding::in_events(match_id, cause.to_owned()) }
    }
}

/// Goes through every match and rating. With `repair`, derived data is rewritten where it differs.
pub(crate) async fn inspect(
    database: &Database,
    repair: bool,
    mut on_progress: impl FnMut(u64, u64),
    mut on_finding: impl FnMut(Finding),
) -> Result<u64> {
    let total = database.with(matches::count).await?.cast_unsigned();
    let (mut done, mut after) = (0, Uuid::nil());
    while let ids @ [.., last] =
        database.with(async |connection| matches::ids_after(connection, after).await).await?.as_slice()
    {
        for &id in ids {
            let inspect = async |connection: &mut Connection| inspect_match(connection, id, repair).await;
            let faults = match database.transaction(inspect).await {
                Err(store::Error::Unreadable(cause)) => vec![Finding::in_events(id, cause)],
                Err(newer @ store::Error::NewerFormat(_)) => vec![Finding::in_events(id, newer.to_string())],
                outcome => outcome?,
            };
            faults.into_iter().for_each(&mut on_finding);
            done += 1;
            on_progress(done, total);
        }
        after = *last;
    }
    for player in database.with(ratings::rated_players).await? {
        let check = async |connection: &mut Connection| ratings::check(connection, player, repair).await;
        if !database.transaction(check).await? {
            let cause = "the ratings differ from the ledger".to_owned();
            on_finding(Finding { subject: format!("player {player}"), cause, derived: true });
        }
    }
    Ok(done)
}

async fn inspect_match(connection: &mut Connection, id: Uuid, repair: bool) -> store::Result<Vec<Finding>> {
    let mut findings = Vec::new();
    if !matches::lock(connection, id).await? {
        return Ok(findings);
    }
    let history = events::all(connection, id).await?;
    let (match_, row_agrees) = matches::read_around(connection, id, events::replay(&history)?).await?;
    findings.extend(match_.audit(&history).err().map(|error| Finding::in_events(id, error.to_string())));
    if !row_agrees {
        findings.push(Finding::in_derived_data(id, "the snapshot differs from the events"));
        if repair {
            matches::repair(connection, &match_).await?;
        }
    }
    let derived = Participation::all_in(&match_, &history);
    let seats_agree = match seats::stored(connection, id).await {
        Err(store::Error::Unreadable(_)) => false,
        stored => stored? == derived,
    };
    if !seats_agree {
        findings.push(Finding::in_derived_data(id, "the seats differ from the events"));
        if repair {
            seats::replace(connection, id, &derived).await?;
        }
    }
    let derived = Checkpoint::all_in(&history);
    if !checkpoints::agree_with(connection, id, &derived).await? {
        findings.push(Finding::in_derived_data(id, "the checkpoints differ from the events"));
        if repair {
            checkpoints::replace(connection, id, &derived).await?;
        }
    }
    if seats_agree || repair {
        findings.extend(inspect_analysis(connection, id, repair).await?);
    }
    Ok(findings)
}

/// A damaged analysis is removed, and can be asked for again.
async fn inspect_analysis(connection: &mut Connection, id: Uuid, repair: bool) -> store::Result<Option<Finding>> {
    let analysis = match analyses::read(connection, id).await {
        Err(store::Error::Unreadable(cause)) => {
            if repair {
                analyses::delete(connection, id).await?;
            }
            return Ok(Some(Finding::in_derived_data(id, &cause)));
        }
        read => read?,
    };
    if analyses::index_agrees(connection, id, analysis.as_ref()).await? {
        return Ok(None);
    }
    if repair {
        analyses::index(connection, id, analysis.as_ref()).await?;
    }
    Ok(Some(Finding::in_derived_data(id, "the analysed seats or cards differ from the analysis")))
}
