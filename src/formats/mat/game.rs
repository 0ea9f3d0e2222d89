//! The rolls, plays and cube actions of one game, as events. What the file says was done is kept.

use super::cell::Act;
use super::history::History;
use super::sheet::Entry;
use super::{ReadError, VARIANT, illegal, quoted, snowie};
use crate::formats::notation;
use crate::matchplay::{EventKind, GameEnd, Phase};
use crate::rules::{Dice, Play, PlayError, Position, Side};

const HIGHEST_CUBE: u32 = 1 << 15;
const NO_PLAY: [&str; 10] =
    ["", "-", "--", "cannot move", "can't move", "can’t move", "cant move", "no move", "no play", "o-o"];

/// What a game's events leave unsaid.
#[derive(Default)]
pub(super) struct Table {
    /// A double that has had no answer.
    pub offer: Option<Offer>,
    /// How the play itself ended the game, if it did.
    pub finish: Option<Finish>,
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
pub(super) fn starter_without_throw(entries: &[Entry]) -> Option<Side> {
    let first = entries.iter().find(|entry| matches!(entry.act, Act::Roll(..) | Act::Double(_)))?;
    let is_throw = matches!(first.act, Act::Roll(dice, _) if !dice.is_double());
    (!is_throw).then(|| first.side.unwrap_or_else(|| starter(entries)))
}

/// Who begins a game that has lost its columns: the opponent of whoever acts second.
fn starter(entries: &[Entry]) -> Side {
    entries.get(1).and_then(|second| second.side).map_or(Side::White, |side| !side)
}

pub(super) fn play(history: &mut History, entries: &[Entry]) -> Result<Table, ReadError> {
    let mut table = Table::default();
    let turns: Vec<&Entry> = entries.iter().filter(|entry| entry.act.is_turn()).collect();
    for (index, entry) in turns.iter().enumerate() {
        history.line = entry.line;
        if table.finish.is_some() {
            history.warn("the game was already over, so what follows is left out");
            break;
        }
        let side = entry.side.unwrap_or_else(|| match table.offer {
            Some(Offer { is_beaver: true, .. }) if matches!(entry.act, Act::Roll(..)) => history.game().turn,
            Some(offer) => !offer.by,
            None if index == 0 => starter(entries),
            None => history.game().turn,
        });
        let is_last = index + 1 == turns.len();
        match entry.act {
            Act::Roll(dice, ref text) => {
                let is_echo = is_last && index > 0 && turns[index - 1].act == entry.act;
                table.roll(history, Turn { side, dice, text, is_last, is_echo })?;
            }
            Act::Double(named) => table.double(history, side, named)?,
            _ if table.offer.is_none_or(|offer| offer.by == side) => {
                history.warn(format_args!("{side} answers a double that was not offered, so the answer is left out"));
            }
            Act::Take => table.take(history)?,
            _ => table.drop(history)?,
        }
    }
    Ok(table)
}

struct Turn<'a> {
    side: Side,
    dice: Dice,
    text: &'a str,
    is_last: bool,
    /// The game's last turn, in the very words of the opponent's before it.
    is_echo: bool,
}

/// What became of a roll.
enum Sequel {
    Played(Play),
    Passed,
    /// The game was given up, or the record stops, with the dice on the board.
    Unplayed,
    /// The roll never happened.
    Misprint,
}

impl Table {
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
        let sequel = turn.sequel(history)?;
        if matches!(sequel, Sequel::Misprint) {
            return Ok(());
        }
        let dice = if game.phase == Phase::Opening {
            let dice = opening_throw(side, turn.dice);
            history.emit(EventKind::OpeningRolled { dice, draw: None, starter: Some(side) })?;
            dice
        } else {
            if game.turn != side {
                history.warn(format_args!("{side} rolls out of turn"));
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

impl Turn<'_> {
    fn sequel(&self, history: &mut History) -> Result<Sequel, ReadError> {
        let Turn { side, dice, text, .. } = *self;
        let position = Position { variant: VARIANT, board: history.game().board, turn: side };
        let stood = |play: Option<Play>| play.map_or(Sequel::Passed, Sequel::Played);
        if let Some(after) = text.strip_prefix("illegal play") {
            let board = snowie::read(after, &position).map_err(|cause| ReadError::at(history.line, cause))?;
            history.warn(format_args!("{side}'s play of {dice} is marked as illegal; the position given is kept"));
            return Ok(stood(illegal::play_to(&position, board)));
        }
        // Annotators add `!` and `?` to plays.
        let bare = text.replace(['!', '?'], "");
        if NO_PLAY.contains(&bare.trim_matches(['(', ')', '.', ' '])) {
            return Ok(self.without_play(history, &position));
        }
        let legs =
            notation::parse(VARIANT, side, &bare).map_err(|cause| ReadError::at(history.line, cause.to_string()))?;
        let play = format_args!("{side}'s play {} with {dice}", quoted(text));
        Ok(match position.resolve(dice, &legs) {
            Ok(play) => Sequel::Played(play),
            Err(PlayError::Ambiguous) => {
                history.warn(format_args!("{play} does not say which checker it hits on the way; one is chosen"));
                stood(illegal::any_reading(&position, dice, &legs))
            }
            Err(_) if self.is_echo => {
                history.warn(format_args!("{play} is an illegal copy of the opponent's, and is left out"));
                Sequel::Misprint
            }
            Err(PlayError::Illegal(refusal)) => {
                let (board, is_whole) = illegal::force(&position, &legs);
                let kept = if is_whole { "it is kept" } else { "the parts that can be made are kept" };
                history.warn(format_args!("{play} is illegal ({refusal}); {kept}"));
                stood(illegal::play_to(&position, board))
            }
        })
    }

    fn without_play(&self, history: &mut History, position: &Position) -> Sequel {
        let Turn { side, dice, text, is_last, .. } = *self;
        let is_unknown = text.starts_with('?');
        match position.plays(dice).as_slice() {
            [] => Sequel::Passed,
            _ if is_last => Sequel::Unplayed,
            [only] if is_unknown => Sequel::Played(only.clone()),
            _ => {
                history.warn(format_args!(
                    "{side} makes no play with {dice}, which is illegal as there is one; it is kept"
                ));
                Sequel::Passed
            }
        }
    }
}
