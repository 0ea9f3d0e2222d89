//! Two servers, their links and their database, and how each fault is done to them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use chrono::{DateTime, Utc};
use nix::sys::signal::Signal;
use sqlx::{Connection, PgConnection};
use tokio::time::sleep;

use super::clients::Fleet;
use super::faults::{Ailment, Fault, Kind};
use crate::cluster::succeeds;
use crate::disk;
use crate::proxy::{Link, Proxy};
use crate::replicas::Replicas;
use crate::support::{Server, TestDatabase, eventually};

const ANSWERS_TO_HANG_UP_ON: u64 = 20;

/// A time in which no server could save a command.
pub type Outage = Range<DateTime<Utc>>;

pub enum Database {
    Own(Box<Replicas>),
    /// A schema in `DATABASE_URL`, to which nothing is done.
    Outside(TestDatabase),
}

pub struct Site {
    pub servers: [Server; 2],
    pub fleet: Arc<Fleet>,
    links: [Proxy; 2],
    database: Database,
    flags: Vec<String>,
}

fn serve(link: &Proxy, flags: &[String]) -> Server {
    let usual = ["--database-url", &link.url, "--fold-seconds", "0"];
    Server::with_flags(&usual.into_iter().chain(flags.iter().map(String::as_str)).collect::<Vec<_>>())
}

impl Database {
    pub async fn own() -> Database {
        let replicas = Replicas::start().await;
        disk::install(&replicas.primary).await;
        Database::Own(Box::new(replicas))
    }

    fn url(&self) -> String {
        match self {
            Database::Own(replicas) => replicas.primary.url(),
            Database::Outside(database) => database.url.clone(),
        }
    }

    fn proxy(&self) -> Proxy {
        match self {
            Database::Own(replicas) => replicas.primary.proxy(),
            Database::Outside(database) => Proxy::in_front_of(&database.url),
        }
    }
}

impl Site {
    pub fn start(database: Database, flags: Vec<String>) -> Site {
        let links = [database.proxy(), database.proxy()];
        let servers = links.each_ref().map(|link| serve(link, &flags));
        Site { fleet: Arc::new(Fleet::new(&servers)), servers, links, database, flags }
    }

    /// Returns when both servers have recovered by themselves.
    pub async fn suffer(&mut self, Fault { kind, server, length }: Fault) -> Option<Outage> {
        let mut outage = None;
        match kind {
            Kind::KillServer => self.replace(server, Signal::SIGKILL),
            Kind::RestartServer => self.replace(server, Signal::SIGTERM),
            Kind::Stall => hold(&self.links[server..=server], Link::Stalled, length).await,
            Kind::Cut => hold(&self.links[server..=server], Link::Cut, length).await,
            Kind::LoseAnswers => {
                hold(&self.links, Link::OneWay, length.min(Duration::from_millis(200))).await;
                outage = Some(during(hold(&self.links, Link::Cut, length)).await);
            }
            Kind::HangUp => {
                self.fleet.hanging_up.store(true, Ordering::Relaxed);
                self.fleet.hurry_through(ANSWERS_TO_HANG_UP_ON).await;
                self.fleet.hanging_up.store(false, Ordering::Relaxed);
            }
            Kind::Postgres(ailment) => outage = Some(self.afflict(ailment, length).await),
        }
        self.links.iter().for_each(|link| link.set(Link::Up));
        for server in &self.servers {
            let monitor = server.anonymous();
            let is_ready = async || (monitor.get("/readyz").await.status == 200).then_some(());
            eventually("the server has recovered by itself", is_ready).await;
        }
        outage
    }

    async fn afflict(&mut self, ailment: Ailment, length: Duration) -> Outage {
        let Database::Own(replicas) = &mut self.database else { unreachable!("no round has {ailment:?} then") };
        match ailment {
            Ailment::Kill => {
                replicas.primary.kill().await;
                during(replicas.wait_for_standby()).await
            }
            Ailment::Switchover | Ailment::Failover => {
                let change_places = async {
                    match ailment {
                        Ailment::Failover => replicas.fail_over().await,
                        _ => replicas.switch_over().await,
                    }
                    // The links still lead to the old primary, and these connections are left there.
                    let has_strays = async || (replicas.standby.clients().await >= 2).then_some(());
                    eventually("the servers are connected to the standby", has_strays).await;
                };
                let outage = during(change_places).await;
                self.links.iter().for_each(|link| link.switch_to(replicas.primary.socket()));
                outage
            }
            Ailment::FullDisk => {
                disk::fill(&replicas.primary).await;
                let outage = during(sleep(length)).await;
                disk::free(&replicas.primary).await;
                outage
            }
            Ailment::TableLock => {
                let _holder = replicas.primary.lock("LOCK matches IN SHARE MODE").await;
                during(sleep(length)).await
            }
            Ailment::RowLocks => {
                let live = "SELECT FROM matches WHERE status IN ('open', 'playing') FOR UPDATE";
                let _holder = replicas.primary.lock(live).await;
                during(sleep(length)).await
            }
        }
    }

    fn replace(&mut self, index: usize, signal: Signal) {
        self.fleet.route(index, None);
        assert_eq!(self.servers[index].stop(signal).success(), signal == Signal::SIGTERM);
        self.servers[index] = serve(&self.links[index], &self.flags);
        self.fleet.route(index, Some(&self.servers[index]));
    }

    pub async fn number(&self, sql: &'static str) -> i64 {
        let mut connection = PgConnection::connect(&self.database.url()).await.unwrap();
        sqlx::query_scalar(sql).fetch_one(&mut connection).await.unwrap()
    }

    pub async fn execute(&self, sql: &'static str) {
        sqlx::raw_sql(sql).execute(&mut PgConnection::connect(&self.database.url()).await.unwrap()).await.unwrap();
    }

    /// What `kotra verify` says.
    pub fn verify(&self) -> String {
        succeeds(&["verify", "--database-url", &self.database.url()])
    }
}

async fn hold(links: &[Proxy], state: Link, time: Duration) {
    links.iter().for_each(|link| link.set(state));
    sleep(time).await;
}

async fn during(trouble: impl Future<Output = ()>) -> Outage {
    let began = Utc::now();
    trouble.await;
    began..Utc::now()
}
