//! The clock, with time supplied by the test.

use chrono::TimeDelta;
use kotra::matchplay::{ClockSettings, Command, MatchEnd, Rejection, Settings, audit};
use kotra::rules::Side::{self, Black, White};
use kotra::rules::Variant::Icelandic;

use crate::table::{SECRET, Table, backgammon, from_position, invalid_field, manual, names};

const DAY: u32 = 86_400;

fn seconds(count: i64) -> TimeDelta {
    TimeDelta::seconds(count)
}

fn days(count: i64) -> TimeDelta {
    TimeDelta::days(count)
}

fn clocked(mut settings: Settings, delay_seconds: u32, reserve_seconds: u32) -> Settings {
    settings.terms.clock = Some(ClockSettings { delay_seconds, reserve_seconds, vacations: true });
    settings
}

/// White is to roll.
fn start(delay_seconds: u32, reserve_seconds: u32) -> Table {
    Table::start(clocked(backgammon(7, White, [1, 2]), delay_seconds, reserve_seconds))
}

fn time_left(table: &Table) -> TimeDelta {
    table.state.deadline().unwrap() - table.now
}

fn reserve(table: &Table, side: Side) -> TimeDelta {
    table.state.clock.unwrap().reserve[side]
}

fn go_away(table: &mut Table, side: Side, time: TimeDelta) -> String {
    names(&table.send(side, Command::Vacation(Some(table.now + time))))
}

#[test]
fn the_delay_is_free_and_is_not_saved_up() {
    let mut table = start(12, 600);
    assert_eq!(time_left(&table), seconds(612));
    table.wait(seconds(5));
    table.take_turn(White, 21);
    assert_eq!((reserve(&table, White), time_left(&table)), (seconds(600), seconds(612)));
}

#[test]
fn time_beyond_the_delay_comes_out_of_the_reserve_and_rolling_does_not_renew_it() {
    let mut table = start(12, 600);
    table.wait(seconds(10));
    table.roll(White, 21);
    table.wait(seconds(32));
    table.play_first();
    assert_eq!((reserve(&table, White), reserve(&table, Black)), (seconds(570), seconds(600)));
    table.take_turn(Black, 21);
    assert_eq!(time_left(&table), seconds(582));
}

#[test]
fn a_double_puts_the_opponent_on_the_clock() {
    let mut table = start(12, 600);
    table.send(White, Command::Double);
    table.wait(seconds(112));
    table.send(Black, Command::Take);
    assert_eq!((reserve(&table, Black), time_left(&table)), (seconds(500), seconds(612)));
}

#[test]
fn the_reserve_is_for_the_whole_match() {
    let mut table = start(12, 600);
    table.wait(seconds(112));
    table.send(White, Command::Double);
    table.send(Black, Command::Drop);
    assert_eq!((table.game().number, time_left(&table)), (2, seconds(512)));
}

#[test]
fn a_side_that_rolls_again_gets_a_fresh_delay() {
    let mut table = Table::start(clocked(from_position(manual(Icelandic, 1), White, "12", "20 21", [0, 0]), 12, 0));
    for faces in [33, 11] {
        table.wait(seconds(11));
        if names(&table.roll(White, faces)) == "Rolled" {
            table.play_first();
        }
        assert_eq!((table.state.waiting_for(), time_left(&table)), (Some(White), seconds(12)));
    }
}

#[test]
fn at_the_deadline_the_match_is_lost_whether_or_not_that_has_been_noticed() {
    let mut table = start(12, 600);
    table.wait(seconds(612) - TimeDelta::milliseconds(1));
    assert!(table.state.lapse(table.now).is_none() && table.ask(White, &Command::Double).is_ok());

    table.wait(TimeDelta::milliseconds(1));

    assert_eq!(table.refusal(White, Command::Double), Rejection::MatchOver);
    assert_eq!(table.refusal(Black, Command::GiveTime(60)), Rejection::MatchOver);
    table.apply(&[table.state.lapse(table.now).unwrap()]);
    assert_eq!(table.state.result.map(|result| (result.winner, result.reason)), Some((Black, MatchEnd::Timeout)));
    assert_eq!((table.state.score.white, table.state.score.black), (1, 2));
    assert_eq!((table.state.deadline(), table.state.lapse(table.now)), (None, None));
    assert_eq!(audit(&table.events, &SECRET), Ok(()));
}

