//! Groups requests about matches by where they must go: in one lane, or on Citus in one for each node.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use uuid::Uuid;

use super::Result;
use super::cluster::{Cluster, Route};
use super::grouping::Grouper;
use crate::store::Database;
use crate::store::citus::Layout;

/// Where a lane sends its groups.
pub(super) struct Lane {
    pub database: Database,
    pub layout: Layout,
}

pub(super) struct Lanes<Request, Reply> {
    cluster: Arc<Cluster>,
    /// The only lane's connection, unless the tables are distributed.
    for_groups: Database,
    start: Box<dyn Fn(Lane) -> Grouper<Request, Reply> + Send + Sync>,
    open: Mutex<HashMap<Route, Arc<Grouper<Request, Reply>>>>,
}

impl<Request: 'static, Reply: 'static> Lanes<Request, Reply> {
    /// `start` is called for each lane when it is first needed.
    pub fn new(
        cluster: Arc<Cluster>,
        for_groups: Database,
        start: impl Fn(Lane) -> Grouper<Request, Reply> + Send + Sync + 'static,
    ) -> Self {
        Lanes { cluster, for_groups, start: Box::new(start), open: Mutex::default() }
    }

    pub async fn ask(&self, match_id: Uuid, request: Request) -> Result<Reply> {
        self.grouper_for(self.cluster.route_to(match_id)).ask(request).await
    }

    fn grouper_for(&self, route: Route) -> Arc<Grouper<Request, Reply>> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        open.entry(route).or_insert_with_key(|route| Arc::new((self.start)(self.lane(route)))).clone()
    }

    fn lane(&self, route: &Route) -> Lane {
        let for_groups = &self.for_groups;
        match route {
            Route::Whole => Lane { database: for_groups.clone(), layout: Layout::Whole },
            Route::Straight(node) => Lane { database: for_groups.sibling_for_groups_on(node), layout: Layout::Sharded },
            Route::Forwarded(_) => Lane { database: for_groups.sibling_for_groups(), layout: Layout::Sharded },
        }
    }
}
