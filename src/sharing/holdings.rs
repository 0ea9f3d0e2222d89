//! How much of something each holder has.

use std::collections::HashMap;
use std::hash::Hash;

/// It keeps nothing of one who holds nothing.
pub(crate) struct Holdings<Holder>(HashMap<Holder, usize>);

impl<Holder> Default for Holdings<Holder> {
    fn default() -> Self {
        Holdings(HashMap::new())
    }
}

impl<Holder: Copy + Eq + Hash> Holdings<Holder> {
    pub fn of(&self, holder: Holder) -> usize {
        self.0.get(&holder).copied().unwrap_or(0)
    }

    pub fn add(&mut self, holder: Holder, amount: usize) {
        *self.0.entry(holder).or_default() += amount;
    }

    pub fn take_back(&mut self, holder: Holder, amount: usize) {
        match self.of(holder) - amount {
            0 => self.0.remove(&holder),
            left => self.0.insert(holder, left),
        };
    }
}
