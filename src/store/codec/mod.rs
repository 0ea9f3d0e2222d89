//! The stored shapes of events, snapshots, folds, analyses and rollouts: a format number, then that format's structs in
//! [postcard](https://postcard.jamesmunns.com/wire-format)'s encoding.
//!
//! A released shape never changes. A new kind of event goes at the end of format 1's list, and a new field of the
//! settings or the state among format 2's extras. Any other change is a new format, in a module beside the old one, which is still read.

mod analysis1;
mod analysis2;
mod envelope;
mod events;
mod fold;
mod fold1;
mod format1;
mod format2;
#[cfg(test)]
mod golden;
pub(super) mod marks;
mod rollout1;

use std::ops::RangeInclusive;

use envelope::{Unpacked, open, parse, seal, unknown_format};
pub(super) use events::write_event;
pub(super) use fold::{Fold, KeyedReceipt};
use format2::Extras;

use super::Result;
use crate::domain::analysis::{Analysis, Judged, RolloutWork};
use crate::domain::{GameOutline, Match};
use crate::engine::analysis::Totals;
use crate::matchplay::{Event, State, Time};
use crate::rules::{BySide, Variant};

/// An event's `seq` and time are stored beside its bytes.
pub(super) fn read_event(seq: u32, at: Time, bytes: &[u8]) -> Result<Event> {
    events::unpack_event(seq, at, bytes).map_err(|fault| fault.about(format!("event {seq}")))
}

pub(super) fn write_snapshot(state: &State) -> Vec<u8> {
    Extras::of_state(state, BySide::default()).seal(&format1::Snapshot::pack(state))
}

/// The snapshot in a match's own row, which also says who has asked for their next roll.
pub(super) fn write_live_snapshot(match_: &Match) -> Vec<u8> {
    Extras::of_state(&match_.state, match_.rolls_next.to_store()).seal(&format1::Snapshot::pack(&match_.state))
}

pub(super) fn read_snapshot(bytes: &[u8]) -> Result<State> {
    let state = Extras::open(bytes).and_then(|(extras, content)| {
        let mut state = parse::<format1::Snapshot>(content)?.unpack()?;
        extras.apply_to_state(&mut state).map(|()| state)
    });
    state.map_err(|fault| fault.about("the snapshot".to_owned()))
}

/// Damage loses the wish, and its player is then asked as usual.
pub(super) fn read_rolls_next(bytes: &[u8]) -> BySide<bool> {
    Extras::open(bytes).map(|(extras, _)| extras.rolls_next()).unwrap_or_default()
}

pub(super) fn write_games(games: &[GameOutline]) -> Vec<u8> {
    seal(format1::NUMBER, &games.iter().map(format1::GameOutline::pack).collect::<Vec<_>>())
}

pub(super) fn read_games(bytes: &[u8]) -> Result<Vec<GameOutline>> {
    let games: Unpacked<_> = open(bytes).and_then(|(format, content)| match format {
        format1::NUMBER => parse::<Vec<_>>(content)?.into_iter().map(format1::GameOutline::unpack).collect(),
        other => Err(unknown_format(other)),
    });
    games.map_err(|fault| fault.about("a checkpoint".to_owned()))
}

pub(super) fn write_fold(fold: &Fold) -> Vec<u8> {
    fold1::write(fold, vec![fold1::NUMBER])
}

/// The `seq` of a fold's first and last events are stored beside its bytes.
pub(super) fn read_fold(seqs: RangeInclusive<u32>, bytes: &[u8]) -> Result<Fold> {
    let first_seq = *seqs.start();
    let fold = open(bytes).and_then(|(format, content)| match format {
        fold1::NUMBER => fold1::read(seqs, content),
        other => Err(unknown_format(other)),
    });
    fold.map_err(|fault| fault.about(format!("the fold from event {first_seq}")))
}

/// Bytes that a fold of any format contains if it holds the key.
pub(super) fn key_as_folded(key_hash: i64) -> [u8; 8] {
    key_hash.to_be_bytes()
}

/// No decision of any format takes more, nor does the header of an analysis.
pub(super) const MOST_PART_BYTES: i32 = 200;

/// The bytes, and where in them each decision begins.
pub(super) fn write_analysis(analysis: &Analysis) -> (Vec<u8>, Vec<u32>) {
    // One that was read from format 1 must get the same offsets again.
    if analysis.decisions.iter().all(|decision| decision.odds.is_none()) {
        analysis1::write::<analysis1::Decision>(analysis)
    } else {
        analysis1::write::<analysis2::Decision>(analysis)
    }
}

/// The engine's version is stored beside the bytes.
pub(super) fn read_analysis(engine: u16, bytes: &[u8]) -> Result<Analysis> {
    let analysis = open(bytes).and_then(|(format, content)| match format {
        analysis1::NUMBER => analysis1::read::<analysis1::Decision>(engine, content),
        analysis2::NUMBER => analysis1::read::<analysis2::Decision>(engine, content),
        other => Err(unknown_format(other)),
    });
    analysis.map_err(|fault| fault.about("the analysis".to_owned()))
}

/// Reads the first [`MOST_PART_BYTES`] of an analysis.
pub(super) fn read_totals(bytes: &[u8]) -> Result<BySide<Totals>> {
    let totals = open(bytes).and_then(|(format, content)| match format {
        analysis1::NUMBER | analysis2::NUMBER => analysis1::read_totals(content),
        other => Err(unknown_format(other)),
    });
    totals.map_err(|fault| fault.about("the analysis".to_owned()))
}

/// Reads an analysis's first byte, followed by its bytes from where one decision begins.
pub(super) fn read_decision(variant: Variant, bytes: &[u8]) -> Result<Judged> {
    let decision = open(bytes).and_then(|(format, content)| match format {
        analysis1::NUMBER => analysis1::read_decision::<analysis1::Decision>(variant, content),
        analysis2::NUMBER => analysis1::read_decision::<analysis2::Decision>(variant, content),
        other => Err(unknown_format(other)),
    });
    decision.map_err(|fault| fault.about("the analysis".to_owned()))
}

pub(super) fn write_rollout(work: &RolloutWork) -> Vec<u8> {
    rollout1::write(work)
}

pub(super) fn read_rollout(bytes: &[u8]) -> Result<RolloutWork> {
    let work = open(bytes).and_then(|(format, content)| match format {
        rollout1::NUMBER => rollout1::read(content),
        other => Err(unknown_format(other)),
    });
    work.map_err(|fault| fault.about("the rollout".to_owned()))
}

/// A history and its state as they come back from storage: the events singly, the events folded, and the snapshot.
pub(crate) fn read_back(events: &[Event], state: &State) -> Result<(Vec<Event>, Vec<Event>, State)> {
    let singly = events.iter().map(|event| read_event(event.seq, event.at, &write_event(event)));
    let fold = write_fold(&Fold { events: events.to_vec(), receipts: Vec::new() });
    let folded = read_fold(1..=state.version, &fold)?.events;
    Ok((singly.collect::<Result<_>>()?, folded, read_snapshot(&write_snapshot(state))?))
}
