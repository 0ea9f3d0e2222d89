//! What Kotra knows of Citus: where tables go, and which node holds a match.

mod hash;
mod layout;
mod placements;

pub(crate) use layout::{Layout, distribute, is_distributed};
pub(crate) use placements::{Node, Placements, coordinator_elsewhere, may_be_cluster};
