//! A board as Snowie and eXtreme Gammon write it.

use super::VARIANT;
use crate::rules::{BAR, Board, BySide, Side};

/// The board of `counts`: the opponent's bar, the viewer's points from 1 to 24, and the viewer's bar. The viewer's
/// checkers are positive, and whatever is missing has been borne off. `None` if there are too many, or none at all.
pub(in crate::formats) fn board_as_seen_by(viewer: Side, counts: &[i8; 26]) -> Option<Board> {
    let mut board = Board { off: BySide::from_fn(|_| VARIANT.checkers()), ..Board::default() };
    for (own, &count) in (0..).zip(counts) {
        let (side, point) = match own {
            0 => (!viewer, BAR),
            BAR => (viewer, BAR),
            _ => (if count > 0 { viewer } else { !viewer }, VARIANT.own_number(viewer, own)),
        };
        board.off[side] = board.off[side].checked_sub(count.unsigned_abs())?;
        board.put(side, point, count.abs());
    }
    Side::BOTH.into_iter().any(|side| board.off[side] < VARIANT.checkers()).then_some(board)
}
