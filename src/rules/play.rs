//! Plays as they are asked for, as they are made, and why one may be refused.

use arrayvec::ArrayVec;

use super::Board;

/// One checker moved by one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The point it left.
    pub from: u8,
    /// The point where it stopped.
    pub to: u8,
    /// The die used.
    pub die: u8,
    /// Whether it hit or captured an enemy checker there.
    pub hit: bool,
    /// Where the capture sent the enemy's last checker, in [`Variant::Icelandic`](super::Variant).
    pub displaced: Option<Displacement>,
}

/// The jump of a side's last checker to a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Displacement {
    /// Where it stood.
    pub from: u8,
    /// The corner it went to.
    pub to: u8,
}

/// All the steps of one roll, and the board they leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    pub(crate) steps: ArrayVec<Step, 4>,
    pub(crate) board: Board,
}

impl Play {
    /// The steps, in the order they are made.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The board after the last step.
    pub fn board(&self) -> &Board {
        &self.board
    }
}

/// Part of a play that a player asks for: one checker from one point to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub(crate) from: u8,
    pub(crate) to: u8,
    pub(crate) die: Option<u8>,
    pub(crate) written: bool,
}

impl Leg {
    /// Exactly one step, made in the order given. Without `die`, any die that fits is used.
    pub const fn step(from: u8, to: u8, die: Option<u8>) -> Leg {
        Leg { from, to, die, written: false }
    }

    /// A part as notation has it: it may take several steps, and be played out of order.
    pub const fn written(from: u8, to: u8) -> Leg {
        Leg { from, to, die: None, written: true }
    }
}

impl From<&Step> for Leg {
    fn from(step: &Step) -> Leg {
        Leg::step(step.from, step.to, Some(step.die))
    }
}

/// Why legs do not make a play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// They break a rule.
    #[error(transparent)]
    Illegal(#[from] Refusal),
    /// They can be read as plays that leave different boards.
    #[error("this can be played in ways that leave different boards; name every point on the way, in order")]
    Ambiguous,
}

/// The rule that a play breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum Refusal {
    #[error("you have no checker on the point you moved from")]
    NoChecker,
    #[error("the dice do not take that checker to that point")]
    WrongDistance,
    #[error("the play has more steps than the roll gives")]
    TooManySteps,
    #[error("the opponent holds the point you would land on")]
    Blocked,
    #[error("one of your own checkers is on the point you would land on")]
    OwnChecker,
    #[error("the last checker cannot be captured while enemy checkers stand on both sides of it")]
    Flanked,
    #[error("checkers on the bar must enter before any other moves")]
    MustEnter,
    #[error("bearing off needs all your checkers home")]
    NotAllHome,
    #[error("a die larger than the point bears off only the rearmost checker")]
    NotRearmost,
    #[error("more of the roll can be played, so it must be")]
    DiceUnused,
    #[error("only one die can be played, so it must be the higher")]
    HigherDie,
    #[error("no more checkers may leave the head this turn")]
    HeadRule,
    #[error("you may not hold six points in a row, even in passing, with all 15 enemy checkers behind them")]
    SixInARow,
}
