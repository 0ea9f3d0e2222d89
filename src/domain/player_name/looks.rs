//! What a name looks like, as confusable skeletons (UTS 39, section 4).

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::key::key;

const DOT_ABOVE: char = '\u{307}';

/// Two names could pass for each other if either of these is equal.
///
/// One would not do, since a letter's cases look like different things: `I` like `l`, and `i` not. Joining them all
/// would make one name of `Ali` and `All`.
///
/// Looks are stored. A change to them needs a migration that sets them to null, so that they are made again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Looks {
    /// With its capitals read as what they resemble: `BiII` as `bill`.
    pub as_written: String,
    /// With its capitals read as their small letters: Cyrillic `Рое` as `poe`.
    pub in_small_letters: String,
}

impl Looks {
    pub fn of(name: &str) -> Looks {
        let resembled = skeleton(&name.nfkc().collect::<String>());
        Looks {
            as_written: skeleton(&caseless::default_case_fold_str(&resembled)),
            in_small_letters: skeleton(&key(name)),
        }
    }

    pub(super) fn are_reserved(&self) -> bool {
        self.could_be(&Looks::of("me")) || self.could_start_with(&Looks::of("bot-"))
    }

    pub(super) fn could_be(&self, other: &Looks) -> bool {
        self.as_written == other.as_written || self.in_small_letters == other.in_small_letters
    }

    fn could_start_with(&self, start: &Looks) -> bool {
        self.as_written.starts_with(&start.as_written) || self.in_small_letters.starts_with(&start.in_small_letters)
    }
}

/// The skeleton, less any dot that hides in the dot of an `i` or a `j`. Folding `İ` leaves one.
fn skeleton(text: &str) -> String {
    let mut base = ' ';
    let is_seen = |&character: &char| {
        if !is_combining_mark(character) {
            base = character;
        }
        !(character == DOT_ABOVE && matches!(base, 'i' | 'j'))
    };
    unicode_security::skeleton(text).filter(is_seen).collect()
}
