//! The events of one command as they are written, with everything that follows by itself.

use super::{DiceSource, Event, EventKind, Game, GameEnd, GameResult, MatchEnd, Phase, Secret, State, Time};
use crate::rules::{BySide, Dice, Play, Side};

/// Two fully automatic sides could otherwise chase each other for ever.
const AUTOMATION_STOPS_AFTER: usize = 500;

pub(super) struct Draft<'a> {
    state: State,
    events: Vec<Event>,
    secret: &'a Secret,
    now: Time,
}

impl<'a> Draft<'a> {
    pub fn new(state: State, secret: &'a Secret, now: Time) -> Self {
        Draft { state, events: Vec::new(), secret, now }
    }

    pub fn into_events(self) -> Vec<Event> {
        self.events
    }

    pub fn emit(&mut self, kind: EventKind) {
        self.emit_for(kind, false);
    }

    fn emit_for(&mut self, kind: EventKind, automatic: bool) {
        self.events.push(self.state.record(kind, automatic, self.now));
    }

    fn game(&self) -> Game {
        self.state.game.expect("a game has started")
    }

    pub fn start_first_game(&mut self) {
        match self.state.settings.start {
            Some(start) => self.emit(EventKind::GameStarted {
                board: start.board,
                turn: Some(start.turn),
                score: start.score,
                crawford: start.crawford,
            }),
            None => self.start_game(false),
        }
    }

    fn start_game(&mut self, crawford: bool) {
        let board = self.state.variant().start_board(self.state.settings.terms.layout);
        self.emit(EventKind::GameStarted { board, turn: None, score: self.state.score, crawford });
    }

    /// Records `thrown`, or else the next draw, as the opening throw or as a roll.
    pub fn roll(&mut self, thrown: Option<Dice>, automatic: bool) {
        let draw = thrown.is_none().then_some(self.state.next_draw);
        let entropy = BySide::from_fn(|side| self.state.seats[side].entropy.as_deref().unwrap_or_default());
        let dice = thrown.unwrap_or_else(|| self.secret.dice(self.state.next_draw, entropy));
        let kind = match self.game() {
            Game { phase: Phase::Opening, .. } => {
                EventKind::OpeningRolled { dice, draw, starter: self.state.variant().starter(dice) }
            }
            Game { turn: side, .. } => EventKind::Rolled { side, dice, draw },
        };
        self.emit_for(kind, automatic);
    }

    pub fn play(&mut self, dice: Dice, play: Play, automatic: bool) {
        let outcome = self.state.variant().outcome(play.board());
        self.emit_for(EventKind::Moved { side: self.game().turn, dice, play }, automatic);
        if let Some((winner, level)) = outcome {
            self.end_game(winner, level, GameEnd::PlayedOut);
        }
    }

    pub fn accept_resignation(&mut self, side: Side, level: u8, automatic: bool) {
        self.emit_for(EventKind::ResignationAccepted { side, level }, automatic);
        self.end_game(side, level, GameEnd::Resigned);
    }

    pub fn end_game(&mut self, winner: Side, level: u8, reason: GameEnd) {
        let length = self.state.settings.terms.length;
        let points = u32::from(level) * self.game().cube_value;
        let mut score = self.state.score;
        score[winner] += points;
        self.emit(EventKind::GameEnded(GameResult { winner, level, points, score, reason }));
        if length.is_reached_by(score[winner]) {
            self.emit(EventKind::match_won(winner, MatchEnd::Score));
        } else {
            // The winner has just come within one point, and is the first to.
            self.start_game(length.away(score[winner]) == Some(1) && length.away(score[!winner]) != Some(1));
        }
    }

    /// Makes opening throws, passes and automatic rolls and plays until somebody must decide.
    pub fn run_on(&mut self) {
        let server_dice = self.state.settings.dice_source == DiceSource::Server;
        while let Some(position) = self.state.position() {
            let game = self.game();
            let automation = self.state.seats[game.turn].automation;
            let within_limit = self.events.len() < AUTOMATION_STOPS_AFTER;
            let auto_roll = server_dice && automation.roll && within_limit;
            match (game.phase, game.dice) {
                (Phase::Opening, _) if server_dice => self.roll(None, false),
                (Phase::Roll, _) if auto_roll && self.state.permit_double(&game).is_err() => self.roll(None, true),
                (Phase::Move, Some(dice)) => match position.plays(dice).as_slice() {
                    [] => self.emit(EventKind::Passed { side: game.turn, dice }),
                    [only] if automation.forced && within_limit => self.play(dice, only.clone(), true),
                    _ if automation.bearoff && within_limit => match position.plain_bearoff(dice) {
                        Some(play) => self.play(dice, play, true),
                        None => return,
                    },
                    _ => return,
                },
                _ => return,
            }
        }
    }
}
