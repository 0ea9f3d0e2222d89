//! Plays that the rules refuse but that stood at the table. No checker is ever lost or made.

use std::iter::repeat_n;

use super::VARIANT;
use crate::rules::{BAR, Board, Dice, Leg, OFF, Play, Position, Step};

/// The board after moving checkers as `legs` say, whatever the dice, and whether every leg could be
/// made. One cannot if there is no checker to move, or if the opponent holds the point.
pub(super) fn force(position: &Position, legs: &[Leg]) -> (Board, bool) {
    let Position { mut board, turn: side, .. } = *position;
    let enemies = |board: &Board, point| if matches!(point, OFF | BAR) { 0 } else { board.count(!side, point) };
    let mut legs = legs.to_vec();
    while let Some(index) = legs.iter().position(|leg| board.count(side, leg.from) > 0 && enemies(&board, leg.to) < 2) {
        let Leg { from, to, .. } = legs.remove(index);
        if enemies(&board, to) == 1 {
            board.shift(!side, to, BAR);
        }
        board.shift(side, from, to);
    }
    (board, legs.is_empty())
}

/// A legal play that leaves the mover's checkers where `legs` do, whatever it hits on the way.
pub(super) fn any_reading(position: &Position, dice: Dice, legs: &[Leg]) -> Option<Play> {
    let own = |board: &Board| (OFF..=BAR).map(|point| board.count(position.turn, point)).collect::<Vec<_>>();
    let wanted = own(&force(position, legs).0);
    let readings = position.plays(dice).into_iter().filter(|play| own(&play.board) == wanted);
    readings.min_by_key(|play| play.board.bar[!position.turn])
}

/// Which of `boards` follows a play in `position`: a play leaves the opponent's checkers nearly alone.
pub(super) fn likeliest(position: &Position, boards: &[Board]) -> Option<Board> {
    let opponent = !position.turn;
    let change = |board: &Board, point| board.count(opponent, point).abs_diff(position.board.count(opponent, point));
    boards.iter().copied().min_by_key(|board| (OFF..=BAR).map(|point| u32::from(change(board, point))).sum::<u32>())
}

/// The play that leaves `board`, unless nothing has moved. The board is exact; the steps only show
/// it, by pairing the points that checkers left with those they reached, rearmost first.
pub(super) fn play_to(position: &Position, board: Board) -> Option<Play> {
    let Position { board: before, turn: side, .. } = *position;
    let surplus = |more: Board, fewer: Board| {
        (OFF..=BAR).rev().flat_map(move |own| {
            let point = VARIANT.own_number(side, own);
            repeat_n(own, more.count(side, point).saturating_sub(fewer.count(side, point)).into())
        })
    };
    let mut last_stop = None;
    let steps = surplus(before, board).zip(surplus(board, before)).take(4).map(|(from, to)| {
        let die = from.abs_diff(to).clamp(1, 6);
        let (from, to) = (VARIANT.own_number(side, from), VARIANT.own_number(side, to));
        let is_first_there = last_stop.replace(to) != Some(to);
        let hit = is_first_there && !matches!(to, OFF | BAR) && before.count(!side, to) > 0;
        Step { from, to, die, hit, displaced: None }
    });
    (board != before).then(|| Play { steps: steps.collect(), board })
}
