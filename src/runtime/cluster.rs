//! Follows a Citus cluster: which node holds each match, and which nodes this server can reach.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use futures_util::future::join_all;
use uuid::Uuid;

use super::{Health, Result};
use crate::store::Database;
use crate::store::citus::{self, Node, Placements};

const LOOK_EVERY: Duration = Duration::from_secs(2);

/// The way by which a match's groups go.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Route {
    /// The tables are not distributed.
    Whole,
    Straight(Node),
    /// By a node that the URL names. The group is still one node's, which spares it a two-phase commit.
    Forwarded(Option<Node>),
}

#[derive(Default)]
pub(crate) struct Cluster(RwLock<Option<Map>>);

struct Map {
    placements: Placements,
    reachable: HashSet<Node>,
}

impl Cluster {
    /// Takes a first look and, if the database has Citus, goes on looking from the current thread.
    pub async fn follow(database: &Database) -> Result<Arc<Cluster>> {
        let cluster = Arc::new(Cluster::default());
        if database.with(citus::may_be_cluster).await? {
            let mut scout = Scout { cluster: cluster.clone(), database: database.sibling(1), probes: HashMap::new() };
            scout.look().await?;
            tokio::task::spawn_local(scout.look_for_ever());
        }
        Ok(cluster)
    }

    pub(super) fn route_to(&self, id: Uuid) -> Route {
        let map = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let Some(Map { placements, reachable }) = &*map else { return Route::Whole };
        match placements.node_of(id) {
            Some(node) if reachable.contains(node) => Route::Straight(node.clone()),
            node => Route::Forwarded(node.cloned()),
        }
    }
}

/// Tries the nodes on connections of its own, so that no request waits to learn that one is out of reach.
struct Scout {
    cluster: Arc<Cluster>,
    database: Database,
    probes: HashMap<Node, Probe>,
}

struct Probe {
    database: Database,
    has_answered: bool,
}

impl Scout {
    async fn look_for_ever(mut self) {
        let mut health = Health::of("following the cluster");
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            health.note(&self.look().await);
        }
    }

    async fn look(&mut self) -> Result<()> {
        let map = match self.database.with(Placements::read).await? {
            Some(placements) => Some(Map { reachable: self.reachable_among(placements.nodes()).await, placements }),
            None => None,
        };
        *self.cluster.0.write().unwrap_or_else(PoisonError::into_inner) = map;
        Ok(())
    }

    async fn reachable_among(&mut self, nodes: HashSet<Node>) -> HashSet<Node> {
        self.probes.retain(|node, _| nodes.contains(node));
        for node in nodes {
            let probe = |node: &Node| Probe { database: self.database.sibling_for_groups_on(node), has_answered: true };
            self.probes.entry(node).or_insert_with_key(probe);
        }
        join_all(self.probes.iter_mut().map(|(node, probe)| probe.ask(node))).await;
        self.probes.iter().filter(|(_, probe)| probe.has_answered).map(|(node, _)| node.clone()).collect()
    }
}

impl Probe {
    /// A node that has not been given the cluster's metadata cannot serve a group.
    async fn ask(&mut self, node: &Node) {
        let fault = match self.database.with(citus::is_distributed).await {
            Ok(has_metadata) => (!has_metadata).then(|| "it lacks Citus's metadata".to_owned()),
            Err(error) => Some(error.to_string()),
        };
        let (host, port) = (&node.host, node.port);
        match (&fault, self.has_answered) {
            (Some(error), true) => tracing::warn!(host, port, error, "a node is out of reach; its moves go by the URL"),
            (None, false) => tracing::info!(host, port, "a node is within reach again"),
            _ => {}
        }
        self.has_answered = fault.is_none();
    }
}
