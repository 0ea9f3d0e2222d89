//! Values in which no two fields are alike, so that swapping any two would show.

use chrono::DateTime;

use crate::matchplay::{ClockSettings, DiceSource, Length, Settings, Start, Terms, Time};
use crate::rules::{Board, BySide, Dice, Displacement, Layout, Play, Side, Step, Variant};

pub fn time(milliseconds: i64) -> Time {
    DateTime::from_timestamp_millis(1_790_000_000_000 + milliseconds).unwrap()
}

pub fn dice(first: u8, second: u8) -> Dice {
    Dice::new(first, second).unwrap()
}

pub fn board() -> Board {
    let points = [-2, 0, 1, 0, 0, 4, 0, 3, 0, 0, 0, -5, 2, 0, 0, 0, -1, 0, -1, 0, 0, 0, 0, 1];
    Board { points, bar: BySide::new(1, 2), off: BySide::new(3, 4) }
}

pub fn step(from: u8, to: u8, die: u8) -> Step {
    Step { from, to, die, hit: false, displaced: None }
}

pub fn capture() -> Step {
    Step { hit: true, displaced: Some(Displacement { from: 20, to: 24 }), ..step(23, 3, 4) }
}

pub fn play(steps: &[Step]) -> Play {
    Play { steps: steps.iter().copied().collect(), board: board() }
}

pub fn bare_settings(variant: Variant, layout: Option<Layout>) -> Settings {
    let terms = Terms { variant, length: Length::Match(1), use_cube: false, layout, clock: None };
    Settings { terms, dice_source: DiceSource::Server, start: None, expires_in_seconds: None, max_cube: None }
}

pub fn full_settings() -> Settings {
    let clock = Some(ClockSettings { delay_seconds: 3600, reserve_seconds: 90, vacations: true });
    Settings {
        terms: Terms {
            variant: Variant::Backgammon,
            length: Length::Match(7),
            use_cube: true,
            layout: Some(Layout::Standard),
            clock,
        },
        dice_source: DiceSource::Manual,
        start: Some(Start { board: board(), turn: Side::Black, score: BySide::new(6, 2), crawford: false, cube: None }),
        expires_in_seconds: None,
        max_cube: None,
    }
}
