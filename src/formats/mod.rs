//! Text to values and back.

pub mod ids;
pub mod mat;
pub mod notation;
pub mod svg;
