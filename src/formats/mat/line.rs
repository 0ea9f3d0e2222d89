//! The lines around the rows of play: tags, the length, a game's heading and its score.

use crate::formats::transcript::{HIGHEST_SCORE, name};
use crate::rules::BySide;

/// `text` with lines that end in `\n`, and with no other control character but the tab.
pub(super) fn plain(text: &str) -> String {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let invisible = |c: char| c.is_control() || matches!(c, '\u{feff}' | '\u{200b}');
    let kept = text.chars().filter(|&c| c == line_end || c == '\t' || !invisible(c));
    kept.map(|c| if c == line_end { '\n' } else { c }).collect()
}

/// The number that `text` begins with, and what follows. One too large to hold is `u32::MAX`.
pub(super) fn leading_number(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}

/// What follows `word` at the start of `text`, in any letter case.
pub(super) fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The text of a comment line.
pub(super) fn comment(line: &str) -> Option<&str> {
    line.trim().strip_prefix([';', '#']).map(str::trim_start)
}

/// The length in `7 point match`, `7-point match` or `Match to 7`; 0 for `Money session` and the like.
pub(super) fn length(line: &str) -> Option<u32> {
    let line = line.to_ascii_lowercase().replace('-', " ");
    let mut words = line.split_whitespace();
    let number = |word: &str| leading_number(word).filter(|(_, rest)| rest.is_empty()).map(|(number, _)| number);
    match [words.next()?, words.next()?, words.next().unwrap_or_default()] {
        [length, "point" | "points" | "pt", noun] if noun.starts_with("match") => number(length),
        ["match", "to", length] => number(length),
        ["money" | "unlimited", "session" | "game" | "match", ""] => Some(0),
        _ => None,
    }
}

/// The number in `Game 3`, whatever follows it.
pub(super) fn game_number(line: &str) -> Option<u32> {
    let number = after("game", line.trim_start())?.trim_start().trim_start_matches('#');
    leading_number(number).map(|(number, _)| number)
}

/// A line such as `Ann : 0     Bo : 2`.
pub(super) struct ScoreLine {
    pub names: BySide<String>,
    pub score: BySide<u32>,
}

/// Reads a score line. Names may hold colons and digits, so the left one ends at the colon that
/// looks most like the line's last: spaced the same way, with a number and then a gap after it.
pub(super) fn score(line: &str) -> Option<ScoreLine> {
    let points = |text| leading_number(str::trim_start(text)).filter(|&(points, _)| points <= HIGHEST_SCORE);
    let (head, tail) = line.rsplit_once(':')?;
    // A row of play, too, has a number after each colon.
    let (right_score, _) = points(tail).filter(|(_, rest)| !rest.starts_with(['/', '-']))?;
    let spacing =
        |before: &str, after: &str| (before.ends_with(char::is_whitespace), after.starts_with(char::is_whitespace));
    let splits = head.rmatch_indices(':').filter_map(|(colon, _)| {
        let (left_name, rest) = (&head[..colon], &head[colon + 1..]);
        let (left_score, right_name) = points(rest)?;
        let gap = if right_name.starts_with('\t') { 2 } else { right_name.len() - right_name.trim_start().len() };
        let likeness = (gap > 1, spacing(left_name, rest) == spacing(head, tail), gap);
        Some((likeness, left_name, left_score, right_name))
    });
    let (_, left_name, left_score, right_name) = splits.max_by_key(|split| split.0)?;
    Some(ScoreLine {
        names: BySide::new(name(left_name), name(right_name)),
        score: BySide::new(left_score, right_score),
    })
}
