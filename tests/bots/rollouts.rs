//! Rollouts, against figures that can be counted and against the engine's own.

use kotra::engine::rollout::Rollout;
use kotra::engine::{Situation, evaluate_position};
use kotra::rules::{Side, Variant};

use crate::{assert_near, board, dice, money, needing, pasted, with_rules};

fn played(mut rollout: Rollout, trials: u32) -> Rollout {
    rollout.play_while(|done| done < trials);
    rollout
}

/// Seven checkers a side, which is one too many to be solved.
fn four_rolls_each(variant: Variant) -> Situation {
    money(variant, board(variant, &[(1, 7)], &[(1, 7)]))
}

#[test]
fn a_race_of_whole_rolls_comes_to_its_known_equities_with_the_cube() {
    for variant in [Variant::Backgammon, Variant::LongNardy] {
        let rolled = played(Rollout::new(four_rolls_each(variant), None), 400).position().unwrap();
        let (cube, error) = (rolled.evaluation.cube.unwrap(), rolled.cube_errors[1].unwrap());
        // A result is +1 or -1 and more, so without its luck taken out the error would be over 0.04.
        assert!(error > 0.0 && error < 0.01, "{error}");
        assert_near(cube.no_double, 0.7608, 0.03);
        assert_near(cube.double_take, 0.9168, 0.03);
        assert_near(rolled.evaluation.chances.win(), 0.7454, 0.001);
        assert_eq!(rolled.evaluation.equity, cube.double_take);
    }
}

#[test]
fn the_score_and_the_rules_count_in_every_trial() {
    let cube = |situation| played(Rollout::new(situation, None), 50).position().unwrap().evaluation.cube.unwrap();
    assert!(!cube(needing([2, 2], four_rolls_each(Variant::Backgammon))).should_take());
    let certain_gammon = money(Variant::Backgammon, board(Variant::Backgammon, &[(1, 2)], &[(12, 15)]));
    assert_eq!([false, true].map(|jacoby| cube(with_rules(jacoby, false, certain_gammon)).no_double), [2.0, 1.0]);
    let behind = money(Variant::Backgammon, board(Variant::Backgammon, &[(1, 9)], &[(1, 6)]));
    assert!(cube(with_rules(false, true, behind)).should_beaver());
}

#[test]
fn a_short_bear_off_is_not_made_less_exact() {
    // With beavers, under a limit that a beaver would reach.
    let situation = pasted("XGID=-ABB-------------------bc-:0:0:1:00:0:0:2:0:2");
    let rolled = played(Rollout::new(situation, None), 4).position().unwrap();
    assert_eq!(rolled.evaluation.cube, evaluate_position(&situation).cube);
}

#[test]
fn every_play_has_the_same_dice_and_stopping_midway_changes_nothing() {
    for &variant in Variant::ALL {
        let start = money(variant, variant.start_board(None));
        let situation = Situation { cube_value: 2, cube_owner: Some(Side::Black), ..needing([3, 5], start) };
        let plays = situation.position.plays(dice(6, 1));
        let of = |plays: &[_]| Rollout::new(situation, Some((dice(6, 1), plays.to_vec())));
        let (first, last) = (plays[0].clone(), plays[plays.len() - 1].clone());
        let together = played(of(&[first, last.clone()]), 2);
        assert_eq!(played(played(of(&[last]), 1), 2).tallies[0], together.tallies[1], "{variant:?}");
        assert!(together.ranked_plays().unwrap().is_sorted_by(|a, b| a.equity >= b.equity));
    }
}
