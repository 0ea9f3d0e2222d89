//! What must hold of any file that imports.

use kotra::formats::{mat, svg};
use kotra::fuzzing::{self, Kept};
use kotra::matchplay::{Event, EventKind, State, Time};
use kotra::rules::BySide;

pub const NOW: Time = Time::from_timestamp(1_800_000_000, 0).unwrap();

/// Checks that the match can be stored, read back, shown at any version, and written in every format.
pub fn check(kept: &Kept) {
    check_text(kept);
    let state = replay_through_storage(&kept.events);
    assert!(state.is_over());
    check_shown(kept, &kept.events);
    // Only one earlier version: all of them would take most of the time.
    check_shown(kept, &kept.events[..=kept.events.len() * 7 / 11]);

    kept.fingerprint();

    let record = fuzzing::record_json(kept, state);
    assert_eq!(fuzzing::import(record.as_bytes(), NOW).as_ref(), Ok(kept), "the record loses something");
    if let Ok(file) = mat::write(&kept.events, names(kept)) {
        assert!(!file.contains(|c: char| c.is_control() && c != '\n'), "{file:?}");
    }
}

pub fn names(kept: &Kept) -> BySide<&str> {
    BySide::from_fn(|side| kept.names[side].as_deref().unwrap_or_default())
}

/// PostgreSQL refuses a NUL in text, and no other control character belongs in a line.
fn check_text(kept: &Kept) {
    let BySide { white, black } = names(kept);
    for name in [white, black] {
        assert!(name.chars().count() <= 60 && !name.contains(char::is_control), "{name:?}");
    }
    assert!(kept.warnings.len() <= 100);
    for (line, detail) in &kept.warnings {
        assert!(*line >= 1 && detail.len() <= 250 && !detail.contains(char::is_control), "{line}: {detail:?}");
    }
}

fn replay_through_storage(events: &[Event]) -> State {
    let mut earliest = Time::UNIX_EPOCH;
    for (seq, event) in (1..).zip(events) {
        assert!(event.seq == seq && (earliest..=NOW).contains(&event.at), "{event:?}");
        earliest = event.at;
    }
    let state = State::replay(events).unwrap();
    assert_eq!(fuzzing::read_back(events, &state), Ok((events.to_vec(), events.to_vec(), state.clone())));
    state
}

fn check_shown(kept: &Kept, events: &[Event]) {
    let state = State::replay(events).unwrap();
    let last_move = events.iter().rfind(|event| matches!(event.kind, EventKind::Moved { .. }));
    let picture = svg::board(&state, last_move, names(kept));
    roxmltree::Document::parse(&picture).expect("the picture is XML");
    assert!(!picture.contains("=\"NaN"), "{picture}");
    fuzzing::match_json(kept, state);
}
