//! The enums that are stored as words. The API has words of its own, which are no part of this format.

use serde::{Deserialize, Serialize};

use crate::matchplay;
use crate::rules;
use crate::store::codec::envelope::{Fault, Unpacked};

/// Declares the stored word for each variant of a live enum.
macro_rules! words {
    ($name:ident for $module:ident::$live:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        #[derive(Serialize, Deserialize)]
        pub struct $name<'a>(&'a str);

        impl $name<'_> {
            pub fn pack(value: $module::$live) -> Self {
                match value {
                    $($module::$live::$variant => Self($word),)+
                }
            }

            pub fn unpack(self) -> Unpacked<$module::$live> {
                match self.0 {
                    $($word => Ok($module::$live::$variant),)+
                    other => Err(unknown_word(other)),
                }
            }
        }
    };
}

words!(Variant for rules::Variant {
    Icelandic = "icelandic",
    IcelandicTraditional = "icelandic_traditional",
    Backgammon = "backgammon",
    LongNardy = "long_nardy",
});
words!(Layout for rules::Layout { Facing = "facing", Diagonal = "diagonal", Standard = "standard", Nackgammon = "nackgammon" });
words!(DiceSource for matchplay::DiceSource { Server = "server", Manual = "manual" });
words!(Status for matchplay::Status {
    Open = "open",
    Playing = "playing",
    Finished = "finished",
    Cancelled = "cancelled",
});
words!(CancelReason for matchplay::CancelReason {
    Withdrawn = "withdrawn",
    Declined = "declined",
    Expired = "expired",
    Abandoned = "abandoned",
    NoShow = "no_show",
    Overruled = "overruled",
});
words!(GameEnd for matchplay::GameEnd { PlayedOut = "played_out", Dropped = "dropped", Resigned = "resigned" });
words!(MatchEnd for matchplay::MatchEnd { Score = "score", Forfeit = "forfeit", Timeout = "timeout" });

/// A later version may add a word, such as a variant's name, without a new format.
fn unknown_word(text: &str) -> Fault {
    let is_word = !text.is_empty() && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
    if is_word { Fault::Newer } else { Fault::Damaged }
}
