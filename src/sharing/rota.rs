//! An order of waiting in which addresses take turns, and within an address its players do.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;

use super::payer::Payer;

type Address = Option<IpAddr>;

/// No list in it is empty.
pub(super) struct Rota<T> {
    addresses: VecDeque<Address>,
    payers: HashMap<Address, VecDeque<Payer>>,
    lines: HashMap<Payer, VecDeque<T>>,
    len: usize,
}

impl<T> Rota<T> {
    pub fn new() -> Rota<T> {
        Rota { addresses: VecDeque::new(), payers: HashMap::new(), lines: HashMap::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn push(&mut self, payer: Payer, item: T) {
        if !self.payers.contains_key(&payer.address) {
            self.addresses.push_back(payer.address);
        }
        if !self.lines.contains_key(&payer) {
            self.payers.entry(payer.address).or_default().push_back(payer);
        }
        self.lines.entry(payer).or_default().push_back(item);
        self.len += 1;
    }

    /// The oldest item of the next payer who `may_go`.
    pub fn pop(&mut self, may_go: impl Fn(Payer) -> bool) -> Option<(Payer, T)> {
        let mut in_turn = self.addresses.iter().flat_map(|address| &self.payers[address]);
        let payer = *in_turn.find(|&&payer| may_go(payer))?;
        Some((payer, self.take(payer, VecDeque::pop_front)?))
    }

    /// The newest item of whoever has the most, at the address that has the most.
    pub fn pop_excess(&mut self) -> Option<T> {
        let length = |payer: &Payer| self.lines[payer].len();
        let busiest = self.payers.values().max_by_key(|payers| payers.iter().map(length).sum::<usize>())?;
        let payer = *busiest.iter().max_by_key(|payer| length(payer))?;
        self.take(payer, VecDeque::pop_back)
    }

    /// It sends the payer and their address to the back.
    fn take(&mut self, payer: Payer, end: fn(&mut VecDeque<T>) -> Option<T>) -> Option<T> {
        let (line, neighbours) = (self.lines.get_mut(&payer)?, self.payers.get_mut(&payer.address)?);
        let item = end(line)?;
        self.len -= 1;
        remove(neighbours, payer);
        if line.is_empty() {
            self.lines.remove(&payer);
        } else {
            neighbours.push_back(payer);
        }
        remove(&mut self.addresses, payer.address);
        if neighbours.is_empty() {
            self.payers.remove(&payer.address);
        } else {
            self.addresses.push_back(payer.address);
        }
        Some(item)
    }
}

/// It is quick for one near the front.
fn remove<T: PartialEq>(list: &mut VecDeque<T>, unwanted: T) {
    if let Some(index) = list.iter().position(|item| *item == unwanted) {
        list.remove(index);
    }
}
