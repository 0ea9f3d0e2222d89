//! Boards and steps.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::matchplay::Rejection;
use crate::rules::{self, BySide, Variant};

/// Where the checkers stand.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Board {
    /// `points[i]` is board point `i + 1`: White's checkers positive, Black's negative.
    #[schema(min_items = 24, max_items = 24)]
    points: Vec<i8>,
    #[serde(default)]
    #[schema(required)]
    white_bar: u8,
    #[serde(default)]
    #[schema(required)]
    black_bar: u8,
    /// White's checkers that are borne off or captured.
    #[serde(default)]
    #[schema(required)]
    white_off: u8,
    /// Black's checkers that are borne off or captured.
    #[serde(default)]
    #[schema(required)]
    black_off: u8,
}

impl From<&rules::Board> for Board {
    fn from(board: &rules::Board) -> Board {
        let rules::Board { points, bar, off } = board;
        Board {
            points: points.to_vec(),
            white_bar: bar.white,
            black_bar: bar.black,
            white_off: off.white,
            black_off: off.black,
        }
    }
}

impl Board {
    /// The checkers, not yet judged by any rules. An error calls the board `field`.
    pub fn read(&self, field: &'static str) -> Result<rules::Board, Rejection> {
        let Ok(points) = self.points.as_slice().try_into() else {
            return Err(Rejection::invalid(field, format!("`points` needs 24 numbers, not {}", self.points.len())));
        };
        let bar = BySide::new(self.white_bar, self.black_bar);
        let off = BySide::new(self.white_off, self.black_off);
        Ok(rules::Board { points, bar, off })
    }
}

/// One checker moved by one die, in board numbers: 25 is the bar and 0 is off, for both sides.
#[skip_serializing_none]
#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Step {
    pub from: u8,
    pub to: u8,
    pub die: u8,
    /// Whether it hit or captured an enemy checker.
    pub hit: bool,
    /// Where the hit checker went: 25 or 0.
    #[serde(default, deserialize_with = "super::ignored")]
    hit_to: Option<u8>,
    /// Where the enemy's last checker stood, if the capture sent it to a corner.
    pub displaced_from: Option<u8>,
    /// The corner that it went to.
    pub displaced_to: Option<u8>,
    /// In a `tree`, the index of the node that this step leads to.
    #[serde(default, deserialize_with = "super::ignored")]
    pub next: Option<u32>,
}

impl Step {
    pub fn new(variant: Variant, step: &rules::Step) -> Step {
        Step {
            from: step.from,
            to: step.to,
            die: step.die,
            hit: step.hit,
            hit_to: step.hit.then_some(variant.hit_to()),
            displaced_from: step.displaced.map(|jump| jump.from),
            displaced_to: step.displaced.map(|jump| jump.to),
            next: None,
        }
    }
}
