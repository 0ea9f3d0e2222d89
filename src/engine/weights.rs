//! The committed networks, decoded on first use.

use std::sync::LazyLock;

use super::network::Network;
use crate::rules::Variant;

/// The networks of one variant.
#[derive(Clone, Copy)]
pub struct Networks<'a> {
    /// Gives every figure.
    pub main: &'a Network,
    /// A far smaller one, which only picks the plays that are worth showing to `main`.
    pub scout: Option<&'a Network>,
}

impl Networks<'static> {
    /// The committed networks of `variant`.
    pub fn of(variant: Variant) -> Self {
        macro_rules! embedded {
            ($file:literal) => {{
                static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!($file)));
                &*NETWORK
            }};
        }
        let (main, scout) = match variant {
            Variant::Icelandic => (embedded!("data/icelandic.weights"), None),
            Variant::IcelandicTraditional => (embedded!("data/icelandic_traditional.weights"), None),
            Variant::Backgammon => (embedded!("data/backgammon.weights"), Some(embedded!("data/backgammon.scout"))),
            Variant::LongNardy => (embedded!("data/long_nardy.weights"), Some(embedded!("data/long_nardy.scout"))),
        };
        Networks { main, scout }
    }
}
