//! The connections of one thread. A new one takes the place of the one whose client has been quiet for longest,
//! so nobody can keep others out by holding connections open.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use futures_util::future::{AbortHandle, abortable};
use prometheus_client::metrics::gauge::Gauge;

use super::connection::{Connection, Phase};

/// Of the whole server, besides streams and waiting reads. Each can hold about 100 KB in buffers.
const MOST_CONNECTIONS: usize = 1_200;

pub(crate) struct Roster {
    connections: RefCell<HashMap<*const Connection, (Rc<Connection>, AbortHandle)>>,
    on_all_threads: Arc<AtomicUsize>,
    streams: Gauge,
}

impl Roster {
    pub fn new(on_all_threads: Arc<AtomicUsize>, streams: Gauge) -> Rc<Roster> {
        Rc::new(Roster { connections: RefCell::default(), on_all_threads, streams })
    }

    /// Runs `serving` until it ends or must make way, or not at all if no other connection can.
    pub async fn admit(self: Rc<Roster>, connection: Rc<Connection>, serving: impl Future) {
        let is_full = self.on_all_threads.load(Relaxed) >= MOST_CONNECTIONS + self.streams.get() as usize;
        if is_full && !self.close_quietest() {
            return;
        }
        let (serving, closer) = abortable(serving);
        self.connections.borrow_mut().insert(Rc::as_ptr(&connection), (connection.clone(), closer));
        self.on_all_threads.fetch_add(1, Relaxed);
        let _admission = Admission { roster: self, connection };
        _ = serving.await;
    }

    /// False if the server is at work for every one.
    fn close_quietest(&self) -> bool {
        let quietest = {
            let connections = self.connections.borrow();
            let waiting = connections.values().filter(|(connection, _)| connection.phase.get() != Phase::Working);
            waiting.min_by_key(|(connection, _)| connection.active_at.get()).cloned()
        };
        let Some((connection, closer)) = quietest else { return false };
        closer.abort();
        self.remove(&connection);
        true
    }

    fn remove(&self, connection: &Rc<Connection>) {
        if self.connections.borrow_mut().remove(&Rc::as_ptr(connection)).is_some() {
            self.on_all_threads.fetch_sub(1, Relaxed);
        }
    }
}

/// Takes a connection off the roster however it ends, even in a panic.
struct Admission {
    roster: Rc<Roster>,
    connection: Rc<Connection>,
}

impl Drop for Admission {
    fn drop(&mut self) {
        self.roster.remove(&self.connection);
    }
}
