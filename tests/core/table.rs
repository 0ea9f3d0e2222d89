//! A match with its history and a clock that the test turns.

use chrono::TimeDelta;
use kotra::formats::notation;
use kotra::matchplay::{Automation, Command, DiceSource, Event, EventKind, Game, GameResult, Length};
use kotra::matchplay::{Rejection, Secret, Settings, Start, State, Time};
use kotra::rules::{BySide, Side, Variant};

use crate::literal::{board, dice};

pub const SECRET: Secret = Secret::new([42; 32]);
pub const JOIN: Command =
    Command::Join { automation: Automation { roll: false, forced: false, bearoff: false }, entropy: None };

#[derive(Clone)]
pub struct Table {
    pub state: State,
    pub events: Vec<Event>,
    pub now: Time,
}

/// A match to `length` with manual dice.
pub fn manual(variant: Variant, length: u32) -> Settings {
    let mut settings = Settings::new(variant);
    (settings.terms.length, settings.dice_source) = (Length::Match(length), DiceSource::Manual);
    settings
}

/// The same, begun at a position literal with `turn` to roll. `score` is the mover's, then the opponent's.
pub fn from_position(mut settings: Settings, turn: Side, mover: &str, opponent: &str, score: [u32; 2]) -> Settings {
    let score = BySide::from_fn(|side| score[usize::from(side != turn)]);
    settings.start = Some(Start {
        board: board(settings.terms.variant, turn, mover, opponent),
        turn,
        score,
        crawford: false,
        cube: None,
    });
    settings
}

/// A backgammon match from the usual board, with `turn` to roll or double.
pub fn backgammon(length: u32, turn: Side, score: [u32; 2]) -> Settings {
    from_position(manual(Variant::Backgammon, length), turn, "24x2 13x5 8x3 6x5", "1x2 12x5 17x3 19x5", score)
}

impl Table {
    /// White offers the match.
    pub fn open(settings: Settings) -> Result<Table, Rejection> {
        let now = "2026-01-01T00:00:00Z".parse().unwrap();
        let (state, created) = State::open(settings, Side::White, Automation::default(), &SECRET, now)?;
        Ok(Table { state, events: vec![created], now })
    }

    pub fn start(settings: Settings) -> Table {
        let mut table = Table::open(settings).unwrap();
        table.send(Side::Black, JOIN);
        table
    }

    /// What the command would cause; nothing is applied.
    pub fn ask(&self, side: Side, command: &Command) -> Result<Vec<Event>, Rejection> {
        self.state.decide(side, command, &SECRET, self.now)
    }

    #[track_caller]
    pub fn send(&mut self, side: Side, command: Command) -> Vec<Event> {
        let events = self.ask(side, &command).unwrap();
        self.apply(&events);
        events
    }

    pub fn apply(&mut self, events: &[Event]) {
        events.iter().for_each(|event| self.state.evolve(event));
        self.events.extend_from_slice(events);
    }

    #[track_caller]
    pub fn refusal(&self, side: Side, command: Command) -> Rejection {
        self.ask(side, &command).unwrap_err()
    }

    #[track_caller]
    pub fn roll(&mut self, side: Side, faces: u8) -> Vec<Event> {
        self.send(side, Command::Roll(Some(dice(faces))))
    }

    #[track_caller]
    pub fn play(&mut self, side: Side, text: &str) -> Vec<Event> {
        self.send(side, Command::Move(notation::parse(self.state.variant(), side, text).unwrap()))
    }

    /// `side` throws the dice and makes the first play listed.
    #[track_caller]
    pub fn take_turn(&mut self, side: Side, faces: u8) {
        self.roll(side, faces);
        self.play_first();
    }

    #[track_caller]
    pub fn play_first(&mut self) {
        let position = self.state.position().unwrap();
        let play = position.plays(self.game().dice.unwrap()).remove(0);
        self.send(position.turn(), Command::Move(play.steps().iter().map(Into::into).collect()));
    }

    /// `starter` wins a manual opening throw and plays it.
    #[track_caller]
    pub fn open_game(&mut self, starter: Side) {
        self.roll(Side::White, if starter == Side::White { 21 } else { 12 });
        self.play_first();
    }

    pub fn wait(&mut self, time: TimeDelta) {
        self.now += time;
    }

    pub fn game(&self) -> Game {
        self.state.game.unwrap()
    }

    pub fn last_result(&self) -> Option<GameResult> {
        self.events.iter().rev().find_map(|event| match event.kind {
            EventKind::GameEnded(result) => Some(result),
            _ => None,
        })
    }
}

/// The name of each event's kind, separated by spaces.
pub fn names(events: &[Event]) -> String {
    let name = |event: &Event| format!("{:?}", event.kind).chars().take_while(char::is_ascii_alphabetic).collect();
    events.iter().map(name).collect::<Vec<String>>().join(" ")
}

#[track_caller]
pub fn invalid_field(rejection: Rejection) -> &'static str {
    match rejection {
        Rejection::Invalid { field, .. } => field,
        other => panic!("refused for another reason: {other}"),
    }
}
