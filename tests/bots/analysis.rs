//! Verdicts on single decisions, and their sums.

use kotra::engine::analysis::{self, Choice, Decision, Judgement, Totals, Verdict, judge, luck};
use kotra::engine::{Chances, Odds, Situation, evaluate_played, evaluate_plays};
use kotra::rules::{Dice, Side, Variant};
use sha2::{Digest, Sha256};

use crate::{assert_near, board, dice, money, needing, pasted, with_rules};

fn race(white: &[(u8, u8)], black: &[(u8, u8)]) -> Situation {
    money(Variant::Backgammon, board(Variant::Backgammon, white, black))
}

fn decision(situation: Situation, dice: Option<Dice>, played: Option<Choice>) -> Decision {
    let side =
        if matches!(played, Some(Choice::Take | Choice::Beaver | Choice::Drop)) { Side::Black } else { Side::White };
    Decision { seq: 4, game: 1, turn_number: 1, side, situation, dice, played, opening: false }
}

/// The best choice and the loss, when White has one roll in which to bear off `white`.
fn on_last_roll(white: &[(u8, u8)], played: Choice) -> Option<(Choice, f32)> {
    let verdict = judge(&decision(race(white, &[(1, 1)]), None, Some(played)))?;
    assert_eq!(verdict.luck, None);
    verdict.best.zip(verdict.loss)
}

#[test]
fn each_cube_error_costs_what_counting_rolls_says() {
    let (wins_17, wins_26, wins_29) = ([(3, 2)], [(2, 2)], [(4, 1), (1, 1)]);
    assert_eq!(on_last_roll(&wins_26, Choice::Double), Some((Choice::Double, 0.0)));
    assert_eq!(on_last_roll(&wins_26, Choice::NoDouble), Some((Choice::Double, 0.4444)));
    assert_eq!(on_last_roll(&wins_17, Choice::Double), Some((Choice::NoDouble, 0.0556)));
    assert_eq!(on_last_roll(&wins_26, Choice::Take), Some((Choice::Take, 0.0)));
    assert_eq!(on_last_roll(&wins_26, Choice::Drop), Some((Choice::Take, 0.1111)));
    assert_eq!(on_last_roll(&wins_29, Choice::Take), Some((Choice::Drop, 0.2222)));
}

#[test]
fn not_doubling_is_a_decision_only_when_it_is_close() {
    let (wins_17, wins_14) = ([(3, 2)], [(5, 1), (3, 1)]);
    assert_eq!(on_last_roll(&wins_17, Choice::NoDouble), Some((Choice::NoDouble, 0.0)));
    assert_eq!(on_last_roll(&wins_14, Choice::NoDouble), None);
    assert_eq!(on_last_roll(&wins_14, Choice::Double), Some((Choice::NoDouble, 0.2222)));
}

#[test]
fn a_takers_chance_is_its_own() {
    let verdict = judge(&decision(race(&[(2, 2)], &[(1, 1)]), None, Some(Choice::Take))).unwrap();
    assert_eq!(verdict.odds.win, 0.2778);
}

#[test]
fn a_play_loses_its_distance_from_the_evaluations_first() {
    let situation = needing([5, 3], race(&[(6, 1), (4, 1), (1, 2)], &[(3, 2), (2, 2)]));
    let evaluated = evaluate_plays(&situation, dice(4, 1));
    let (best, worst) = (&evaluated[0], evaluated.last().unwrap());
    assert!(best.equity - worst.equity > 0.04);
    for played in [best, worst] {
        let choice = Choice::Play(played.play.clone());
        let verdict = judge(&decision(situation, Some(dice(4, 1)), Some(choice))).unwrap();
        assert_eq!(verdict.best, Some(Choice::Play(best.play.clone())));
        assert_near(verdict.loss.unwrap(), best.equity - played.equity, 1e-4);
        assert_near(verdict.odds.win, played.chances.win(), 0.002);
    }
}

#[test]
fn every_plays_loss_is_its_distance_in_an_evaluation_that_names_it() {
    let situation = pasted("XGID=-b----DDB-A-bB-a-cbcb---B-:0:0:1:31:0:0:0:5:10");
    for play in situation.position.plays(dice(3, 1)).into_iter().step_by(4) {
        let evaluated = evaluate_played(&situation, dice(3, 1), play.board());
        let played = evaluated.iter().find(|it| it.play == play).unwrap();
        let verdict = judge(&decision(situation, Some(dice(3, 1)), Some(Choice::Play(play)))).unwrap();
        assert_near(verdict.loss.unwrap(), evaluated[0].equity - played.equity, 1e-4);
        assert_eq!((played.depth, evaluated[0].depth), (2, 2));
    }
}

