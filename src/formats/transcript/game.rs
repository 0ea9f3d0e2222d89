//! The rolls, plays and cube actions of one game, as events. What the file says was done is kept.

use super::history::History;
use super::turn::{self, Sequel, Trust, Turn};
use super::{Act, Entry, GameSheet, ReadError, VARIANT, Written, quoted};
use crate::matchplay::{EventKind, GameEnd, Phase};
use crate::rules::{Dice, Leg, Side};

pub(super) const HIGHEST_CUBE: u32 = 1 << 15;

/// What a game's events leave unsaid.
#[derive(Default)]
pub(super) struct Table {
    /// A double that has had no answer.
    pub offer: Option<Offer>,
    /// How the play itself ended the game, if it did.
    pub finish: Option<Finish>,
    pub trust: Trust,
    /// Whether text is missing that could have been a double and its take.
    pub may_lack_double: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub by: Side,
    pub value: u32,
    /// Files leave out the take that follows a beaver.
    pub is_beaver: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub winner: Side,
    pub level: u8,
    pub cube_value: u32,
    pub reason: GameEnd,
}

/// The side that begins, if its first act cannot be an opening throw.
pub(super) fn starter_without_throw(game: &GameSheet, is_usual_board: bool) -> Option<Side> {
    let first = game.entries.iter().find(|entry| entry.act.is_turn() && !matches!(entry.act, Act::Take | Act::Drop))?;
    let is_throw = match first.act {
        Act::Roll(dice, _) => !dice.is_double() && is_usual_board,
        _ => false,
    };
    (!is_throw).then(|| first.side.unwrap_or_else(|| starter(&game.entries)))
}

/// Who begins a game that has lost its columns: the opponent of whoever acts second.
fn starter(entries: &[Entry]) -> Side {
    entries.get(1).and_then(|second| second.side).map_or(Side::White, |side| !side)
}

pub(super) fn play(history: &mut History, game: &GameSheet) -> Result<Table, ReadError> {
    let (mut table, entries) = (Table::default(), &game.entries);
    // `Accepts` and `Rejects` answer a resignation too.
    let follows_giving_up = |index: usize| matches!(entries[..index], [.., Entry { act: Act::GiveUp { .. }, .. }]);
    let last_turn = (0..entries.len()).rfind(|&index| match entries[index].act {
        Act::Take | Act::Drop => !follows_giving_up(index),
        ref act => act.is_turn(),
    });
    let mut previous: Option<&Act> = None;
    for (index, entry) in entries.iter().enumerate() {
        if matches!(entry.act, Act::GiveUp { .. } | Act::Win { .. }) {
            continue;
        }
        history.line = entry.line;
        if entry.act.is_turn() && table.finish.is_some() {
            history.warn("the game was already over, so what follows is left out");
            break;
        }
        let side = entry.side.unwrap_or_else(|| match table.offer {
            Some(Offer { is_beaver: true, .. }) if matches!(entry.act, Act::Roll(..)) => history.game().turn,
            Some(offer) => !offer.by,
            None if previous.is_none() => starter(entries),
            None => history.game().turn,
        });
        let is_last = Some(index) == last_turn;
        match entry.act {
            Act::Roll(dice, ref written) => {
                let is_echo = is_last && previous == Some(&entry.act);
                table.roll(history, Turn { side, dice, written, is_last, is_echo })?;
            }
            Act::PlayAlone { ref legs, ref text } => table.play_alone(history, entry.side, legs, text)?,
            Act::Double(named) => table.double(history, side, named)?,
            Act::Take | Act::Drop if table.offer.is_none() && follows_giving_up(index) => {}
            Act::Take | Act::Drop => table.answer(history, side, entry.act == Act::Take)?,
            Act::SetCube(value) => set_cube(history, value.min(HIGHEST_CUBE), history.game().cube_owner)?,
            Act::GiveCube(owner) => set_cube(history, history.game().cube_value, owner)?,
            Act::Unreadable(ref text) => table.skip(history, text),
            Act::GiveUp { .. } | Act::Win { .. } => {}
        }
        previous = Some(&entry.act).filter(|act| act.is_turn()).or(previous);
    }
    if game.is_cut_short {
        history.warn("the file stops in the middle of this game");
        table.may_lack_double = true;
    }
    Ok(table)
}

fn set_cube(history: &mut History, cube_value: u32, cube_owner: Option<Side>) -> Result<(), ReadError> {
    let game = history.game();
    if (game.cube_value, game.cube_owner) == (cube_value, cube_owner) {
        return Ok(());
    }
    history.emit(EventKind::CubeSet { cube_value, cube_owner })
}

impl Table {
    fn skip(&mut self, history: &mut History, text: &str) {
        history.warn(format_args!("{} cannot be read, and is left out", quoted(text)));
        self.trust.shake();
        self.may_lack_double |= !text.contains('/');
    }

