//! Finds the decisions in a match's events.

use super::{Choice, Decision};
use crate::engine::Situation;
use crate::matchplay::{Event, EventKind, Phase, State};
use crate::rules::{Dice, Position, Side};

/// Every roll and every cube decision of a history, in order. It judges nothing, and so is cheap.
///
/// What was done on a board from which no game can go on is left out.
pub fn decisions(events: &[Event]) -> Vec<Decision> {
    let Some(mut state) = State::replay(events.first()) else { return Vec::new() };
    state.settings.terms.length = state.settings.terms.length.as_played(events);
    let mut reader = Reader { state, seq: 0, rolls: 0, unplayed: None, offer: None, decisions: Vec::new() };
    for event in &events[1..] {
        reader.read(event);
        reader.state.evolve(event);
    }
    reader.decisions.extend(reader.unplayed);
    reader.decisions
}

struct Reader {
    /// The match before the event being read.
    state: State,
    seq: u32,
    /// The rolls of this game so far.
    rolls: u32,
    /// The last roll, until it is played.
    unplayed: Option<Decision>,
    /// A double that has had no answer. The answer to a beaver is not judged.
    offer: Option<Decision>,
    decisions: Vec<Decision>,
}

impl Reader {
    fn read(&mut self, event: &Event) {
        self.seq = event.seq;
        let is_doubled = self.state.game.is_some_and(|game| game.phase == Phase::Double);
        match event.kind {
            EventKind::GameStarted { .. } => {
                self.decisions.extend(self.unplayed.take());
                (self.rolls, self.offer) = (0, None);
            }
            EventKind::OpeningRolled { dice, starter: Some(side), .. }
                if self.state.variant().plays_opening_throw() =>
            {
                self.roll(side, dice, true);
            }
            EventKind::Rolled { side, dice, .. } => {
                let no_double = self.decision(side, Some(Choice::NoDouble));
                self.list(no_double.filter(|decision| decision.situation.may_double()));
                self.roll(side, dice, false);
            }
            EventKind::Moved { side, ref play, .. } => self.play(side, Choice::Play(play.clone())),
            EventKind::Passed { side, .. } => self.play(side, Choice::Pass),
            EventKind::Doubled { side, .. } if !is_doubled => {
                self.offer = self.decision(side, Some(Choice::Double));
                self.list(self.offer.clone());
            }
            EventKind::Doubled { .. } => self.answer(Choice::Beaver),
            EventKind::Took { .. } => self.answer(Choice::Take),
            EventKind::Dropped { .. } => self.answer(Choice::Drop),
            _ => {}
        }
    }

    fn roll(&mut self, side: Side, dice: Dice, opening: bool) {
        self.list(None);
        self.unplayed = self.decision(side, None).map(|decision| Decision { dice: Some(dice), opening, ..decision });
        (self.rolls, self.offer) = (self.rolls.saturating_add(1), None);
    }

    fn play(&mut self, side: Side, choice: Choice) {
        let roll = self.unplayed.take_if(|roll| roll.side == side);
        self.decisions.extend(roll.map(|roll| Decision { seq: self.seq, played: Some(choice), ..roll }));
    }

    fn answer(&mut self, choice: Choice) {
        let answered = |offer: Decision| Decision { seq: self.seq, side: !offer.side, played: Some(choice), ..offer };
        let answer = self.offer.take().map(answered);
        self.list(answer);
    }

    /// Lists a decision, after any roll that can now never be played.
    fn list(&mut self, decision: Option<Decision>) {
        self.decisions.extend(self.unplayed.take().into_iter().chain(decision));
    }

    /// A decision before the next roll. In an import, `side` may be acting out of turn.
    fn decision(&self, side: Side, played: Option<Choice>) -> Option<Decision> {
        let standing = Situation::of(&self.state)?;
        let position = Position::new(standing.position.variant, standing.position.board, side).ok()?;
        Some(Decision {
            seq: self.seq,
            game: self.state.game?.number,
            turn_number: self.rolls.saturating_add(1),
            side,
            situation: Situation { position, ..standing },
            dice: None,
            played,
            opening: false,
        })
    }
}
