//! Damage in one row costs a warning, not the match.

use kotra::matchplay::{EventKind, GameEnd};
use kotra::rules::{BySide, Side};

use crate::support::{
    SHORT_MATCH, board, export, file, games, gammon, import, import_clean, import_warned, state, story,
};

const OPENING: (&str, &str) = ("31: 8/5 6/5", "42: 8/4 6/4");

fn short_story() -> Vec<String> {
    story(&import_clean(SHORT_MATCH).events)
}

#[test]
fn stray_text_in_a_game_is_left_out_and_nothing_else() {
    for stray in ["13/8 24/23", "A page was torn out", "12:30 lunch", "Bo takes a break", "  7) ~~~", "6/"] {
        let damaged = SHORT_MATCH.replace("  2) 62:", &format!("{stray}\n  2) 62:"));
        assert_eq!(story(&import_warned(damaged, 9, "is left out").events), short_story(), "{stray}");
    }
}

#[test]
fn stray_text_in_a_row_spares_its_cells() {
    let changes = [
        ("  2) 62:", "  x) 62:"),
        ("  2) 62:", "  2) coffee break 62:"),
        ("18/16*  ", "18/16* x"),
        ("20/15 8/3 8/3", "20/15 8/3 8/3      13/8 24/23"),
    ];
    for (whole, damaged) in changes {
        let imported = import_warned(SHORT_MATCH.replace(whole, damaged), 9, "be read");
        assert_eq!(story(&imported.events), short_story(), "{damaged}");
    }
}

#[test]
fn a_damaged_roll_is_worked_out_from_its_play() {
    for (whole, damaged) in [("62:", "72:"), ("62:", "00:"), ("62:", "6x:"), ("62:", "   "), ("55: 25/20", "5 : 25/20")]
    {
        let imported = import_warned(SHORT_MATCH.replace(whole, damaged), 9, "it is taken to be");
        assert_eq!(story(&imported.events), short_story(), "{damaged}");
    }
}

#[test]
fn a_lost_play_gives_one_warning_and_the_results_stand() {
    let whole = gammon(3, "      Wins 2 points");
    let first_play = whole.lines().nth(3).unwrap()[9..32].trim();
    for lost in ["Illegal play", "Illegal play (1;2;3)", "27/21", "18/", "smudge"] {
        let imported = import_warned(whole.replacen(first_play, lost, 1), 4, "the board may be wrong");
        let [(Side::White, 2, _)] = games(&imported.events)[..] else {
            panic!("{lost}: {:?}", games(&imported.events))
        };
        assert_eq!(story(&import(export(&imported.events)).events), story(&imported.events));
    }
}

#[test]
fn the_readable_part_of_a_play_is_kept() {
    let imported = import_warned(file(1, &[("31: 8/5 6/x", "")]), 4, "cannot all be read");
    assert_eq!([5, 6, 8].map(|point| board(&imported.events).count(Side::White, point)), [1, 5, 2]);
}

#[test]
fn a_damaged_cube_action_is_told_by_what_follows() {
    let lost_double = SHORT_MATCH.replace("Doubles => 2                Takes", "Dxubles => 2                Takes");
    assert_eq!(story(&import_warned(lost_double, 22, "`Dxubles => 2`").events), short_story());
    let lost_both = SHORT_MATCH.replace("Doubles => 2                Takes", "~~~");
    assert_eq!(state(&import_warned(lost_both, 22, "`~~~`").events).score, BySide::new(1, 5));
}

#[test]
fn a_damaged_result_is_told_by_the_next_score_or_the_play() {
    assert_eq!(story(&import(SHORT_MATCH.replace("Wins 1", "Wims 1")).events), short_story());
    assert_eq!(games(&import(gammon(3, "      Wims 2 points")).events), [(Side::White, 2, GameEnd::PlayedOut)]);
    let coloured = SHORT_MATCH.replace("Wins 4", "\u{1b}[32m!Wins 4");
    assert_eq!(story(&import_warned(coloured, 24, "is left out").events), short_story());
}

#[test]
fn a_damaged_heading_or_score_line_loses_no_game() {
    for (whole, damaged) in [(" Game 2", " Gxme 2"), (" Ann : 1                        Bo : 0", " Ann ; 1")] {
        assert_eq!(story(&import(SHORT_MATCH.replace(whole, damaged)).events), short_story(), "{damaged}");
    }
}

#[test]
fn rows_that_run_on_in_one_line_are_read_apart() {
    let run_on = SHORT_MATCH.replace("\n  2)", "  2)").replace("\n  3)", " 3)").replace("0\n  1)", "0  1)");
    assert_eq!(import_clean(run_on), import_clean(SHORT_MATCH));
}

#[test]
fn rows_outside_any_game_are_left_out() {
    let imported = import_warned(format!("{SHORT_MATCH}  4) 21: 13/10\n  5) 21: 13/10\n"), 25, "outside any game");
    assert_eq!(story(&imported.events), short_story());
}

#[test]
fn a_roll_of_zeros_is_a_resignation_before_rolling() {
    for zeros in ["00: ????", "00:", "0-0: ???"] {
        let events = import_clean(file(1, &[OPENING, (zeros, ""), ("", "Wins 1 point")])).events;
        assert_eq!(games(&events), [(Side::Black, 1, GameEnd::Resigned)]);
        assert!(matches!(events[events.len() - 3].kind, EventKind::Moved { side: Side::Black, .. }));
    }
}
