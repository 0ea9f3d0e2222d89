//! Which player a cell belongs to. Every program has its own columns, so they are measured in the file.

use super::row::{Cell, Row};
use crate::formats::transcript::{Act, Written};
use crate::rules::Side;

/// Where the columns begin in GNU Backgammon's files, for a file with no full row to measure.
const USUAL: (usize, usize) = (5, 33);
/// Keywords in the left column stand a little to the right of its rolls.
const LEFT_SLACK: usize = 7;
/// A long left cell pushes its neighbour along, so full rows can make the left column seem far wider than it is.
const MOST_SLACK: usize = 14;
/// No program that pads its left column makes it narrower.
const LEAST_WIDTH: usize = 22;
/// The widest gap between the parts of one cell.
const GAP_IN_CELL: usize = 4;

pub(super) struct Columns {
    /// The least offset of a cell that is alone in the right column.
    divide: usize,
    /// The least offset of a cell that follows one in the left column, if spaces pad that column to a width.
    padded_to: Option<usize>,
    /// False once mail or a web page has squeezed every gap to one space.
    has_gaps: bool,
    /// False once every line has lost its leading spaces.
    has_indents: bool,
    /// Whether one tab leads to the left column. Otherwise it stands for a gap of unknown width.
    tab_leads_left: bool,
}

impl Columns {
    /// `has_padded_score` tells whether a score line has a wide gap, for a file with too few rows to show one.
    pub fn measure<'a>(rows: impl Iterator<Item = &'a Row<'a>> + Clone, has_padded_score: bool) -> Columns {
        let full_rows = rows.clone().filter(|row| match row.cells.as_slice() {
            [_, second] => row.damage.is_none() && !could_share_a_cell(second),
            _ => false,
        });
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
        let is_padded = has_padded_score || full_rows.clone().any(|row| row.cells[1].gap > Some(GAP_IN_CELL));
        Columns {
            // Not halfway: where tabs part the cells, an empty left cell is only one tab wide.
            divide: left + (right.saturating_sub(left) / 3).clamp(LEFT_SLACK, MOST_SLACK),
            padded_to: is_padded.then(|| right.saturating_sub(GAP_IN_CELL).min(left + LEAST_WIDTH)),
            has_gaps: rows.clone().any(has_gap),
            has_indents: rows.clone().any(|row| row.text.starts_with(char::is_whitespace)),
            tab_leads_left: full_rows.clone().any(Row::starts_after_one_tab),
        }
    }

    /// The side of each of a row's cells, unless the layout does not tell.
    pub fn sides(&self, row: &Row) -> Vec<Option<Side>> {
        let mut sides: Vec<Option<Side>> = Vec::new();
        for (index, cell) in row.cells.iter().enumerate() {
            sides.push(match sides.last() {
                None => self.first_side(row),
                Some(&before) if index == 1 && before != Some(Side::Black) => self.second_side(&row.cells[0], cell),
                Some(&before) => before.filter(|_| ends_right_cell(&row.cells[index - 1], cell)),
            });
        }
        sides
    }

    fn first_side(&self, row: &Row) -> Option<Side> {
        let is_placed = self.has_gaps
            && (row.number.is_some() || self.has_indents)
            && (self.tab_leads_left || !row.starts_after_one_tab());
        match row.cells.as_slice() {
            // Stray text has pushed both along.
            [_, second, ..] if row.damage.is_some() && second.act.is_turn() => Some(Side::White),
            // Words before a result, as in `Player 2 wins 1 point`, put it in no column.
            [only] if row.damage.is_some() && only.gap == Some(1) && could_share_a_cell(only) => None,
            [first, ..] if is_placed && first.offset >= self.divide => Some(Side::Black),
            [_] if !is_placed => None,
            [first, second] if !is_placed && is_unplayed(first) && could_share_a_cell(second) => None,
            _ => Some(Side::White),
        }
    }

    /// JavaFIBS writes `41:  Wins 1 point` in one cell, when the opponent resigns after the winner has rolled.
    fn second_side(&self, first: &Cell, second: &Cell) -> Option<Side> {
        match self.padded_to {
            _ if !could_share_a_cell(second) || !matches!(first.act, Act::Roll(..)) => Some(Side::Black),
            Some(right) if second.offset < right => Some(Side::White),
            None if is_unplayed(first) => None,
            _ => Some(Side::Black),
        }
    }
}

/// Whether `cell` is a result that stands close to what is before it.
fn could_share_a_cell(cell: &Cell) -> bool {
    matches!(cell.act, Act::Win { .. }) && cell.gap.is_some_and(|gap| gap <= GAP_IN_CELL)
}

/// Whether `cell` is a result in the right column's cell `before`, rather than the start of a row that has run on.
fn ends_right_cell(before: &Cell, cell: &Cell) -> bool {
    match (&before.act, &cell.act) {
        (Act::Roll(..), Act::Win { .. }) => is_unplayed(before) || could_share_a_cell(cell),
        _ => false,
    }
}

fn is_unplayed(cell: &Cell) -> bool {
    matches!(cell.act, Act::Roll(_, Written::Nothing | Written::Unknown))
}
