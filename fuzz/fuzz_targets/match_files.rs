//! Whatever `.mat` file imports can be stored and shown, and its export reads back as the same games.
#![no_main]

use kotra::formats::mat;
use kotra::matchplay::{Event, EventKind};
use kotra_fuzz::imports::{self, NOW};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|file: &[u8]| {
    // It could be a record or an `.sgf` file, which have targets of their own.
    if file.contains(&b'{') || file.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'(') {
        return;
    }
    let kept = match kotra::fuzzing::import(file, NOW) {
        Ok(kept) => kept,
        Err(refusal) => return assert!(refusal.len() < 400, "{refusal}"),
    };
    imports::check(&kept);
    let exported = mat::write(&kept.events, imports::names(&kept)).expect("what a match file held, one can hold");
    let again = mat::read(exported.as_bytes(), NOW).unwrap_or_else(|refusal| panic!("{refusal} in\n{exported}"));
    // An export does not show where the damage was, and so is scored by its board alone.
    if kept.warnings.iter().any(|(_, detail)| detail.contains("be read") || detail.contains("more warnings")) {
        return;
    }
    assert_eq!(story(&again.events), story(&kept.events), "in\n{exported}");
});

/// The plays, doubles and results, without what a match file does not hold.
fn story(events: &[Event]) -> Vec<String> {
    let tell = |event: &Event| match &event.kind {
        EventKind::Moved { side, play, .. } => Some(format!("{side} leaves {:?}", play.board())),
        EventKind::Doubled { side, cube_value } => Some(format!("{side} doubles to {cube_value}")),
        EventKind::GameEnded(result) => Some(format!("{} wins {}: {:?}", result.winner, result.points, result.score)),
        _ => None,
    };
    events.iter().filter_map(tell).collect()
}
