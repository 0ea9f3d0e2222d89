//! Boards and plays, which make up most of what is stored, packed into numbers.

use super::storable::{Form, Storable};
use crate::rules::{BAR, Board, Displacement, OFF, Play, Side, Step};

/// From the lowest bit up: for White and then Black, for each point from off to the bar, a one for
/// each checker and then a zero. Thirty checkers take 82 bits.
impl Storable for Board {
    type Form = u128;

    fn pack(&self) -> u128 {
        let counts = Side::BOTH.into_iter().flat_map(|side| (OFF..=BAR).map(move |point| self.count(side, point)));
        counts.rev().fold(0, |bits, count| bits << (count + 1) | ((1 << count) - 1))
    }

    fn unpack(mut bits: u128) -> Option<Board> {
        let mut board = Board::default();
        for side in Side::BOTH {
            for point in OFF..=BAR {
                let count = Some(bits.trailing_ones()).filter(|&count| count <= 15)?;
                board.put(side, point, count as i8);
                bits >>= count + 1;
            }
        }
        (bits == 0).then_some(board)
    }
}

/// The radix of each digit of a step, lowest first: from, to, die, hit, and where a displaced
/// checker stood and went. Without those last two it takes two bytes.
const RADICES: [u32; 6] = [26, 26, 7, 2, 26, 26];

impl Storable for Step {
    type Form = u32;

    fn pack(&self) -> u32 {
        let jump = self.displaced.unwrap_or(Displacement { from: 0, to: 0 });
        let digits = [self.from, self.to, self.die, u8::from(self.hit), jump.from, jump.to];
        digits.into_iter().zip(RADICES).rev().fold(0, |number, (digit, radix)| number * radix + u32::from(digit))
    }

    fn unpack(mut number: u32) -> Option<Step> {
        let [from, to, die, hit, jump_from, jump_to] = RADICES.map(|radix| {
            let digit = number % radix;
            number /= radix;
            digit as u8
        });
        let displaced = (jump_from > 0).then_some(Displacement { from: jump_from, to: jump_to });
        (number == 0 && die > 0).then_some(Step { from, to, die, hit: hit == 1, displaced })
    }
}

impl Storable for Play {
    type Form = (Vec<Form<Step>>, Form<Board>);

    fn pack(&self) -> Self::Form {
        (self.steps.iter().map(Step::pack).collect(), self.board.pack())
    }

    fn unpack((steps, board): Self::Form) -> Option<Play> {
        let steps = Some(steps).filter(|steps| steps.len() <= 4)?;
        Some(Play { steps: steps.into_iter().map(Step::unpack).collect::<Option<_>>()?, board: Board::unpack(board)? })
    }
}
