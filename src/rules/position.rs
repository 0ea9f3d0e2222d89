//! The edge where an unchecked board becomes one that the rules can work on.

use super::icelandic::{CORNERS, last_checker};
use super::mover::Mover;
use super::{BAR, Board, Dice, OFF, Side, Variant, long_nardy};

/// A board that is possible in a variant, and the side to play on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) variant: Variant,
    pub(crate) board: Board,
    pub(crate) turn: Side,
}

/// Why a board cannot be played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum BoardError {
    #[error("{side} has {found} checkers in all, counting the bar and those off, but needs {expected}")]
    WrongTotal { side: Side, found: u32, expected: u8 },
    #[error("{0} has no checkers left in play")]
    NoCheckersInPlay(Side),
    #[error("only backgammon has a bar")]
    NoBar,
    #[error("point {0} holds stacked checkers, but in the Icelandic games a point holds one")]
    Stacked(u8),
    #[error("{0}'s last checker must be on a corner")]
    LastCheckerOffCorner(Side),
    #[error("{0} holds six points in a row with all 15 enemy checkers behind them")]
    SixInARow(Side),
    #[error("neither side can ever move")]
    Deadlock,
}

impl Position {
    /// Checks that a game of `variant` can go on from `board`.
    pub fn new(variant: Variant, board: Board, turn: Side) -> Result<Position, BoardError> {
        let positions = Side::BOTH.map(|turn| Position { variant, board, turn });
        positions.iter().try_for_each(Position::check_checkers)?;
        positions.iter().try_for_each(Position::check_formation)?;
        if !positions.iter().any(Position::can_ever_move) {
            return Err(BoardError::Deadlock);
        }
        Ok(Position { variant, board, turn })
    }

    /// The game being played.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Where the checkers stand.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The side to play.
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// Whether `dice` give the side any steps, whether or not they can be made.
    pub(crate) fn gives_steps(&self, dice: Dice) -> bool {
        !Mover::new(self, dice).dice(dice).is_empty()
    }

    fn check_checkers(&self) -> Result<(), BoardError> {
        let Position { variant, board, turn: side } = *self;
        let found = (OFF..=BAR).map(|point| u32::from(board.count(side, point))).sum();
        let expected = variant.checkers();
        let stack = (1..=24).find(|&point| board.count(side, point) > 1 && !variant.is_race());
        if board.bar[side] > 0 && variant != Variant::Backgammon {
            Err(BoardError::NoBar)
        } else if found != u32::from(expected) {
            Err(BoardError::WrongTotal { side, found, expected })
        } else if board.off[side] == expected {
            Err(BoardError::NoCheckersInPlay(side))
        } else {
            stack.map_or(Ok(()), |point| Err(BoardError::Stacked(point)))
        }
    }

    fn check_formation(&self) -> Result<(), BoardError> {
        let off_corner = || last_checker(&self.board, self.turn).is_some_and(|point| !CORNERS.contains(&point));
        let walled = || self.movers().any(|(mover, _)| long_nardy::walls_in_enemy(&mover, mover.occupied));
        match self.variant {
            Variant::Icelandic if off_corner() => Err(BoardError::LastCheckerOffCorner(self.turn)),
            Variant::LongNardy if walled() => Err(BoardError::SixInARow(self.turn)),
            _ => Ok(()),
        }
    }

    fn can_ever_move(&self) -> bool {
        self.movers().any(|(mover, dice)| mover.steps(mover.dice(dice)).next().is_some())
    }

    fn movers(&self) -> impl Iterator<Item = (Mover, Dice)> {
        Dice::all().map(|dice| (Mover::new(self, dice), dice))
    }
}
