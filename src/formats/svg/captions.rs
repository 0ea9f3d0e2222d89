//! The words around the board: the game's terms, each player's name and score, and what is happening.

use super::canvas::{Canvas, GOLD, MUTED, PAPER, Type, is_printable};
use super::checkers;
use super::geometry::{CENTRE, FRAME, Spot, downward};
use super::last_play::LastPlay;
use crate::formats::notation;
use crate::matchplay::{Length, MatchEnd, Phase, State, Status};
use crate::rules::{Board, BySide, Side};

const LONGEST_NAME: usize = 32;
const NAME_WIDTH: f32 = 400.0;
const HEADING_HEIGHT: f32 = 26.0;

pub(super) struct Captions<'a> {
    state: &'a State,
    board: &'a Board,
    last: Option<LastPlay<'a>>,
    names: BySide<String>,
}

impl<'a> Captions<'a> {
    pub fn new(state: &'a State, board: &'a Board, last: Option<LastPlay<'a>>, names: BySide<&str>) -> Self {
        Captions { state, board, last, names: BySide::from_fn(|side| shown_name(names[side], side)) }
    }

    pub fn title(&self) -> String {
        let (names, score) = (&self.names, self.state.score);
        format!("{} {}–{} {}", names.white, score.white, score.black, names.black)
    }

    /// The picture in words, for those who cannot see it.
    pub fn description(&self) -> String {
        let news = Side::BOTH.into_iter().filter_map(|side| Some(format!(" {side}: {}.", self.news(side)?)));
        format!("{}.{}", self.terms(), news.collect::<String>())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (left, right) = (CENTRE.x - FRAME.0 / 2.0, CENTRE.x + FRAME.0 / 2.0);
        let small = Type { size: 15.0, colour: MUTED, anchor: "start", bold: false };
        canvas.text(Spot { x: left + 4.0, y: HEADING_HEIGHT }, small, self.terms());
        canvas.text(Spot { x: right - 4.0, y: HEADING_HEIGHT }, Type { anchor: "end", bold: true, ..small }, "Kotra");
        for side in Side::BOTH {
            let y = CENTRE.y + downward(side) * (FRAME.1 / 2.0 + 36.0);
            let is_lit =
                self.state.waiting_for().or(self.state.standing_result().map(|result| result.winner)) == Some(side);
            checkers::checker(canvas, Spot { x: left + 22.0, y }, 18.0, side);
            let name = Type { size: name_size(&self.names[side]), colour: PAPER, bold: true, ..small };
            canvas.text(Spot { x: left + 52.0, y: y - 9.0 }, name, &self.names[side]);
            canvas.text(Spot { x: left + 52.0, y: y + 14.0 }, Type { size: 14.0, ..small }, self.standing(side));
            if let Some(news) = self.news(side) {
                let style = Type { size: 17.0, colour: if is_lit { GOLD } else { MUTED }, anchor: "end", bold: is_lit };
                canvas.text(Spot { x: right - 88.0, y }, style, news);
            }
            let (spot, score) = (Spot { x: right - 36.0, y }, self.state.score[side].to_string());
            let edge = if is_lit { GOLD } else { "#3d464c" };
            canvas.rect(
                spot,
                (70.0, 44.0),
                9.0,
                format_args!(r##"fill="#242b30" stroke="{edge}" stroke-width="1.5""##),
            );
            canvas.text(spot, Type::label((100.0 / score.len() as f32).min(27.0), PAPER), score);
        }
    }

    fn terms(&self) -> String {
        let variant = self.state.variant().caption();
        let terms = &self.state.settings.terms;
        let length = match terms.length {
            // Checkers alone are drawn so, and may well be from a match.
            Length::Money(_) if !terms.use_cube => String::new(),
            Length::Money(_) => " · Money session".to_owned(),
            Length::Match(points) => format!(" · Match to {points}"),
        };
        let game = self.state.game.map(|game| {
            // A position by itself is in no numbered game.
            let number = if game.number > 0 { format!(" · Game {}", game.number) } else { String::new() };
            number + if game.crawford { " (Crawford)" } else { "" }
        });
        let status = match self.state.status {
            _ if self.state.voided => " · Voided",
            Status::Open => " · Waiting for an opponent",
            Status::Cancelled => " · Cancelled",
            Status::Playing | Status::Finished => "",
        };
        format!("{variant}{length}{}{status}", game.unwrap_or_default())
    }

    /// How far `side` has got in this game.
    fn standing(&self, side: Side) -> String {
        let (variant, off) = (self.state.variant(), self.board.off[side]);
        match (variant.pips(self.board, side), off) {
            (Some(pips), 0) => counted(pips, "pip"),
            (Some(pips), _) => format!("{} · {off} off", counted(pips, "pip")),
            (None, _) => {
                let role = variant.role(side).map_or_else(|| side.to_string(), capitalised);
                format!("{role} · {} left", counted(variant.checkers().saturating_sub(off).into(), "checker"))
            }
        }
    }

    /// What `side` must do or, failing that, has just done.
    fn news(&self, side: Side) -> Option<String> {
        if let Some(result) = self.state.standing_result().filter(|result| result.winner == side) {
            let how = match result.reason {
                MatchEnd::Score => "",
                MatchEnd::Forfeit => " by forfeit",
                MatchEnd::Timeout => " on time",
            };
            return Some(format!("Wins the match{how}"));
        }
        let is_awaited = self.state.waiting_for() == Some(side);
        let due = self.state.game.and_then(|game| match (game.phase, is_awaited) {
            (Phase::Opening, true) => Some("Opening throw".to_owned()),
            (Phase::Roll, true) => Some("To roll".to_owned()),
            (Phase::Move, true) => game.dice.map(|dice| format!("To play {}-{}", dice.high(), dice.low())),
            (Phase::Double, true) => Some("To take or drop".to_owned()),
            (Phase::Double, false) => Some(format!("Doubles to {}", game.cube_value.saturating_mul(2))),
            (Phase::Resignation(_), true) => Some("To accept or decline".to_owned()),
            (Phase::Resignation(level), false) => {
                Some(format!("Offers to resign for {}", counted(game.cube_value.saturating_mul(level.into()), "point")))
            }
            _ => None,
        });
        due.or_else(|| {
            let LastPlay { dice, steps, .. } = self.last.filter(|last| last.side == side)?;
            let play = notation::write(self.state.variant(), side, steps);
            Some(format!("Played {}-{}: {play}", dice.high(), dice.low()))
        })
    }
}

fn counted(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn shown_name(name: &str, side: Side) -> String {
    let printable: String = name.chars().filter(|&c| is_printable(c)).collect();
    let name = printable.trim();
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None if name.is_empty() => side.to_string(),
        None => name.to_owned(),
    }
}

/// The viewer chooses the font, so a name is fitted by a generous guess at its width.
fn name_size(name: &str) -> f32 {
    let ems: f32 = name.chars().map(|c| if c.is_lowercase() || c == ' ' { 0.62 } else { 1.0 }).sum();
    (NAME_WIDTH / ems).min(22.0)
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
