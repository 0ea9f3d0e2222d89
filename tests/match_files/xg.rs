//! eXtreme Gammon's own files.

use chrono::Utc;
use kotra::formats::mat::Imported;
use kotra::formats::xg;
use kotra::matchplay::{Event, EventKind, GameEnd, MatchEnd};
use kotra::rules::{BAR, BySide, Layout, Side, Variant};

use crate::matches::random_match;
use crate::support::{NOW, SHORT_MATCH, assert_sound, board, export, file, games, import, result, state};
use crate::xg_writer::*;

const OPENING: &str = "31: 8/5 6/5";

fn from_text(text: &str) -> Xg {
    Xg::of(["Ann", "Bo"], &import(text).events)
}

#[track_caller]
fn read(xg: &Xg) -> Imported {
    let imported = xg::read(&xg.file(), NOW).unwrap();
    assert_sound(&imported);
    imported
}

#[track_caller]
fn read_clean(xg: &Xg) -> Imported {
    let imported = read(xg);
    assert_eq!(imported.warnings, []);
    imported
}

#[track_caller]
fn assert_refused(file: &[u8], cause: &str) {
    let refusal = xg::read(file, NOW).unwrap_err().to_string();
    assert!(refusal.contains(cause), "{refusal}");
}

#[test]
fn a_file_gives_the_same_history_as_its_text_packed_or_not() {
    let xg = from_text(SHORT_MATCH);
    assert_eq!(xg::read(&xg.file_with(false, b""), NOW).unwrap(), read(&xg));
    // A play's steps may come in another order, and the format cannot tell a forfeit from a loss on time.
    let outline = |events: &[Event]| {
        let boards: Vec<_> = (3..events.len()).map(|count| board(&events[..count])).collect();
        (boards, games(events), result(events).map(|(winner, _)| winner))
    };
    for text in (0..40).map(|seed| export(&random_match(seed))).filter(|text| text.contains('/')) {
        assert_eq!(outline(&read_clean(&from_text(&text)).events), outline(&import(&text).events), "{text}");
    }
}

#[test]
fn the_header_gives_the_names_the_occasion_the_date_and_the_rules() {
    let mut xg = from_text(&format!("; [Variation \"NackGammon\"]\n{}", file(0, &[("43: 24/20 23/20", "")])));
    let header = xg.nth(MATCH_HEADER, 0).bytes(101, &[1, 1]).integers(612, &[6]).unicode(880, "Ása\t李");
    header.unicode(622, "Íslandsmót").unicode(1396, "Reykjavík").unicode(1654, "Final");
    let mut imported = read_clean(&xg);
    assert_eq!(imported.names, BySide::new("Ása 李".to_owned(), "Bo".to_owned()));
    let occasion = imported.occasion.clone();
    let texts = [occasion.event_name, occasion.site, occasion.event_round].map(Option::unwrap);
    assert_eq!(texts, ["Íslandsmót", "Reykjavík", "Final"]);
    let settings = state(&imported.events).settings;
    let rules = settings.terms.length.money_rules();
    assert_eq!((settings.terms.length.number(), rules.jacoby, rules.beavers), (0, true, true));
    assert_eq!((settings.terms.layout, settings.max_cube), (Some(Layout::Nackgammon), Some(64)));
    assert_eq!(imported.date_as_written(Utc::now()), Some("2019-03-14T19:30:00Z".parse().unwrap()));

    for days in [0.0, f64::NAN, f64::MAX] {
        xg.nth(MATCH_HEADER, 0).bytes(128, &days.to_le_bytes());
        let mut undated = read_clean(&xg);
        assert_eq!((undated.date_as_written(Utc::now()), undated.warnings), (None, vec![]));
    }
}

