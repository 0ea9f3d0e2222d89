//! One game's properties as its sheet. Points are `a` to `x` from White's 1, with `y` the bar and `z` off.

use std::mem;

use itertools::Itertools;

use crate::formats::transcript::{Act, Entry, GameSheet, HIGHEST_SCORE, VARIANT, Written};
use crate::rules::{BAR, Board, BySide, Dice, Leg, OFF, Position, Side};

/// The checkers that a side has on the bar and on each point, by the board's numbers.
type Counts = [u8; BAR as usize + 1];

#[derive(Default)]
pub(super) struct GameReader {
    sheet: GameSheet,
    result: Option<Entry>,
    /// The side that `PL` last put on roll.
    on_roll: Option<Side>,
    /// Its place among the entries.
    last_roll: Option<usize>,
    /// Whether the last entry is a roll from `DI`, which a play of it repeats.
    has_dice_set: bool,
    /// The position that this node is setting up, and its line.
    setup: Option<(u32, BySide<Counts>)>,
}

impl GameReader {
    pub fn new(line: u32) -> GameReader {
        GameReader { sheet: GameSheet { line, ..GameSheet::default() }, ..GameReader::default() }
    }

    pub fn entries(&self) -> usize {
        self.sheet.entries.len()
    }

    pub fn read(&mut self, line: u32, property: &str, text: &str) {
        if self.read_value(line, property, text.trim()).is_none() {
            self.skip(line, &format!("{property}[{text}]"));
        }
    }

    pub fn skip(&mut self, line: u32, text: &str) {
        self.push(line, None, Act::Unreadable(text.to_owned()));
    }

    /// A position that is set up before any roll starts the game. A later one corrects the last play, which is
    /// how GNU Backgammon holds an illegal play.
    pub fn end_node(&mut self) {
        let Some((line, counts)) = self.setup.take() else { return };
        let Some(board) = board(&counts) else { return self.skip(line, "AE[…]AW[…]AB[…]") };
        match self.last_roll.map(|index| &mut self.sheet.entries[index].act) {
            Some(Act::Roll(_, written)) => (*written, self.has_dice_set) = (Written::Illegal(vec![board]), false),
            _ => self.sheet.board = Some(board),
        }
    }

    pub fn finish(mut self) -> GameSheet {
        self.end_node();
        self.sheet.entries.extend(self.result);
        self.sheet
    }

    /// `None` if the value matters and cannot be read.
    fn read_value(&mut self, line: u32, property: &str, text: &str) -> Option<()> {
        match property {
            "W" | "B" => self.turn(line, side(property)?, text)?,
            "PL" => self.on_roll = Some(side(text)?),
            "DI" => {
                self.roll(line, self.on_roll, dice(text)?, Written::Nothing);
                self.has_dice_set = true;
            }
            "AE" => drop(self.setup.get_or_insert((line, BySide::default()))),
            "AW" | "AB" => {
                let (_, counts) = self.setup.get_or_insert((line, BySide::default()));
                let count = &mut counts[side(&property[1..])?][usize::from(point(text.bytes().exactly_one().ok()?)?)];
                *count = count.saturating_add(1);
            }
            "CV" => {
                self.push(line, None, Act::SetCube(text.parse().ok().filter(|&value| u32::is_power_of_two(value))?))
            }
            // `n` goes with a game that has no cube, which `RU` says.
            "CP" | "CO" if matches!(text, "c" | "n") => self.push(line, None, Act::GiveCube(None)),
            "CP" | "CO" => self.push(line, None, Act::GiveCube(Some(side(text)?))),
            "RU" => self.sheet.is_not_crawford = !has_rule(text, "CrawfordGame"),
            "MI" => self.score(text)?,
            "RE" if !matches!(text, "" | "?" | "0" | "Void") => {
                let (winner, margin) = text.split_once('+')?;
                let points = margin.trim_end_matches(char::is_alphabetic).parse().ok();
                let act = Act::Win { points, and_match: false };
                self.result = Some(Entry { line, side: Some(side(winner)?), act });
            }
            _ => {}
        }
        Some(())
    }

    fn score(&mut self, text: &str) -> Option<()> {
        let (side, points) = match text.split_once(':') {
            Some(("ws", points)) => (Side::White, points),
            Some(("bs", points)) => (Side::Black, points),
            _ => return Some(()),
        };
        self.sheet.score.get_or_insert_default()[side] =
            points.parse().ok().filter(|&points| points <= HIGHEST_SCORE)?;
        Some(())
    }

    fn turn(&mut self, line: u32, side: Side, text: &str) -> Option<()> {
        match text {
            "double" | "beaver" | "raccoon" => self.push(line, Some(side), Act::Double(None)),
            "take" => self.push(line, Some(side), Act::Take),
            "drop" => self.push(line, Some(side), Act::Drop),
            _ => {
                let (faces, play) = text.split_at_checked(2)?;
                self.roll(line, Some(side), dice(faces)?, written(side, play));
            }
        }
        Some(())
    }

    fn roll(&mut self, line: u32, side: Option<Side>, dice: Dice, written: Written) {
        if mem::take(&mut self.has_dice_set) {
            self.sheet.entries.pop_if(|set| set.side.is_none() || set.side == side);
        }
        self.last_roll = Some(self.sheet.entries.len());
        self.push(line, side, Act::Roll(dice, written));
    }

    fn push(&mut self, line: u32, side: Option<Side>, act: Act) {
        self.has_dice_set = false;
        self.sheet.entries.push(Entry { line, side, act });
    }
}

/// Whether the value of `RU` names a rule.
pub(super) fn has_rule(rules: &str, rule: &str) -> bool {
    rules.split(':').any(|named| named.trim() == rule)
}

fn side(letter: &str) -> Option<Side> {
    match letter {
        "W" | "w" => Some(Side::White),
        "B" | "b" => Some(Side::Black),
        _ => None,
    }
}

fn dice(text: &str) -> Option<Dice> {
    let (first, second) = text.bytes().map(|digit| digit.wrapping_sub(b'0')).collect_tuple()?;
    Dice::new(first, second)
}

fn point(letter: u8) -> Option<u8> {
    match letter {
        b'a'..=b'y' => Some(letter - b'a' + 1),
        b'z' => Some(OFF),
        _ => None,
    }
}

fn written(side: Side, play: &str) -> Written {
    let own = |letter| point(letter).map(|point| VARIANT.own_number(side, point));
    let pairs = play.bytes().tuples().take(4);
    let legs: Vec<Leg> = pairs.filter_map(|(from, to)| Some(Leg::written(own(from)?, own(to)?))).collect();
    if play.is_empty() {
        Written::Nothing
    } else if legs.len() * 2 == play.len() {
        Written::Legs { text: legs.iter().map(|leg| format!("{}/{}", leg.from, leg.to)).join(" "), legs }
    } else {
        Written::Damaged { legs, text: play.to_owned() }
    }
}

/// The board with these checkers on it and the rest borne off, if there can be one.
fn board(counts: &BySide<Counts>) -> Option<Board> {
    let mut board = Board { off: BySide::from_fn(|_| VARIANT.checkers()), ..Board::default() };
    for (side, point) in Side::BOTH.into_iter().cartesian_product(1..=BAR) {
        let count = counts[side][usize::from(point)];
        board.off[side] = board.off[side].checked_sub(count)?;
        board.put(side, point, count.cast_signed());
    }
    // Checkers of both sides on one point cancel out, which the totals then show.
    Position::new(VARIANT, board, Side::White).ok().map(|_| board)
}
