//! A file for each variant, which states its [`Facts`](super::facts::Facts) and implements
//! [`Rules`](super::mover::Rules).

pub(super) mod backgammon;
pub(super) mod icelandic;
pub(super) mod long_nardy;
pub(super) mod traditional;
