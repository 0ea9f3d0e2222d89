//! The committed networks, decoded on first use.
//!
//! - A race game's 320 inputs are the checkers on each point, and counts such as pips, shots, primes and timing. The
//!   first layer has 896 units in backgammon and 256 in long nardy. Inside a search, a *scout* of 64 units passes at
//!   most four plays of each roll to the main network.
//! - An Icelandic game has 27 networks, one for each number of checkers against each. Every checker goes through the
//!   first layer's 128 units by itself, with its distance to each other checker and its place between the corners, and
//!   each side's results are added up. So what is learnt on one point holds on all 24.
//!
//! The second layer of each has 32 units.

use std::sync::LazyLock;

use super::chase::ChaseNetworks;
use super::network::Network;
use crate::rules::Variant;

/// The networks of a race game.
#[derive(Clone, Copy)]
pub struct Networks<'a> {
    /// Gives every figure.
    pub main: &'a Network,
    /// A far smaller one, which only picks the plays that are worth showing to `main`.
    pub scout: Option<&'a Network>,
}

/// What judges a variant's positions.
pub(super) enum Weights {
    Race(Networks<'static>),
    Chase(&'static ChaseNetworks),
}

impl Weights {
    pub fn of(variant: Variant) -> Weights {
        macro_rules! embedded {
            ($kind:ty, $file:literal) => {{
                static DECODED: LazyLock<$kind> = LazyLock::new(|| <$kind>::from_bytes(include_bytes!($file)));
                &*DECODED
            }};
        }
        let race = |main, scout| Weights::Race(Networks { main, scout: Some(scout) });
        match variant {
            Variant::Icelandic => Weights::Chase(embedded!(ChaseNetworks, "data/icelandic.weights")),
            Variant::IcelandicTraditional => {
                Weights::Chase(embedded!(ChaseNetworks, "data/icelandic_traditional.weights"))
            }
            Variant::Backgammon => {
                race(embedded!(Network, "data/backgammon.weights"), embedded!(Network, "data/backgammon.scout"))
            }
            Variant::LongNardy => {
                race(embedded!(Network, "data/long_nardy.weights"), embedded!(Network, "data/long_nardy.scout"))
            }
        }
    }
}