    /// Keeps a play that has lost its roll, if it stands where a turn is due and it shows what the roll was.
    fn play_alone(
        &mut self,
        history: &mut History,
        side: Option<Side>,
        legs: &[Leg],
        text: &str,
    ) -> Result<(), ReadError> {
        // Trying every roll is slow, so a file of nothing but such plays does not get it for long.
        let side = side.filter(|&side| side == history.game().turn && !history.is_past_warning());
        let Some((side, dice)) = side.and_then(|side| Some((side, turn::only_roll_for(history, side, legs)?))) else {
            self.skip(history, text);
            return Ok(());
        };
        history.warn(format_args!("{} has no roll that can be read; it is taken to be {dice}", quoted(text)));
        let written = Written::Legs { legs: legs.to_vec(), text: text.to_owned() };
        self.roll(history, Turn { side, dice, written: &written, is_last: false, is_echo: false })
    }

    fn answer(&mut self, history: &mut History, side: Side, takes: bool) -> Result<(), ReadError> {
        // The double was then in the text that could not be read.
        if self.offer.is_none() && self.trust != Trust::Whole && history.game().turn != side {
            self.double(history, !side, None)?;
        }
        if self.offer.is_none_or(|offer| offer.by == side) {
            history.warn(format_args!("{side} answers a double that was not offered, so the answer is left out"));
            return Ok(());
        }
        if takes { self.take(history) } else { self.drop(history) }
    }

    fn double(&mut self, history: &mut History, side: Side, named: Option<u32>) -> Result<(), ReadError> {
        let game = history.game();
        match self.offer {
            Some(offer) if offer.by == side => {
                history.warn(format_args!("{side} doubles twice, so the second double is left out"));
                return Ok(());
            }
            None if game.turn != side => history.warn(format_args!("{side} doubles out of turn")),
            None if game.cube_owner == Some(!side) => {
                history.warn(format_args!("{side} doubles without owning the cube"))
            }
            _ => {}
        }
        let due = self.offer.map_or(game.cube_value, |offer| offer.value) * 2;
        // A higher value is believed, since automatic doubles are not written down.
        let value = named.filter(|&named| named > due && named.is_power_of_two()).unwrap_or(due);
        if value > HIGHEST_CUBE {
            return Err(ReadError::at(history.line, format!("the cube cannot go above {HIGHEST_CUBE}")));
        }
        if let Some(named) = named.filter(|&named| named != due) {
            history.warn(format_args!("a cube at {} is doubled to {named}; it is taken to be {value}", due / 2));
        }
        self.offer = Some(Offer { by: side, value, is_beaver: self.offer.is_some() });
        history.emit(EventKind::Doubled { side, cube_value: value })
    }

    pub fn take(&mut self, history: &mut History) -> Result<(), ReadError> {
        let Some(offer) = self.offer.take() else { return Ok(()) };
        history.emit(EventKind::Took { side: !offer.by, cube_value: offer.value })
    }

    pub fn drop(&mut self, history: &mut History) -> Result<(), ReadError> {
        let Some(offer) = self.offer.take() else { return Ok(()) };
        let cube_value = offer.value / 2;
        self.finish = Some(Finish { winner: offer.by, level: 1, cube_value, reason: GameEnd::Dropped });
        history.emit(EventKind::Dropped { side: !offer.by, cube_value })
    }

    fn roll(&mut self, history: &mut History, turn: Turn) -> Result<(), ReadError> {
        if self.offer.is_some_and(|offer| !offer.is_beaver) {
            history.warn("play goes on with no answer to the double, so it counts as taken");
        }
        self.take(history)?;
        let (game, side) = (history.game(), turn.side);
        let sequel = turn.sequel(history, &mut self.trust);
        if matches!(sequel, Sequel::Misprint) {
            return Ok(());
        }
        let dice = if game.phase == Phase::Opening {
            let dice = opening_throw(side, turn.dice);
            history.emit(EventKind::OpeningRolled { dice, draw: None, starter: Some(side) })?;
            dice
        } else {
            match self.trust {
                _ if game.turn == side => {}
                Trust::Whole => history.warn(format_args!("{side} rolls out of turn")),
                // The text that could not be read was the opponent's turn.
                Trust::Shaken | Trust::Lost => self.trust = Trust::Lost,
            }
            history.emit(EventKind::Rolled { side, dice: turn.dice, draw: None })?;
            turn.dice
        };
        match sequel {
            Sequel::Played(play) => {
                let (cube_value, reason) = (game.cube_value, GameEnd::PlayedOut);
                self.finish =
                    VARIANT.outcome(&play.board).map(|(winner, level)| Finish { winner, level, cube_value, reason });
                history.emit(EventKind::Moved { side, dice, play })
            }
            Sequel::Passed => history.emit(EventKind::Passed { side, dice }),
            Sequel::Unplayed | Sequel::Misprint => Ok(()),
        }
    }
}

/// An opening throw has White's die first, and the starter threw the higher.
fn opening_throw(starter: Side, dice: Dice) -> Dice {
    let [first, second] = dice.faces();
    Dice::new(second, first).filter(|&turned| VARIANT.starter(turned) == Some(starter)).unwrap_or(dice)
}
