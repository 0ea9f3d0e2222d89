//! What a file says. None of it has been judged by the rules.

use super::{Occasion, Warning};
use crate::matchplay::{Length, MatchResult};
use crate::rules::{Board, BySide, Dice, Layout, Leg, Side};

pub(in crate::formats) struct Transcript {
    pub header: Header,
    pub names: BySide<String>,
    /// Never empty.
    pub games: Vec<GameSheet>,
    /// What is doubtful outside the games.
    pub warnings: Vec<Warning>,
}

#[derive(Default)]
pub(in crate::formats) struct Header {
    pub length: Option<Length>,
    pub layout: Option<Layout>,
    pub jacoby: Option<bool>,
    pub beavers: bool,
    pub max_cube: Option<u32>,
    pub no_crawford: bool,
    pub no_cube: bool,
    /// A forfeit or a loss on time, as Kotra's own tags give it.
    pub result: Option<MatchResult>,
    pub is_voided: bool,
    pub occasion: Occasion,
    /// The date as it is written, with its line.
    pub date: Option<(u32, String)>,
    pub time_of_day: Option<String>,
}

#[derive(Default)]
pub(in crate::formats) struct GameSheet {
    /// The line of its score, or else of its heading.
    pub line: u32,
    pub score: Option<BySide<u32>>,
    /// Whether the file says that this is not the Crawford game.
    pub is_not_crawford: bool,
    /// The board that is set up for it, which may be the usual one.
    pub board: Option<Board>,
    pub entries: Vec<Entry>,
    /// Whether the format shows that its end is missing.
    pub is_cut_short: bool,
}

impl GameSheet {
    /// Whether anything was played or won in it.
    pub fn has_play(&self) -> bool {
        self.entries.iter().any(|entry| match &entry.act {
            Act::Roll(_, written) => *written != Written::Nothing,
            act => act.is_turn() || matches!(act, Act::Win { .. }),
        })
    }
}

pub(in crate::formats) struct Entry {
    pub line: u32,
    /// `None` where the file does not tell, as when it has lost its columns.
    pub side: Option<Side>,
    pub act: Act,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::formats) enum Act {
    Roll(Dice, Written),
    /// A play whose roll cannot be read.
    PlayAlone {
        legs: Vec<Leg>,
        text: String,
    },
    /// A double, beaver or raccoon, and the value named.
    Double(Option<u32>),
    Take,
    Drop,
    /// The cube is turned to this value with no offer, as by an automatic double.
    SetCube(u32),
    /// The cube is given to a side, or centred, with no offer.
    GiveCube(Option<Side>),
    /// `Resigns`, `Losses 3 point` and the like, which programs put in either column.
    GiveUp {
        whole_match: bool,
    },
    Win {
        points: Option<u32>,
        and_match: bool,
    },
    /// The start of some text that means nothing. It may have been a turn.
    Unreadable(String),
}

impl Act {
    /// Whether a player does this in the course of play.
    pub fn is_turn(&self) -> bool {
        matches!(self, Act::Roll(..) | Act::PlayAlone { .. } | Act::Double(_) | Act::Take | Act::Drop)
    }
}

/// What is written of a roll's play. Legs are in the mover's own numbers, as the side may not be known yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::formats) enum Written {
    Nothing,
    /// `???`
    Unknown,
    Legs {
        legs: Vec<Leg>,
        text: String,
    },
    /// Text of which only `legs` can be read.
    Damaged {
        legs: Vec<Leg>,
        text: String,
    },
    /// The board that it left, legally or not.
    Board(Board),
    /// A play marked as illegal, with each board that it may be meant to leave: perhaps none.
    Illegal(Vec<Board>),
}
