//! The parts of a fold's bytes.

use serde::{Deserialize, Serialize};

use crate::rules::Side;
use crate::store::codec::envelope::{Fault, Unpacked};

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub events: u32,
    /// The unit of time: a millisecond, unless some event needs PostgreSQL's full precision.
    pub microseconds_a_tick: u16,
}

/// Always its eight big-endian bytes, so that SQL can search a fold for one.
pub type KeyHash = [u8; 8];
pub type RequestHash = [u8; 4];

#[derive(Serialize, Deserialize)]
pub struct EmptyCommand {
    pub key_hash: KeyHash,
    pub request_hash: RequestHash,
    pub version: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The event's usual bytes follow, after their length.
    Literal,
    /// The two faces follow, as the digits of one byte.
    Rolled,
    Passed,
    /// From one to four steps follow.
    Moved {
        steps: u8,
    },
}

impl Shape {
    pub const COUNT: usize = 8;

    pub fn number(self) -> u8 {
        match self {
            Shape::Literal => 0,
            Shape::Rolled => 1,
            Shape::Passed => 2,
            Shape::Moved { steps } => 2 + steps,
        }
    }

    fn from_number(number: u8) -> Unpacked<Shape> {
        match number {
            0 => Ok(Shape::Literal),
            1 => Ok(Shape::Rolled),
            2 => Ok(Shape::Passed),
            3..=6 => Ok(Shape::Moved { steps: number - 2 }),
            _ => Err(Fault::Damaged),
        }
    }
}

/// An event's first byte: its shape in the lowest three bits, and then a bit for each other field, in order.
#[derive(Clone, Copy)]
pub struct Head {
    pub shape: Shape,
    pub side: Side,
    pub automatic: bool,
    /// A key's hash follows.
    pub has_key: bool,
    /// A request's hash follows that. Without one it is that of the last event of this shape, as rolls are alike.
    pub has_request: bool,
    /// The number of events that the command added follows that. Without one it is 1.
    pub has_span: bool,
}

impl Head {
    pub fn pack(self) -> u8 {
        let bit = |is_set: bool, place: u8| u8::from(is_set) << place;
        self.shape.number()
            | bit(self.side == Side::Black, 3)
            | bit(self.automatic, 4)
            | bit(self.has_key, 5)
            | bit(self.has_request, 6)
            | bit(self.has_span, 7)
    }

    pub fn unpack(byte: u8) -> Unpacked<Head> {
        let bit = |place: u8| byte >> place & 1 == 1;
        Ok(Head {
            shape: Shape::from_number(byte & 0b111)?,
            side: if bit(3) { Side::Black } else { Side::White },
            automatic: bit(4),
            has_key: bit(5),
            has_request: bit(6),
            has_span: bit(7),
        })
    }
}
