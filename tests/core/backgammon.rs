//! One roll of backgammon.

use kotra::rules::Refusal::*;
use kotra::rules::Variant::Backgammon;
use kotra::rules::{BAR, OFF, Side};

use crate::literal::{Roll, board, given};

pub fn opening(faces: u8) -> Roll {
    given(Backgammon, "24x2 13x5 8x3 6x5", "1x2 12x5 17x3 19x5", faces)
}

#[test]
fn a_play_that_uses_both_dice_is_compulsory() {
    given(Backgammon, "24 8 6x13", "20x4 19x4 18x3 16x2 4x2", 62)
        .has_plays(&["8/2 24/22"])
        .refuses("8/6", DiceUnused)
        .refuses("8/2", DiceUnused)
        .refuses("", DiceUnused);
}

#[test]
fn a_step_that_strands_the_other_die_is_refused() {
    given(Backgammon, "24 8 1x13", "22x2 20x9 17x2 6x2", 52).has_plays(&["8/3/1"]).refuses("24/19", DiceUnused);
}

#[test]
fn of_two_dice_that_cannot_both_be_played_the_higher_is() {
    given(Backgammon, "24 1x14", "13x2", 56).has_plays(&["24/18"]).refuses("24/19", HigherDie);
}

#[test]
fn the_lower_die_is_played_if_it_alone_can_be() {
    given(Backgammon, "24 1x14", "18x2 13x2", 65).has_plays(&["24/19"]);
}

#[test]
fn a_double_is_played_as_far_as_it_can_be() {
    given(Backgammon, "24 1x14", "8x2", 44).has_plays(&["24/12"]).refuses("24/16", DiceUnused);
}

#[test]
fn the_last_checker_bears_off_with_whichever_die_is_named() {
    let roll = given(Backgammon, "2", "19x15", 53);
    roll.has_plays(&["2/off"]).leaves("2/off", "", "19x15");
    for die in [Some(5), Some(3), None] {
        roll.takes_steps(&[(2, OFF, die)], Ok("2/off"));
    }
}

#[test]
fn the_last_checker_bears_off_in_one_step_or_two() {
    given(Backgammon, "6", "19x15", 61)
        .has_plays(&["6/off"])
        .leaves("6/5 5/off", "", "19x15")
        .takes_steps(&[(6, OFF, Some(6))], Ok("6/off"))
        .takes_steps(&[(6, 5, None), (5, OFF, None)], Ok("6/off"));
}

#[test]
fn the_last_checker_must_use_both_dice_if_that_hits() {
    given(Backgammon, "6", "5 19x14", 61)
        .has_plays(&["6/5*/off"])
        .writes("6/off", "6/5*/off")
        .takes_steps(&[(6, OFF, Some(6))], Err(DiceUnused));
}

#[test]
fn moving_inside_the_home_first_can_change_what_bears_off() {
    given(Backgammon, "5 2", "19x15", 42).has_plays(&["5/1 2/off", "5/3/off"]);
}

#[test]
fn bearing_off_waits_for_every_checker_to_be_home() {
    given(Backgammon, "9 8 6x13", "19x15", 62).refuses("6/off 8/6", NotAllHome);
    given(Backgammon, "8 6x14", "19x15", 62).leaves("6/off 8/6", "6x14", "19x15");
}

#[test]
fn a_larger_die_bears_off_only_the_rearmost_checker() {
    given(Backgammon, "4x2 2", "19x15", 65).has_plays(&["4/off(2)"]).refuses("2/off 4/off", NotRearmost);
}

#[test]
fn a_blot_that_is_hit_goes_to_the_bar() {
    given(Backgammon, "13 8", "7 5 19x13", 63).leaves("13/7* 8/5*", "7 5", "barx2 19x13");
}

#[test]
fn checkers_on_the_bar_enter_before_any_other_moves() {
    given(Backgammon, "barx2 13", "19x15", 63).has_plays(&["bar/22"]).refuses("bar/22 13/7", MustEnter);
    given(Backgammon, "bar 13", "19x15", 63).refuses("13/7 13/10", MustEnter).refuses("13/10 bar/19", Blocked);
    given(Backgammon, "bar 13", "19x15", 66).has_plays(&[]);
}

#[test]
fn steps_are_taken_in_the_order_sent_but_notation_in_any() {
    given(Backgammon, "bar 13", "19x15", 63)
        .takes_steps(&[(13, 7, None), (BAR, 22, None)], Err(MustEnter))
        .writes("13/7 bar/22", "bar/22 13/7");
}

#[test]
fn a_step_is_one_die() {
    opening(65).takes_steps(&[(24, 13, None)], Err(WrongDistance)).writes("24/13", "24/13");
    opening(65).takes_steps(&[(24, 18, Some(5)), (18, 13, Some(6))], Err(WrongDistance));
}

#[test]
fn each_slip_gets_its_own_reason() {
    opening(65)
        .refuses("10/4 13/8", NoChecker)
        .refuses("bar/19 13/8", NoChecker)
        .refuses("13/9 13/8", WrongDistance)
        .refuses("8/13 13/7", WrongDistance)
        .refuses("24/19 13/7", Blocked)
        .refuses("13/7 13/8 13/8", TooManySteps)
        .refuses("13/7(4) 13/8", TooManySteps);
    opening(55).refuses("24/14 13/3", Blocked);
}

#[test]
fn points_that_are_not_on_the_board_are_refused() {
    opening(65).takes_steps(&[(255, 249, None)], Err(NoChecker)).takes_steps(&[(OFF, 6, None)], Err(NoChecker));
    opening(65).takes_steps(&[(13, 255, Some(255))], Err(WrongDistance));
}

#[test]
fn a_win_is_single_gammon_or_backgammon() {
    for winner in Side::BOTH {
        for (loser, level) in [("bar 6x13", 1), ("19x15", 2), ("7 19x14", 2), ("6 19x14", 3), ("bar 19x14", 3)] {
            assert_eq!(Backgammon.outcome(&board(Backgammon, winner, "", loser)), Some((winner, level)), "{loser}");
        }
        assert_eq!(Backgammon.outcome(&board(Backgammon, winner, "1", "19")), None);
    }
}

#[test]
fn pips_count_from_each_sides_own_end() {
    for side in Side::BOTH {
        assert_eq!(Backgammon.pips(&Backgammon.start_board(None), side), Some(167));
        assert_eq!(Backgammon.pips(&board(Backgammon, side, "bar 3x2", "19"), side), Some(31));
    }
}
