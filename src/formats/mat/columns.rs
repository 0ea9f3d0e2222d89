//! Which player a cell belongs to. Every program has its own columns, so they are measured in the file.

use super::cell::{self, Cell};
use crate::rules::Side;

/// Where the columns begin in GNU Backgammon's files, for a file with no full row to measure.
const USUAL: (usize, usize) = (5, 33);
/// Keywords in the left column stand a little to the right of its rolls.
const LEFT_SLACK: usize = 7;
/// A long left cell pushes its neighbour along, so full rows can make the left column seem far wider than it is.
const MOST_SLACK: usize = 14;

/// A line that holds cells.
pub(super) struct Row<'a> {
    pub line: u32,
    pub text: &'a str,
    pub numbered: bool,
    pub cells: Vec<Cell>,
}

impl Row<'_> {
    fn starts_after_one_tab(&self) -> bool {
        let body = cell::row_number(self.text).map_or(self.text, |(_, body)| body);
        body.strip_prefix('\t').is_some_and(|rest| !rest.starts_with(char::is_whitespace))
    }
}

pub(super) struct Columns {
    /// The least offset of a cell in the right column.
    divide: usize,
    /// False once mail or a web page has squeezed every gap to one space.
    has_gaps: bool,
    /// False once every line has lost its leading spaces.
    has_indents: bool,
    /// Whether one tab leads to the left column. Otherwise it stands for a gap of unknown width.
    tab_leads_left: bool,
}

impl Columns {
    pub fn measure<'a>(rows: impl Iterator<Item = &'a Row<'a>> + Clone) -> Columns {
        let full_rows = rows.clone().filter(|row| row.cells.len() == 2);
        let median = |cell: usize| {
            let mut offsets: Vec<usize> = full_rows.clone().map(|row| row.cells[cell].offset).collect();
            offsets.sort_unstable();
            offsets.get(offsets.len() / 2).copied()
        };
        let (left, right) = median(0).zip(median(1)).unwrap_or(USUAL);
        let has_gap = |row: &Row| {
            let blanks = row.text.trim_end().chars().map(char::is_whitespace);
            blanks.clone().zip(blanks.skip(1)).any(|pair| pair == (true, true))
        };
        Columns {
            // Not halfway: where tabs part the cells, an empty left cell is only one tab wide.
            divide: left + (right.saturating_sub(left) / 3).clamp(LEFT_SLACK, MOST_SLACK),
            has_gaps: rows.clone().any(has_gap),
            has_indents: rows.clone().any(|row| row.text.starts_with(char::is_whitespace)),
            tab_leads_left: full_rows.clone().any(Row::starts_after_one_tab),
        }
    }

    /// The side of a row's cell, unless the layout does not tell.
    pub fn side(&self, row: &Row, cell: usize) -> Option<Side> {
        let starts_right = row.cells[0].offset >= self.divide;
        let placed =
            self.has_gaps && (row.numbered || self.has_indents) && (self.tab_leads_left || !row.starts_after_one_tab());
        match (cell, row.cells.len()) {
            (0, _) if placed && starts_right => Some(Side::Black),
            _ if placed && starts_right => None,
            (0, 1) => placed.then_some(Side::White),
            (0, _) => Some(Side::White),
            (1, _) => Some(Side::Black),
            _ => None,
        }
    }
}
