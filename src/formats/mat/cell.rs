//! One row of a game, as the things that players did in it.
//!
//! Columns may touch, so a cell is found by how it begins (a roll or a keyword), never by the gap before it.

use super::line::{after, leading_number};
use super::quoted;
use crate::rules::Dice;

/// Two players' cells, and a result after them.
const MOST_CELLS: usize = 3;
const TAB_STOP: usize = 8;

/// What a cell says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Act {
    /// A roll, and the text of its play in lower case.
    Roll(Dice, String),
    /// A double, beaver or raccoon, and the value named.
    Double(Option<u32>),
    Take,
    Drop,
    /// `Resigns`, `Losses 3 point` and the like, which programs put in either column.
    GiveUp {
        whole_match: bool,
    },
    Win {
        points: Option<u32>,
        and_match: bool,
    },
}

impl Act {
    /// Whether this is part of the play, rather than of the result.
    pub fn is_turn(&self) -> bool {
        !matches!(self, Act::GiveUp { .. } | Act::Win { .. })
    }
}

pub(super) struct Cell {
    /// How far from the margin it begins, on screen.
    pub offset: usize,
    pub act: Act,
}

/// The number of a row such as `12) …`, and the text after it.
pub(super) fn row_number(line: &str) -> Option<(u32, &str)> {
    let (number, rest) = leading_number(line.trim_start())?;
    Some((number, rest.trim_start().strip_prefix([')', '.'])?))
}

/// The cells of a row, or what is wrong with it.
pub(super) fn cells(line: &str) -> Result<Vec<Cell>, String> {
    let body = row_number(line).map_or(line, |(_, body)| body).trim_start();
    let margin = line.len() - body.len();
    let (starts, end) = boundaries(body);
    if starts.len() > MOST_CELLS {
        return Err("a row holds one turn for each player, but this one holds more".to_owned());
    }
    if end > 0 && starts.first() != Some(&0) {
        return Err(format!(
            "expected a roll such as `31: 8/5 6/5`, a cube action or a result, but found {}",
            quoted(body)
        ));
    }
    let ends = starts.iter().skip(1).chain([&end]);
    let cell = |(&start, &end)| Ok(Cell { offset: width(&line[..margin + start]), act: act(&body[start..end])? });
    starts.iter().zip(ends).map(cell).collect()
}

fn width(text: &str) -> usize {
    text.chars().fold(0, |width, c| if c == '\t' { (width / TAB_STOP + 1) * TAB_STOP } else { width + 1 })
}

/// Where each cell begins, and where the last one ends: at a comment, if there is one.
fn boundaries(body: &str) -> (Vec<usize>, usize) {
    let mut starts = Vec::new();
    let (mut in_brackets, mut in_word) = (false, false);
    for (index, c) in body.char_indices() {
        let rest = &body[index..];
        match c {
            '(' | ')' => in_brackets = c == '(',
            _ if in_brackets => {}
            ';' | '#' => return (starts, index),
            _ if roll(rest).is_some() => starts.push(index),
            _ if (!in_word || body[..index].ends_with(['f', 'F'])) && keyword(rest).is_some() => starts.push(index),
            _ => {}
        }
        // The `f` above lets a keyword touch `off`.
        in_word = c.is_alphabetic();
    }
    (starts, body.len())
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
    (&["resign", "concede"], |_, whole_match| Act::GiveUp { whole_match }),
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

fn act(text: &str) -> Result<Act, String> {
    if let Some(meaning) = keyword(text) {
        let number = leading_number(text.trim_start_matches(|c: char| !c.is_ascii_digit()));
        return Ok(meaning(number.map(|(number, _)| number), text.to_ascii_lowercase().contains("match")));
    }
    let (dice, play) = roll(text)
        .and_then(|([first, second], play)| Dice::new(first, second).zip(Some(play)))
        .ok_or_else(|| format!("{} does not begin with a roll: a die shows 1 to 6", quoted(text)))?;
    Ok(Act::Roll(dice, play.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()))
}
