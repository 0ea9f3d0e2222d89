//! Seeded matches, played at random through the referee, to export.

use chrono::TimeDelta;
use kotra::matchplay::{Action, Automation, ClockSettings, Command, Event, Length, Secret, Settings, Start, State};
use kotra::rules::{BySide, Leg, Side, Variant};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::NOW;

/// A match being played, with its history.
pub struct Table {
    pub state: State,
    pub events: Vec<Event>,
    secret: Secret,
}

impl Table {
    pub fn open(settings: Settings, seed: u8) -> Table {
        let secret = Secret::new([seed; 32]);
        let (state, created) = State::open(settings, Side::White, Automation::default(), &secret, NOW).unwrap();
        Table { state, events: vec![created], secret }
    }

    pub fn joined(settings: Settings, seed: u8) -> Table {
        let mut table = Table::open(settings, seed);
        table.send(Side::Black, Command::Join { automation: Automation::default(), entropy: None });
        table
    }

    pub fn send(&mut self, side: Side, command: Command) {
        for event in self.state.decide(side, &command, &self.secret, NOW).unwrap() {
            self.state.evolve(&event);
            self.events.push(event);
        }
    }

    fn random_command(&self, side: Side, rng: &mut StdRng) -> Command {
        let actions = self.state.actions(side, NOW);
        let mut chooses = |action, chance| actions.contains(&action) && rng.random_bool(chance);
        if chooses(Action::Double, 0.04) {
            Command::Double
        } else if chooses(Action::Drop, 0.4) {
            Command::Drop
        } else if chooses(Action::Take, 1.0) {
            Command::Take
        } else if chooses(Action::AcceptResignation, 0.7) {
            Command::AcceptResignation
        } else if chooses(Action::DeclineResignation, 1.0) {
            Command::DeclineResignation
        } else if chooses(Action::Resign, 0.004) && !self.state.resignation_levels().is_empty() {
            Command::Resign(Some(rng.random_range(self.state.resignation_levels())))
        } else if let Some(dice) = self.state.game.and_then(|game| game.dice) {
            let plays = self.state.position().unwrap().plays(dice);
            Command::Move(plays.choose(rng).unwrap().steps().iter().map(Leg::from).collect())
        } else {
            Command::Roll(None)
        }
    }
}

pub fn backgammon(length: u32) -> Settings {
    let mut settings = Settings::new(Variant::Backgammon);
    settings.terms.length = Length::Match(length);
    settings
}

/// A match that, by its seed, is played to the end, is still running, is forfeited or is lost on
/// time; and that has no cube, or starts at a score, or neither.
pub fn random_match(seed: u8) -> Vec<Event> {
    let mut rng = StdRng::seed_from_u64(seed.into());
    let length = rng.random_range(1..=7);
    let mut settings = backgammon(length);
    settings.terms.use_cube = !seed.is_multiple_of(7);
    settings.terms.clock = Some(ClockSettings { delay_seconds: 10, reserve_seconds: 60, vacations: false });
    if seed.is_multiple_of(5) {
        let score = BySide::from_fn(|_| rng.random_range(0..length));
        let one_short = |side| score[side] + 1 == length;
        let crawford = one_short(Side::White) != one_short(Side::Black) && rng.random();
        let (board, turn) = (Variant::Backgammon.start_board(None), *Side::BOTH.choose(&mut rng).unwrap());
        settings.start = Some(Start { board, turn, score, crawford, cube: None });
    }
    let mut table = Table::joined(settings, seed);
    let commands = if seed.is_multiple_of(2) { usize::MAX } else { rng.random_range(0..250) };
    for _ in 0..commands {
        let Some(side) = table.state.waiting_for() else { break };
        table.send(side, table.random_command(side, &mut rng));
    }
    match seed % 6 {
        1 if !table.state.is_over() => table.send(*Side::BOTH.choose(&mut rng).unwrap(), Command::Forfeit),
        3 => table.events.extend(table.state.lapse(NOW + TimeDelta::days(1))),
        _ => {}
    }
    table.events
}
