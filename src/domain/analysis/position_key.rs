//! A short name for a position, whichever colour has it. Clients keep keys, so a position's never changes.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::domain::words::Named;
use crate::rules::{BAR, Board, Side, Variant};

/// Keeps a spreadsheet from taking a key for a number.
const PREFIX: char = 'p';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PositionKey(u64);

impl PositionKey {
    pub fn of(variant: Variant, board: &Board, decider: Side) -> PositionKey {
        let view = |turned_by: u8| -> Vec<u8> {
            let points = (0..24).map(|index| variant.own_number(decider, (index + turned_by) % 24 + 1)).chain([BAR]);
            points.flat_map(|point| [board.count(decider, point), board.count(!decider, point)]).collect()
        };
        // A chase has no home, so a quarter turn of the board changes nothing.
        let turns: &[u8] = if variant.is_race() { &[0] } else { &[0, 6, 12, 18] };
        let seen = turns.iter().copied().map(view).max().unwrap_or_default();
        let hash = Sha256::new().chain_update(variant.name()).chain_update(seen).finalize();
        PositionKey(u64::from_be_bytes(std::array::from_fn(|index| hash[index])))
    }

    pub fn parse(text: &str) -> Option<PositionKey> {
        let mut bytes = [0; 8];
        hex::decode_to_slice(text.strip_prefix(PREFIX)?, &mut bytes).ok()?;
        Some(PositionKey(u64::from_be_bytes(bytes)))
    }

    pub fn whole(self) -> u64 {
        self.0
    }

    /// Enough of the key to find nearly no other position among one player's.
    pub fn abridged(self) -> u32 {
        self.0 as u32
    }
}

impl fmt::Display for PositionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{:016x}", self.0)
    }
}
