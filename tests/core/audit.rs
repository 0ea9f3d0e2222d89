//! Histories that have been tampered with.

use chrono::TimeDelta;
use kotra::matchplay::EventKind::{self, GameEnded, MatchEnded, Moved, OpeningRolled, Rolled};
use kotra::matchplay::{Command, Event, Length, MatchEnd, Secret, Settings, audit};
use kotra::rules::Variant::Backgammon;
use kotra::rules::{Dice, Position};

use crate::table::{SECRET, Table};

/// Two turns of backgammon with server dice, a dropped double and a forfeit.
fn history() -> Vec<Event> {
    let mut settings = Settings::new(Backgammon);
    settings.terms.length = Length::Match(5);
    let mut table = Table::start(settings);
    table.play_first();
    let side = table.game().turn;
    table.send(side, Command::Roll(None));
    table.play_first();
    table.send(!side, Command::Double);
    table.send(side, Command::Drop);
    table.send(side, Command::Forfeit);
    table.events
}

/// Replaces the first event for which `forge` has a forgery, and expects the audit to name it.
#[track_caller]
fn is_found(forge: impl Fn(&EventKind) -> Option<EventKind>) {
    let mut events = history();
    let (index, forgery) =
        events.iter().enumerate().find_map(|(index, event)| Some((index, forge(&event.kind)?))).unwrap();
    events[index].kind = forgery;
    assert_eq!(audit(&events, &SECRET).unwrap_err().seq, events[index].seq);
}

#[test]
fn an_honest_history_passes_with_its_own_secret_only() {
    assert_eq!(audit(&history(), &SECRET), Ok(()));
    assert_eq!(audit(&history(), &Secret::new([0; 32])).unwrap_err().seq, 1);
}

#[test]
fn changed_dice_are_found() {
    let other = |dice: Dice| Dice::new(dice.faces()[0] % 6 + 1, dice.faces()[1]).unwrap();
    is_found(|kind| match *kind {
        OpeningRolled { dice, draw, starter } => Some(OpeningRolled { dice: other(dice), draw, starter }),
        _ => None,
    });
    is_found(|kind| match *kind {
        Rolled { side, dice, draw } => Some(Rolled { side, dice: other(dice), draw }),
        _ => None,
    });
    is_found(|kind| match *kind {
        Rolled { side, dice, .. } => Some(Rolled { side, dice, draw: None }),
        _ => None,
    });
    is_found(|kind| match *kind {
        Moved { side, dice, ref play } => Some(Moved { side, dice: other(dice), play: play.clone() }),
        _ => None,
    });
}

#[test]
fn a_play_of_other_dice_is_found() {
    is_found(|kind| {
        let &Moved { side, dice, .. } = kind else { return None };
        let start = Position::new(Backgammon, Backgammon.start_board(None), side).unwrap();
        Some(Moved { side, dice, play: start.plays(Dice::new(6, 6).unwrap()).remove(0) })
    });
}

#[test]
fn a_padded_score_is_found() {
    is_found(|kind| {
        let &GameEnded(mut result) = kind else { return None };
        result.score[result.winner] += 1;
        Some(GameEnded(result))
    });
}

#[test]
fn a_loss_on_time_with_no_clock_is_found() {
    is_found(|kind| {
        let &MatchEnded(Some(mut result)) = kind else { return None };
        result.reason = MatchEnd::Timeout;
        Some(MatchEnded(Some(result)))
    });
}

#[test]
fn an_event_left_out_repeated_or_out_of_order_is_found() {
    let honest = history();
    assert!(audit(&[], &SECRET).is_err());
    for index in 0..honest.len() - 1 {
        let (mut left_out, mut repeated, mut swapped) = (honest.clone(), honest.clone(), honest.clone());
        left_out.remove(index);
        repeated.insert(index, honest[index].clone());
        swapped.swap(index, index + 1);
        for mut events in [left_out, repeated, swapped] {
            (1..).zip(&mut events).for_each(|(seq, event)| event.seq = seq);
            assert!(audit(&events, &SECRET).is_err(), "at {index}");
        }
    }
}

#[test]
fn a_changed_number_time_or_flag_is_found_on_any_event() {
    let changes: [fn(&mut Event); 4] = [
        |event| event.seq = u32::MAX,
        |event| event.automatic ^= true,
        |event| event.game = Some(9),
        |event| event.at += TimeDelta::days(if event.seq == 1 { 1 } else { -1 }),
    ];
    for index in 0..history().len() {
        for change in changes {
            let mut events = history();
            change(&mut events[index]);
            // A roll at the instant of the play before it may have been asked for ahead.
            let is_roll_next = events[index].automatic && matches!(events[index].kind, EventKind::Rolled { .. });
            assert!(is_roll_next || audit(&events, &SECRET).is_err(), "{:?}", events[index]);
        }
    }
}

#[test]
fn a_roll_that_was_asked_for_ahead_comes_at_once() {
    let mut events = history();
    let index = events.iter().position(|event| matches!(event.kind, EventKind::Rolled { .. })).unwrap();
    events.truncate(index + 1);
    events[index].automatic = true;
    assert_eq!(audit(&events, &SECRET), Ok(()));

    events[index].at += TimeDelta::milliseconds(1);
    assert!(audit(&events, &SECRET).is_err());
}
