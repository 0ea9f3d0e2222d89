//! One player's part of a row: a roll and its play, a cube action or a result.

use itertools::Itertools;

use super::line::{after, leading_number};
use super::snowie;
use crate::formats::notation;
use crate::formats::transcript::{Act, VARIANT, Written};
use crate::rules::{Dice, Leg, Side};

const NO_PLAY: [&str; 10] =
    ["", "-", "--", "cannot move", "can't move", "can’t move", "cant move", "no move", "no play", "o-o"];
/// More than any play has.
const MOST_PARTS: usize = 8;
/// Wider than any gap inside a cell.
const COLUMN_GAP: &str = "     ";

/// Whether a roll begins here. It may touch the cell before.
pub(super) fn is_roll(text: &str) -> bool {
    roll(text).is_some()
}

pub(super) fn is_keyword(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && keyword(text).is_some()
}

/// What `text` says, if anything.
pub(super) fn read(text: &str) -> Option<Act> {
    if let Some(meaning) = keyword(text) {
        let number = leading_number(text.trim_start_matches(|c: char| !c.is_ascii_digit()));
        return Some(meaning(number.map(|(number, _)| number), text.to_ascii_lowercase().contains("match")));
    }
    let Some(([first, second], play)) = roll(text) else { return play_alone(text) };
    match (Dice::new(first, second), written(play)) {
        (Some(dice), written) => Some(Act::Roll(dice, written)),
        // Backgammon Studio writes this for a player who resigns instead of rolling.
        (None, Written::Nothing | Written::Unknown) if [first, second] == [0, 0] => {
            Some(Act::GiveUp { whole_match: false })
        }
        (None, _) => play_alone(text),
    }
}

/// Where a neighbour begins inside `text`, if it is too damaged to have been found by its first word.
pub(super) fn damaged_neighbour(text: &str) -> Option<usize> {
    let play = roll(text).map(|(_, play)| play.trim_start());
    let after_gap = text.split_once(COLUMN_GAP).map(|(_, rest)| rest.trim_start());
    let after_gap = after_gap.filter(|rest| rest.starts_with(char::is_alphanumeric));
    let neighbour = match play {
        Some(play) if after("illegal play", play).is_some() => None,
        Some(play) => {
            let is_whole_play = |rest: &&str| rest.len() == play.len() && !rest.contains(':');
            let word_with_colon = || {
                let before = play.split_once(':')?.0.trim_end_matches(|c: char| !c.is_whitespace());
                Some(&play[before.len()..])
            };
            after_gap.filter(|rest| !is_whole_play(rest)).or_else(word_with_colon)
        }
        // A keyword may stand well apart from its own number, and a result from the rest of its words.
        None => after_gap.filter(|rest| rest.contains(' ') && read(text).is_some_and(|act| act.is_turn())),
    };
    neighbour.map(|rest| text.len() - rest.len())
}

fn written(play: &str) -> Written {
    let text = play.split_whitespace().join(" ").to_lowercase();
    if let Some(position) = text.trim_start_matches('(').strip_prefix("illegal play") {
        return match legs(position.trim_matches(['(', ')', ':', ' '])) {
            Some(legs) if !legs.is_empty() => Written::Legs { legs, text },
            _ => Written::Illegal(snowie::read(position)),
        };
    }
    // Annotators add `!` and `?` to plays.
    let bare = text.replace(['!', '?'], "");
    if NO_PLAY.contains(&bare.trim_matches(['(', ')', '.', ' '])) {
        return if text.starts_with('?') { Written::Unknown } else { Written::Nothing };
    }
    match legs(&bare) {
        Some(legs) => Written::Legs { legs, text },
        None => Written::Damaged { legs: bare.split(' ').take(MOST_PARTS).filter_map(legs).concat(), text },
    }
}

/// White's own numbers are the board's, so this leaves the points as they are written.
fn legs(text: &str) -> Option<Vec<Leg>> {
    notation::parse(VARIANT, Side::White, text).ok()
}

fn play_alone(text: &str) -> Option<Act> {
    let play = text.split_once(':').map_or(text, |(_, play)| play);
    legs(play).filter(|legs| !legs.is_empty()).map(|legs| Act::PlayAlone { legs, text: text.to_owned() })
}

/// The faces in `31:` or `3-1:`, which may be impossible, and the text after the colon.
fn roll(text: &str) -> Option<([u8; 2], &str)> {
    let (first, second, length) = match *text.as_bytes() {
        [first, second, b':', ..] => (first, second, 3),
        [first, b'-', second, b':', ..] | [first, second, b' ', b':', ..] => (first, second, 4),
        _ => return None,
    };
    (first.is_ascii_digit() && second.is_ascii_digit()).then(|| ([first - b'0', second - b'0'], &text[length..]))
}

/// Makes an act of a cell's first number and of whether it mentions the match.
type Meaning = fn(Option<u32>, bool) -> Act;

const KEYWORDS: [(&[&str], Meaning); 6] = [
    (&["double", "redouble", "beaver", "raccoon", "racoon", "otter"], |value, _| Act::Double(value)),
    (&["take", "accept"], |_, _| Act::Take),
    (&["drop", "pass", "reject", "refuse", "decline"], |_, _| Act::Drop),
    (&["resign", "wants to resign", "concede"], |_, whole_match| Act::GiveUp { whole_match }),
    (&["losses", "loses", "forfeit"], |_, _| Act::GiveUp { whole_match: true }),
    (&["win"], |points, and_match| Act::Win { points, and_match }),
];

fn keyword(text: &str) -> Option<Meaning> {
    let is_whole = |rest: &str| {
        let ends_word = |ending| after(ending, rest).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
        ["", "s", "es", "d", "ed"].into_iter().any(ends_word)
    };
    let begins = |stems: &[&str]| stems.iter().any(|stem| after(stem, text).is_some_and(is_whole));
    KEYWORDS.iter().find(|(stems, _)| begins(stems)).map(|&(_, meaning)| meaning)
}
