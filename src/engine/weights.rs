//! The committed networks, decoded on first use.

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
