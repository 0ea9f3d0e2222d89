//! Who has given up their next chance to double.

use std::fmt;

use crate::matchplay::{Event, EventKind};
use crate::rules::{BySide, Side};

/// It would tell an opponent that no double is coming, so it is no event, is not in the state and never prints itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct RollsNext(BySide<bool>);

impl RollsNext {
    pub fn stored(sides: BySide<bool>) -> RollsNext {
        RollsNext(sides)
    }

    /// Only the store may ask for this.
    pub fn to_store(self) -> BySide<bool> {
        self.0
    }

    pub(super) fn ask(&mut self, side: Side) {
        self.0[side] = true;
    }

    pub(super) fn is_asked_by(self, side: Side) -> bool {
        self.0[side]
    }

    /// A wish lasts until its side's next roll, a double, or the end of the game.
    pub(super) fn observe(&mut self, event: &Event) {
        use EventKind::*;
        match event.kind {
            Rolled { side, .. } => self.0[side] = false,
            Doubled { .. } | GameEnded(_) | MatchEnded(_) | Cancelled { .. } => self.0 = BySide::default(),
            _ => {}
        }
    }
}

impl fmt::Debug for RollsNext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("RollsNext(..)")
    }
}
