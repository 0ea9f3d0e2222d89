use serde_json::{Value, json};

use super::*;
use crate::formats::transcript::{MOST_EVENTS, Occasion};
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

fn read(file: &[u8], now: Time) -> Result<ImportedMatch, ImportError> {
    read_as(file, None, now)
}

fn tagged(tags: &str) -> ImportedMatch {
    read(format!("{tags}{MATCH_FILE}").as_bytes(), now()).unwrap()
}

fn dated(date: &str, time: &str) -> ImportedMatch {
    tagged(&format!("; [EventDate \"{date}\"]\n; [EventTime \"{time}\"]"))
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
fn an_sgf_file_is_recognised_after_a_byte_order_mark_and_in_utf_16() {
    let text = "(;GM[6]MI[length:1]PW[Ann])";
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [format!("\u{feff}\r\n{}", text.replace(';', "; ")).into_bytes(), utf_16] {
        assert_eq!(read(&file, now()).unwrap().names.white.as_deref(), Some("Ann"));
    }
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

#[test]
fn what_follows_from_an_events_other_fields_is_not_read() {
    let mut record = record();
    let step = json!({ "from": 9, "to": 8, "die": 1, "hit": false, "hit_to": "the bar", "next": -1 });
    let derived = json!({ "game": "first", "notation": 7, "steps": [step], "from_a_later_version": true });
    record["events"][1].as_object_mut().unwrap().extend(derived.as_object().unwrap().clone());
    assert_eq!(read_json(&record).unwrap().events, read_json(&self::record()).unwrap().events);
}

#[test]
fn a_date_in_any_common_form_dates_every_event() {
    let forms = [
        ("2019.03.29", "19.30"),
        ("2019-3-29", "19:30:00"),
        ("2019/03/29", "7:30 PM"),
        ("29.03.2019", "19h30"),
        ("29/03/2019", "1930"),
        ("3/29/2019 7:30pm", ""),
        ("20190329", "19:30"),
        ("29 Mar 2019", "19:30"),
        ("Friday, March 29, 2019", "19:30"),
        ("2019-03-29T22:30:00+03:00", ""),
    ];
    let by_comment = tagged("; Started on 2019-03-29 at 19:30. Playing time was 7 minutes");
    let expected: Time = "2019-03-29T19:30:00Z".parse().unwrap();
    for (index, imported) in forms.map(|(date, time)| dated(date, time)).into_iter().chain([by_comment]).enumerate() {
        assert_eq!((imported.played_at, imported.warnings), (Some(expected), vec![]), "form {index}");
        assert!(imported.events.iter().all(|event| event.at == expected));
    }
    assert_eq!(dated("2019.03.29", "25.61").played_at, "2019-03-29T00:00:00Z".parse().ok());
    assert_eq!(dated("2026.01.02", "08.00").played_at, Some(now()));
}

#[test]
fn a_date_that_cannot_be_believed_is_not_used() {
    for placeholder in ["", "????.??.??", "????.??.??", "0000.00.00", "1899.12.30", "2026.01.03"] {
        let imported = dated(placeholder, "12.00");
        assert_eq!((imported.played_at, imported.warnings, imported.events[0].at), (None, vec![], now()));
    }
    let doubts = [
        ("01/02/2019", "its day or its month first"),
        ("2019.02.30", "cannot be read"),
        ("19.03.09", "cannot be read"),
        ("1969.12.31", "before 1970"),
        ("2026.01.04", "in the future"),
    ];
    for (date, words) in doubts {
        let ImportedMatch { played_at, warnings, .. } = dated(date, "");
        assert!(
            played_at.is_none() && matches!(&warnings[..], [(1, detail)] if detail.contains(words)),
            "{warnings:?}"
        );
    }
}

#[test]
fn every_format_gives_its_occasion_and_its_date() {
    let [event_name, event_round, site] = ["Club final", "3", "Reykjavík"].map(|text| Some(text.to_owned()));
    let expected = (Occasion { event_name, event_round, site }, "2019-03-29T00:00:00Z".parse().ok());
    let mat = tagged(";[matchtitle Club  final]\n; [Round \" 3 \"]\n; [Site \"Reykjavík\"]\n[Date \"2019.03.29\"]");
    let sgf = read("(;GM[6]MI[length:1]EV[Club final]RO[3]PC[Reykjavík]DT[2019-03-29])".as_bytes(), now()).unwrap();
    let mut record = record();
    let given = json!({
        "event_name": "Club\nfinal", "event_round": "3", "site": "Reykjavík", "created_at": "2019-03-29T00:00:00Z",
    });
    record["match"].as_object_mut().unwrap().extend(given.as_object().unwrap().clone());
    for imported in [mat, sgf, read_json(&record).unwrap()] {
        assert_eq!((imported.occasion, imported.played_at), expected);
    }
    let long = tagged(&format!("; [Event \"{}\"]\n; [Site \"\"]", "é".repeat(200))).occasion;
    assert_eq!(long, Occasion { event_name: Some("é".repeat(100)), ..Occasion::default() });
}

#[test]
fn an_export_gives_back_the_occasion_and_the_time_whatever_they_hold() {
    let texts = ["Кубок \"Весна\"  2)", "\"] ; [Variation \"other", "7 point match"];
    let [event_name, event_round, site] = texts.map(Occasion::text);
    let (occasion, original) = (Occasion { event_name, event_round, site }, dated("2019.03.29", "19.30"));
    let heading = mat::Heading { names: BySide::new("Ása", "Boris"), occasion: occasion.clone() };
    let file = mat::write(&original.events, heading).unwrap();
    let again = read(file.as_bytes(), now()).unwrap();
    assert_eq!((again.occasion, again.events), (occasion, original.events));
}

#[test]
fn a_given_charset_is_obeyed() {
    let (turkish, file) = (encoding_rs::WINDOWS_1254, MATCH_FILE.replace("Ása", "Şahin"));
    for file in
        [file, changed("/match/white/name", json!("Şahin")).to_string(), "(;GM[6]MI[length:1][ws:0]PW[Şahin])".into()]
    {
        let imported = read_as(&turkish.encode(&file).0, Some(turkish), now()).unwrap();
        assert_eq!((imported.names.white.as_deref(), imported.warnings), (Some("Şahin"), vec![]));
    }
    let misdeclared = read_as(&turkish.encode(MATCH_FILE).0, Some(encoding_rs::UTF_8), now()).unwrap();
    assert!(misdeclared.warnings[0].1.contains("not UTF-8"));
}

#[test]
fn a_seat_is_found_by_its_name_in_any_case_and_form() {
    let imported = read(MATCH_FILE.replace("Boris", "Boris  K.,1650.5").as_bytes(), now()).unwrap();
    let sides =
        ["ÁSA", " a\u{301}sa", "boris k.,1650.5", "Boris K.", "Boris", "Asa", ""].map(|name| imported.side_named(name));
    assert_eq!(sides, [Some(Side::White), Some(Side::White), Some(Side::Black), Some(Side::Black), None, None, None]);
}

#[test]
fn a_known_format_that_is_not_read_is_refused_by_name() {
    let files: [(&[u8], &str); 6] = [
        (b"RGMH\x01\0\0\0", "eXtreme Gammon"),
        (b"{\"format\":\"BGF\",\"version\":\"1.0\",\"compress\":true}\n\x1f\x8b\x08", "BGBlitz"),
        (b"PK\x03\x04\x14\0", "/v1/imports/batch"),
        (b"\x1f\x8b\x08\0", "Content-Encoding"),
        (b"<!DOCTYPE html>\n<title>Log in</title>", "web page"),
        (b"XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10", "a position"),
    ];
    for (file, words) in files {
        let refusal = read(file, now()).err().unwrap().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert!(read(format!("<html><pre>{MATCH_FILE}</pre>").as_bytes(), now()).is_ok());
}

#[test]
fn a_play_or_pass_of_other_dice_than_were_rolled_is_warned_of() {
    let warnings = |turns: &[(&str, &str, [u8; 2])], earlier: Value| {
        let (mut record, at) = (record(), "2026-01-01T00:00:00Z");
        let board = json!({ "points": vec![0; 24], "white_off": 15, "black_off": 15 });
        let events =
            [("game_started", "white", [1, 1])].iter().chain(turns).zip(3..).map(|((kind, side, dice), seq)| {
                json!({
                    "seq": seq, "type": kind, "at": at, "side": side, "dice": dice,
                    "steps": [], "board": board, "white_score": 0, "black_score": 0,
                })
            });
        record["events"].as_array_mut().unwrap().splice(2.., events);
        record["match"]["warnings"] = earlier;
        read_json(&record).unwrap().warnings
    };
    let rolled = ("rolled", "white", [3, 1]);
    assert_eq!(warnings(&[rolled, ("moved", "white", [1, 3])], json!([])), []);
    for play in [("moved", "white", [6, 6]), ("passed", "white", [3, 2]), ("moved", "black", [3, 1])] {
        let found = warnings(&[rolled, play], json!([]));
        assert!(matches!(&found[..], [(1, detail)] if detail.starts_with("event 5 plays other dice")), "{found:?}");
        assert_eq!(warnings(&[rolled, play], json!([{ "line": 1, "detail": found[0].1 }])), found);
    }
    let again = ("moved", "white", [3, 1]);
    assert!(warnings(&[rolled, again, again], json!([]))[0].1.starts_with("event 6 "));
}
