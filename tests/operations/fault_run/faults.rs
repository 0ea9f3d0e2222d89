//! What can go wrong, and in which order it does.

use std::time::Duration;

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

/// Longer than a server waits for the database, and than any gap that clocks do not get back.
const LONG: Duration = Duration::from_secs(7);
/// Long faults would take most of a run's time if every round had them.
const ROUNDS_TO_A_LONG_ONE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    KillServer,
    RestartServer,
    /// The link of one server stalls, and then carries on with what it held back.
    Stall,
    Cut,
    /// Both servers' writes commit, and the links are cut before either hears so.
    LoseAnswers,
    /// Every client hangs up within 3 ms of sending, and sends again.
    HangUp,
    Postgres(Ailment),
}

/// These need a PostgreSQL of the run's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ailment {
    Kill,
    Switchover,
    Failover,
    FullDisk,
    TableLock,
    RowLocks,
}

#[derive(Clone, Copy, Debug)]
pub struct Fault {
    pub kind: Kind,
    /// For the kinds that strike one server.
    pub server: usize,
    /// For the kinds that do not end by themselves.
    pub length: Duration,
}

const SHORT_KINDS: [Kind; 14] = [
    Kind::KillServer,
    Kind::KillServer,
    Kind::RestartServer,
    Kind::Stall,
    Kind::Cut,
    Kind::LoseAnswers,
    Kind::LoseAnswers,
    Kind::HangUp,
    Kind::Postgres(Ailment::Kill),
    Kind::Postgres(Ailment::Switchover),
    Kind::Postgres(Ailment::Failover),
    Kind::Postgres(Ailment::FullDisk),
    Kind::Postgres(Ailment::TableLock),
    Kind::Postgres(Ailment::RowLocks),
];

/// After a long stall, a server's writes arrive later than their retries.
const LONG_KINDS: [Kind; 5] = [
    Kind::Stall,
    Kind::LoseAnswers,
    Kind::Postgres(Ailment::FullDisk),
    Kind::Postgres(Ailment::TableLock),
    Kind::Postgres(Ailment::RowLocks),
];

/// Every kind of fault, shuffled. The first round has the long ones too.
pub fn round(number: usize, owns_postgres: bool, random: &mut StdRng) -> Vec<Fault> {
    let mut faults = Vec::new();
    for kind in SHORT_KINDS {
        let length = Duration::from_millis(random.random_range(100..500));
        faults.push(Fault { kind, server: random.random_range(0..2), length });
    }
    if number.is_multiple_of(ROUNDS_TO_A_LONG_ONE) {
        faults.extend(LONG_KINDS.map(|kind| Fault { kind, server: random.random_range(0..2), length: LONG }));
    }
    faults.retain(|fault| owns_postgres || !matches!(fault.kind, Kind::Postgres(_)));
    faults.shuffle(random);
    faults
}
