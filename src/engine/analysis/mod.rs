//! Where each side of a match went wrong, and how lucky it was.
//!
//! [`decisions`] lists what a history holds, [`judge`] gives each its verdict, and [`Totals`] sums a side's.
//!
//! A play that is not ranked first is searched to the full depth beside the first, and the loss is their difference.
//! Not doubling counts as a decision only if a double would lose less than 0.16. Luck is a roll's equity at sight less
//! the mean of all rolls; an opening throw is compared with the 15 that are not doubles, so winning it is not counted.
//! A chance of winning is that of the game played out, even after a drop. Raise [`VERSION`] whenever verdicts change; a
//! test fails if the weights change without it.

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
