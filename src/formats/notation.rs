//! Plays as players write them: `24/18 13/11`, `bar/22*`, `6/off(2)`, `24/18*/13`.
//!
//! Points are the mover's own numbers, which in the Icelandic games are the board's.
//! Whatever [`write()`] gives, [`parse`] reads back as the same play.
//!
//! ```
//! use kotra::formats::notation;
//! use kotra::rules::{Dice, Position, Side, Variant};
//!
//! let variant = Variant::Backgammon;
//! let start = Position::new(variant, variant.start_board(None), Side::Black)?;
//! let legs = notation::parse(variant, Side::Black, "6-5, 8-5")?;
//! let play = start.resolve(Dice::new(3, 1).unwrap(), &legs)?;
//! assert_eq!(notation::write(variant, Side::Black, play.steps()), "8/5 6/5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::cmp::Reverse;
use std::fmt::Write;

use crate::rules::{BAR, Leg, OFF, Side, Step, Variant};

/// More than any roll gives, yet enough for the rules to say what is wrong with a long play.
const MOST_LEGS: usize = 16;

/// Text that is not notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read `{part}` as part of a play; write parts such as 24/18, bar/22*, 13/7/5 or 6/off(2)")]
pub struct NotationError {
    part: String,
}

/// Reads `side`'s play as legs for [`Position::resolve`](crate::rules::Position::resolve).
///
/// Letter case, commas, extra spaces, `-` for `/`, `25` or `b` for the bar, `0` or `o` for off,
/// and missing stars are all accepted.
pub fn parse(variant: Variant, side: Side, text: &str) -> Result<Vec<Leg>, NotationError> {
    let mut legs = Vec::new();
    for part in parts(text) {
        let unreadable = || NotationError { part: part.chars().take(24).collect() };
        let (points, times) = read_part(&part).ok_or_else(unreadable)?;
        if legs.len() + (points.len() - 1) * times > MOST_LEGS {
            return Err(unreadable());
        }
        let board_number = |own| variant.own_number(side, own);
        for _ in 0..times {
            legs.extend(points.windows(2).map(|pair| Leg::written(board_number(pair[0]), board_number(pair[1]))));
        }
    }
    Ok(legs)
}

/// Splits at commas and spaces, except spaces inside a part, as in `13 / 7 (2)`.
fn parts(text: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    let text = text.to_lowercase().replace('-', "/");
    for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()) {
        match parts.last_mut() {
            Some(part) if part.ends_with(['/', '(']) || word.starts_with(['/', '*', '(', ')']) => part.push_str(word),
            _ => parts.push(word.to_owned()),
        }
    }
    parts
}

fn read_part(part: &str) -> Option<(Vec<u8>, usize)> {
    let (path, times) = match part.trim_end_matches('*').split_once('(') {
        Some((path, count)) => (path, count.strip_suffix(')')?.parse().ok().filter(|n| (1..=4).contains(n))?),
        None => (part, 1),
    };
    let read_point = |name: &str| match name.trim_end_matches('*') {
        "bar" | "b" => Some(BAR),
        "off" | "o" => Some(OFF),
        number => number.parse().ok().filter(|&point| point <= BAR),
    };
    let points: Vec<u8> = path.split('/').map(read_point).collect::<Option<_>>()?;
    (points.len() >= 2).then_some((points, times))
}

/// One checker's path: its start, its hits on the way and its end, each with whether it hit there.
type Path = Vec<(u8, bool)>;

/// How far steps may be rearranged and still be read back as the same play.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Free,
    /// Whole paths may be, but steps are joined into paths in the order they were made.
    PathsFree,
    Kept,
}

impl Order {
    fn of(variant: Variant) -> Order {
        match variant {
            Variant::Backgammon => Order::Free,
            // Joining steps out of their order could describe a way through a forbidden wall.
            Variant::LongNardy => Order::PathsFree,
            Variant::Icelandic | Variant::IcelandicTraditional => Order::Kept,
        }
    }
}

/// Writes the steps of `side`'s play. In the Icelandic games their order can matter, and is kept.
pub fn write(variant: Variant, side: Side, steps: &[Step]) -> String {
    let own = |point| variant.own_number(side, point);
    let mut steps = steps.to_vec();
    let order = Order::of(variant);
    if order == Order::Free {
        steps.sort_by_key(|step| (Reverse(own(step.from)), Reverse(own(step.to))));
    }
    let mut paths: Vec<Path> = Vec::new();
    for step in steps {
        let open_from = if order == Order::Kept { paths.len().saturating_sub(1) } else { 0 };
        let ends_here = |path: &&mut Path| path.last().is_some_and(|&(point, _)| point == own(step.from));
        match paths[open_from..].iter_mut().rev().find(ends_here) {
            Some(path) => {
                path.pop_if(|&mut (_, hit)| !hit);
                path.push((own(step.to), step.hit));
            }
            None => paths.push(vec![(own(step.from), false), (own(step.to), step.hit)]),
        }
    }
    if order != Order::Kept {
        paths.sort_by_key(|path| Reverse((path[0].0, path[path.len() - 1].0)));
    }
    let same_points = |a: &Path, b: &Path| a.iter().map(|stop| stop.0).eq(b.iter().map(|stop| stop.0));
    paths.chunk_by(same_points).map(write_part).collect::<Vec<_>>().join(" ")
}

fn write_part(repeats: &[Path]) -> String {
    let mut text = String::new();
    for (index, &(point, _)) in repeats[0].iter().enumerate() {
        let slash = if index > 0 { "/" } else { "" };
        let star = if repeats.iter().any(|path| path[index].1) { "*" } else { "" };
        let _ = match point {
            BAR => write!(text, "{slash}bar"),
            OFF => write!(text, "{slash}off"),
            _ => write!(text, "{slash}{point}{star}"),
        };
    }
    if repeats.len() > 1 {
        let _ = write!(text, "({})", repeats.len());
    }
    text
}
