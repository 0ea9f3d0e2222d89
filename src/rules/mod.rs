//! One roll on one board, for every variant.
//!
//! A [`Board`] is plain data; a [`Position`] is a board that has been checked for a variant.
//! Points are always board numbers, 1 to 24, with [`BAR`] and [`OFF`] for both sides.
//! Two plays that leave the same board are the same play.
//!
//! ```
//! use kotra::rules::{Dice, Position, Side, Variant};
//!
//! let variant = Variant::Backgammon;
//! let start = Position::new(variant, variant.start_board(None), Side::White)?;
//! let six_five = Dice::new(6, 5).expect("both are faces of a die");
//! assert_eq!(start.plays(six_five).len(), 7);
//! # Ok::<(), kotra::rules::BoardError>(())
//! ```

mod bearoff;
mod best;
mod board;
mod chase;
mod dice;
mod facts;
mod generate;
mod mover;
mod numbering;
mod play;
mod position;
mod race;
mod resolve;
mod side;
mod sweep;
mod tree;
mod variant;
mod variants;

pub use board::{BAR, Board, BoardError, OFF};
pub use dice::Dice;
pub use facts::Layout;
pub(crate) use numbering::Numbering;
pub use play::{Displacement, Leg, Play, PlayError, Refusal, Step};
pub use position::Position;
pub use side::{BySide, Side};
pub use tree::{Branch, Node};
pub use variant::Variant;
