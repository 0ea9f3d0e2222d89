//! The tags and comments of a match file, such as `; [Event "Club final"]`.

use super::line::after;
use crate::formats::transcript::{Header, LONGEST_GNUBG_NAME, Occasion, length_or_money, name};
use crate::matchplay::{MatchEnd, MatchResult};
use crate::rules::{BySide, Layout, Side};

/// Stands for `"` in a tag's value, which has no escapes that other programs know.
const QUOTE_IN_VALUE: &str = "＂";
/// What a comment may say before the match's date.
const BEFORE_DATE: [&str; 3] = ["started on ", "played on ", "date:"];

pub(super) fn write_tag(name: &str, value: &str) -> String {
    format!("; [{name} \"{}\"]", value.replace('"', QUOTE_IN_VALUE))
}

pub(super) struct Tag {
    /// In lower case, with no spaces.
    name: String,
    value: String,
}

impl Tag {
    /// Reads `[Name "value"]`, or the older `[matchtitle value]`.
    pub fn read(text: &str) -> Option<Tag> {
        let inside = text.trim().strip_prefix('[')?;
        let (name, value) = match after("matchtitle ", inside) {
            Some(title) => ("event", title.strip_suffix(']').unwrap_or(title)),
            None => {
                let (name, rest) = inside.split_once(['"', '“'])?;
                (name, rest.rsplit_once(['"', '”']).map_or(rest.trim_end_matches(']'), |(value, _)| value))
            }
        };
        Some(Tag { name: squeezed(name), value: value.trim().replace(QUOTE_IN_VALUE, "\"") })
    }
}

fn squeezed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[derive(Default)]
pub(super) struct Tags {
    pub header: Header,
    /// Players 1 and 2, whom some programs put in each other's columns.
    players: BySide<String>,
    /// A date that a comment gives, for a file with no tag for one.
    remarked_date: Option<(u32, String)>,
}

impl Tags {
    pub fn add(&mut self, line: u32, Tag { name: tag, value }: Tag) -> Result<(), &'static str> {
        let (header, word) = (&mut self.header, squeezed(&value));
        let on = matches!(word.as_str(), "on" | "true" | "yes" | "1");
        let lost = |reason| {
            let winner = [("player1", Side::Black), ("player2", Side::White)].into_iter().find(|tag| tag.0 == word);
            winner.map(|(_, winner)| MatchResult { winner, reason })
        };
        let fill = |field: &mut Option<String>| *field = field.take().or_else(|| Occasion::text(&value));
        match tag.as_str() {
            "variation" if word == "nackgammon" => header.layout = Some(Layout::Nackgammon),
            "variation" if !matches!(word.as_str(), "backgammon" | "standard" | "") => {
                return Err("only backgammon and Nackgammon can be imported from a match file");
            }
            "matchlength" => header.length = header.length.or(word.parse().ok().map(length_or_money)),
            "jacoby" => header.jacoby = Some(on),
            "crawford" => header.no_crawford = !on,
            "beaver" | "beavers" => header.beavers = on,
            "cubelimit" => (header.no_cube, header.max_cube) = (word == "1", word.parse().ok()),
            "forfeit" => header.result = lost(MatchEnd::Forfeit),
            "timeout" => header.result = lost(MatchEnd::Timeout),
            "voided" => header.is_voided = on,
            "event" | "tournament" => fill(&mut header.occasion.event_name),
            "round" => fill(&mut header.occasion.event_round),
            "site" | "place" => fill(&mut header.occasion.site),
            "eventtime" | "time" | "utctime" => fill(&mut header.time_of_day),
            "eventdate" | "date" | "utcdate" if header.date.is_none() => {
                header.date = Occasion::text(&value).map(|date| (line, date));
            }
            "player1" => self.players.white = name(&value),
            "player2" => self.players.black = name(&value),
            _ => {}
        }
        Ok(())
    }

    pub fn add_comment(&mut self, line: u32, comment: &str) {
        let date = BEFORE_DATE.iter().find_map(|words| after(words, comment)).and_then(Occasion::text);
        let date = date.filter(|date| date.starts_with(|c: char| c.is_ascii_digit()));
        self.remarked_date = self.remarked_date.take().or(date.map(|date| (line, date)));
    }

    /// The name on a score line, or the tag's if that is the same name before it was cut short.
    pub fn whole_name(&self, side: Side, on_score_line: &str) -> String {
        // A cut falls up to three bytes early, to spare a letter, and a space before it is dropped.
        let may_be_cut = on_score_line.len() + 4 >= LONGEST_GNUBG_NAME;
        let mut tagged = [side, !side].into_iter().map(|side| self.players[side].as_str());
        tagged.find(|whole| may_be_cut && whole.starts_with(on_score_line)).unwrap_or(on_score_line).to_owned()
    }

    pub fn into_header(self) -> Header {
        Header { date: self.header.date.or(self.remarked_date), ..self.header }
    }
}
