//! Offers to resign a game.

use kotra::matchplay::{Command, GameEnd, Phase, Rejection, Status};
use kotra::rules::Side::{self, Black, White};
use kotra::rules::Variant::{Backgammon, Icelandic, LongNardy};

use crate::literal::dice;
use crate::table::{Table, backgammon, from_position, invalid_field, manual, names};

#[test]
fn an_accepted_offer_scores_its_level_times_the_cube() {
    for resigner in Side::BOTH {
        let mut table = Table::start(backgammon(9, resigner, [0, 0]));
        table.send(resigner, Command::Double);
        table.send(!resigner, Command::Take);
        table.send(resigner, Command::Resign(Some(2)));
        assert_eq!((table.game().phase, table.state.waiting_for()), (Phase::Resignation(2), Some(!resigner)));
        assert_eq!(table.refusal(resigner, Command::AcceptResignation), Rejection::NotYourTurn);

        table.send(!resigner, Command::AcceptResignation);

        let result = table.last_result().unwrap();
        assert_eq!((result.winner, result.level, result.points, result.reason), (!resigner, 2, 4, GameEnd::Resigned));
    }
}

#[test]
fn a_declined_offer_leaves_the_roll_and_must_be_bettered_until_the_next_turn() {
    let mut table = Table::start(backgammon(9, White, [0, 0]));
    table.roll(White, 31);
    table.send(White, Command::Resign(None));
    table.send(Black, Command::DeclineResignation);

    assert_eq!((table.game().phase, table.game().dice), (Phase::Move, Some(dice(31))));
    assert_eq!(table.state.resignation_levels(), 2..=3);
    assert_eq!(invalid_field(table.refusal(White, Command::Resign(Some(1)))), "level");

    table.play(White, "8/5 6/5");
    assert_eq!(table.state.resignation_levels(), 1..=3);
    table.take_turn(Black, 21);
    assert_eq!(table.state.resignation_levels(), 1..=3);
}

#[test]
fn an_offer_that_cannot_be_bettered_is_accepted_at_once() {
    let cases = [
        (backgammon(9, White, [0, 0]), 3),
        (backgammon(9, White, [0, 7]), 2),
        (from_position(manual(Backgammon, 9), White, "6x14", "19x15", [0, 0]), 1),
        (from_position(manual(LongNardy, 9), White, "24x15", "12x15", [0, 0]), 2),
        (from_position(manual(Icelandic, 9), White, "1 2 3 4 5 6", "8 9", [0, 0]), 1),
    ];
    for (settings, level) in cases {
        let mut table = Table::start(settings);
        let events = table.send(White, Command::Resign(Some(level)));
        assert_eq!(names(&events[..3]), "ResignationOffered ResignationAccepted GameEnded");
        assert!(events[1].automatic);
        assert_eq!(table.last_result().unwrap().level, level);
    }
}

#[test]
fn a_level_that_cannot_be_lost_is_refused() {
    let usual = Table::start(backgammon(9, White, [0, 0]));
    let one_off = Table::start(from_position(manual(Backgammon, 9), White, "6x14", "19x15", [0, 0]));
    for (table, level) in [(&usual, 0), (&usual, 4), (&usual, 255), (&one_off, 2)] {
        assert_eq!(invalid_field(table.refusal(White, Command::Resign(Some(level)))), "level");
    }
}

#[test]
fn only_the_side_to_roll_or_move_resigns_but_either_may_forfeit() {
    let mut table = Table::start(backgammon(9, White, [2, 5]));
    assert_eq!(table.refusal(Black, Command::Resign(None)), Rejection::NotYourTurn);
    table.send(White, Command::Double);
    assert!(matches!(table.refusal(Black, Command::Resign(None)), Rejection::WrongPhase(_)));

    assert_eq!(names(&table.send(White, Command::Forfeit)), "MatchEnded");

    assert_eq!((table.state.status, table.state.result.unwrap().winner), (Status::Finished, Black));
    assert_eq!((table.state.score.white, table.state.score.black), (2, 5));
}
