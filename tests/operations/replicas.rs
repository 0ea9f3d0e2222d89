//! A primary with a synchronous streaming standby, so that whatever has been acknowledged is on both.

use std::mem;

use crate::cluster::Cluster;
use crate::support::eventually;

const SETTINGS: [&str; 3] =
    ["synchronous_standby_names = '*'", "wal_keep_size = '128MB'", "wal_retrieve_retry_interval = '100ms'"];

pub struct Replicas {
    pub primary: Cluster,
    pub standby: Cluster,
}

impl Replicas {
    pub async fn start() -> Replicas {
        let (primary, mut standby) = (Cluster::start(), Cluster::start());
        for setting in SETTINGS {
            primary.execute(&format!("ALTER SYSTEM SET {setting}")).await;
        }
        primary.execute("SELECT pg_reload_conf()").await;
        standby.stop();
        standby.copy_from(&primary);
        let mut replicas = Replicas { primary, standby };
        replicas.attach_standby().await;
        replicas
    }

    /// The primary shuts down cleanly, and comes back with its own data as the standby of the other.
    pub async fn switch_over(&mut self) {
        self.primary.stop();
        self.promote().await;
        self.attach_standby().await;
    }

    /// The primary is killed. It may hold writes that the other never got, so it comes back as a fresh copy.
    pub async fn fail_over(&mut self) {
        self.primary.kill().await;
        self.primary.stop();
        self.promote().await;
        self.standby.copy_from(&self.primary);
        self.attach_standby().await;
    }

    async fn promote(&mut self) {
        assert_eq!(self.standby.number("SELECT pg_promote()::int::bigint").await, 1);
        mem::swap(&mut self.primary, &mut self.standby);
    }

    async fn attach_standby(&mut self) {
        self.standby.follow(&self.primary);
        self.wait_for_standby().await;
    }

    /// Until then no write can commit.
    pub async fn wait_for_standby(&self) {
        let sql = "SELECT count(*) FROM pg_stat_replication WHERE sync_state = 'sync' AND state = 'streaming'";
        eventually("the standby streams", async || (self.primary.number(sql).await == 1).then_some(())).await;
    }
}
