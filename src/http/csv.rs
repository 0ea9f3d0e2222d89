//! Tables for spreadsheets, in which users' text stays text.

use actix_web::web::Bytes;
use serde::{Serialize, Serializer};

pub(super) const MEDIA_TYPE: &str = "text/csv; charset=utf-8";
/// Without it, a spreadsheet reads the file in the computer's own code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What a formula can begin with, in both widths.
const FORMULA_STARTS: &str = "=+-@＝＋－＠";
/// Where a spreadsheet with other settings would begin a new cell.
const OTHER_SEPARATORS: &str = ";\t\r\n";

/// A struct whose fields are a table's columns.
pub(super) trait Row: Serialize + Default {}

/// A cell that a user wrote. An apostrophe goes before whatever could start a formula.
#[derive(Default)]
pub(super) struct Text(String);

impl Text {
    pub fn new(text: Option<&str>) -> Text {
        let (mut guarded, mut is_at_start) = (String::new(), true);
        for character in text.unwrap_or_default().chars() {
            if is_at_start && FORMULA_STARTS.contains(character) {
                guarded.push('\'');
            }
            let is_padding = character.is_whitespace() || character == '"';
            is_at_start = OTHER_SEPARATORS.contains(character) || (is_at_start && is_padding);
            guarded.push(character);
        }
        Text(guarded)
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

/// A play in notation. A spreadsheet would take `13/8` or `6/5/4` for a date, unless a tab follows it.
#[derive(Default, Serialize)]
pub(super) struct Notation(String);

impl Notation {
    pub fn new(play: Option<String>) -> Notation {
        let play = play.unwrap_or_default();
        let looks_like_a_date = play.contains('/') && play.chars().all(|c| c.is_ascii_digit() || c == '/');
        Notation(if looks_like_a_date { play + "\t" } else { play })
    }
}

/// A file's first line.
pub(super) fn heading<R: Row>() -> Bytes {
    let with_a_blank_row = write([R::default()], true);
    let line = with_a_blank_row.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    [BYTE_ORDER_MARK.as_bytes(), line].concat().into()
}

pub(super) fn lines(rows: impl IntoIterator<Item = impl Row>) -> Bytes {
    write(rows, false).into()
}

fn write(rows: impl IntoIterator<Item = impl Row>, with_heading: bool) -> Vec<u8> {
    let mut style = csv::WriterBuilder::new();
    // A cell with the mark of a comment is quoted, and one with a tab must be: LibreOffice also splits at tabs.
    style.has_headers(with_heading).terminator(csv::Terminator::CRLF).comment(Some(b'\t'));
    let mut table = style.from_writer(Vec::new());
    rows.into_iter().for_each(|row| table.serialize(row).expect("a row is plain values"));
    table.into_inner().expect("writing to memory cannot fail")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_could_begin_a_cell_begins_a_formula() {
        for (text, cell) in [
            ("=1+1", "'=1+1"),
            (" @sum", " '@sum"),
            ("＋1", "'＋1"),
            ("a;=1", "a;'=1"),
            ("a\n\"-1", "a\n\"'-1"),
            ("Ása-María", "Ása-María"),
        ] {
            assert_eq!(Text::new(Some(text)).0, cell);
        }
    }
}