#[test]
fn where_beavers_are_allowed_each_answer_and_the_double_are_judged_with_them() {
    let judged = |white: &[_], played| {
        let verdict = judge(&decision(with_rules(false, true, race(white, &[(1, 1)])), None, Some(played))).unwrap();
        verdict.best.zip(verdict.loss).unwrap()
    };
    // The doubler's equities are -2, -4 and -8 in 36 with the one, and 16, 32 and 64 with the other.
    let (wins_17, wins_26) = ([(3, 2)], [(2, 2)]);
    assert_eq!(judged(&wins_17, Choice::Beaver), (Choice::Beaver, 0.0));
    assert_eq!(judged(&wins_17, Choice::Take), (Choice::Beaver, 0.1111));
    assert_eq!(judged(&wins_17, Choice::Drop), (Choice::Beaver, 1.2222));
    assert_eq!(judged(&wins_17, Choice::Double), (Choice::NoDouble, 0.1667));
    assert_eq!(judged(&wins_26, Choice::Beaver), (Choice::Take, 0.8889));
    assert_eq!(on_last_roll(&wins_26, Choice::Beaver), Some((Choice::Beaver, 0.0)));
}

#[test]
fn a_forced_play_has_luck_but_no_loss() {
    let situation = race(&[(2, 2)], &[(1, 1)]);
    for (thrown, luck, win_probability) in [(dice(6, 5), 0.5556, 1.0), (dice(6, 1), -1.4444, 0.0)] {
        let only = Choice::Play(situation.position.plays(thrown).remove(0));
        let expected = Verdict {
            best: Some(only.clone()),
            loss: None,
            luck: Some(luck),
            odds: Chances::plain(win_probability).into(),
            cube: None,
        };
        assert_eq!(judge(&decision(situation, Some(thrown), Some(only))), Some(expected));
    }
}

#[test]
fn the_luck_of_all_36_throws_adds_up_to_nothing() {
    for &variant in Variant::ALL {
        let situation = needing([4, 2], money(variant, variant.start_board(None)));
        let luck_of = |dice: Dice| luck(&decision(situation, Some(dice), None)).unwrap();
        let lucks: Vec<_> = Dice::all().map(|dice| luck_of(dice) * if dice.is_double() { 1.0 } else { 2.0 }).collect();
        assert_near(lucks.iter().sum(), 0.0, 1e-3);
        assert!(lucks.iter().any(|&luck| luck > 0.02), "{variant:?}");
    }
}

#[test]
fn an_opening_throw_is_compared_only_with_those_that_are_not_doubles() {
    let start = money(Variant::Backgammon, Variant::Backgammon.start_board(None));
    let luck_of = |dice| luck(&Decision { opening: true, ..decision(start, Some(dice), None) }).unwrap();
    assert_near(Dice::all().filter(|dice| !dice.is_double()).map(luck_of).sum(), 0.0, 1e-4);
    assert!(luck_of(dice(3, 1)) > 0.1 && luck_of(dice(4, 1)) < 0.0);
}

#[test]
fn totals_count_each_kind_of_verdict_once() {
    let situation = race(&[(2, 2)], &[(1, 1)]);
    let (roll, double) = (decision(situation, Some(dice(2, 1)), None), decision(situation, None, Some(Choice::Double)));
    let verdict = |loss, luck| Verdict { best: None, loss, luck, odds: Odds::default(), cube: None };
    let mut totals = Totals::default();
    totals.add(&roll, &verdict(None, Some(0.5)));
    assert_eq!(totals.pr(), None);
    for loss in [0.0, 0.03125, 0.0625] {
        totals.add(&roll, &verdict(Some(loss), Some(-0.25)));
    }
    totals.add(&double, &verdict(Some(0.125), None));
    let expected = Totals {
        plays: 3,
        cube_decisions: 1,
        play_loss: 0.09375,
        cube_loss: 0.125,
        luck: -0.25,
        mistakes: 1,
        blunders: 1,
    };
    assert_eq!((totals, totals.pr()), (expected, Some(27.34375)));
}

#[test]
fn a_judgement_begins_at_its_threshold() {
    use Judgement::*;
    assert_eq!(
        [0.0199, 0.02, 0.0399, 0.04, 0.0799, 0.08].map(Judgement::of),
        [None, Some(Inaccuracy), Some(Inaccuracy), Some(Mistake), Some(Mistake), Some(Blunder)]
    );
}

#[test]
fn new_weights_or_tables_come_with_a_new_version() {
    /// The start of the SHA-256 of the engine's data, for each version from 1. Add to it; change no entry.
    const FINGERPRINTS: &[&str] = &["3a9e1ad400137bd5", "8854a01caab90543", "7ca54c34cf890ea6"];
    let directory = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/data")).unwrap();
    let mut files: Vec<_> = directory.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let data: Vec<u8> = files.iter().flat_map(|file| std::fs::read(file).unwrap()).collect();
    let fingerprint = hex::encode(&Sha256::digest(data)[..8]);
    assert_eq!(FINGERPRINTS.get(usize::from(analysis::VERSION) - 1), Some(&fingerprint.as_str()));
}
