//! The words that stand for enum values, in the API and in the database alike.
//!
//! A released word never changes, whatever its Rust variant is later called.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::matchplay::{Action, CancelReason, DiceSource, GameEnd, MatchEnd, Phase, Status};
use crate::rules::{Layout, Side, Variant};

/// An enum with a word for each value.
pub(crate) trait Named: Copy + 'static {
    const VALUES: &[Self];

    fn name(self) -> &'static str;

    fn from_name(name: &str) -> Result<Self, String> {
        Self::VALUES.iter().copied().find(|value| value.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::VALUES.iter().map(|value| value.name()).collect();
            format!("must be one of {}", names.join(", "))
        })
    }
}

/// Implements [`Named`] from a list of `Variant = "word"`.
macro_rules! named {
    ($type:ident { $($variant:ident = $name:literal),+ $(,)? }) => {
        impl $crate::domain::words::Named for $type {
            const VALUES: &[Self] = &[$($type::$variant),+];

            fn name(self) -> &'static str {
                match self { $($type::$variant => $name),+ }
            }
        }
    };
}
pub(crate) use named;

named!(Side { White = "white", Black = "black" });
named!(Layout { Facing = "facing", Diagonal = "diagonal", Standard = "standard", Nackgammon = "nackgammon" });
named!(DiceSource { Server = "server", Manual = "manual" });
named!(Status { Open = "open", Playing = "playing", Finished = "finished", Cancelled = "cancelled" });
named!(GameEnd { PlayedOut = "played_out", Dropped = "dropped", Resigned = "resigned" });
named!(MatchEnd { Score = "score", Forfeit = "forfeit", Timeout = "timeout" });
named!(CancelReason {
    Withdrawn = "withdrawn",
    Declined = "declined",
    Expired = "expired",
    Abandoned = "abandoned",
    NoShow = "no_show",
    Overruled = "overruled",
});
named!(Variant {
    Icelandic = "icelandic",
    IcelandicTraditional = "icelandic_traditional",
    Backgammon = "backgammon",
    LongNardy = "long_nardy",
});
// The compiler makes that list complete, and so this makes the public one complete.
const _: () = assert!(Variant::ALL.len() == Variant::VALUES.len(), "`Variant::ALL` lacks a variant");
named!(Action {
    Join = "join",
    Roll = "roll",
    Move = "move",
    Double = "double",
    Take = "take",
    Drop = "drop",
    Resign = "resign",
    AcceptResignation = "accept-resignation",
    DeclineResignation = "decline-resignation",
    Forfeit = "forfeit",
    Cancel = "cancel",
    Entropy = "entropy",
    Automate = "automation",
    GiveTime = "give-time",
    Renew = "renew",
});

pub(crate) fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Opening => "opening",
        Phase::Roll => "roll",
        Phase::Move => "move",
        Phase::Double => "double",
        Phase::Resignation(_) => "resignation",
        Phase::Over => "over",
    }
}

/// A value that is written and read as its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Word<T>(pub T);

impl<T: Named> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.name())
    }
}

impl<'de, T: Named> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::from_name(&String::deserialize(deserializer)?).map(Word).map_err(de::Error::custom)
    }
}
