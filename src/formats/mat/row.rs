//! One row of a game, as the things that players did in it.
//!
//! Columns may touch, so a cell is found by how it begins (a roll or a keyword), never by the gap before it.

use std::iter;

use super::cell;
use super::line::leading_number;
use crate::formats::transcript::{Act, Written};

/// Two players' cells and a result, and as many again from a row that has run on.
const MOST_CELLS: usize = 6;
const TAB_STOP: usize = 8;
/// In bytes: a Snowie position with two long names.
const LONGEST_BRACKET: usize = 500;
/// A row's number is written at the right of this many columns.
const NUMBER_WIDTH: usize = 3;

pub(super) struct Row<'a> {
    pub line: u32,
    pub text: &'a str,
    pub number: Option<u32>,
    pub cells: Vec<Cell>,
    /// The first piece of it that is no cell.
    pub damage: Option<&'a str>,
}

pub(super) struct Cell {
    /// How far from the margin it begins, on screen.
    pub offset: usize,
    /// The spaces before it; `None` if there is a tab among them.
    pub gap: Option<usize>,
    pub act: Act,
}

impl<'a> Row<'a> {
    pub fn read(line: u32, text: &'a str) -> Row<'a> {
        let (number, body) = row_number(text).map_or((None, text), |(number, body)| (Some(number), body));
        let body = body.trim_start();
        let margin = text.len() - body.len();
        let mut row = Row { line, text, number, cells: Vec::new(), damage: None };
        for pair in boundaries(body).windows(2) {
            let (start, piece) = (margin + pair[0], body[pair[0]..pair[1]].trim_end());
            let (own, neighbour) = piece.split_at(cell::damaged_neighbour(piece).unwrap_or(piece.len()));
            row.add(start, own);
            row.add(start + own.len(), neighbour);
        }
        row
    }

    fn add(&mut self, start: usize, piece: &'a str) {
        if piece.is_empty() {
            return;
        }
        let Some(act) = cell::read(piece).filter(|_| self.cells.len() < MOST_CELLS) else {
            self.damage.get_or_insert(piece);
            return;
        };
        let before = &self.text[..start];
        let blanks = &before[before.trim_end().len()..];
        let gap = (!blanks.contains('\t')).then(|| blanks.chars().count());
        self.cells.push(Cell { offset: width(before), gap, act });
    }

    /// Whether this can only be a row of play. Prose, too, may hold a keyword, or a time that looks like a roll.
    pub fn is_unmistakable(&self) -> bool {
        let mut acts = self.cells.iter().map(|cell| &cell.act);
        let is_damaged = |act: &Act| matches!(act, Act::PlayAlone { .. } | Act::Roll(_, Written::Damaged { .. }));
        (self.damage.is_none() && !acts.clone().any(is_damaged))
            || acts.any(|act| matches!(act, Act::Roll(_, Written::Legs { .. }) | Act::Win { points: Some(_), .. }))
    }

    pub fn starts_after_one_tab(&self) -> bool {
        let body = row_number(self.text).map_or(self.text, |(_, body)| body);
        body.strip_prefix('\t').is_some_and(|rest| !rest.starts_with(char::is_whitespace))
    }
}

/// The rows in a line: more than one where a line end is missing before a row's number.
pub(super) fn rows_in(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    iter::from_fn(move || {
        let text = rest.take()?;
        let Some(start) = next_row(text) else { return Some(text) };
        rest = Some(&text[start..]);
        Some(&text[..start])
    })
}

fn next_row(text: &str) -> Option<usize> {
    let own_number = row_number(text).map(|(number, _)| number);
    let before_comment = unbracketed(text).take_while(|&(_, c)| !matches!(c, ';' | '#' | '['));
    before_comment.filter(|&(_, c)| c == ')').find_map(|(index, _)| {
        let before = text[..index].trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &text[before.len()..index];
        let (number, gap) = (digits.parse::<u32>().ok()?, before.len() - before.trim_end_matches([' ', '\t']).len());
        // `13/7 2)` has only lost a bracket.
        let is_in_sequence = own_number.is_some_and(|own| own == number || own.checked_add(1) == Some(number));
        let is_row = !before.trim_end().is_empty() && (gap > 1 || (gap == 1 && is_in_sequence));
        is_row.then(|| before.len() - gap.min(NUMBER_WIDTH.saturating_sub(digits.len())))
    })
}

/// The number of a row such as `12) …`, and the text after it.
fn row_number(line: &str) -> Option<(u32, &str)> {
    let (number, rest) = leading_number(line.trim_start())?;
    Some((number, rest.trim_start().strip_prefix([')', '.'])?))
}

fn width(text: &str) -> usize {
    text.chars().fold(0, |width, c| if c == '\t' { (width / TAB_STOP + 1) * TAB_STOP } else { width + 1 })
}

/// Where `body` and each cell in it begin, and where the last one ends: at a comment, if there is one.
fn boundaries(body: &str) -> Vec<usize> {
    let (mut bounds, mut end) = (vec![0], body.len());
    for (index, c) in unbracketed(body) {
        if matches!(c, ';' | '#') {
            end = index;
            break;
        }
        let (before, rest) = body.split_at(index);
        // The `f` lets a keyword touch `off`.
        let begins_word = || !before.ends_with(char::is_alphabetic) || before.ends_with(['f', 'F']);
        // As in `wants to resign`.
        let is_inside_phrase = before.ends_with(" to ");
        let begins_keyword = || begins_word() && !is_inside_phrase && cell::is_keyword(rest);
        if bounds.len() <= MOST_CELLS + 1 && (cell::is_roll(rest) || begins_keyword()) {
            bounds.push(index);
        }
    }
    bounds.push(end);
    bounds
}

/// The characters of `text` with their places, less any that are in brackets.
fn unbracketed(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut resume = 0;
    text.char_indices().filter(move |&(index, c)| {
        if c == '(' && index >= resume {
            resume = index + bracket_length(&text[index..]).unwrap_or(0);
        }
        index >= resume
    })
}

/// The length of the bracket that `text` begins with, if it is closed.
fn bracket_length(text: &str) -> Option<usize> {
    let inside = &text[1..text.floor_char_boundary(LONGEST_BRACKET)];
    let next = inside.find(['(', ')'])?;
    // The names in a Snowie position may hold brackets of their own.
    let position_end = if inside[..next].contains(';') { inside.find(";)") } else { None };
    position_end.map(|end| end + 3).or(inside[next..].starts_with(')').then_some(next + 2))
}
