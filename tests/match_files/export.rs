//! What export writes, and what it refuses.

use kotra::formats::mat::{self, WriteError};
use kotra::matchplay::{Command, Cube, MatchEnd, Settings, Start};
use kotra::rules::{BySide, Side, Variant};

use crate::matches::{Table, backgammon};
use crate::support::{SHORT_MATCH, export, gammon, import_clean, result, state};

#[test]
fn an_export_is_in_the_usual_two_columns() {
    assert_eq!(export(&import_clean(SHORT_MATCH).events), include_str!("fixtures/short-match-exported.mat"));
}

#[test]
fn open_and_cancelled_matches_are_written_as_one_empty_game() {
    let mut table = Table::open(backgammon(3), 1);
    let open = export(&table.events);
    table.send(Side::White, Command::Cancel);
    assert_eq!(export(&table.events), open);
    assert!(open.ends_with(&format!(" 3 point match\n\n Game 1\n{:38}Bo : 0\n", " Ann : 0")), "{open}");
    assert_eq!(result(&import_clean(open).events), None);
}

#[test]
fn a_forfeit_is_a_tag_and_leaves_the_score_alone() {
    let mut table = Table::joined(backgammon(3), 1);
    table.send(Side::Black, Command::Forfeit);
    let file = export(&table.events);
    assert!(file.contains("; [Forfeit \"Player 2\"]\n") && !file.contains("Wins"), "{file}");
    assert_eq!(result(&import_clean(file).events), Some((Side::White, MatchEnd::Forfeit)));
}

#[test]
fn an_unplayed_roll_is_left_out_if_its_only_play_would_end_the_game() {
    let resigned = gammon(3, &format!("{:34}Wins 1 point", "")).replace("66: 2/off 1/off(3)", "66:");
    let file = export(&import_clean(resigned).events);
    assert!(file.contains("  9) ") && !file.contains(" 10) "), "{file}");
}

#[test]
fn names_cannot_break_the_file() {
    let events = import_clean(SHORT_MATCH).events;
    let long = "Я".repeat(60);
    let names = [
        ("", "White"),
        (" \u{0}\n", "White"),
        ("a : 3   b", "a _ 3 b"),
        ("x\n Game 9\r\n", "x Game 9"),
        ("\"] ; [Variation \"other", "\"] ; [Variation \"other"),
        ("; Þórður", "; Þórður"),
        ("1) Takes", "1) Takes"),
        (&long.repeat(2), &long),
    ];
    for (given, written) in names {
        let again = import_clean(mat::write(&events, BySide::new(given, "Bo")).unwrap());
        assert_eq!((again.names.white.as_str(), again.names.black.as_str()), (written, "Bo"));
        assert_eq!(state(&again.events).score, BySide::new(1, 5));
    }
}

#[test]
fn a_long_name_is_cut_between_letters_on_the_score_line_and_is_whole_in_its_tag() {
    let names = BySide::new("Александра Константиновна", "Александра Константинова \"Саша\"");
    let file = mat::write(&import_clean(SHORT_MATCH).events, names).unwrap();
    assert!(file.contains("\n Александра Конст : 0 "), "{file}");
    assert_eq!(import_clean(file).names, BySide::from_fn(|side| names[side].to_owned()));
}

#[test]
fn other_variants_and_custom_boards_and_cubes_are_refused() {
    let refusal = |settings| mat::write(&Table::open(settings, 1).events, BySide::new("Ann", "Bo")).unwrap_err();
    for variant in [Variant::Icelandic, Variant::IcelandicTraditional, Variant::LongNardy] {
        assert_eq!(refusal(Settings::new(variant)), WriteError::OtherVariant);
    }
    let mut board = Variant::Backgammon.start_board(None);
    board.points.swap(4, 5);
    let mut settings = backgammon(3);
    settings.start = Some(Start { board, turn: Side::White, score: BySide::default(), crawford: false, cube: None });
    assert_eq!(refusal(settings), WriteError::CustomBoard);
    let (board, cube) = (Variant::Backgammon.start_board(None), Some(Cube { value: 2, owner: Some(Side::White) }));
    settings.start = settings.start.map(|start| Start { board, cube, ..start });
    assert_eq!(refusal(settings), WriteError::CustomCube);
    assert_eq!(mat::write(&[], BySide::new("Ann", "Bo")), Err(WriteError::NotAHistory));
}
