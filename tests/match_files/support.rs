//! Small files to import, and short views of what they give.

use chrono::DateTime;
use kotra::formats::mat::{self, Imported};
use kotra::matchplay::{Event, EventKind, GameEnd, MatchEnd, State, Time};
use kotra::rules::{BAR, Board, BySide, OFF, Side};

pub const NOW: Time = DateTime::UNIX_EPOCH;
/// A match to 5: a drop by each side, then a resignation.
pub const SHORT_MATCH: &str = include_str!("fixtures/short-match.mat");
/// The same match, as GNU Backgammon would save it.
pub const SHORT_SGF: &str = include_str!("fixtures/short-match.sgf");
/// A game that White plays out to a gammon with the cube in the middle, less its `Wins` line.
const GAMMON: &str = include_str!("fixtures/gammon-rows.txt");

/// A file of one game at 0-0, whose first row is line 4.
pub fn file(length: u32, rows: &[(&str, &str)]) -> String {
    let rows = rows.iter().zip(1..).map(|((left, right), number)| format!("{number:3}) {left:27} {right}\n"));
    format!(
        " {length} point match\n Game 1\n Ann : 0                        Bo : 0\n{}",
        rows.collect::<Vec<_>>().concat()
    )
}

/// The played-out gammon, and then `ending`.
pub fn gammon(length: u32, ending: &str) -> String {
    format!("{}{GAMMON}{ending}\n", file(length, &[]))
}

#[track_caller]
pub fn import(file: impl AsRef<[u8]>) -> Imported {
    mat::read(file.as_ref(), NOW).unwrap()
}

#[track_caller]
pub fn import_clean(file: impl AsRef<[u8]>) -> Imported {
    let imported = import(file);
    assert_eq!(imported.warnings, []);
    imported
}

/// Imports a file that must give one warning, on `line`, that holds `words`.
#[track_caller]
pub fn import_warned(file: impl AsRef<[u8]>, line: u32, words: &str) -> Imported {
    let imported = import(file);
    let [warning] = imported.warnings.as_slice() else { panic!("expected one warning: {:#?}", imported.warnings) };
    assert!(warning.line == line && warning.detail.contains(words), "{warning:?}");
    imported
}

/// The short match between other players.
pub fn named(white: &str, black: &str) -> String {
    SHORT_MATCH.replace("Ann", white).replace("Bo ", &format!("{black} "))
}

/// `line` with each run of two or more spaces replaced.
pub fn with_gaps(line: &str, gap: &str) -> String {
    let mut line = line.replace("  ", "\0");
    while line.contains("\0\0") || line.contains("\0 ") {
        line = line.replace("\0\0", "\0").replace("\0 ", "\0");
    }
    line.replace('\0', gap)
}

pub fn export(events: &[Event]) -> String {
    mat::write(events, BySide::new("Ann", "Bo")).unwrap()
}

pub fn state(events: &[Event]) -> State {
    State::replay(events).unwrap()
}

pub fn board(events: &[Event]) -> Board {
    state(events).game.unwrap().board
}

/// Each game's winner, points and end.
pub fn games(events: &[Event]) -> Vec<(Side, u32, GameEnd)> {
    let result = |event: &Event| match event.kind {
        EventKind::GameEnded(result) => Some((result.winner, result.points, result.reason)),
        _ => None,
    };
    events.iter().filter_map(result).collect()
}

pub fn result(events: &[Event]) -> Option<(Side, MatchEnd)> {
    state(events).result.map(|result| (result.winner, result.reason))
}

/// All that a match file holds of a history, which is not the order of a roll's dice.
pub fn story(events: &[Event]) -> Vec<String> {
    let tell = |event: &Event| match &event.kind {
        EventKind::GameStarted { board, score, crawford, .. } => Some(format!("start {score:?} {crawford} {board:?}")),
        EventKind::Moved { side, dice, play } => Some(format!("{side} {:?} {play:?}", sorted(dice.faces()))),
        EventKind::Passed { side, dice } => Some(format!("{side} {:?}", sorted(dice.faces()))),
        kind @ (EventKind::Doubled { .. }
        | EventKind::Took { .. }
        | EventKind::Dropped { .. }
        | EventKind::GameEnded(_)
        | EventKind::MatchEnded(Some(_))) => Some(format!("{kind:?}")),
        _ => None,
    };
    events.iter().filter_map(tell).collect()
}

fn sorted([first, second]: [u8; 2]) -> [u8; 2] {
    [first.min(second), first.max(second)]
}

/// Checks what the rest of the server relies on in any imported history, however odd the file.
pub fn assert_sound(imported: &Imported) {
    for side in Side::BOTH {
        let name = &imported.names[side];
        assert!(name.chars().count() <= 60 && !name.contains(char::is_control), "{name:?}");
    }
    let events = &imported.events;
    assert!(events.iter().map(|event| event.seq).eq(1..=events.len() as u32));
    assert!(matches!(events.last().unwrap().kind, EventKind::MatchEnded(_)));
    for event in events {
        let EventKind::Moved { play, .. } = &event.kind else { continue };
        for side in Side::BOTH {
            assert_eq!((OFF..=BAR).map(|point| u32::from(play.board().count(side, point))).sum::<u32>(), 15);
        }
        assert!(play.steps().iter().all(|step| step.from <= BAR && step.to <= BAR && (1..=6).contains(&step.die)));
    }
}
