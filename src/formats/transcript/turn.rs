//! What one roll did to the board, as far as the file tells.

use std::fmt::Display;

use itertools::Itertools;

use super::history::History;
use super::{VARIANT, Written, illegal, quoted};
use crate::rules::{Dice, Leg, Play, PlayError, Position, Side};

/// How far a game's board can be believed.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    #[default]
    Whole,
    /// Some text could not be read, but every play since has fitted.
    Shaken,
    /// A play is missing, so later ones may well seem illegal.
    Lost,
}

impl Trust {
    pub fn shake(&mut self) {
        *self = Trust::Shaken.max(*self);
    }

    /// Warns of a breach of the rules, unless it only follows from damage that has been warned of.
    fn breach(&mut self, history: &mut History, doubt: impl Display) {
        match self {
            Trust::Whole => history.warn(doubt),
            Trust::Shaken => self.lose(history, doubt),
            Trust::Lost => {}
        }
    }

    fn lose(&mut self, history: &mut History, doubt: impl Display) {
        history.warn(format_args!("{doubt}, and the board may be wrong for the rest of the game"));
        *self = Trust::Lost;
    }
}

pub(super) struct Turn<'a> {
    pub side: Side,
    pub dice: Dice,
    pub written: &'a Written,
    pub is_last: bool,
    /// The game's last turn, in the very words of the opponent's before it.
    pub is_echo: bool,
}

/// What became of a roll.
pub(super) enum Sequel {
    Played(Play),
    Passed,
    /// The game was given up, or the record stops, with the dice on the board.
    Unplayed,
    /// The roll never happened.
    Misprint,
}

impl From<Option<Play>> for Sequel {
    fn from(play: Option<Play>) -> Sequel {
        play.map_or(Sequel::Passed, Sequel::Played)
    }
}

impl Turn<'_> {
    pub fn sequel(&self, history: &mut History, trust: &mut Trust) -> Sequel {
        let Turn { side, dice, .. } = *self;
        let position = position(history, side);
        match self.written {
            Written::Nothing | Written::Unknown => self.without_play(history, trust),
            Written::Legs { legs, text } => self.with_legs(history, trust, &on_board(side, legs), text),
            Written::Damaged { legs, text } => {
                let legs = on_board(side, legs);
                let doubt = format_args!("{side}'s play {} with {dice} cannot all be read", quoted(text));
                if let Ok(play) = position.resolve(dice, &legs) {
                    history.warn(format_args!("{doubt}; the rest is a legal play, which is kept"));
                    return Sequel::Played(play);
                }
                if position.plays(dice).is_empty() {
                    history.warn(format_args!("{doubt}; that roll has no play"));
                    return Sequel::Passed;
                }
                trust.lose(history, doubt);
                illegal::play_to(&position, illegal::force(&position, &legs).0).into()
            }
            Written::Board(board) if *board == position.board => self.without_play(history, trust),
            Written::Board(board) => {
                let legal = position.plays(dice).into_iter().find(|play| play.board == *board);
                if legal.is_none() {
                    history
                        .warn(format_args!("{side}'s play of {dice} is illegal or was edited; the position is kept"));
                }
                legal.or_else(|| illegal::play_to(&position, *board)).into()
            }
            Written::Illegal(boards) => {
                let doubt = format_args!("{side}'s play of {dice} is marked as illegal");
                let Some(board) = illegal::likeliest(&position, boards) else {
                    trust.lose(history, format_args!("{doubt}, with no position that can be read; it is left out"));
                    return Sequel::Passed;
                };
                history.warn(format_args!("{doubt}; the position given is kept"));
                illegal::play_to(&position, board).into()
            }
        }
    }

    fn with_legs(&self, history: &mut History, trust: &mut Trust, legs: &[Leg], text: &str) -> Sequel {
        let Turn { side, dice, .. } = *self;
        let position = position(history, side);
        let error = match position.resolve(dice, legs) {
            Ok(play) => return Sequel::Played(play),
            Err(error) => error,
        };
        let play = format_args!("{side}'s play {} with {dice}", quoted(text));
        match error {
            PlayError::Ambiguous => {
                history.warn(format_args!("{play} does not say which checker it hits on the way; one is chosen"));
                illegal::any_reading(&position, dice, legs).into()
            }
            _ if self.is_echo => {
                history.warn(format_args!("{play} is an illegal copy of the opponent's, and is left out"));
                Sequel::Misprint
            }
            PlayError::Illegal(refusal) => {
                let (board, is_whole) = illegal::force(&position, legs);
                let kept = if is_whole { "it is kept" } else { "the parts that can be made are kept" };
                trust.breach(history, format_args!("{play} is illegal ({refusal}); {kept}"));
                illegal::play_to(&position, board).into()
            }
        }
    }

    fn without_play(&self, history: &mut History, trust: &mut Trust) -> Sequel {
        let Turn { side, dice, .. } = *self;
        match position(history, side).plays(dice).as_slice() {
            [] => Sequel::Passed,
            _ if self.is_last => Sequel::Unplayed,
            [only] if *self.written == Written::Unknown => Sequel::Played(only.clone()),
            _ => {
                let doubt = format_args!("{side} makes no play with {dice}, which is illegal as there is one");
                trust.breach(history, format_args!("{doubt}; it is kept"));
                Sequel::Passed
            }
        }
    }
}

/// The roll with which `side` can play `legs`, if only one does it in the fewest steps.
pub(super) fn only_roll_for(history: &History, side: Side, legs: &[Leg]) -> Option<Dice> {
    let (position, legs) = (position(history, side), on_board(side, legs));
    let fitting = Dice::all().filter_map(|dice| Some((position.resolve(dice, &legs).ok()?.steps().len(), dice)));
    let fitting: Vec<_> = fitting.collect();
    let fewest = fitting.iter().map(|&(steps, _)| steps).min()?;
    fitting.into_iter().filter(|&(steps, _)| steps == fewest).map(|(_, dice)| dice).exactly_one().ok()
}

fn position(history: &History, turn: Side) -> Position {
    Position { variant: VARIANT, board: history.game().board, turn }
}

/// Legs in `side`'s own numbers, in the board's.
fn on_board(side: Side, legs: &[Leg]) -> Vec<Leg> {
    let point = |own| VARIANT.own_number(side, own);
    legs.iter().map(|leg| Leg::written(point(leg.from), point(leg.to))).collect()
}
