//! Boards and plays, which make up most of what is stored, packed into numbers.

use serde::{Deserialize, Serialize};

use crate::rules;
use crate::store::codec::envelope::{Fault, Unpacked};

const MOST_CHECKERS: u32 = 15;
const MOST_STEPS: usize = 4;

/// One side's checkers: those borne off, those on each of the 24 points, and those on the bar.
type Counts = [u8; 26];

/// From the lowest bit up: for White's [`Counts`] and then Black's, a one for each checker and then a zero.
/// Thirty checkers take 82 bits.
#[derive(Serialize, Deserialize)]
pub struct Board(u128);

impl Board {
    pub fn pack(board: &rules::Board) -> Board {
        let rules::Board { points, bar, off } = board;
        let (mut white, mut black) = (Counts::default(), Counts::default());
        (white[0], black[0]) = (off.white, off.black);
        (white[25], black[25]) = (bar.white, bar.black);
        for (index, &checkers) in points.iter().enumerate() {
            white[index + 1] = checkers.max(0).unsigned_abs();
            black[index + 1] = checkers.min(0).unsigned_abs();
        }
        let counts = white.iter().chain(&black);
        Board(counts.rev().fold(0, |bits, count| bits << (count + 1) | ((1 << count) - 1)))
    }

    pub fn unpack(self) -> Unpacked<rules::Board> {
        let mut bits = self.0;
        let (mut white, mut black) = (Counts::default(), Counts::default());
        for count in white.iter_mut().chain(&mut black) {
            let checkers = bits.trailing_ones();
            if checkers > MOST_CHECKERS {
                return Err(Fault::Damaged);
            }
            *count = checkers as u8;
            bits >>= checkers + 1;
        }
        if bits != 0 {
            return Err(Fault::Damaged);
        }
        Ok(rules::Board {
            points: std::array::from_fn(|index| white[index + 1].cast_signed() - black[index + 1].cast_signed()),
            bar: rules::BySide { white: white[25], black: black[25] },
            off: rules::BySide { white: white[0], black: black[0] },
        })
    }
}

/// A number whose digits are, lowest first: from, to, die, hit, and where a displaced checker stood and went.
/// Without those last two it takes two bytes.
#[derive(Serialize, Deserialize)]
pub struct Step(u32);

impl Step {
    const RADICES: [u32; 6] = [26, 26, 7, 2, 26, 26];

    pub fn pack(step: &rules::Step) -> Step {
        let rules::Step { from, to, die, hit, displaced } = *step;
        let jump = displaced.unwrap_or(rules::Displacement { from: 0, to: 0 });
        let digits = [from, to, die, u8::from(hit), jump.from, jump.to].into_iter().zip(Step::RADICES);
        Step(digits.rev().fold(0, |number, (digit, radix)| number * radix + u32::from(digit)))
    }

    pub fn unpack(self) -> Unpacked<rules::Step> {
        let mut number = self.0;
        let [from, to, die, hit, jump_from, jump_to] = Step::RADICES.map(|radix| {
            let digit = number % radix;
            number /= radix;
            digit as u8
        });
        if number != 0 || die == 0 {
            return Err(Fault::Damaged);
        }
        let displaced = (jump_from > 0).then_some(rules::Displacement { from: jump_from, to: jump_to });
        Ok(rules::Step { from, to, die, hit: hit == 1, displaced })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Play {
    steps: Vec<Step>,
    board: Board,
}

impl Play {
    pub fn pack(play: &rules::Play) -> Play {
        let rules::Play { steps, board } = play;
        Play { steps: steps.iter().map(Step::pack).collect(), board: Board::pack(board) }
    }

    pub fn unpack(self) -> Unpacked<rules::Play> {
        if self.steps.len() > MOST_STEPS {
            return Err(Fault::Damaged);
        }
        let steps = self.steps.into_iter().map(Step::unpack).collect::<Unpacked<_>>()?;
        Ok(rules::Play { steps, board: self.board.unpack()? })
    }
}
