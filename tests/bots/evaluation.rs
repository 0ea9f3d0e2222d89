//! Normalised equities, in positions whose chances can be counted by hand.

use kotra::engine::{Situation, evaluate_plays, evaluate_position};
use kotra::rules::{Position, Side, Variant};

use crate::{assert_near, board, dice, money, needing};

fn race(white: &[(u8, u8)], black: &[(u8, u8)]) -> Situation {
    money(Variant::Backgammon, board(Variant::Backgammon, white, black))
}

/// White wins with 26 rolls of 36, and otherwise loses.
fn last_roll() -> Situation {
    race(&[(2, 2)], &[(1, 1)])
}

#[test]
fn a_last_roll_is_worth_its_odds_and_twice_them_doubled() {
    for (cube_value, cube_owner) in [(1, None), (8, Some(Side::White))] {
        let evaluation = evaluate_position(&Situation { cube_value, cube_owner, ..last_roll() });
        let cube = evaluation.cube.unwrap();
        assert_near(evaluation.chances.win(), 26.0 / 36.0, 1e-5);
        assert_near(cube.no_double, 16.0 / 36.0, 1e-5);
        assert_near(cube.double_take, 32.0 / 36.0, 1e-5);
        assert_eq!((evaluation.equity, cube.double_drop), (cube.double_take, 1.0));
        assert!(cube.should_double() && cube.should_take());
    }
}

#[test]
fn without_the_use_of_the_cube_there_is_no_cube_action() {
    for situation in [
        Situation { use_cube: false, ..last_roll() },
        Situation { cube_value: 2, cube_owner: Some(Side::Black), ..last_roll() },
        Situation { crawford: true, ..needing([4, 1], last_roll()) },
        Situation { cube_value: 2, cube_owner: Some(Side::White), ..needing([2, 5], last_roll()) },
        needing([1, 4], last_roll()),
    ] {
        let evaluation = evaluate_position(&situation);
        assert!(!situation.may_double() && evaluation.cube.is_none(), "{situation:?}");
        assert_near(evaluation.equity, 16.0 / 36.0, 1e-5);
    }
}

#[test]
fn two_rolls_each_is_a_drop_and_so_worth_the_cube() {
    let evaluation = evaluate_position(&race(&[(1, 4)], &[(1, 4)]));
    let cube = evaluation.cube.unwrap();
    assert_near(cube.double_take, 2.0 * 26.0 / 36.0, 1e-4);
    assert!(cube.should_double() && !cube.should_take() && evaluation.equity == 1.0);
}

#[test]
fn a_redouble_can_be_wrong_where_a_first_double_is_right() {
    // White wins at once with 19 rolls. After a miss Black is the favourite, and would use the cube if it had it.
    let centred = race(&[(5, 1), (2, 1)], &[(4, 1), (1, 1)]);
    let owned = Situation { cube_value: 2, cube_owner: Some(Side::White), ..centred };
    assert_eq!(
        [centred, owned].map(|situation| evaluate_position(&situation).cube.unwrap().should_double()),
        [true, false]
    );
}

#[test]
fn a_gammon_is_worth_what_the_score_makes_it() {
    let gammon = race(&[(1, 2)], &[(12, 15)]);
    let equity = |situation| evaluate_plays(&situation, dice(2, 1))[0].equity;
    assert_eq!(equity(gammon), 2.0);
    assert_eq!(equity(needing([1, 1], gammon)), 1.0);
    assert_eq!(equity(Situation { cube_value: 4, cube_owner: Some(Side::Black), ..needing([3, 7], gammon) }), 1.0);
    // The match is won, where a single game would leave it even and a loss would lose it.
    assert_eq!(equity(Situation { crawford: true, ..needing([2, 1], gammon) }), 3.0);
}

#[test]
fn the_most_lopsided_scores_and_cubes_keep_their_scale() {
    for away in [[99, 1], [1, 99], [99, 2], [2, 99], [99, 99], [99, 40]] {
        for cube_value in [1, 2, 64, 1 << 15, u32::MAX] {
            for cube_owner in [None, Some(Side::White), Some(Side::Black)] {
                let situation = Situation { cube_value, cube_owner, ..needing(away, last_roll()) };
                let evaluation = evaluate_position(&situation);
                assert_near(evaluation.cube.map_or(evaluation.equity, |cube| cube.no_double), 16.0 / 36.0, 1e-4);
                assert!(evaluation.cube.is_none_or(|cube| cube.double_take.is_finite()), "{situation:?}");
                assert!(evaluation.equity <= 1.0, "{situation:?}");
            }
        }
    }
}

#[test]
fn both_colours_get_the_same_figures() {
    let (doubler, taker) = ([(6, 1), (3, 2)], [(5, 2), (1, 2)]);
    let white = needing([5, 3], race(&doubler, &taker));
    let mut black = needing([3, 5], race(&taker, &doubler));
    black.position = Position::new(Variant::Backgammon, *black.position.board(), Side::Black).unwrap();
    assert_eq!(evaluate_position(&white), evaluate_position(&black));
}

#[test]
fn an_icelandic_game_is_worth_twice_its_chance_less_one_at_any_score() {
    for variant in [Variant::Icelandic, Variant::IcelandicTraditional] {
        let start = money(variant, variant.start_board(None));
        for situation in [start, needing([1, 1], start), needing([7, 2], start)] {
            let evaluation = evaluate_position(&situation);
            assert_near(evaluation.equity, 2.0 * evaluation.chances.win() - 1.0, 1e-5);
            assert_eq!(evaluation.cube, None);
            let best = &evaluate_plays(&situation, dice(6, 1))[0];
            assert_near(best.equity, 2.0 * best.chances.win() - 1.0, 1e-5);
        }
    }
}
