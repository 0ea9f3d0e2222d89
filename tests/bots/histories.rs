//! The decisions that are found in a history, however odd an import has made it.

use kotra::engine::analysis::{Choice, Decision, decisions, judge};
use kotra::engine::{Level, evaluate_position};
use kotra::formats::mat;
use kotra::matchplay::{Event, EventKind, Time};
use kotra::rules::{Board, BySide, Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::assert_near;
use crate::table::{Player, match_to, play_seeded, single_game};

/// The events of a one-game file with these rows, each of White's cell and Black's.
fn imported(length: u32, rows: &[(&str, &str)]) -> Vec<Event> {
    let mut text = format!(" {length} point match\n\n Game 1\n {:<37}Boris : 0\n", "Asa : 0");
    for (number, (white, black)) in (1..).zip(rows) {
        text += &format!("{number:3}) {white:<34}{black}\n");
    }
    mat::read(text.as_bytes(), Time::UNIX_EPOCH).unwrap().events
}

fn outline(decisions: &[Decision]) -> Vec<String> {
    let line = |decision: &Decision| {
        let played = match &decision.played {
            Some(Choice::Play(_)) => "Play".into(),
            Some(choice) => format!("{choice:?}"),
            None => "unplayed".into(),
        };
        format!("{} {:?} {played}", decision.turn_number, decision.side)
    };
    decisions.iter().map(line).collect()
}

#[test]
fn rolls_and_cube_decisions_are_listed_in_order_with_their_events() {
    let events = imported(7, &[("31: 8/5 6/5", "42: 8/4 6/4"), ("Doubles => 2", "Takes"), ("61: 13/7 8/7", "65:")]);
    let found = decisions(&events);
    assert_eq!(
        outline(&found),
        [
            "1 White Play",
            "2 Black NoDouble",
            "2 Black Play",
            "3 White Double",
            "3 Black Take",
            "3 White Play",
            "4 Black NoDouble",
            "4 Black unplayed"
        ]
    );
    for decision in &found {
        let kind = &events[decision.seq as usize - 1].kind;
        let is_its_event = match decision.played {
            Some(Choice::Play(_)) => matches!(kind, EventKind::Moved { .. }),
            Some(Choice::Double) => matches!(kind, EventKind::Doubled { .. }),
            Some(Choice::Take) => matches!(kind, EventKind::Took { .. }),
            _ => matches!(kind, EventKind::Rolled { .. }),
        };
        assert!(is_its_event, "{decision:?}");
        assert_eq!(decision.opening, decision.turn_number == 1);
    }
    assert_eq!(found[4].situation, found[3].situation);
    assert_eq!((found[5].situation.cube_value, found[5].situation.cube_owner), (2, Some(Side::Black)));
}

#[test]
fn a_beaver_is_a_decision_of_its_own_and_leaves_the_cube_at_four() {
    let rows = [("31: 8/5 6/5", "42: 8/4 6/4"), ("Doubles => 2", "Beavers => 4"), ("61: 13/7 8/7", "")];
    let found = decisions(&imported(0, &rows));
    assert_eq!(outline(&found[3..]), ["3 White Double", "3 Black Beaver", "3 White Play"]);
    assert_eq!((found[5].situation.cube_value, found[5].situation.cube_owner), (4, Some(Side::Black)));
}

#[test]
fn illegal_and_unplayed_rolls_have_luck_and_a_best_play_but_no_loss() {
    let events = imported(1, &[("31: 13/7 8/7", "65: Cannot Move"), ("42:", "")]);
    let found = decisions(&events);
    assert_eq!(outline(&found), ["1 White Play", "2 Black Pass", "3 White unplayed"]);
    for decision in &found {
        let verdict = judge(decision).unwrap();
        assert!(matches!(verdict.best, Some(Choice::Play(_))) && verdict.best != decision.played);
        assert!(verdict.loss.is_none() && verdict.luck.is_some());
    }
}

#[test]
fn every_roll_of_a_match_is_listed_once_in_every_variant() {
    for &variant in Variant::ALL {
        let (end, events) = play_seeded(match_to(2, variant), BySide::from_fn(|_| Player::Random), 1);
        let rolls: Vec<_> = decisions(&events).into_iter().filter(|decision| decision.dice.is_some()).collect();
        let is_turn = |event: &&Event| matches!(event.kind, EventKind::Moved { .. } | EventKind::Passed { .. });
        let turns = events.iter().filter(is_turn).map(|event| (event.seq, event.game.unwrap()));
        assert!(rolls.iter().map(|roll| (roll.seq, roll.game)).eq(turns), "{variant:?}");
        assert_eq!(rolls.iter().filter(|roll| roll.turn_number == 1).count() as u32, end.game.unwrap().number);
    }
}

#[test]
fn an_icelandic_game_is_accounted_for_by_luck_and_losses() {
    let players = BySide::new(Player::Bot(Level::Strong), Player::Random);
    let (end, events) = play_seeded(single_game(Variant::Icelandic, None), players, 5);
    let found = decisions(&events);
    let start = evaluate_position(&found[0].situation).equity;
    let for_white = |side, figure: f32| if side == Side::White { figure } else { -figure };
    let mut expected = for_white(found[0].side, start);
    for decision in &found {
        let verdict = judge(decision).unwrap();
        assert!(decision.side == Side::Black || verdict.loss.is_none_or(|loss| loss == 0.0));
        expected += for_white(decision.side, verdict.luck.unwrap() - verdict.loss.unwrap_or(0.0));
    }
    assert_near(expected, if end.score.white > 0 { 1.0 } else { -1.0 }, 0.25);
}

#[test]
fn a_board_that_no_game_can_have_is_passed_over() {
    let mut events = imported(7, &[("31: 8/5 6/5", "42: 8/4 6/4")]);
    for event in &mut events {
        if let EventKind::GameStarted { board, .. } = &mut event.kind {
            *board = Board { points: [i8::MIN; 24], ..*board };
        }
    }
    assert_eq!(outline(&decisions(&events)), ["2 Black NoDouble", "2 Black Play"]);
}

#[test]
fn events_in_any_order_give_decisions_that_make_sense() {
    let rows = [("31: 8/5 6/5", "Doubles => 2"), ("Takes", "42: 8/4 6/4"), ("Doubles => 4", "Drops")];
    let (events, mut rng) = (imported(7, &rows), Xoshiro256PlusPlus::seed_from_u64(4));
    assert_eq!((decisions(&[]), decisions(&events[1..])), (vec![], vec![]));
    for _ in 0..300 {
        let mut shuffled = events.clone();
        shuffled[rng.random_range(1..events.len())..].shuffle(&mut rng);
        for decision in decisions(&shuffled) {
            let is_roll = matches!(decision.played, None | Some(Choice::Play(_) | Choice::Pass));
            let is_answer = matches!(decision.played, Some(Choice::Take | Choice::Beaver | Choice::Drop));
            assert_eq!(decision.dice.is_some(), is_roll);
            assert_eq!(decision.side != decision.situation.position.turn(), is_answer);
        }
    }
}
