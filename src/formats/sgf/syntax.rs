//! The format's syntax: games in round brackets, whose nodes follow a `;` and hold properties such as `AW[a][b]`.
//!
//! A game may branch into variations, each in brackets of its own. The first is what was played.

pub(super) enum Token<'a> {
    Game,
    Node,
    /// One of a property's values, with its escapes.
    Value {
        property: &'a str,
        text: &'a str,
    },
    /// Text where there should be none.
    Stray(&'a str),
}

/// The tokens on the main line of each game. Nothing is built of the rest, which is most of a file.
pub(super) struct Tokens<'a> {
    rest: &'a str,
    line: u32,
    property: &'a str,
    depth: usize,
    /// False once the game's first variation has closed.
    on_main_line: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Tokens<'a> {
        Tokens { rest: text, line: 1, property: "", depth: 0, on_main_line: false }
    }

    /// The line that the last token ended on.
    pub fn line(&self) -> u32 {
        self.line
    }

    pub fn is_in_game(&self) -> bool {
        self.depth > 0
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.rest = rest;
        taken
    }

    fn open(&mut self) -> Option<Token<'a>> {
        // Only a game begins with the format's number, so one that lost its end does not swallow the next.
        let is_game =
            self.rest.starts_with("(;FF[") || (self.depth == 0 && self.rest[1..].trim_start().starts_with(';'));
        self.advance(1);
        if is_game {
            (self.depth, self.on_main_line) = (0, true);
        }
        self.depth += usize::from(is_game || self.depth > 0);
        is_game.then_some(Token::Game)
    }

    fn value(&mut self) -> Option<Token<'a>> {
        let mut is_escaped = false;
        let is_end = |byte| {
            let ends = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            ends
        };
        let Some(end) = self.rest.bytes().position(is_end) else {
            self.advance(self.rest.len());
            return None;
        };
        Some(Token::Value { property: self.property, text: &self.advance(end + 1)[1..end] })
    }

    /// Reads a property's name, or else gives whatever stands in its place.
    fn word(&mut self) -> Option<Token<'a>> {
        let length = self.rest.find(['(', ')', ';', '[']).unwrap_or(self.rest.len());
        let word = self.advance(self.rest[..length].trim_end().len());
        self.property = word;
        let is_name = word.bytes().all(|byte| byte.is_ascii_alphabetic()) && self.rest.trim_start().starts_with('[');
        (!is_name).then_some(Token::Stray(word))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            let token = match self.rest.bytes().next()? {
                b'(' => self.open(),
                b')' => {
                    self.advance(1);
                    (self.depth, self.on_main_line) = (self.depth.saturating_sub(1), false);
                    None
                }
                b';' => {
                    self.advance(1);
                    self.property = "";
                    Some(Token::Node)
                }
                b'[' => self.value(),
                _ => self.word(),
            };
            if token.is_some() && self.on_main_line {
                return token;
            }
        }
    }
}

/// A value's text. A backslash keeps the next character, unless that is a line end.
pub(super) fn unescape(text: &str) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars().filter(|&c| c != '\r'));
    while let Some(c) = characters.next() {
        plain.extend(if c == '\\' { characters.next().filter(|&c| c != '\n') } else { Some(c) });
    }
    plain
}
