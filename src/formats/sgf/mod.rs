//! Backgammon matches in the Smart Game Format, as GNU Backgammon saves them. Analysis and comments are skipped.

mod game;
mod syntax;

use std::borrow::Cow;

use encoding_rs::{BIG5, Encoding, GB18030, GBK, SHIFT_JIS, UTF_8};

use super::encoding;
use super::transcript::{
    Header, Imported, MOST_EVENTS, Occasion, ReadError, Source, Transcript, length_or_money, name,
};
use crate::matchplay::Time;
use crate::rules::{BySide, Layout};
use game::{GameReader, has_rule};
use syntax::{Token, Tokens};

/// A match to 7 with analysis takes about 400 KB, and one to 25 about 2 MB.
pub(crate) const MOST_BYTES: usize = 8 << 20;
/// The format's number for backgammon.
const BACKGAMMON: &str = "6";
const OTHER_GAME: &str = "this .sgf file is not of backgammon (`GM[6]`), but of Go or another game";

/// Reads a file of up to 8 MB, as [`mat::read`](super::mat::read) does a match file.
///
/// With no charset, the encoding is the one that the file declares, or is told from the bytes.
pub fn read<'a>(file: impl Into<Source<'a>>, now: Time) -> Result<Imported, ReadError> {
    let Source { bytes, charset } = file.into();
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let charset = charset.or_else(|| declared_charset(&head));
    let is_escaped_by_byte = head.contains("AP[GNU Backgammon") && bytes.len() <= MOST_BYTES;
    let bytes = if is_escaped_by_byte { with_whole_letters(bytes, encoding::of(bytes, charset)) } else { bytes.into() };
    let (text, doubt) = Source { bytes: &bytes, charset }.decode(MOST_BYTES)?;
    let mut reader = Reader::default();
    let mut tokens = Tokens::new(&text);
    while let Some(token) = tokens.next() {
        reader.read(tokens.line(), token)?;
    }
    if !reader.is_backgammon {
        return Err(ReadError::at(1, OTHER_GAME));
    }
    let mut games: Vec<_> = reader.games.into_iter().map(GameReader::finish).collect();
    if let Some(last) = games.last_mut() {
        last.is_cut_short = tokens.is_in_game();
    }
    Transcript { header: reader.header, names: reader.names, games, warnings: doubt.into_iter().collect() }.import(now)
}

/// GNU Backgammon declares UTF-8 even when it has copied names in another encoding, so that is not believed.
fn declared_charset(head: &str) -> Option<&'static Encoding> {
    let (label, _) = head.split_once("CA[")?.1.split_once(']')?;
    Encoding::for_label_no_replacement(label.as_bytes()).filter(|declared| declared.output_encoding() != UTF_8)
}

/// Takes out the escape that GNU Backgammon puts inside a letter whose second byte looks like `\` or `]`.
fn with_whole_letters<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, [u8]> {
    if ![SHIFT_JIS, BIG5, GBK, GB18030].contains(&encoding) {
        return bytes.into();
    }
    let is_first_of_two: [bool; 256] = std::array::from_fn(|byte| {
        encoding.decode_without_bom_handling_and_without_replacement(&[byte as u8]).is_none()
    });
    let (mut whole, mut rest) = (Vec::with_capacity(bytes.len()), bytes.iter().copied().peekable());
    while let Some(byte) = rest.next() {
        whole.push(byte);
        if is_first_of_two[usize::from(byte)] {
            rest.next_if_eq(&b'\\');
            whole.extend(rest.next());
        }
    }
    whole.into()
}

#[derive(Default)]
struct Reader {
    header: Header,
    names: BySide<String>,
    games: Vec<GameReader>,
    /// A file that names no game is of Go.
    is_backgammon: bool,
    least_events: usize,
}

impl Reader {
    fn read(&mut self, line: u32, token: Token) -> Result<(), ReadError> {
        let entries_before = self.games.last().map_or(0, GameReader::entries);
        match (token, self.games.last_mut()) {
            (Token::Game, _) => {
                self.games.push(GameReader::new(line));
                self.least_events += 1;
            }
            (Token::Node, Some(game)) => game.end_node(),
            (Token::Stray(text), Some(game)) => game.skip(line, text),
            (Token::Value { property, text }, Some(game)) => {
                game.read(line, property, text);
                self.read_match_property(line, property, text).map_err(|cause| ReadError::at(line, cause))?;
            }
            (_, None) => {}
        }
        self.least_events += self.games.last().map_or(0, GameReader::entries).saturating_sub(entries_before);
        if self.least_events > MOST_EVENTS { Err(ReadError::too_many_events(line)) } else { Ok(()) }
    }

    /// Every game repeats most of these. The first game's are the match's.
    fn read_match_property(&mut self, line: u32, property: &str, text: &str) -> Result<(), &'static str> {
        let (header, is_first_game) = (&mut self.header, self.games.len() == 1);
        let plain = || syntax::unescape(text);
        match property {
            "GM" if text.trim() != BACKGAMMON => return Err(OTHER_GAME),
            "GM" => self.is_backgammon = true,
            "RU" if text.contains("Hypergammon") => {
                return Err("only backgammon and Nackgammon can be imported from a match file");
            }
            "MI" if !is_first_game && text == "game:0" => {
                return Err("a second match begins here; import one match at a time");
            }
            _ if !is_first_game => {}
            "MI" => {
                let length = text.strip_prefix("length:").and_then(|length| length.trim().parse().ok());
                header.length = header.length.or(length.map(length_or_money));
            }
            "RU" => {
                let has = |rule| has_rule(text, rule);
                (header.jacoby, header.no_cube) = (Some(has("Jacoby")), has("NoCube"));
                (header.no_crawford, header.beavers) = (!has("Crawford"), has("Beaver") || has("Beavers"));
                header.layout = has("Nackgammon").then_some(Layout::Nackgammon);
            }
            // GNU Backgammon leaves `RU` out when no rule is in force.
            "AP" if text.starts_with("GNU Backgammon") && header.jacoby.is_none() => header.no_crawford = true,
            "PW" => self.names.white = name(&plain()),
            "PB" => self.names.black = name(&plain()),
            "DT" => header.date = Occasion::text(&plain()).map(|date| (line, date)),
            "EV" => header.occasion.event_name = Occasion::text(&plain()),
            "RO" => header.occasion.event_round = Occasion::text(&plain()),
            "PC" => header.occasion.site = Occasion::text(&plain()),
            _ => {}
        }
        Ok(())
    }
}
