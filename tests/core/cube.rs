//! The cube, the Crawford game and the score.

use kotra::matchplay::{Action, Command, GameEnd, MatchEnd, Phase, Rejection, State, Status};
use kotra::rules::Side;
use kotra::rules::Variant::{Backgammon, LongNardy};

use crate::table::{Table, backgammon, from_position, manual, names};

fn may_double(table: &Table, side: Side) -> bool {
    assert_eq!((table.game().turn, table.game().phase), (side, Phase::Roll));
    let listed = table.state.actions(side, table.now).contains(&Action::Double);
    match table.ask(side, &Command::Double) {
        Ok(_) => assert!(listed),
        Err(rejection) => assert!(!listed && matches!(rejection, Rejection::CubeUnavailable(_))),
    }
    listed
}

#[test]
fn a_take_doubles_the_cube_once_and_gives_it_to_the_taker() {
    for doubler in Side::BOTH {
        let mut table = Table::start(backgammon(7, doubler, [0, 0]));
        table.send(doubler, Command::Double);
        assert_eq!((table.state.waiting_for(), table.game().cube_value), (Some(!doubler), 1));
        assert_eq!(table.refusal(doubler, Command::Take), Rejection::NotYourTurn);
        assert!(matches!(table.refusal(!doubler, Command::Double), Rejection::WrongPhase(_)));

        table.send(!doubler, Command::Take);

        assert_eq!((table.game().cube_value, table.game().cube_owner), (2, Some(!doubler)));
        assert!(!may_double(&table, doubler));
        table.take_turn(doubler, 21);
        assert!(may_double(&table, !doubler));
    }
}

#[test]
fn a_drop_loses_the_value_before_the_double_and_the_next_game_has_a_fresh_cube() {
    for first in Side::BOTH {
        let mut table = Table::start(backgammon(7, first, [0, 0]));
        table.send(first, Command::Double);
        table.send(!first, Command::Take);
        table.take_turn(first, 21);
        table.send(!first, Command::Double);

        let events = table.send(first, Command::Drop);

        assert_eq!(names(&events), "Dropped GameEnded GameStarted");
        let (result, game) = (table.last_result().unwrap(), table.game());
        assert_eq!((result.winner, result.points, result.reason), (!first, 2, GameEnd::Dropped));
        assert_eq!((game.number, game.cube_value, game.cube_owner), (2, 1, None));
        assert_eq!(game.board, Backgammon.start_board(None));
    }
}

#[test]
fn a_backgammon_with_the_cube_on_64_scores_192_and_nothing_follows() {
    for winner in Side::BOTH {
        // The loser cannot enter with ones until the very end, so the cube has turns enough to climb.
        let start = from_position(manual(Backgammon, 99), winner, "12 6x2 5x2 4x2 3x2 2x2 1x2", "barx15", [0, 0]);
        let mut table = Table::start(start);
        while table.state.status == Status::Playing {
            let side = table.game().turn;
            if table.game().cube_value < 64 {
                table.send(side, Command::Double);
                table.send(!side, Command::Take);
            }
            table.roll(side, if side == winner { 66 } else { 11 });
            if table.game().phase == Phase::Move {
                table.play_first();
            }
        }

        let result = table.last_result().unwrap();
        assert_eq!((result.winner, result.level, result.points, result.score[winner]), (winner, 3, 192, 192));
        assert_eq!(table.state.result.map(|result| (result.winner, result.reason)), Some((winner, MatchEnd::Score)));
        for side in Side::BOTH {
            assert_eq!(table.state.actions(side, table.now), []);
            for command in [Command::Double, Command::Take, Command::Drop] {
                assert_eq!(table.refusal(side, command), Rejection::MatchOver);
            }
        }
    }
}

#[test]
fn the_crawford_game_has_no_cube_and_then_only_the_trailer_does() {
    for leader in Side::BOTH {
        let mut table = Table::start(backgammon(5, leader, [3, 2]));
        table.send(leader, Command::Double);
        table.send(!leader, Command::Drop);
        table.state = State::replay(&table.events).unwrap();

        assert!(table.game().crawford);
        table.open_game(leader);
        assert!(!may_double(&table, !leader));
        table.take_turn(!leader, 21);
        assert!(!may_double(&table, leader));

        table.send(leader, Command::Resign(Some(1)));
        table.send(!leader, Command::AcceptResignation);

        assert_eq!((table.state.score[leader], table.state.score[!leader], table.game().crawford), (4, 3, false));
        table.open_game(leader);
        assert!(may_double(&table, !leader));
        table.take_turn(!leader, 21);
        assert!(!may_double(&table, leader));
    }
}

#[test]
fn the_trailer_coming_within_one_point_brings_no_second_crawford_game() {
    let mut table = Table::start(backgammon(5, Side::Black, [3, 4]));
    table.send(Side::Black, Command::Double);
    table.send(Side::White, Command::Drop);
    assert_eq!((table.state.score.black, table.game().crawford), (4, false));
}

#[test]
fn a_one_point_match_has_neither_a_crawford_game_nor_a_double() {
    let mut table = Table::start(manual(Backgammon, 1));
    table.open_game(Side::White);
    assert!(!table.game().crawford && !may_double(&table, Side::Black));
}

#[test]
fn a_cube_that_already_wins_the_match_is_dead() {
    for owner in Side::BOTH {
        let mut table = Table::start(backgammon(5, !owner, [0, 3]));
        table.send(!owner, Command::Double);
        table.send(owner, Command::Take);
        table.take_turn(!owner, 21);
        assert!(!may_double(&table, owner));
    }
}

#[test]
fn nobody_doubles_before_the_opening_play_or_after_rolling() {
    let mut table = Table::start(manual(Backgammon, 5));
    assert!(matches!(table.refusal(Side::White, Command::Double), Rejection::WrongPhase(_)));
    table.roll(Side::White, 21);
    assert!(matches!(table.refusal(Side::White, Command::Double), Rejection::WrongPhase(_)));
}

#[test]
fn long_nardy_has_a_cube_only_if_asked_and_it_multiplies_a_mars() {
    let mut settings = from_position(manual(LongNardy, 9), Side::Black, "1", "13x15", [0, 0]);
    assert!(!may_double(&Table::start(settings), Side::Black));

    settings.terms.use_cube = true;
    let mut table = Table::start(settings);
    table.send(Side::Black, Command::Double);
    table.send(Side::White, Command::Take);
    table.take_turn(Side::Black, 21);
    assert_eq!(table.state.score.black, 4);
}
