//! The questions that every variant answers about itself, whatever the roll.
//!
//! [`Facts`] has no defaults, so a new variant does not compile until it has answered each of them.

use super::{BySide, Numbering};

/// One variant's answers.
pub(super) struct Facts {
    /// Its name in English.
    pub title: &'static str,
    /// The name under a picture of its board.
    pub caption: &'static str,
    /// What the sides are called, where their parts differ.
    pub roles: Option<BySide<&'static str>>,
    pub goal: Goal,
    pub checkers: u8,
    pub setup: Setup,
    pub black_numbering: Numbering,
    pub opening: Opening,
    pub doubles_roll_again: bool,
    /// Whether a point may hold more than one checker.
    pub has_stacks: bool,
    /// How many checkers shut the opponent out of a point; `None` if no number does.
    pub checkers_to_close: Option<i8>,
    /// Whether a hit checker waits on a bar, rather than being lost.
    pub has_bar: bool,
    /// The points on which a side's last checker lives, if it has a rule of its own.
    pub corners: &'static [u8],
    pub highest_level: u8,
    pub cube: Cube,
    /// Whether XGIDs and GNU Backgammon's ids describe its positions.
    pub has_position_ids: bool,
    /// Whether `.mat` files record its matches.
    pub has_match_files: bool,
}

/// How a game is won.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    BearOffAll,
    CaptureAll,
}

/// Where the checkers begin.
#[derive(Clone, Copy)]
pub(super) enum Setup {
    /// The race game has one start.
    Stacks(Stacks),
    /// It has a second, which the match's [`Layout`] may choose.
    StacksOrNackgammon { standard: Stacks, nackgammon: Stacks },
    /// Each side has one checker on each point of a home, which the match's [`Layout`] places.
    Homes { usual: Layout },
}

/// Each side has so many checkers on each of these points, by its own numbers.
pub(super) type Stacks = &'static [(u8, i8)];

/// Where the checkers start. In the Icelandic games White is always on 1-6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Black on 19-24, just ahead of the attacker: an uneven chase.
    Facing,
    /// Black on 13-18: an even game.
    Diagonal,
    /// Backgammon's usual start.
    Standard,
    /// Backgammon with four back checkers: two each on 24 and 23, four on 13, three on 8 and four on 6.
    Nackgammon,
}

/// What follows when each side has thrown one die.
#[derive(Clone, Copy)]
pub(super) enum Opening {
    HigherPlaysBoth,
    LowerRollsAfresh,
}

/// Whether a match has a doubling cube.
#[derive(Clone, Copy)]
pub(super) enum Cube {
    Never,
    IfAsked,
    UnlessRefused,
}
