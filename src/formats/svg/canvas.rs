//! The document being written, and its colours. All text enters it here, escaped.

use std::fmt::{self, Write};

use super::geometry::{HEIGHT, Spot, WIDTH};
use crate::rules::BySide;

pub(super) const PAPER: &str = "#f5efe2";
pub(super) const MUTED: &str = "#a9b0ad";
pub(super) const GOLD: &str = "#ffc94d";
/// Each side's checkers and dice.
pub(super) const BODY: BySide<&str> = BySide::new("#f7f0df", "#25282e");
/// Lines on and around them.
pub(super) const EDGE: BySide<&str> = BySide::new("#a8987a", "#8b929e");
/// Pips and numbers on them.
pub(super) const INK: BySide<&str> = BySide::new("#25282e", "#f7f0df");

/// How a text looks, and which part of it stands at its spot: `start`, `middle` or `end`.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub size: f32,
    pub colour: &'static str,
    pub anchor: &'static str,
    pub bold: bool,
}

impl Type {
    pub const fn label(size: f32, colour: &'static str) -> Type {
        Type { size, colour, anchor: "middle", bold: true }
    }
}

pub(super) struct Canvas(String);

impl Canvas {
    pub fn new(title: &str, description: &str) -> Canvas {
        let mut canvas = Canvas(String::new());
        canvas.add(r#"<svg xmlns="http://www.w3.org/2000/svg""#);
        canvas.add(format_args!(r#"width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}""#));
        canvas.add(r#"role="img" font-family="'Segoe UI', 'Helvetica Neue', Arial, sans-serif">"#);
        canvas.add(format_args!("<title>{}</title><desc>{}</desc>", Escaped(title), Escaped(description)));
        canvas
    }

    /// Adds markup, which must hold no user's text.
    pub fn add(&mut self, markup: impl fmt::Display) {
        let _ = writeln!(self.0, "{markup}");
    }

    /// A rectangle with round corners around `centre`.
    pub fn rect(&mut self, centre: Spot, (width, height): (f32, f32), radius: f32, paint: impl fmt::Display) {
        let (x, y) = (centre.x - width / 2.0, centre.y - height / 2.0);
        self.add(format_args!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#));
    }

    pub fn circle(&mut self, Spot { x, y }: Spot, radius: f32, paint: impl fmt::Display) {
        self.add(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#));
    }

    /// One line of text, whose capitals are centred on the spot's height.
    pub fn text(&mut self, Spot { x, y }: Spot, Type { size, colour, anchor, bold }: Type, text: impl fmt::Display) {
        let (baseline, weight) = (y + size * 0.35, if bold { r#" font-weight="bold""# } else { "" });
        let look = format_args!(r#"font-size="{size:.1}" fill="{colour}" text-anchor="{anchor}"{weight}"#);
        self.add(format_args!(r#"<text x="{x}" y="{baseline:.1}" {look}>{}</text>"#, Escaped(&text.to_string())));
    }

    pub fn finish(mut self) -> String {
        self.add("</svg>");
        self.0
    }
}

/// Whether a character may stand in XML and leaves the direction of the text around it alone.
pub(super) fn is_printable(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().filter(|&c| is_printable(c)).try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            _ => f.write_char(c),
        })
    }
}
