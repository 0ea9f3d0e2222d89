//! One roll of long nardy. The opponent's head is the mover's 12, and its home the mover's 13-18.

use kotra::rules::Refusal::*;
use kotra::rules::Side;
use kotra::rules::Variant::LongNardy;

use crate::literal::{board, given};

#[test]
fn one_checker_a_turn_leaves_the_head() {
    given(LongNardy, "24x15", "12x15", 65).has_plays(&["24/13"]).refuses("24/18 24/19", HeadRule);
    given(LongNardy, "24x15", "12x15", 55).has_plays(&["24/4"]).refuses("24/14(2)", HeadRule);
}

#[test]
fn three_doubles_let_two_leave_a_full_head() {
    given(LongNardy, "24x15", "12x15", 66).has_plays(&["24/18(2)"]).refuses("24/18(3)", HeadRule);
    given(LongNardy, "24x15", "12x15", 44).has_plays(&["24/16(2)"]);
    given(LongNardy, "24x15", "12x15", 33).has_plays(&["24/18(2)", "24/15 24/21"]);
    given(LongNardy, "24x14 1", "12x15", 66).has_plays(&["24/18"]);
}

#[test]
fn one_enemy_checker_closes_a_point() {
    given(LongNardy, "24x14 10", "12x14 4", 61).refuses("10/4 24/23", Blocked);
}

#[test]
fn six_in_a_row_is_refused_even_in_passing() {
    given(LongNardy, "24x11 23 22 21 20", "12x15", 52)
        .refuses("24/19 19/17", SixInARow)
        .leaves("24/22/17", "24x10 23 22 21 20 17", "12x15")
        .leaves("24/17", "24x10 23 22 21 20 17", "12x15");
}

#[test]
fn six_in_a_row_is_allowed_once_an_enemy_checker_is_past_it() {
    for opponent in ["12x14 18", "12x14"] {
        given(LongNardy, "24x11 23 22 21 20", opponent, 52).writes("24/19 19/17", "24/17");
    }
}

#[test]
fn a_row_is_counted_along_the_opponents_route() {
    given(LongNardy, "24x10 23 22 5 3 2", "12x15", 41).refuses("5/1 24/23", SixInARow);
    given(LongNardy, "24x9 17 15 14 13 12 11", "9x15", 61).writes("17/16 24/18", "24/18 17/16");
}

#[test]
fn notation_finds_the_order_that_avoids_a_wall() {
    given(LongNardy, "24x11 23 22 21 20", "12x15", 52)
        .leaves("24/19 20/18", "24x10 23 22 21 19 18", "12x15")
        .takes_steps(&[(24, 19, None), (20, 18, None)], Err(SixInARow));
}

#[test]
fn steps_that_dodge_a_wall_are_not_written_as_one_checker_going_through_it() {
    given(LongNardy, "22x2 21x3 20x2 19x2 18 16x2 15x3", "1x2 24x8 23x5", 11)
        .refuses("22/21 19/16", SixInARow)
        .writes("18/16 19/18 22/21", "22/21 19/18 18/16");
}

#[test]
fn bearing_off_is_as_in_backgammon() {
    given(LongNardy, "5 2", "13x15", 42).has_plays(&["5/1 2/off", "5/3/off"]);
    given(LongNardy, "2", "13x15", 53).has_plays(&["2/off"]);
    given(LongNardy, "6", "13x15", 61).has_plays(&["6/off"]).leaves("6/5 5/off", "", "13x15");
    given(LongNardy, "9 8 6x13", "13x15", 62).refuses("6/off 8/6", NotAllHome);
}

#[test]
fn a_win_is_oin_or_mars() {
    for winner in Side::BOTH {
        for (loser, level) in [("13x14", 1), ("13x15", 2), ("3 13x14", 2)] {
            assert_eq!(LongNardy.outcome(&board(LongNardy, winner, "", loser)), Some((winner, level)));
        }
        assert_eq!(LongNardy.pips(&LongNardy.start_board(None), winner), Some(360));
    }
}
