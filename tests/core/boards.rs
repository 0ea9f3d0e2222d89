//! Boards that a client may not start from.

use kotra::rules::Variant::*;
use kotra::rules::{Board, BoardError, BySide, Position, Side, Variant};

use crate::literal::board;

/// The board is refused from both sides, whoever is to play.
#[track_caller]
fn refused(variant: Variant, side_at_fault: &str, other: &str, cause: impl Fn(Side) -> BoardError) {
    for side in Side::BOTH {
        for turn in Side::BOTH {
            assert_eq!(Position::new(variant, board(variant, side, side_at_fault, other), turn), Err(cause(side)));
        }
    }
}

#[test]
fn every_start_board_is_a_position() {
    for &variant in Variant::ALL {
        assert!(Position::new(variant, variant.start_board(None), Side::White).is_ok());
    }
}

#[test]
fn totals_must_be_right() {
    let mut extra = Backgammon.start_board(None);
    extra.off.black = 1;
    let cause = Position::new(Backgammon, extra, Side::White).unwrap_err();
    assert_eq!(cause, BoardError::WrongTotal { side: Side::Black, found: 16, expected: 15 });
    assert!(cause.to_string().starts_with("Black has 16 checkers"));
}

#[test]
fn extreme_counts_do_not_wrap_round_to_a_right_total() {
    for &variant in Variant::ALL {
        for count in [i8::MIN, i8::MAX] {
            let board = Board { points: [count; 24], bar: BySide::default(), off: BySide::new(u8::MAX, u8::MAX) };
            assert!(matches!(Position::new(variant, board, Side::White), Err(BoardError::WrongTotal { .. })));
        }
    }
}

#[test]
fn each_side_needs_a_checker_in_play() {
    for &variant in Variant::ALL {
        refused(variant, "", "6", BoardError::NoCheckersInPlay);
    }
}

#[test]
fn only_backgammon_has_a_bar() {
    for variant in [Icelandic, IcelandicTraditional, LongNardy] {
        refused(variant, "bar 3", "6", |_| BoardError::NoBar);
    }
}

#[test]
fn icelandic_checkers_do_not_stack() {
    for variant in [Icelandic, IcelandicTraditional] {
        refused(variant, "3x2", "6", |_| BoardError::Stacked(3));
    }
}

#[test]
fn a_last_checker_must_be_on_a_corner_except_under_the_traditional_rules() {
    refused(Icelandic, "3", "8 9", BoardError::LastCheckerOffCorner);
    assert!(Position::new(IcelandicTraditional, board(Icelandic, Side::White, "3", "8 9"), Side::White).is_ok());
}

#[test]
fn a_forbidden_wall_may_not_stand() {
    refused(LongNardy, "24x10 23 22 21 20 19", "12x15", BoardError::SixInARow);
}

#[test]
fn somebody_must_be_able_to_move() {
    let closed_board = "bar 6x2 5x2 4x2 3x2 2x2 1x2";
    refused(Backgammon, closed_board, "bar 19x2 20x2 21x2 22x2 23x2 24x2", |_| BoardError::Deadlock);
    let one_way_in = board(Backgammon, Side::White, closed_board, "bar 19x2 20x2 21x2 22x2 23x2");
    assert!(Position::new(Backgammon, one_way_in, Side::Black).is_ok());
}
