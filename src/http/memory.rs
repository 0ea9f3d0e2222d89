//! One budget for the bytes that requests make the server hold: bodies on their way in, and replies on their way out.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use actix_web::{HttpMessage, HttpRequest};
use prometheus_client::metrics::gauge::Gauge;

use super::address::client_address;
use super::problem::{Problem, Reply};

/// A body or a reply this small is not counted, so an ordinary move is never refused for want of room.
pub(super) const FREE_BYTES: usize = 8 << 10;
const MOST_BYTES: usize = 80 << 20;
/// An address may hold one part in this many of what the others have left, so something is always left for the next.
const SHARES: usize = 4;

#[derive(Clone)]
pub(super) struct Memory(Arc<Mutex<Ledger>>);

struct Ledger {
    by_address: HashMap<IpAddr, usize>,
    total: usize,
    gauge: Gauge,
}

/// Bytes held for one request, until it is dropped.
pub(super) struct Reservation {
    memory: Memory,
    address: IpAddr,
    bytes: usize,
}

/// Counts `bytes` more against the request's address, until the last of its reply has gone.
pub(super) fn hold(request: &HttpRequest, bytes: usize) -> Reply<()> {
    if bytes == 0 {
        return Ok(());
    }
    let memory: &Memory = request.app_data().expect("the server registers its memory");
    let nothing = || Reservation { memory: memory.clone(), address: client_address(request), bytes: 0 };
    request.extensions_mut().get_or_insert_with(nothing).grow(bytes)
}

impl Memory {
    /// `gauge` shows the bytes held.
    pub fn new(gauge: Gauge) -> Memory {
        Memory(Arc::new(Mutex::new(Ledger { by_address: HashMap::new(), total: 0, gauge })))
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger {
    fn held_by(&self, address: IpAddr) -> usize {
        self.by_address.get(&address).copied().unwrap_or(0)
    }

    fn set(&mut self, address: IpAddr, bytes: usize) {
        let before = match bytes {
            0 => self.by_address.remove(&address),
            _ => self.by_address.insert(address, bytes),
        };
        self.total = self.total - before.unwrap_or(0) + bytes;
        self.gauge.set(self.total as i64);
    }
}

impl Reservation {
    fn grow(&mut self, more: usize) -> Reply<()> {
        let mut ledger = self.memory.ledger();
        let held = ledger.held_by(self.address);
        let share = (MOST_BYTES - (ledger.total - held)) / SHARES;
        if held.saturating_add(more) > share {
            return Err(Problem::new(503, "unavailable", "too many large transfers are under way; try again shortly"));
        }
        ledger.set(self.address, held + more);
        self.bytes += more;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let mut ledger = self.memory.ledger();
        let held = ledger.held_by(self.address);
        ledger.set(self.address, held - self.bytes);
    }
}
