//! What a connection's socket and its requests know of each other.

use std::cell::Cell;
use std::task::Waker;
use std::time::Instant;

pub(super) const LONGEST_HEAD: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// The next request's head must end within this many bytes.
    Idle {
        allowance: usize,
    },
    /// A handler is running, or the reply is a stream of events.
    Working,
    /// A handler is waiting for its body, of which at least this much is still to come.
    Receiving {
        expected: usize,
    },
    Replying,
}

pub(crate) struct Connection {
    pub(super) phase: Cell<Phase>,
    /// When a byte last went either way.
    pub(super) active_at: Cell<Instant>,
    /// The task that was refused a read, and must be woken when that may have changed.
    pub(super) paused: Cell<Option<Waker>>,
}

impl Connection {
    pub(super) fn new() -> Connection {
        Connection {
            phase: Cell::new(Phase::Idle { allowance: LONGEST_HEAD }),
            active_at: Cell::new(Instant::now()),
            paused: Cell::new(None),
        }
    }

    /// Enters a phase in which the socket is read.
    pub(super) fn wait_for_client(&self, phase: Phase) {
        self.phase.set(phase);
        self.resume();
    }

    pub(super) fn resume(&self) {
        if let Some(task) = self.paused.take() {
            task.wake();
        }
    }
}
