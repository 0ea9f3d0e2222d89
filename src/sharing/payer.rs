//! On whose account work is done.
//!
//! Each request and each job has a payer for as long as it runs, so whatever it calls is charged without being told.

use std::cell::Cell;
use std::net::IpAddr;

use uuid::Uuid;

tokio::task_local! {
    static CURRENT: Cell<Payer>;
}

/// The default is the server itself. A job has no address, and a request has no player until its token is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Payer {
    pub address: Option<IpAddr>,
    pub player: Option<Uuid>,
}

/// Who gets one share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Party {
    /// From whatever addresses.
    Player(Uuid),
    /// All who have shown no token there.
    Strangers(Option<IpAddr>),
}

impl Payer {
    pub fn current() -> Payer {
        CURRENT.try_with(Cell::get).unwrap_or_default()
    }

    /// Puts the rest of the current request on a player's account.
    pub fn identify(player: Uuid) {
        let _ = CURRENT.try_with(|payer| payer.update(|payer| Payer { player: Some(player), ..payer }));
    }

    pub fn party(self) -> Party {
        self.player.map_or(Party::Strangers(self.address), Party::Player)
    }

    pub fn pays_for<Work: Future>(self, work: Work) -> impl Future<Output = Work::Output> {
        CURRENT.scope(Cell::new(self), work)
    }

    /// For work that is polled by hand.
    pub fn pays_for_step<T>(self, step: impl FnOnce() -> T) -> T {
        CURRENT.sync_scope(Cell::new(self), step)
    }
}
