//! What Kotra knows of Citus: where tables go, and which node holds a match.
//!
//! Every two seconds a server reads which node holds each shard, and it sends each node's moves straight to it, in
//! groups. There, functions run statements that each name one match, which take Citus's fast path and commit in one
//! phase. If the server cannot reach the node, or the shard has just moved, another node passes the move on.

mod hash;
mod layout;
mod placements;
mod plans;

pub(crate) use layout::{Layout, distribute, is_distributed};
pub(crate) use placements::{Node, Placements, coordinator_elsewhere, may_be_cluster};
pub(crate) use plans::avoid_plan_leak;
