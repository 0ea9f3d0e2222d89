//! Seven-point match files, played by `bot-medium` against itself.

use chrono::{DateTime, TimeDelta};
use kotra::engine::{self, Level};
use kotra::formats::mat;
use kotra::matchplay::{Automation, Command, Event, Length, Secret, Settings, State};
use kotra::rules::{BySide, Side, Variant};

use crate::support::xg::{MOVE, Xg};

/// The name under which the importer plays in every file.
pub const OWN_NAME: &str = "keen";

pub struct Files(Vec<Vec<Event>>);

impl Files {
    pub fn from_matches(count: u8) -> Files {
        Files((0..count).map(play).collect())
    }

    /// The matches repeat, but no two files have the same opponent and day.
    pub fn get(&self, number: usize) -> (String, String) {
        let mut events = self.0[number % self.0.len()].clone();
        events[0].at = DateTime::UNIX_EPOCH + TimeDelta::days(14_000 + number as i64 / 4);
        let opponent = format!("rival-{}", number % 1999);
        let file = mat::write(&events, BySide::new(OWN_NAME, &opponent)).unwrap();
        (format!("{number}.mat"), format!("; [Event \"Open {}\"]\n{file}", number / 40))
    }

    /// With noise in place of an analysis, so that it is as large as a real file and as slow to unpack.
    pub fn get_as_xg(&self, number: usize) -> (String, Vec<u8>) {
        let mut xg = Xg::of([OWN_NAME, &format!("xg-rival-{number}")], &self.0[number % self.0.len()]);
        for record in xg.0.iter_mut().filter(|record| record.0[8] == MOVE) {
            record.0[200..1400].fill_with(|| rand::random_range(0..4));
        }
        (format!("{number}.xg"), xg.file())
    }
}

fn play(seed: u8) -> Vec<Event> {
    let (secret, now, automation) = (Secret::new([seed; 32]), DateTime::UNIX_EPOCH, Automation::default());
    let mut settings = Settings::new(Variant::Backgammon);
    settings.terms.length = Length::Match(7);
    let (mut state, created) = State::open(settings, Side::White, automation, &secret, now).unwrap();
    let mut events = vec![created];
    let mut next = Some((Side::Black, Command::Join { automation, entropy: None }));
    while let Some((side, command)) = next {
        for event in state.decide(side, &command, &secret, now).unwrap() {
            state.evolve(&event);
            events.push(event);
        }
        next = state.waiting_for().zip(engine::choose(Level::Medium, &state, state.version.into()));
    }
    events
}
