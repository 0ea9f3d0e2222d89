//! The edge where an unchecked board becomes one that the rules can work on.

use super::mover::Mover;
use super::{BAR, Board, BoardError, Dice, OFF, Side, Variant};

/// A board that is possible in a variant, and the side to play on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) variant: Variant,
    pub(crate) board: Board,
    pub(crate) turn: Side,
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
        !self.mover(dice).dice(dice).is_empty()
    }

    /// The side to play, before it has made a step of `dice`.
    #[inline]
    pub(super) fn mover(&self, dice: Dice) -> Mover {
        Mover::new(self.variant, &self.board, self.turn, dice)
    }

    fn check_checkers(&self) -> Result<(), BoardError> {
        let Position { variant, board, turn: side } = *self;
        let found = (OFF..=BAR).map(|point| u32::from(board.count(side, point))).sum();
        let expected = variant.checkers();
        let stack = (1..=24).find(|&point| board.count(side, point) > 1 && !variant.facts().has_stacks);
        if board.bar[side] > 0 && !variant.has_bar() {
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
        self.movers().try_for_each(|(mover, _)| mover.check_formation())
    }

    fn can_ever_move(&self) -> bool {
        self.movers().any(|(mover, dice)| mover.steps(mover.dice(dice)).next().is_some())
    }

    fn movers(&self) -> impl Iterator<Item = (Mover, Dice)> {
        Dice::all().map(|dice| (self.mover(dice), dice))
    }
}
