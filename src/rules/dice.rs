//! A throw of two dice, and the steps that remain of one.

use std::fmt;

/// Two dice, in the order they were thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice([u8; 2]);

impl Dice {
    /// `None` unless both are from 1 to 6.
    pub const fn new(first: u8, second: u8) -> Option<Dice> {
        match (first, second) {
            (1..=6, 1..=6) => Some(Dice([first, second])),
            _ => None,
        }
    }

    /// The 21 different rolls, higher die first. A double comes up half as often as any other.
    pub fn all() -> impl Iterator<Item = Dice> + Clone {
        (1..=6).flat_map(|high| (1..=high).map(move |low| Dice([high, low])))
    }

    /// Both faces, in the order they were thrown.
    pub const fn faces(self) -> [u8; 2] {
        self.0
    }

    /// Whether both dice show the same face.
    pub const fn is_double(self) -> bool {
        self.0[0] == self.0[1]
    }

    pub(crate) fn high(self) -> u8 {
        self.0[0].max(self.0[1])
    }

    pub(crate) fn low(self) -> u8 {
        self.0[0].min(self.0[1])
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[1])
    }
}

/// The dice still to be played, a byte each from the lowest byte up, highest die first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct DiceLeft(u32);

impl DiceLeft {
    pub const NONE: DiceLeft = DiceLeft(0);

    pub fn repeat(die: u8, times: u8) -> DiceLeft {
        DiceLeft((0..times).fold(0, |packed, _| packed << 8 | u32::from(die)))
    }

    pub fn both(dice: Dice) -> DiceLeft {
        DiceLeft(u32::from(dice.low()) << 8 | u32::from(dice.high()))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn faces(self) -> impl Iterator<Item = u8> {
        self.0.to_le_bytes().into_iter().take_while(|&die| die != 0)
    }

    /// Each different die that could be played next, with what would then be left.
    #[inline]
    pub fn choices(self) -> impl Iterator<Item = (u8, DiceLeft)> {
        let [first, second, ..] = self.0.to_le_bytes();
        let count = u8::from(first != 0) + u8::from(second != 0 && second != first);
        (0..count).map(move |choice| match choice {
            0 => (first, DiceLeft(self.0 >> 8)),
            _ => (second, DiceLeft(u32::from(first))),
        })
    }
}
