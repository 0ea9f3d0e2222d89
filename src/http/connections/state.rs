//! What a connection's socket and its requests know of each other.

use std::cell::{Cell, RefCell};
use std::task::Waker;
use std::time::Instant;

use super::input::Input;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// No request has begun yet.
    New,
    /// A handler is running, or the reply is a stream of events.
    Working,
    /// The client is sending a body or taking a reply.
    Transferring,
    Idle,
}

pub(crate) struct Connection {
    pub(super) phase: Cell<Phase>,
    pub(super) input: Cell<Input>,
    /// When a byte last went either way.
    pub(super) active_at: Cell<Instant>,
    pub(super) is_evicted: Cell<bool>,
    /// Whether the socket has been refused a read, and so must be woken when that may have changed.
    pub(super) is_paused: Cell<bool>,
    pub(super) task: RefCell<Waker>,
}

impl Connection {
    pub(super) fn new() -> Connection {
        Connection {
            phase: Cell::new(Phase::New),
            input: Cell::default(),
            active_at: Cell::new(Instant::now()),
            is_evicted: Cell::new(false),
            is_paused: Cell::new(false),
            task: RefCell::new(Waker::noop().clone()),
        }
    }

    pub fn begin_request(&self) {
        self.enter(Phase::Working, Input::begin_request);
    }

    /// The handler has taken every byte read so far, so they were all its body.
    pub fn await_body(&self) {
        self.enter(Phase::Transferring, |input| *input = Input::default());
    }

    pub fn end_body(&self) {
        self.enter(Phase::Working, Input::end_body);
    }

    pub fn begin_reply(&self) {
        self.phase.set(Phase::Transferring);
    }

    pub fn end_reply(&self) {
        self.enter(Phase::Idle, |_| ());
    }

    /// Whether a body has left nothing behind that would be held against the next request.
    pub fn is_clear(&self) -> bool {
        self.input.get().is_clear()
    }

    pub(super) fn evict(&self) {
        self.is_evicted.set(true);
        self.task.borrow().wake_by_ref();
    }

    pub(super) fn resume(&self) {
        if self.is_paused.take() {
            self.task.borrow().wake_by_ref();
        }
    }

    pub(super) fn update_input(&self, update: impl FnOnce(&mut Input)) {
        let mut input = self.input.get();
        update(&mut input);
        self.input.set(input);
    }

    fn enter(&self, phase: Phase, update: impl FnOnce(&mut Input)) {
        self.phase.set(phase);
        self.update_input(update);
        self.resume();
    }
}
