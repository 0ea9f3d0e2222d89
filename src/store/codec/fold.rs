//! What a fold holds, in any format.

use crate::domain::Receipt;
use crate::matchplay::Event;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::store) struct Fold {
    /// A run with no gap.
    pub events: Vec<Event>,
    /// Those of the commands that ended in one of `events`, in order, and then those of commands that added none.
    pub receipts: Vec<KeyedReceipt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::store) struct KeyedReceipt {
    pub key_hash: i64,
    pub receipt: Receipt,
}

impl KeyedReceipt {
    pub fn added_no_event(&self) -> bool {
        self.receipt.after == self.receipt.version
    }
}
