//! Which node holds which matches, as Citus's metadata last said. Any node answers for any match, so a map that is
//! out of date costs only time.

use std::collections::HashSet;

use sqlx::{FromRow, PgConnection as Connection};
use uuid::Uuid;

use super::hash::uuid_hash;
use super::layout::{has_citus, is_distributed};
use crate::store::Result;

/// A node's address, as the other nodes know it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, FromRow)]
pub(crate) struct Node {
    pub host: String,
    #[sqlx(try_from = "i32")]
    pub port: u16,
}

#[derive(FromRow)]
struct Shard {
    last_hash: i32,
    #[sqlx(flatten)]
    node: Node,
}

/// The shards of `matches`, in the order of their hashes.
pub(crate) struct Placements(Vec<Shard>);

impl Placements {
    /// `None` unless the tables are distributed.
    pub async fn read(connection: &mut Connection) -> Result<Option<Placements>> {
        if !is_distributed(connection).await? {
            return Ok(None);
        }
        let sql = "SELECT shardmaxvalue::integer AS last_hash, nodename AS host, nodeport AS port
            FROM pg_dist_shard JOIN pg_dist_placement USING (shardid) JOIN pg_dist_node USING (groupid)
            WHERE logicalrelid = 'matches'::regclass AND noderole = 'primary' ORDER BY last_hash";
        Ok(Some(Placements(sqlx::query_as(sql).fetch_all(connection).await?)))
    }

    pub fn nodes(&self) -> HashSet<Node> {
        self.0.iter().map(|shard| shard.node.clone()).collect()
    }

    pub fn node_of(&self, id: Uuid) -> Option<&Node> {
        let hash = uuid_hash(id);
        self.0.get(self.0.partition_point(|shard| shard.last_hash < hash)).map(|shard| &shard.node)
    }
}

/// Whether PostgreSQL has loaded Citus, so that the tables are distributed or may come to be.
pub(crate) async fn may_be_cluster(connection: &mut Connection) -> Result<bool> {
    Ok(sqlx::query_scalar("SELECT current_setting('citus.version', true) IS NOT NULL").fetch_one(connection).await?)
}

/// The coordinator, if this is a connection to a worker.
pub(crate) async fn coordinator_elsewhere(connection: &mut Connection) -> Result<Option<Node>> {
    if !has_citus(connection).await? {
        return Ok(None);
    }
    let sql = "SELECT nodename AS host, nodeport AS port FROM pg_dist_node
        WHERE groupid = 0 AND noderole = 'primary' AND (SELECT groupid FROM pg_dist_local_group) <> 0";
    Ok(sqlx::query_as(sql).fetch_optional(connection).await?)
}
