//! A player's marks in one analysis, as two strings of fixed-width records in which PostgreSQL can look for bytes.
//!
//! A record of `positions` is an abridged key. One of `marks` is the roll, the turn's number, the grade and the offset.

use crate::domain::analysis::{Grade, Kind, Mark};
use crate::rules::Dice;

/// In place of the two dice of a play.
const DOUBLE: u8 = 0xe0;
const TAKE: u8 = 0xe1;

#[derive(Debug, Default, PartialEq, Eq)]
pub(in crate::store) struct Marks<Bytes> {
    pub positions: Bytes,
    pub marks: Bytes,
}

impl Marks<Vec<u8>> {
    pub fn push(&mut self, mark: &Mark) {
        self.positions.extend(position_as_marked(mark.position));
        self.marks.extend(turn_as_marked(mark.kind, mark.dice, mark.turn_number));
        self.marks.extend(mark.grade.0.to_be_bytes());
        self.marks.extend(&mark.offset.to_be_bytes()[1..]);
    }
}

impl<'a> Marks<&'a [u8]> {
    pub fn read(self) -> impl Iterator<Item = Mark> + 'a {
        let records = self.positions.as_chunks().0.iter().zip(self.marks.as_chunks().0);
        records.map(|(&position, &[roll, turn_high, turn_low, grade_high, grade_low, high, middle, low])| Mark {
            position: u32::from_be_bytes(position),
            kind: match roll {
                DOUBLE => Kind::Double,
                TAKE => Kind::Take,
                _ => Kind::Play,
            },
            dice: Dice::new(roll >> 4, roll & 0xf),
            turn_number: u16::from_be_bytes([turn_high, turn_low]),
            grade: Grade(u16::from_be_bytes([grade_high, grade_low])),
            offset: u32::from_be_bytes([0, high, middle, low]),
        })
    }
}

/// Bytes that `positions` contains if it holds the position.
pub(in crate::store) fn position_as_marked(position: u32) -> [u8; 4] {
    position.to_be_bytes()
}

/// Bytes that `marks` contains if it holds such a decision.
pub(in crate::store) fn turn_as_marked(kind: Kind, dice: Option<Dice>, turn_number: u16) -> [u8; 3] {
    let roll = match kind {
        Kind::Play => dice.map_or(0, |dice| dice.high() << 4 | dice.low()),
        Kind::Double => DOUBLE,
        Kind::Take => TAKE,
    };
    let [high, low] = turn_number.to_be_bytes();
    [roll, high, low]
}