#[test]
fn a_match_without_a_clock_has_no_deadline() {
    let mut table = Table::start(backgammon(7, White, [0, 0]));
    table.wait(days(1000));
    assert_eq!((table.state.deadline(), table.state.lapse(table.now)), (None, None));
    assert!(matches!(table.refusal(White, Command::GiveTime(60)), Rejection::WrongPhase(_)));
    assert_eq!(go_away(&mut table, White, days(1)), "");
}

#[test]
fn time_given_goes_to_the_opponents_reserve_three_times_a_turn() {
    let mut table = start(12, 600);
    table.wait(seconds(112));
    for gift in [0, u32::MAX] {
        assert_eq!(invalid_field(table.refusal(Black, Command::GiveTime(gift))), "seconds");
    }
    for _ in 0..3 {
        table.send(Black, Command::GiveTime(20));
    }
    assert_eq!((time_left(&table), reserve(&table, Black)), (seconds(560), seconds(600)));
    assert!(matches!(table.refusal(Black, Command::GiveTime(20)), Rejection::LimitReached(_)));
}

#[test]
fn side_commands_do_not_renew_the_delay() {
    let mut table = start(12, 0);
    table.wait(seconds(10));
    table.send(White, Command::GiveTime(20));
    table.send(White, Command::Entropy("x".into()));
    assert_eq!(time_left(&table), seconds(2));
}

#[test]
fn with_five_days_a_move_and_three_used_a_vacation_leaves_two() {
    let mut table = start(5 * DAY, 0);
    table.wait(days(3));
    assert_eq!(go_away(&mut table, White, days(10)), "ClockPaused");
    assert_eq!(time_left(&table), days(12));

    let mut ended_early = table.clone();
    ended_early.wait(days(4));
    assert_eq!(names(&ended_early.send(White, Command::Vacation(None))), "ClockResumed");
    assert_eq!(time_left(&ended_early), days(2));

    table.wait(days(10));
    assert_eq!(table.send(White, Command::Vacation(None)), []);
    assert_eq!(time_left(&table), days(2));
}

#[test]
fn a_vacation_stops_the_reserve_too_and_restores_none_of_it() {
    let mut table = start(DAY, 7 * DAY);
    table.wait(days(3));
    go_away(&mut table, White, days(10));
    table.wait(days(11));
    table.take_turn(White, 21);
    assert_eq!(reserve(&table, White), days(4));
}

#[test]
fn a_vacation_begun_on_the_opponents_turn_counts_from_ones_own() {
    let mut table = start(5 * DAY, 0);
    go_away(&mut table, Black, days(10));
    assert_eq!(time_left(&table), days(5));
    table.wait(days(4));
    table.take_turn(White, 21);
    assert_eq!(time_left(&table), days(6 + 5));
}

#[test]
fn a_new_end_replaces_the_old_and_the_same_end_changes_nothing() {
    let mut table = start(5 * DAY, 0);
    go_away(&mut table, White, days(10));
    assert_eq!(go_away(&mut table, White, days(10)), "");
    go_away(&mut table, White, days(2));
    assert_eq!(time_left(&table), days(7));
}

#[test]
fn a_vacation_does_not_stop_a_quick_clock_one_that_opted_out_or_one_that_has_run_out() {
    let mut opted_out = clocked(backgammon(7, White, [0, 0]), DAY, 0);
    opted_out.terms.clock.as_mut().unwrap().vacations = false;
    let mut run_out = start(DAY, 0);
    run_out.wait(days(1));
    for mut table in [start(3599, 0), Table::start(opted_out), run_out] {
        assert_eq!(go_away(&mut table, White, days(10)), "");
    }
}
