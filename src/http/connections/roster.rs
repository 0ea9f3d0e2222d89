//! The connections of one thread. A new one takes the place of the one whose client has been quiet for longest,
//! so nobody can keep others out by holding connections open.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::state::{Connection, Phase};

/// Of the whole server, besides streams and waiting reads. Each can hold about 100 KB in buffers.
const MOST_CONNECTIONS: usize = 1_200;

pub(crate) struct Roster {
    connections: RefCell<HashMap<*const Connection, Rc<Connection>>>,
    on_all_threads: Arc<AtomicUsize>,
}

/// A connection's place, which it gives up when dropped.
pub(crate) struct Place {
    pub(super) connection: Rc<Connection>,
    roster: Rc<Roster>,
}

impl Roster {
    pub fn new(on_all_threads: Arc<AtomicUsize>) -> Rc<Roster> {
        Rc::new(Roster { connections: RefCell::default(), on_all_threads })
    }

    /// `None` if the server is full, and at work for every one of this thread's connections.
    pub fn admit(self: &Rc<Roster>, streams: usize) -> Option<Place> {
        if self.on_all_threads.load(Relaxed) >= MOST_CONNECTIONS + streams {
            let quietest = self.quietest()?;
            self.remove(&quietest);
            quietest.evict();
        }
        let connection = Rc::new(Connection::new());
        self.connections.borrow_mut().insert(Rc::as_ptr(&connection), connection.clone());
        self.on_all_threads.fetch_add(1, Relaxed);
        Some(Place { connection, roster: self.clone() })
    }

    fn quietest(&self) -> Option<Rc<Connection>> {
        let connections = self.connections.borrow();
        let waiting_for_client = connections.values().filter(|connection| connection.phase.get() != Phase::Working);
        waiting_for_client.min_by_key(|connection| connection.active_at.get()).cloned()
    }

    fn remove(&self, connection: &Rc<Connection>) {
        if self.connections.borrow_mut().remove(&Rc::as_ptr(connection)).is_some() {
            self.on_all_threads.fetch_sub(1, Relaxed);
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.roster.remove(&self.connection);
    }
}