#[test]
fn an_early_file_has_names_in_a_code_page_and_none_of_the_later_fields() {
    let mut xg = from_text(SHORT_MATCH);
    xg.nth(MATCH_HEADER, 0).integers(552, &[7]).integers(612, &[1]).bytes(9, b"\x06Arn\xfe\xfdr").bytes(50, b"\x02Bo");
    xg.nth(GAME_HEADER, 0).integers(64, &[3]);
    let imported = read(&xg);
    assert_eq!((imported.names.white.as_str(), state(&imported.events).settings.max_cube), ("Arnþýr", None));
    assert!(matches!(&imported.warnings[..], [only] if only.detail.contains("windows-1252")));
    assert_eq!(games(&imported.events), games(&import(SHORT_MATCH).events));
}

#[test]
fn beavers_and_raccoons_are_taken_or_dropped() {
    let after_a_double = |answers: &[i32], winner: i32, points: i32| {
        let mut xg = from_text(&file(0, &[(OPENING, "Doubles => 2")]));
        xg.last().integers(20, answers);
        xg.push(GAME_FOOTER).integers(24, &[winner, points, 0]);
        let events = read_clean(&xg).events;
        let game = state(&events).game.unwrap();
        (games(&events)[0], game.cube_value, game.cube_owner)
    };
    let (white, black, owned) = (Side::White, Side::Black, Some(Side::White));
    assert_eq!(after_a_double(&[2, 0], 1, 2), ((white, 2, GameEnd::Dropped), 1, None));
    assert_eq!(after_a_double(&[2, 1], 1, 4), ((white, 4, GameEnd::Resigned), 4, owned));
    assert_eq!(after_a_double(&[2, 2, 0], -1, 4), ((black, 4, GameEnd::Dropped), 1, None));
    assert_eq!(after_a_double(&[2, 2, 1], -1, 16), ((black, 16, GameEnd::Resigned), 8, owned));
}

#[test]
fn an_automatic_double_counts_whether_or_not_the_points_show_it() {
    for points in [2, 4] {
        let mut xg = from_text(&file(0, &[(OPENING, "Doubles => 2"), ("Takes", "")]));
        xg.nth(GAME_HEADER, 0).integers(64, &[1]);
        xg.push(GAME_FOOTER).integers(12, &[0, 4]).integers(24, &[-1, points, 101]);
        let events = read_clean(&xg).events;
        assert_eq!((games(&events)[0].1, state(&events).game.unwrap().cube_value), (4, 4));
    }
}

#[test]
fn a_match_may_be_resigned_or_awarded_short_of_its_length() {
    let unfinished = || from_text(&file(7, &[(OPENING, "42:")]));
    let mut resigned = unfinished();
    resigned.push(GAME_FOOTER).integers(12, &[7, 0]).integers(24, &[1, 7, 104]);
    assert_eq!(result(&read_clean(&resigned).events).map(|(winner, _)| winner), Some(Side::White));

    let mut awarded = unfinished();
    awarded.push(MATCH_FOOTER).integers(12, &[0, 7, -1]);
    assert_eq!(result(&read_clean(&awarded).events), Some((Side::Black, MatchEnd::Forfeit)));
    awarded.last().integers(12, &[0, 3, -1]);
    assert_eq!(result(&read_clean(&awarded).events), None);
}

#[test]
fn an_illegal_play_or_an_edit_keeps_the_position_that_the_file_gives() {
    let meant = board(&import(file(5, &[("31: 8/5 8/5", "")])).events);
    let mut illegal = from_text(&file(5, &[(OPENING, "42:")]));
    let mut edited = illegal.clone();
    illegal.nth(MOVE, 0).board(35, &meant, Side::White);
    edited.nth(MOVE, 1).board(9, &meant, Side::White).bytes(2528, &[1]);
    for imported in [read(&illegal), read(&edited)] {
        assert_eq!(board(&imported.events), meant);
        let [warning] = &imported.warnings[..] else { panic!("{:?}", imported.warnings) };
        assert!(warning.line == 4 && warning.detail.contains("illegal"), "{warning:?}");
    }
}

