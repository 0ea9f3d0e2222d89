//! One roll of Chasing the Girls, under both sets of rules.

use kotra::rules::Refusal::*;
use kotra::rules::Variant::{Icelandic, IcelandicTraditional};
use kotra::rules::{Displacement, Layout, Position, Side};

use crate::literal::{board, dice, given, read};

#[test]
fn the_layouts_put_black_ahead_or_opposite() {
    let with_black_on = |points| board(Icelandic, Side::White, "1 2 3 4 5 6", points);
    let (facing, diagonal) = (with_black_on("19 20 21 22 23 24"), with_black_on("13 14 15 16 17 18"));
    assert_eq!(Icelandic.start_board(None), facing);
    assert_eq!(Icelandic.start_board(Some(Layout::Diagonal)), diagonal);
    assert_eq!(IcelandicTraditional.start_board(None), diagonal);
    assert_eq!(IcelandicTraditional.start_board(Some(Layout::Facing)), facing);
}

#[test]
fn only_ones_sixes_and_doubles_count() {
    let roll = |faces| given(Icelandic, "20 10", "3 5", faces);
    roll(52).has_plays(&[]);
    roll(41).has_plays(&["20/19", "10/9"]).refuses("20/16", WrongDistance).refuses("20/19 10/6", TooManySteps);
    roll(36).has_plays(&["20/14", "10/4"]);
    roll(61).has_plays(&["20/13", "10/3*", "20/14 10/9", "20/19 10/4"]).refuses("20/14", DiceUnused);
    roll(22).has_plays(&["20/16", "10/6", "20/18 10/8"]).refuses("20/18(2) 10/8", NoChecker);
}

#[test]
fn double_six_is_four_steps_and_may_be_a_full_lap() {
    given(Icelandic, "20 10", "3 5", 66).leaves("10/10", "20 10", "3 5").writes("10/4/22/16/10", "10/10");
}

#[test]
fn a_double_earns_another_roll_only_in_these_games() {
    assert_eq!(Icelandic.next_turn(Side::Black, dice(33)), Side::Black);
    assert_eq!(Icelandic.next_turn(Side::Black, dice(61)), Side::White);
    assert_eq!(kotra::rules::Variant::Backgammon.next_turn(Side::Black, dice(33)), Side::White);
}

#[test]
fn a_checker_may_not_land_on_its_own() {
    given(Icelandic, "10 4", "15 17", 62).has_plays(&["4/22"]).refuses("10/4", OwnChecker);
    given(Icelandic, "1 7 13 19", "15 17", 66).has_plays(&[]);
}

#[test]
fn the_order_of_steps_decides_which_corner_the_last_checker_goes_to() {
    given(Icelandic, "6 9", "4 8", 61)
        .leaves("9/8* 6/24", "8 24", "1")
        .leaves("6/24 9/8*", "8 24", "6")
        .writes("9/8 6/24", "9/8* 6/24")
        .writes("6/24 9/8", "6/24 9/8*");
}

#[test]
fn the_last_checker_jumps_to_the_nearest_empty_corner_and_ahead_on_a_tie() {
    given(Icelandic, "16 3", "15 11", 12).leaves("16/15", "15 3", "12");
    given(Icelandic, "16 3", "15 7", 12).leaves("16/15", "15 3", "7");
    // From 10, the corners 7 and 13 are equally near once 12 is taken.
    given(Icelandic, "16 12", "15 10", 12).leaves("16/15", "15 12", "7");
}

#[test]
fn a_step_reports_the_jump() {
    let position = Position::new(Icelandic, board(Icelandic, Side::White, "16 3", "15 11"), Side::White).unwrap();
    let step = read(&position, dice(12), "16/15").unwrap().steps()[0];
    assert_eq!((step.hit, step.displaced), (true, Some(Displacement { from: 11, to: 12 })));
}

#[test]
fn the_next_step_may_capture_the_last_checker_on_its_new_corner() {
    given(Icelandic, "16 18", "15 11", 61).leaves("16/15* 18/12*", "15 12", "");
}

#[test]
fn a_winning_capture_ends_the_play_but_is_not_compulsory() {
    given(Icelandic, "8 20", "7", 61)
        .leaves("8/7*", "7 20", "")
        .takes_steps(&[(8, 7, None), (20, 14, None)], Err(TooManySteps))
        .leaves("20/13", "8 13", "7");
    assert_eq!(Icelandic.outcome(&board(Icelandic, Side::Black, "7 20", "")), Some((Side::Black, 1)));
}

#[test]
fn the_last_checker_moves_by_corners() {
    let roll = |faces| given(Icelandic, "12", "20 21", faces);
    roll(13).has_plays(&["12/7"]).refuses("12/11", WrongDistance);
    roll(63).has_plays(&["12/6"]);
    roll(61).has_plays(&["12/1"]);
    roll(11).has_plays(&["12/7"]);
    roll(66).has_plays(&["12/6"]);
    roll(44).has_plays(&[]);
}

#[test]
fn a_traditional_checker_slides_past_its_own_and_never_captures_by_sliding() {
    given(IcelandicTraditional, "10 4", "3 17", 62).has_plays(&["10/2", "4/22"]).leaves("10/2", "4 2", "3 17");
}

#[test]
fn a_traditional_last_checker_stays_where_it_is_and_gets_two_steps_from_a_double() {
    given(IcelandicTraditional, "16 3", "15 11", 12).leaves("16/15", "15 3", "11");
    let roll = |faces| given(IcelandicTraditional, "11", "20 21", faces);
    roll(12).has_plays(&["11/7"]);
    roll(62).has_plays(&["11/6"]);
    roll(11).has_plays(&["11/6"]);
    roll(66).has_plays(&["11/24"]);
    roll(33).has_plays(&[]);
}

#[test]
fn a_flanked_traditional_last_checker_is_safe_even_from_its_flankers() {
    given(IcelandicTraditional, "16 11 9", "10", 62).refuses("16/10", Flanked);
    given(IcelandicTraditional, "16 11 9", "10", 12).refuses("11/10", Flanked);
    given(IcelandicTraditional, "16 11 9", "10", 61).leaves("9/8 16/10*", "11 10 8", "");
    given(IcelandicTraditional, "6 1 23", "24", 62).refuses("6/24", Flanked);
    given(Icelandic, "18 13 11", "12", 62).leaves("18/12*", "13 12 11", "");
}
