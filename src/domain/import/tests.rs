use serde_json::{Value, json};

use super::*;
use crate::formats::transcript::MOST_EVENTS;
use crate::matchplay::{EventKind, State, Status};
use crate::rules::Side;

const MATCH_FILE: &str = "
 3 point match

 Game 1
 Ása : 0                        Boris : 0
  1) 31: 8/5 6/5                 Doubles => 2
  2)  Drops                      Wins 1 point
";

fn now() -> Time {
    "2026-01-02T00:00:00Z".parse().unwrap()
}

/// A match that was joined and then forfeited.
fn record() -> Value {
    let at = "2026-01-01T00:00:00Z";
    json!({
        "format": 1,
        "match": {
            "variant": "backgammon", "length": 3, "use_cube": true, "dice_source": "manual",
            "white": { "name": " Ása\n" }, "black": { "name": "" },
        },
        "events": [
            { "seq": 1, "type": "created", "at": at, "side": "white" },
            { "seq": 2, "type": "joined", "at": "2099-01-01T00:00:00Z", "side": "black" },
            { "seq": 3, "type": "match_ended", "at": at, "winner": "black", "reason": "forfeit" },
        ],
    })
}

fn read_json(record: &Value) -> Result<ImportedMatch, ImportError> {
    read_as(record.to_string().as_bytes(), None, now())
}

fn changed(pointer: &str, value: Value) -> Value {
    let mut record = record();
    *record.pointer_mut(pointer).unwrap() = value;
    record
}

#[test]
fn a_match_file_gives_its_names_and_its_games() {
    let imported = read_as(MATCH_FILE.as_bytes(), None, now()).unwrap();
    assert_eq!(imported.names, BySide::new(Some("Ása".to_owned()), Some("Boris".to_owned())));
    assert_eq!(State::replay(&imported.events).unwrap().score, BySide::new(0, 1));
}

#[test]
fn a_record_gives_printable_names_and_times_that_run_forward_to_now() {
    let imported = read_json(&record()).unwrap();
    assert_eq!(imported.names, BySide::new(Some("Ása".to_owned()), None));
    assert!(matches!(imported.events[1].kind, EventKind::Joined { side: Side::Black, .. }));
    assert_eq!([imported.events[1].at, imported.events[2].at], [now(), now()]);
    assert_eq!(State::replay(&imported.events).unwrap().status, Status::Finished);
}

#[test]
fn a_record_may_be_utf_16_but_not_latin_1() {
    let text = format!("\u{feff}{:#}", record());
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_as(&utf_16, None, now()).unwrap().events, read_json(&record()).unwrap().events);

    let refusal = read_as(b"{\n\"name\": \"\xc1sa\"}", None, now()).err();
    assert_eq!(refusal, Some(ImportError::unreadable(2, "a record must be saved as UTF-8")));
}

#[test]
fn a_refusal_names_the_place_at_fault() {
    for (record, place) in [
        (changed("/format", json!(2)), "format 1 only"),
        (changed("/match/length", json!("3")), "match.length"),
        (changed("/events/0/type", json!("joined")), "the first event"),
        (changed("/events/1/seq", json!(9)), "event 2 is missing"),
        (changed("/events/2/reason", json!("bored")), "event 3: `reason`"),
    ] {
        let refusal = read_json(&record).err().unwrap();
        assert!(matches!(&refusal, ImportError::Unreadable { cause, .. } if cause.contains(place)), "{refusal}");
    }
}

#[test]
fn too_long_a_file_of_either_kind_is_too_large() {
    let events = vec![record()["events"][0].take(); MOST_EVENTS + 1];
    assert!(matches!(read_json(&changed("/events", events.into())), Err(ImportError::TooLarge(_))));
    assert!(matches!(read_as(&vec![b' '; mat::MOST_BYTES + 1], None, now()), Err(ImportError::TooLarge(_))));
}

#[test]
fn the_warnings_of_either_kind_of_file_are_capped() {
    let mut record = record();
    record["match"]["warnings"] = vec![json!({ "line": 7, "detail": "x".repeat(999) }); 500].into();
    let warnings = read_json(&record).unwrap().warnings;
    assert_eq!((warnings.len(), warnings[0].1.len()), (100, 250));

    let passes: String = (1..=75).map(|row| format!("{row:3}) 31:{:28}31:\n", "")).collect();
    let match_file = format!(" 3 point match\n Game 1\n Ása : 0{:26}Boris : 0\n{passes}", "");
    assert_eq!(read_as(match_file.as_bytes(), None, now()).unwrap().warnings.len(), 100);
}

#[test]
fn a_leap_second_is_read_as_the_time_that_is_stored() {
    let imported = read_json(&changed("/events/0/at", json!("2016-12-31T23:59:60.5Z"))).unwrap();
    assert_eq!(imported.events[0].at.to_rfc3339(), "2017-01-01T00:00:00.500+00:00");
}

#[test]
fn a_checker_that_is_off_the_board_is_not_displaced() {
    let (mut record, at) = (record(), "2026-01-01T00:00:00Z");
    let board = json!({ "points": vec![0; 24], "white_off": 15, "black_off": 15 });
    let step = json!({ "from": 9, "to": 8, "die": 1, "hit": true, "displaced_from": 0, "displaced_to": 6 });
    let started =
        json!({ "seq": 3, "type": "game_started", "at": at, "board": board, "white_score": 0, "black_score": 0 });
    let moved = json!({ "seq": 4, "type": "moved", "at": at, "side": "white", "dice": [1, 1], "steps": [step], "board": board });
    record["events"].as_array_mut().unwrap().splice(2.., [started, moved]);

    let events = read_json(&record).unwrap().events;
    assert!(matches!(&events[3].kind, EventKind::Moved { play, .. } if play.steps()[0].displaced.is_none()));
}