#[test]
fn a_game_may_be_set_up_with_its_cube_and_its_header_may_be_blank() {
    let mut start = Variant::Backgammon.start_board(None);
    (start.points[23], start.bar.white) = (1, 1);
    let mut xg = from_text(&file(7, &[("Doubles => 2", "Drops")]));
    xg.nth(GAME_HEADER, 0).integers(12, &[2, 1]).bytes(21, &[0; 26]);
    xg.nth(CUBE, 0).integers(32, &[2]).board(36, &start, Side::White);
    xg.push(GAME_FOOTER).integers(12, &[6, 1]).integers(24, &[1, 4, 0]);
    let events = read_clean(&xg).events;
    assert_eq!((board(&events).count(Side::White, BAR), state(&events).score), (1, BySide::new(6, 1)));
    assert!(events.iter().any(|event| event.kind == EventKind::Doubled { side: Side::White, cube_value: 8 }));
}

#[test]
fn a_file_that_is_cut_short_or_has_any_byte_of_its_match_changed_is_refused() {
    let whole = from_text(SHORT_MATCH).file();
    for length in (4..whole.len()).step_by(7) {
        assert_refused(&whole[..length], "damaged or cut short");
    }
    for index in 8332..whole.len() - 32 {
        let mut changed = whole.clone();
        changed[index] ^= 0x10;
        assert_refused(&changed, "checksum");
    }
}

#[test]
fn no_size_that_an_archive_declares_is_taken_on_trust() {
    let records = |count: usize| zlib(&vec![0; count * RECORD_BYTES]);
    assert_refused(&file_of(true, &[("temp.xg", 2 * RECORD_BYTES, records(1))]), "cannot all be unpacked");
    assert_refused(&file_of(true, &[("temp.xg", 100, b"no zlib".to_vec())]), "cannot all be unpacked");
    assert_refused(&file_of(true, &[("temp.xgi", RECORD_BYTES, records(1))]), "list no match");
    assert_refused(&file_of(true, &[("temp.xg", RECORD_BYTES, records(9))]), "no play");
    let mut edits = from_text(&file(0, &[("Doubles => 2", "")]));
    let edit = edits.last().integers(20, &[2, 2, 2]).bytes(296, &[1]).clone();
    edits.0.extend(vec![edit; 4000]);
    for oversized in [edits.file(), file_of(true, &[("temp.xg", 1 << 30, records(1))]), sealed(&vec![0; 16 << 20])] {
        assert!(xg::read(&oversized, NOW).unwrap_err().is_too_large());
    }
}

#[test]
fn what_is_not_one_match_of_backgammon_is_refused_by_name() {
    let mut hypergammon = from_text(SHORT_MATCH);
    hypergammon.nth(MATCH_HEADER, 0).integers(96, &[2]);
    assert_refused(&hypergammon.file(), "only backgammon");
    assert_refused(&from_text(&file(5, &[("31:", "")])).file(), "a position and no play");
    let twice = Xg([from_text(SHORT_MATCH).0, from_text(SHORT_MATCH).0].concat());
    assert_refused(&twice.file(), "second match");
    assert_refused(&Xg(twice.0[1..].to_vec()).file(), "does not begin");
}

#[test]
fn any_number_in_any_field_gives_a_sound_history_or_a_refusal() {
    let whole = from_text(&file(0, &[(OPENING, "Doubles => 2"), ("Takes", "42: 8/4 6/4"), ("Wins 2 points", "")]));
    for (index, at) in (0..whole.0.len()).flat_map(|index| (8..112).step_by(4).map(move |at| (index, at))) {
        for number in [i32::MIN, -2, -1, 2, 31, 1_000_000, i32::MAX] {
            let mut xg = whole.clone();
            xg.0[index].integers(at, &[number]);
            xg::read(&xg.file_with(false, b""), NOW).iter().for_each(assert_sound);
        }
    }
}
