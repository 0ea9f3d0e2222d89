//! Backgammon positions with GNU Backgammon 1.07's figures at 2-ply, and how far ours may lie from them.
//!
//! Positions are its position IDs, with White on roll.

use kotra::engine::{CubeEvaluation, EvaluatedPlay, Evaluator, Situation, evaluate_plays, evaluate_position};
use kotra::formats::{ids, notation};
use kotra::rules::{Dice, Side, Variant};

use crate::{assert_near, dice, money, needing, pasted, with_rules};

const START: &str = "4HPwATDgc/ABMA";
/// White has two new home points, and Black a checker on the bar and another exposed.
const BLITZ: &str = "4HPkQUAzTvABMA";
/// White has a five-point prime against two checkers on its ace point.
const PRIME: &str = "HM/gATDY3QYDIA";
/// White leads a race by 105 pips to 119.
const RACE: &str = "2M6yAwDYPRsDAA";
/// Black holds White's ace and three points, with time to spare.
const BACK_GAME: &str = "sDM4ATPYbhsGAA";
/// White's last checker can wait for a late shot, or run to save the gammon.
const STAY_OR_RUN: &str = "3gEAAHZ3BwAgAA";
/// Early positions in which one side has made its five point.
const WHITE_HAS_ITS_FIVE_POINT: &str = "0PPgATCwZ/ABMA";
const BLACK_HAS_ITS_FIVE_POINT: &str = "sGfwATDgc/ABMA";

fn at(id: &str) -> Situation {
    money(Variant::Backgammon, ids::read_gnubg_position_id(id, Side::White).unwrap().board)
}

fn crawford(away: [u32; 2], id: &str) -> Situation {
    Situation { crawford: true, ..needing(away, at(id)) }
}

fn cube(situation: Situation) -> CubeEvaluation {
    evaluate_position(&situation).cube.unwrap()
}

struct Plays {
    situation: Situation,
    dice: Dice,
    evaluated: Vec<EvaluatedPlay>,
}

impl Plays {
    fn new(situation: Situation, dice: Dice) -> Plays {
        Plays { situation, dice, evaluated: evaluate_plays(&situation, dice) }
    }

    fn equity(&self, play: &str) -> f32 {
        let legs = notation::parse(Variant::Backgammon, Side::White, play).unwrap();
        let play = self.situation.position.resolve(self.dice, &legs).unwrap();
        self.evaluated.iter().find(|evaluated| evaluated.play.board() == play.board()).unwrap().equity
    }

    fn loss(&self, play: &str) -> f32 {
        self.evaluated[0].equity - self.equity(play)
    }
}

#[test]
fn a_gammon_is_saved_for_money_but_not_at_double_match_point() {
    let for_money = Plays::new(at(STAY_OR_RUN), dice(4, 3));
    assert_eq!(for_money.loss("24/17"), 0.0);
    assert_near(for_money.equity("24/17"), -1.153, 0.05);
    let for_the_match = Plays::new(needing([1, 1], at(STAY_OR_RUN)), dice(4, 3));
    assert!(for_the_match.loss("24/17") > 0.08 && for_the_match.loss("5/1 4/1") < 0.02);
    assert_near(for_the_match.equity("5/1 4/1"), -0.852, 0.03);
}

#[test]
fn in_the_crawford_game_the_trailer_attacks_and_the_leader_splits() {
    let trailing = Plays::new(crawford([2, 1], BLITZ), dice(6, 4));
    assert_eq!(trailing.loss("13/9 13/7"), 0.0);
    assert_near(trailing.equity("13/9 13/7"), 1.300, 0.08);
    assert_near(trailing.loss("24/20 13/7"), 0.056, 0.04);
    let leading = Plays::new(crawford([1, 2], START), dice(4, 3));
    assert!(leading.loss("24/21 13/9") < 0.01 && leading.loss("13/10 13/9") > 0.01);
    assert_near(leading.equity("24/21 13/9"), -0.267, 0.03);
}

#[test]
fn doubles_and_takes_for_money() {
    for (id, no_double, double_take) in [(RACE, 0.902, 1.050), (BLITZ, 0.813, 1.017)] {
        let cube = cube(at(id));
        assert_near(cube.no_double, no_double, 0.04);
        assert_near(cube.double_take, double_take, 0.08);
    }
}

#[test]
fn a_back_game_with_time_to_spare_is_a_take() {
    let cube = cube(at(BACK_GAME));
    assert!(cube.should_take());
    assert_near(cube.no_double, 0.533, 0.1);
}

#[test]
fn the_jacoby_rule_makes_a_cash_of_a_position_that_is_too_good_to_double() {
    let situation = pasted("XGID=b-BB-BC-B--AcA--ac-d-b--B-:0:0:1:00:0:0:1:0:10");
    let (with_rule, without) = (cube(situation), cube(with_rules(false, false, situation)));
    assert!(with_rule.should_double() && !with_rule.should_take() && !without.should_double());
    assert_near(with_rule.no_double, 0.964, 0.03);
    let owned = |situation| cube(Situation { cube_value: 2, cube_owner: Some(Side::White), ..situation });
    assert_eq!(owned(situation), owned(with_rules(false, false, situation)));
}

#[test]
fn a_blitz_is_a_huge_drop_at_one_score_and_no_double_at_its_reverse() {
    let (trailing, leading) = (cube(needing([4, 2], at(BLITZ))), cube(needing([2, 4], at(BLITZ))));
    assert!(!trailing.should_take() && !leading.should_double() && leading.should_take());
    assert_near(trailing.double_take, 2.140, 0.2);
    assert_near(leading.no_double, 0.499, 0.06);
}

#[test]
fn a_prime_is_a_drop_and_about_too_good_to_double() {
    let cube = cube(needing([5, 5], at(PRIME)));
    assert_near(cube.no_double, 1.016, 0.03);
    assert_near(cube.double_take, 1.587, 0.1);
}

#[test]
fn after_the_crawford_game_the_leader_has_a_free_drop_only_at_an_even_score() {
    for (away, id, double_take, is_taken) in [
        (2, WHITE_HAS_ITS_FIVE_POINT, 1.366, false),
        (2, BLACK_HAS_ITS_FIVE_POINT, 0.795, true),
        (3, WHITE_HAS_ITS_FIVE_POINT, 0.609, true),
    ] {
        let cube = cube(needing([away, 1], at(id)));
        assert_near(cube.double_take, double_take, 0.06);
        assert_eq!(cube.should_take(), is_taken);
        assert!(cube.should_double() || !is_taken);
    }
}

/// A search hides much of a network's error, so the network is also tried alone.
#[test]
fn at_sight_the_network_is_near_the_cubeless_equities_of_many_positions() {
    let mut evaluator = Evaluator::new(Variant::Backgammon);
    let error = |line: &str| {
        let (id, equity) = line.split_once(' ').unwrap();
        (evaluator.chances(&at(id).position, Side::White).equity() - equity.parse::<f32>().unwrap()).abs()
    };
    let errors: Vec<_> =
        include_str!("equities.txt").lines().filter(|line| !line.starts_with('#')).map(error).collect();
    assert_near(errors.iter().sum::<f32>() / errors.len() as f32, 0.0, 0.045);
}
