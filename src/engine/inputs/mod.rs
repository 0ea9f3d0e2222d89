//! What a race game's network is told about a position, always as the side about to roll sees it.
//!
//! The committed weights depend on the meaning and order of every input: change one, and train again.

mod counts;
mod race;
mod scale;

pub(super) use counts::{Counts, gather};
pub(super) use race::home_board;
pub use scale::INPUTS;

use self::race::Contact;
use crate::rules::{Position, Side, Variant};

/// A position, encoded.
#[derive(Clone)]
pub struct Inputs {
    /// Each input, in sixteenths.
    pub values: [u8; INPUTS],
    /// The outcomes, in the order of [`Chances`](super::Chances), that the rules still allow, padded to a vector.
    pub(super) possible: [bool; 8],
}

impl Inputs {
    /// The value that stands for 1.
    pub const ONE: u8 = scale::ONE;

    /// Encodes a race game that is not over.
    #[inline(always)]
    pub fn of(position: &Position) -> Inputs {
        let mut values = [0; INPUTS];
        match position.variant {
            Variant::Backgammon => race::encode(position, Contact::Hitting, &mut values),
            Variant::LongNardy => race::encode(position, Contact::Blocking, &mut values),
            Variant::Icelandic | Variant::IcelandicTraditional => unreachable!("`chase` has its own inputs"),
        }
        let highest = |loser: Side| if position.board.off[loser] > 0 { 1 } else { position.variant.highest_level() };
        let (win, loss) = (highest(!position.turn), highest(position.turn));
        Inputs { values, possible: [true, win >= 2, win >= 3, true, loss >= 2, loss >= 3, false, false] }
    }
}
