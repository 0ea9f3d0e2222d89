//! Text and files to values, and back.

pub(crate) mod encoding;
pub mod ids;
pub mod mat;
pub mod notation;
pub mod sgf;
pub mod svg;
pub(crate) mod transcript;
pub mod xg;
