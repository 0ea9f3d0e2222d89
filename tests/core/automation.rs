//! Rolls and forced plays that are made for a side, and the limits on them.

use kotra::matchplay::{Action, Automation, Command, DiceSource, EventKind, Rejection, Settings, audit};
use kotra::rules::Side::{Black, White};
use kotra::rules::Variant::{Backgammon, Icelandic, LongNardy};

use crate::literal::board;
use crate::table::{SECRET, Table, backgammon, from_position, manual, names};

const ROLL: Command = Command::Automate(Automation { roll: true, forced: false, bearoff: false });
const FORCED: Command = Command::Automate(Automation { roll: false, forced: true, bearoff: false });
const BOTH: Command = Command::Automate(Automation { roll: true, forced: true, bearoff: false });

fn with_server_dice(mut settings: Settings) -> Settings {
    settings.dice_source = DiceSource::Server;
    settings
}

#[test]
fn a_side_is_rolled_for_only_when_it_could_not_double() {
    let mut table = Table::start(with_server_dice(backgammon(5, White, [0, 0])));
    assert_eq!(names(&table.send(White, ROLL)), "AutomationChanged");
    table.send(White, Command::Double);

    let events = table.send(Black, Command::Take);

    assert_eq!(names(&events), "Took Rolled");
    assert_eq!((events[0].automatic, events[1].automatic), (false, true));
}

#[test]
fn manual_dice_are_never_rolled_for_a_side() {
    assert_eq!(names(&Table::start(backgammon(1, White, [0, 0])).send(White, ROLL)), "AutomationChanged");
}

#[test]
fn an_only_play_is_made_and_a_choice_is_not() {
    let mut table = Table::start(from_position(manual(Backgammon, 1), White, "5 2", "19x15", [0, 0]));
    table.send(White, FORCED);
    assert_eq!(names(&table.clone().roll(White, 42)), "Rolled");

    let events = table.roll(White, 65);

    assert_eq!(names(&events), "Rolled Moved GameEnded MatchEnded");
    assert!(events[1].automatic);
}

#[test]
fn a_roll_is_borne_off_for_a_side_only_if_every_die_takes_a_checker_and_the_sides_cannot_meet() {
    let borne_off = |variant, mover, opponent, faces| {
        let mut table = Table::start(from_position(manual(variant, 9), White, mover, opponent, [0, 0]));
        table.send(White, Command::Automate(Automation { bearoff: true, ..Automation::default() }));
        table.roll(White, faces).into_iter().find_map(|event| match event.kind {
            EventKind::Moved { play, .. } if event.automatic => {
                Some(play.steps().iter().map(|step| step.from).collect())
            }
            _ => None,
        })
    };
    for (variant, mover, opponent, faces, expected) in [
        (Backgammon, "6 5 3 2", "19x15", 25, Some(vec![5, 2])),
        (Backgammon, "4 3 2", "19x15", 65, Some(vec![4, 3])),
        (Backgammon, "6 2x4", "19x15", 22, Some(vec![2, 2, 2, 2])),
        (Backgammon, "3", "19x15", 16, Some(vec![3])),
        (Backgammon, "6 5 3 2", "7 19x14", 52, Some(vec![5, 2])),
        (Backgammon, "6 5 3 2", "19x15", 54, None),
        (Backgammon, "6 2x3", "19x15", 22, None),
        (Backgammon, "7 5 2", "19x15", 52, None),
        (Backgammon, "6 5 3 2", "1 19x14", 52, None),
        (LongNardy, "6 5 3 2", "24 13x14", 52, Some(vec![5, 2])),
        (LongNardy, "6 5 3 2", "12 13x14", 52, None),
        (LongNardy, "6 5 3 2", "1 13x14", 52, None),
    ] {
        assert_eq!(borne_off(variant, mover, opponent, faces), expected, "{variant:?} {mover} / {opponent}: {faces}");
    }
}

#[test]
fn with_both_on_a_player_is_asked_only_for_real_decisions() {
    let mut table = Table::start(Settings::new(Icelandic));
    table.send(White, BOTH);
    table.send(Black, BOTH);
    for _ in 0..30 {
        assert!(table.state.position().unwrap().plays(table.game().dice.unwrap()).len() > 1);
        table.play_first();
    }
    assert!(table.events.iter().any(|event| matches!(event.kind, EventKind::Passed { .. })));
}

#[test]
fn automation_stops_after_500_events_and_the_side_awaited_then_acts() {
    let mut table = Table::start(with_server_dice(backgammon(1, White, [0, 0])));
    // No real game stays free of choices for so long, so both sides are shut out by hand.
    let shut_out = board(Backgammon, White, "bar 6x2 5x2 4x2 3x2 2x2 1x2", "bar 19x2 20x2 21x2 22x2 23x2 24x2");
    table.state.game.as_mut().unwrap().board = shut_out;
    table.send(Black, ROLL);

    let events = table.send(White, ROLL);

    assert_eq!(events.len(), 501, "the change, then 250 rolls, each with its pass");
    assert!(table.state.actions(table.game().turn, table.now).contains(&Action::Roll));
}

#[test]
fn a_change_that_changes_nothing_appends_nothing() {
    let mut table = Table::start(backgammon(5, White, [0, 0]));
    table.send(Black, ROLL);
    assert_eq!(table.send(Black, ROLL), []);
}

#[test]
fn an_event_has_bearoff_only_if_that_changed_and_the_history_passes_an_audit() {
    let mut table = Table::start(backgammon(5, White, [0, 0]));
    for (roll, bearoff, in_event) in [(false, true, Some(true)), (true, true, None), (true, false, Some(false))] {
        let automation = Automation { roll, forced: false, bearoff };
        let events = table.send(Black, Command::Automate(automation));
        assert_eq!(
            events[0].kind,
            EventKind::AutomationChanged { side: Black, roll, forced: false, bearoff: in_event }
        );
        assert_eq!(table.state.seats[Black].automation, automation);
    }
    assert_eq!(audit(&table.events, &SECRET), Ok(()));
}

#[test]
fn a_side_gets_three_changes_a_turn() {
    let mut table = Table::start(backgammon(5, White, [0, 0]));
    for change in [ROLL, FORCED, BOTH] {
        table.send(Black, change);
    }
    assert!(matches!(table.refusal(Black, ROLL), Rejection::LimitReached(_)));
    assert_eq!(table.send(Black, BOTH), []);
    assert_eq!(names(&table.send(White, ROLL)), "AutomationChanged");

    table.take_turn(White, 21);
    assert_eq!(names(&table.send(Black, ROLL)), "AutomationChanged");
}
