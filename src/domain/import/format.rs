//! Tells what kind of file this is from its first bytes, and what to do with a kind that is not read.

use super::imported::ImportError;
use crate::formats::{sgf, xg};

/// The largest file of any kind, and of any kind but `.xg`.
pub(crate) const MOST_FILE_BYTES: usize = xg::MOST_BYTES;
pub(crate) const MOST_TEXT_BYTES: usize = sgf::MOST_BYTES;
/// What the events of the longest match take, with its transcript. A text is also held decoded.
const MOST_EVENT_BYTES: usize = 3 << 20;
const EVENT_BYTES_A_BYTE: usize = 32;
/// Enough to tell any kind.
pub(super) const HEAD_BYTES: usize = 1024;

const IMAGE: &str = "a picture; import the match's .mat, .sgf or .xg file instead";
/// Kinds with a mark at a fixed place, each with its name and the advice for it.
const MARKED: [(usize, &[u8], &str); 13] = [
    (0, b"\x1f\x8b", "a gzip file; unpack it, or send it with `Content-Encoding: gzip`"),
    (0, b"7z\xbc\xaf", "a 7z archive; unpack it, or make a zip of its files"),
    (0, b"Rar!\x1a", "a RAR archive; unpack it, or make a zip of its files"),
    (4, b"1AY&SY", "a bzip2 file; unpack it first"),
    (0, b"\xfd7zXZ", "an xz file; unpack it first"),
    (0, b"\x28\xb5\x2f\xfd", "a Zstandard file; unpack it first"),
    (257, b"ustar", "a tar archive; unpack it, or make a zip of its files"),
    (0, b"%PDF-", "a PDF document; import the match's .mat, .sgf or .xg file instead"),
    (0, b"\xd0\xcf\x11\xe0", "a Word or Excel document; save it as plain text"),
    (0, b"{\\rtf", "an RTF document; save it as plain text"),
    (0, b"SQLite format", "an SQLite database, which holds no plays; import the matches' .sgf files instead"),
    (0, b"\x89PNG", IMAGE),
    (0, b"\xff\xd8\xff", IMAGE),
];
const BGBLITZ: &str = "a BGBlitz file (.bgf); in that program, export the match as .mat";
const WEB_PAGE: &str = "a web page; download the match itself as .mat, .sgf or .xg";
/// Kinds of text, by how they begin in lower case and with no spaces.
const OTHER_TEXTS: [(&str, &str); 6] = [
    ("<!doctypehtml", WEB_PAGE),
    ("<html", WEB_PAGE),
    ("<?xml", "an XML file; export the match as .mat, .sgf or .xg"),
    ("xgid=", "a position, not a match; give it as `start.xgid` of a new match"),
    ("scoreis", "a FIBS `oldmoves` listing; open it in GNU Backgammon and save it as .sgf"),
    ("matchid:", "a TrueMoneyGames file (.tmg); open it in GNU Backgammon and save it as .sgf"),
];

pub(super) enum Format {
    Record,
    Sgf,
    Xg,
    /// A `.mat` file, if anything.
    Text,
    Zip,
    /// What it is, and what to do instead.
    Other(String),
}

impl Format {
    pub fn of(file: &[u8]) -> Format {
        let has = |at: usize, mark: &[u8]| file.get(at..).is_some_and(|rest| rest.starts_with(mark));
        if let Some((.., kind)) = MARKED.iter().find(|(at, mark, _)| has(*at, mark)) {
            return Format::Other(refusal(kind));
        }
        match opening(file) {
            _ if has(0, xg::MARK) => Format::Xg,
            _ if [b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08"].iter().any(|mark| has(0, *mark)) => Format::Zip,
            text if text.starts_with('{') && text.contains(r#""format":"bgf""#) => Format::Other(refusal(BGBLITZ)),
            text if text.starts_with('{') => Format::Record,
            text if text.starts_with("(;") => Format::Sgf,
            _ => Format::Text,
        }
    }
}

/// The memory that importing a file takes besides its own bytes, unless it is too large to be read at all.
pub(crate) fn working_bytes(file: &[u8]) -> Result<usize, ImportError> {
    let most = match Format::of(file) {
        Format::Xg => MOST_EVENT_BYTES,
        _ if file.len() <= MOST_TEXT_BYTES => MOST_TEXT_BYTES,
        _ => return Err(ImportError::larger_than("a file that is not eXtreme Gammon's", MOST_TEXT_BYTES)),
    };
    Ok(most.min(file.len() * EVENT_BYTES_A_BYTE))
}

/// What to say of text that is no match file, if its kind is known. A web page may hold one, so this is asked last.
pub(super) fn other_text(file: &[u8]) -> Option<String> {
    let text = opening(file);
    OTHER_TEXTS.iter().find(|(start, _)| text.starts_with(start)).map(|(_, kind)| refusal(kind))
}

fn refusal(kind: &str) -> String {
    format!("this is {kind}")
}

/// The first visible characters in lower case, alike in UTF-8 and UTF-16 and with or without a byte order mark.
fn opening(file: &[u8]) -> String {
    let is_mark = |byte: &&u8| matches!(byte, 0xef | 0xbb | 0xbf | 0xff | 0xfe);
    let visible = file.iter().skip_while(is_mark).filter(|&&byte| byte > b' ');
    visible.take(100).map(|byte| char::from(byte.to_ascii_lowercase())).collect()
}
