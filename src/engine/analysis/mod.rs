//! Where each side of a match went wrong, and how lucky it was.
//!
//! [`decisions`] lists what a history holds, [`judge`] gives each its verdict, and [`Totals`] sums a side's.

mod decision;
mod history;
mod luck;
mod phase;
mod totals;
mod verdict;

pub use decision::{Choice, Decision};
pub use history::decisions;
pub use luck::luck;
pub use phase::GamePhase;
pub use totals::{Judgement, Totals};
pub(crate) use verdict::rounded;
pub use verdict::{Verdict, judge};

/// Raised whenever verdicts change, so that a stored analysis can be told from what would be found now.
pub const VERSION: u16 = 3;
