//! The rules that a file carries: they are kept, written again, and judged by.

use kotra::engine::analysis::{self, Choice, Verdict};
use kotra::formats::mat::{self, Source, WriteError};
use kotra::formats::sgf;
use kotra::matchplay::{Event, EventKind, Length};
use kotra::rules::{BySide, Layout, Side, Variant};

use crate::support::{NOW, export, file, gammon, import_clean, state};

const DOUBLED: &[(&str, &str)] = &[("31: 8/5 6/5", "Doubles => 2"), ("Drops", "Wins 1 point")];
const BEAVERED: &[(&str, &str)] = &[("31: 8/5 6/5", "Doubles => 2"), ("Beavers => 4", "42: 8/4 6/4")];

fn read(file: impl AsRef<[u8]>) -> Vec<Event> {
    let imported = sgf::read(file.as_ref(), NOW).unwrap();
    assert_eq!(imported.warnings, []);
    imported.events
}

fn cube_verdicts(events: &[Event]) -> Vec<(Side, Choice, Verdict)> {
    let of_cube = analysis::decisions(events).into_iter().filter(|decision| decision.dice.is_none());
    of_cube
        .filter_map(|decision| Some((decision.side, decision.played.clone()?, analysis::judge(&decision)?)))
        .collect()
}

/// Jacoby, beavers and the cube's limit.
fn rules(events: &[Event]) -> (bool, bool, Option<u32>) {
    let settings = state(events).settings;
    (settings.terms.length.money_rules().jacoby, settings.terms.length.money_rules().beavers, settings.max_cube)
}

#[test]
fn a_sessions_rules_come_from_its_tags_or_its_play_and_survive_an_export() {
    let tagged = |tags: &str| format!("{tags}\n{}", file(0, DOUBLED));
    for (text, expected) in [
        (tagged(""), (false, false, None)),
        (tagged("; [Jacoby \"On\"]\n; [CubeLimit \"1024\"]"), (true, false, None)),
        (tagged("; [Jacoby \"Off\"]\n; [Beaver \"On\"]\n; [CubeLimit \"8\"]"), (false, true, Some(8))),
        (file(0, BEAVERED), (false, true, None)),
        (gammon(0, "      Wins 1 point"), (true, false, None)),
        (format!("; [Jacoby \"On\"]\n{}", file(5, DOUBLED)), (false, false, None)),
    ] {
        let events = import_clean(&text).events;
        assert_eq!((rules(&events), rules(&import_clean(export(&events)).events)), (expected, expected), "{text}");
    }
}

#[test]
fn a_session_stored_without_its_rules_is_judged_and_exported_by_those_that_its_play_shows() {
    for (text, expected) in [(file(0, BEAVERED), (false, true)), (gammon(0, "      Wins 1 point"), (true, false))] {
        let mut events = import_clean(text).events;
        let EventKind::Created { settings, .. } = &mut events[0].kind else { unreachable!() };
        settings.terms.length = Length::MONEY;
        let judged = analysis::decisions(&events)[0].situation.length.money_rules();
        assert_eq!((judged.jacoby, judged.beavers), expected);
        assert_eq!(rules(&import_clean(export(&events)).events), (expected.0, expected.1, None));
    }
}

#[test]
fn a_beaver_is_judged_as_one() {
    let verdicts = cube_verdicts(&import_clean(file(0, BEAVERED)).events);
    let (side, played, verdict) = &verdicts[1];
    assert_eq!((*side, played, verdict.loss), (Side::White, &Choice::Beaver, Some(0.0)));
}

#[test]
fn a_double_under_the_jacoby_rule_loses_nothing() {
    let verdicts = cube_verdicts(&read(include_bytes!("fixtures/jacoby-session.sgf")));
    assert_eq!(verdicts.iter().map(|(.., verdict)| verdict.loss).collect::<Vec<_>>(), [Some(0.0); 2]);
}

#[test]
fn a_cube_that_is_set_up_counts_in_any_game() {
    let game = include_str!("fixtures/cube-owned.sgf");
    let second = format!(
        "(;FF[4]GM[6]MI[length:7][game:0][ws:0][bs:0]RE[W+1R];W[31hefe]){}",
        game.replace("game:0][ws:0", "game:1][ws:1")
    );
    for events in [read(game), read(second)] {
        let last = state(&events).game.unwrap();
        assert_eq!((last.cube_value, last.cube_owner, cube_verdicts(&events)), (2, Some(Side::White), vec![]));
    }
    let from_the_start = read("(;FF[4]GM[6]MI[length:7][game:0][ws:0][bs:0];CP[w];CV[2];W[31hefe])");
    assert_eq!(mat::write(&from_the_start, BySide::new("Ann", "Bo")), Err(WriteError::CustomCube));
}

#[test]
fn a_first_game_is_the_crawford_game_only_if_the_file_says_so() {
    let file = include_str!("fixtures/post-crawford.sgf");
    let (side, played, verdict) = &cube_verdicts(&read(file))[0];
    assert_eq!((*side, played, &verdict.best), (Side::Black, &Choice::NoDouble, &Some(Choice::Double)));
    assert_eq!(cube_verdicts(&read(file.replace("RU[Crawford]", "RU[Crawford:CrawfordGame]"))), []);
}

#[test]
fn letters_that_gnu_backgammon_escapes_in_the_middle_are_read_whole() {
    let source = Source { bytes: include_bytes!("fixtures/sjis-name.sgf"), charset: Some(encoding_rs::SHIFT_JIS) };
    let imported = sgf::read(source, NOW).unwrap();
    assert_eq!((imported.names, imported.warnings), (BySide::new("佐々木能".to_owned(), "ソフト".to_owned()), vec![]));
}

#[test]
fn nackgammon_is_read_in_both_formats_and_written() {
    let rows = file(3, &[("21: 23/21 23/22", "")]);
    let from_mat = import_clean(format!("; [Variation \"NackGammon\"]\n{rows}")).events;
    let from_sgf = read("(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]RU[Crawford:Nackgammon];W[21wuwv])");
    for events in [import_clean(export(&from_mat)).events, from_mat, from_sgf] {
        assert_eq!(state(&events).settings.terms.layout, Some(Layout::Nackgammon));
        assert_eq!(Variant::Backgammon.pips(&state(&events).game.unwrap().board, Side::White), Some(191));
        assert!(analysis::decisions(&events)[0].opening);
    }
}
