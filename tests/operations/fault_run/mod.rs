//! Clients play through two servers while servers, PostgreSQL and the links between them fail.
//!
//! docs/testing.md has the command. The seed decides the order and length of the faults and the clients'
//! choices, but not the dice or the timing of threads.
//!
//! Six pairs of clients, mostly with clocks, two against bots, and eight in Swisses and knockouts play through two
//! servers, on a PostgreSQL with a synchronous standby. With the peers, another player is sent a letter and a push for
//! each of a stream of challenges. By default the run meets each of these faults once or twice, and with
//! `FAULT_RUN_OUTSIDE=1` only the first three, in a schema of `DATABASE_URL`:
//!
//! 1. A server gets SIGKILL or SIGTERM.
//! 2. A link stalls or is cut, or writes get through and their answers do not.
//! 3. Clients hang up within 3 ms of sending a command, and send it again.
//! 4. All of PostgreSQL's processes get SIGKILL.
//! 5. The primary shuts down or is killed, the standby is promoted, and the old primary comes back as its standby.
//! 6. Triggers refuse every new row as a full disk would. No real disk is filled.
//! 7. `matches`, or every live match's row, is locked.
//!
//! A fault lasts under half a second, though about one in 30 lasts 7 s.

mod bots;
mod clients;
mod faults;
mod notices;
mod site;
mod tally;
mod tournaments;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::time::Instant;

use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use tokio::task::JoinHandle;

use self::clients::BOT_TABLES;
use self::notices::Peers;
use self::site::{Database, Site};
use self::tally::Tally;
use crate::cluster::assert_says;
use crate::support::{TestDatabase, eventually};

const TABLES: usize = 6;
const ANSWERS_BETWEEN_FAULTS: u64 = 12;

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    std::env::var(name).ok().map(|value| value.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_acknowledged_command_is_stored_exactly_once_whatever_fails() {
    let (seed, owns_postgres) = (setting("FAULT_RUN_SEED").unwrap_or(1), setting("FAULT_RUN_OUTSIDE") != Some(1));
    let mut random = StdRng::seed_from_u64(seed);
    let mut faults = faults::round(0, owns_postgres, &mut random);
    let count = setting("FAULT_RUN_FAULTS").unwrap_or(0).max(faults.len());
    let later_rounds = (1..).flat_map(|number| faults::round(number, owns_postgres, &mut random));
    faults.extend(later_rounds.take(count - faults.len()));

    let database = if owns_postgres { Database::own().await } else { Database::Outside(TestDatabase::new().await) };
    let peers = (setting("FAULT_RUN_NOTICES") == Some(1)).then(Peers::start);
    let mut site = Site::start(database, peers.iter().flat_map(Peers::flags).collect());
    let fleet = site.fleet.clone();
    let mut challenges = None;
    if let Some(peers) = peers {
        for statement in notices::NO_RATIONS {
            site.execute(statement).await;
        }
        let reader = peers.add_reader(&fleet, &mut random).await;
        challenges = Some(tokio::spawn(peers.challenge(fleet.clone(), reader, random.random())));
    }
    let tables: Vec<_> =
        (0..TABLES).map(|table| tokio::spawn(clients::play(fleet.clone(), table, random.random()))).collect();
    let bot_tables: Vec<_> =
        (0..BOT_TABLES).map(|table| tokio::spawn(bots::play(fleet.clone(), table, random.random()))).collect();
    let tournaments = tokio::spawn(tournaments::play(fleet.clone(), random.random()));

    let (started, mut outages, mut suffered) = (Instant::now(), Vec::new(), BTreeMap::new());
    fleet.hurry_through(5 * TABLES as u64).await;
    for (number, fault) in (1..).zip(faults) {
        println!("{number} at {:.1?}: {fault:?}", started.elapsed());
        outages.extend(site.suffer(fault).await);
        *suffered.entry(fault.kind).or_insert(0) += 1;
        fleet.hurry_through(ANSWERS_BETWEEN_FAULTS).await;
        assert!(!tables.iter().any(JoinHandle::is_finished), "a client failed");
    }
    fleet.closing.store(true, Ordering::Relaxed);

    let (mut tally, reader) = (Tally::default(), site.servers[0].anonymous());
    for table in tables {
        for played in table.await.unwrap() {
            tally.add(&played, &reader.get(&format!("{}/record.json", played.path)).await.expect(200), &outages);
        }
    }
    let with_bots: usize = join_all(bot_tables).await.into_iter().map(Result::unwrap).sum();
    let bot_turns: u64 = fleet.bot_turns.iter().map(|turns| turns.load(Ordering::Relaxed)).sum();
    println!("{bot_turns} turns of bots in {with_bots} matches");
    let (challenges, for_notices) = match challenges {
        Some(challenges) => (challenges.await.unwrap(), notices::PLAYERS),
        None => (0, 0),
    };
    let tournaments = tournaments.await.unwrap();
    let (of_tournaments, tournaments) = (tournaments.iter().sum::<usize>(), tournaments.len());
    assert_eq!(
        site.number("SELECT count(*) FROM matches WHERE tournament_id IS NOT NULL").await,
        of_tournaments as i64
    );
    let [answers, retries, hang_ups] =
        [&fleet.answers, &fleet.retries, &fleet.hang_ups].map(|count| count.load(Ordering::Relaxed));
    println!("seed {seed}: {count} faults in {:.0?}: {suffered:?}", started.elapsed());
    println!("{answers} commands, {retries} retries, {hang_ups} hang-ups, {tournaments} tournaments\n{tally}");

    let unfolded = async || site.number("SELECT count(*) FROM events").await;
    eventually("every match is folded", async || (unfolded().await == 0).then_some(())).await;
    let matches = tally.matches + of_tournaments + with_bots + challenges;
    assert_says(&site.verify(), &format!("Matches checked: {matches}. Differences found: 0."));
    assert_eq!(site.number("SELECT count(*) FROM rating_changes").await, 2 * tally.rated);
    assert_eq!(
        site.number("SELECT count(*) FROM players WHERE NOT bot").await,
        (2 * TABLES + BOT_TABLES + tournaments::PLAYERS + for_notices) as i64
    );
    assert!(retries > 0 && hang_ups > 0, "no fault was felt");
    tally.assert_no_harm();
}
