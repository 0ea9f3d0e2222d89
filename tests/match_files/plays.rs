//! Rolls and plays, legal and not.

use kotra::matchplay::{EventKind, GameEnd};
use kotra::rules::{BAR, Dice, OFF, Side};

use crate::support::{board, export, file, games, gammon, import, import_clean, import_warned, story};

#[test]
fn steps_may_be_merged_repeated_unstarred_annotated_or_in_any_order() {
    let after = |play| board(&import_clean(file(1, &[("21: 24/22 24/23", play)])).events);
    let expected = after("55: 13/8 8/3* 6/1 6/1");
    assert_eq!(expected.bar.white, 1);
    for play in ["55: 13/3* 6/1(2)", "55: 6/1(2) 8/3 13/8", "55: 13/8/3, 6-1 (2)", "55:13/3*! 6/1(2)??"] {
        assert_eq!(after(play), expected, "{play}");
    }
}

#[test]
fn the_first_roll_is_an_opening_throw_that_the_starter_won() {
    let events = import_clean(file(1, &[("", "31: 8/5 6/5")])).events;
    let opening = EventKind::OpeningRolled { dice: Dice::new(1, 3).unwrap(), draw: None, starter: Some(Side::Black) };
    assert_eq!(events[3].kind, opening);
}

#[test]
fn a_game_that_opens_with_a_double_has_no_opening_throw() {
    let events = import_clean(file(1, &[("", "66: 24/18(2) 13/7(2)")])).events;
    assert!(matches!(events[2].kind, EventKind::GameStarted { turn: Some(Side::Black), .. }));
    assert!(matches!(events[3].kind, EventKind::Rolled { side: Side::Black, .. }));
}

#[test]
fn a_roll_with_no_legal_play_is_a_pass_however_it_is_written() {
    for dance in ["66:", "66: Cannot Move", "66: (no move)", "66: ????"] {
        let rows = [("21: 24/22 24/23", "55: 8/3*(2) 6/1(2)"), (dance, "21: 13/10")];
        let events = import_clean(file(1, &rows)).events;
        assert!(events.iter().any(|event| matches!(event.kind, EventKind::Passed { side: Side::White, .. })));
    }
}

#[test]
fn a_last_roll_may_be_left_unplayed() {
    for roll in ["42:", "42: ???", "42: ????"] {
        let events = import_clean(file(1, &[("31: 8/5 6/5", roll), ("Wins 1 point", "")])).events;
        assert!(matches!(events[5].kind, EventKind::Rolled { side: Side::Black, .. }));
        assert!(matches!(events[6].kind, EventKind::GameEnded(_)));
    }
}

#[test]
fn an_illegal_play_stands_with_a_warning_that_names_its_game_and_line() {
    let rows = [("31: 8/5 6/5", "42: 8/4 6/4"), ("21: 13/9 13/12", "")];
    let imported = import_warned(file(1, &[rows[0], ("21: 13/9 13/11", "")]), 5, "game 1: White's play `13/9 13/11`");
    assert_eq!([9, 11, 13].map(|point| board(&imported.events).count(Side::White, point)), [1, 1, 3]);

    let blocked = import_warned(file(1, &rows), 5, "the parts that can be made are kept");
    assert_eq!([9, 12, 13].map(|point| board(&blocked.events).count(Side::White, point)), [1, 0, 4]);
}

#[test]
fn an_illegal_play_can_hit_and_bear_off() {
    let imported = import_warned(file(1, &[("21: 24/22 24/23", "41: 6/3 6/off")]), 4, "is illegal");
    let board = board(&imported.events);
    assert_eq!((board.count(Side::White, BAR), board.count(Side::Black, OFF)), (1, 1));
}

#[test]
fn a_turn_that_was_skipped_or_taken_twice_is_kept() {
    import_warned(file(1, &[("31: 8/5 6/5", "42: Cannot Move"), ("21: 13/10", "")]), 4, "Black makes no play");
    import_warned(file(1, &[("31: 8/5 6/5", ""), ("21: 13/10", "")]), 5, "White rolls out of turn");
}

#[test]
fn a_merged_play_that_must_hit_on_one_of_two_points_hits_on_one() {
    let rows = [("21: 24/22 24/23", "43: 8/4 13/10"), ("21: 13/10", "21: 4/1")];
    let imported = import_warned(file(1, &rows), 5, "which checker it hits");
    assert_eq!(board(&imported.events).bar.white, 1);
}

#[test]
fn a_snowie_position_gives_the_board_after_an_illegal_play_from_either_side() {
    let expected = board(&import(file(1, &[("31: 8/4 6/4", "")])).events);
    let white_on_roll = "0;-2;0;0;2;0;4;0;2;0;0;0;-5;5;0;0;0;-3;0;-5;0;0;0;0;2;0";
    let black_on_roll = "0;-2;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-2;0;-4;0;-2;0;0;2;0";
    for points in [white_on_roll, black_on_roll] {
        let play = format!("31: Illegal play (1;0;0;0;1;Wins;12:3;0;0;0;1;0;{points};0;0;)");
        assert_eq!(board(&import_warned(file(1, &[(&play, "")]), 4, "marked as illegal").events), expected);
    }
}

#[test]
fn the_winners_last_play_copied_into_the_losers_column_is_left_out() {
    let copied = file(1, &[("31: 8/5 6/5", "42: 8/4 6/4"), ("21: 5/3 5/4", "21: 5/3 5/4"), ("Wins 1 point", "")]);
    let events = import_warned(&copied, 5, "copy of the opponent's").events;
    assert_eq!(events, import_clean(copied.replace("  21: 5/3 5/4", "")).events);
}

#[test]
fn a_turn_after_the_last_checker_is_off_is_left_out() {
    let imported = import_warned(gammon(3, &format!("{:33}21: 6/3\n      Wins 2 points", "")), 14, "already over");
    assert_eq!(games(&imported.events), [(Side::White, 2, GameEnd::PlayedOut)]);
}

#[test]
fn illegal_plays_survive_an_export() {
    let rows = [("21: 24/22 24/23", "41: 6/3 6/off"), ("65: 13/2", "42:"), ("11: 6/5(4) 8/7", "")];
    let events = import(file(1, &rows)).events;
    assert_eq!(story(&import(export(&events)).events), story(&events));
}

#[test]
fn warnings_stop_at_two_hundred() {
    let warnings = import(file(1, &[("21:", "21:"); 150])).warnings;
    assert_eq!(warnings.len(), 200);
    assert!(warnings[199].detail.contains("more warnings"));
}
