//! Text that is taken for a play is a legal play, and a legal play is read back from its notation.
//!
//! An input is the variant, the side, two dice, the choice of a play, the point of each checker, and then the text.
#![no_main]

use kotra::formats::notation;
use kotra::rules::{BAR, Board, Dice, OFF, Play, Position, Side, Variant};
use libfuzzer_sys::fuzz_target;

const VARIANTS: [Variant; 4] =
    [Variant::Backgammon, Variant::Icelandic, Variant::IcelandicTraditional, Variant::LongNardy];

fuzz_target!(|input: &[u8]| {
    let Some((&[variant, side, first, second, choice], rest)) = input.split_first_chunk() else { return };
    let (variant, side) = (VARIANTS[usize::from(variant % 4)], Side::BOTH[usize::from(side % 2)]);
    let Some((points, text)) = rest.split_at_checked(2 * usize::from(variant.checkers())) else { return };
    let Ok(position) = Position::new(variant, place_checkers(points), side) else { return };
    let dice = Dice::new(first % 6 + 1, second % 6 + 1).unwrap();
    let legal = position.plays(dice);

    if !legal.is_empty() {
        check_round_trip(&position, dice, &legal[usize::from(choice) % legal.len()]);
    }
    match notation::parse(variant, side, &String::from_utf8_lossy(text)).map(|legs| position.resolve(dice, &legs)) {
        Ok(Ok(play)) if legal.is_empty() => assert!(play.steps().is_empty(), "{play:?} in {position:?}"),
        Ok(Ok(play)) => {
            assert!(legal.iter().any(|known| known.board() == play.board()), "{play:?} in {position:?}");
            check_round_trip(&position, dice, &play);
        }
        Ok(Err(refusal)) => assert!(refusal.to_string().len() < 400, "{refusal}"),
        Err(refusal) => assert!(refusal.to_string().len() < 400, "{refusal}"),
    }
});

/// White's checkers and then Black's. One that would land on the enemy goes off instead.
fn place_checkers(points: &[u8]) -> Board {
    let mut board = Board::default();
    for (side, points) in Side::BOTH.into_iter().zip(points.chunks(points.len() / 2)) {
        for point in points.iter().map(|point| point % (BAR + 1)) {
            if point == BAR {
                board.bar[side] += 1;
            } else if point == OFF || board.count(!side, point) > 0 {
                board.off[side] += 1;
            } else {
                board.points[usize::from(point - 1)] += if side == Side::White { 1 } else { -1 };
            }
        }
    }
    board
}

fn check_round_trip(position: &Position, dice: Dice, play: &Play) {
    let text = notation::write(position.variant(), position.turn(), play.steps());
    let legs = notation::parse(position.variant(), position.turn(), &text).unwrap();
    let board = position.resolve(dice, &legs).map(|read| *read.board());
    assert_eq!(board.as_ref(), Ok(play.board()), "{text} for {dice:?} in {position:?}");
}
