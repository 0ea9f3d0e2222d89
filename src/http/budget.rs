//! A number of bytes that requests may make the server hold, shared so that something is always left for the next.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use prometheus_client::metrics::gauge::Gauge;

use super::problem::{Problem, Reply};
use crate::sharing::{Holdings, Party, Payer};

#[derive(Clone)]
pub(super) struct Budget(Arc<Mutex<Ledger>>);

struct Ledger {
    most: usize,
    total: usize,
    held: Holdings<Holder>,
    gauge: Gauge,
}

/// Each byte counts against one of each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Party(Party),
    Address(Option<IpAddr>),
}

impl Holder {
    /// Of what all others have left. An address gets more than a player, who then cannot crowd out their neighbours.
    fn share_of(self, left: usize) -> usize {
        match self {
            Holder::Party(_) => left / 4,
            Holder::Address(_) => left / 2,
        }
    }
}

/// Bytes held for one request, until it is dropped.
pub(super) struct Reservation {
    budget: Budget,
    holders: [Holder; 2],
    bytes: usize,
}

impl Budget {
    /// `gauge` shows the bytes held.
    pub fn new(most: usize, gauge: Gauge) -> Budget {
        Budget(Arc::new(Mutex::new(Ledger { most, total: 0, held: Holdings::default(), gauge })))
    }

    /// An empty reservation, for the current payer.
    pub fn open(&self) -> Reservation {
        let payer = Payer::current();
        let holders = [Holder::Party(payer.party()), Holder::Address(payer.address)];
        Reservation { budget: self.clone(), holders, bytes: 0 }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger {
    fn has_room(&self, holder: Holder, more: usize) -> bool {
        let held = self.held.of(holder);
        held.saturating_add(more) <= holder.share_of(self.most - (self.total - held))
    }

    fn add(&mut self, holders: [Holder; 2], bytes: usize) {
        holders.into_iter().for_each(|holder| self.held.add(holder, bytes));
        self.total += bytes;
        self.gauge.set(self.total as i64);
    }

    fn take_back(&mut self, holders: [Holder; 2], bytes: usize) {
        holders.into_iter().for_each(|holder| self.held.take_back(holder, bytes));
        self.total -= bytes;
        self.gauge.set(self.total as i64);
    }
}

impl Reservation {
    pub fn grow(&mut self, more: usize) -> Reply<()> {
        let mut ledger = self.budget.ledger();
        if !self.holders.iter().all(|&holder| ledger.has_room(holder, more)) {
            return Err(Problem::new(503, "unavailable", "too many large transfers are under way; try again shortly"));
        }
        ledger.add(self.holders, more);
        self.bytes += more;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.ledger().take_back(self.holders, self.bytes);
    }
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    #[test]
    fn a_player_gets_a_quarter_of_what_is_left_and_an_address_half() {
        let budget = Budget::new(1600, Gauge::default());
        let fill = |address: u8, player: u128| {
            let payer = Payer { address: Some([10, 0, 0, address].into()), player: Some(Uuid::from_u128(player)) };
            let mut reservation = payer.pays_for_step(|| budget.open());
            while reservation.grow(1).is_ok() {}
            reservation
        };
        let held = [fill(1, 1), fill(2, 1), fill(1, 2), fill(1, 3), fill(1, 4), fill(2, 5)];
        assert_eq!(held.each_ref().map(|reservation| reservation.bytes), [400, 0, 300, 100, 0, 200]);
        drop(held);
        assert_eq!(fill(1, 1).bytes, 400);
    }
}
