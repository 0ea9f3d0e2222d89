//! One game's records as its sheet. Each turn has a record for the cube, even if it is not used, and one for the roll.

use super::fields::Fields;
use super::header::{WITH_AUTOMATIC_DOUBLES, WITH_UNICODE_AND_EDITS};
use crate::formats::transcript::{Act, Entry, GameSheet, VARIANT, Written};
use crate::rules::{Board, BySide, Dice, Position, Side};

/// In a game's header.
const IS_CRAWFORD: usize = 20;
const FIRST_BOARD: usize = 21;
const AUTOMATIC_DOUBLES: usize = 64;

/// In a cube's record: whether the player doubled, and then the answers to a double, a beaver and a raccoon.
const DOUBLER: usize = 12;
const DOUBLED: usize = 16;
const ANSWERS: [usize; 3] = [20, 24, 28];
const BEFORE_THE_CUBE: Standing = Standing { board: 36, cube: 32, is_edited: 296 };

/// In a roll's record. The board after it is seen by the mover.
const BOARD_AFTER: usize = 35;
const MOVER: usize = 64;
const DICE: usize = 100;
const IS_PLAYED: usize = 2308;
const BEFORE_THE_ROLL: Standing = Standing { board: 9, cube: 108, is_edited: 2528 };

/// In a game's footer.
const WINNER: usize = 24;
const POINTS: usize = 28;
const ENDING: usize = 32;
/// The published endings stop at 103, a resigned backgammon. Real files have this too.
const RESIGNED_THE_MATCH: i32 = 104;

/// Where a record says how the game stood, as White sees it.
struct Standing {
    board: usize,
    /// The exponent of its value, which is negative if Black owns it.
    cube: usize,
    is_edited: usize,
}

pub(super) struct GameReader {
    sheet: GameSheet,
    /// The file's other values of the cube leave this out.
    automatic_doubles: u32,
    knows_edits: bool,
    has_begun: bool,
    /// Its place among the entries.
    last_roll: Option<usize>,
}

impl GameReader {
    pub fn new(header: Fields, version: i32) -> GameReader {
        let sheet = GameSheet {
            line: header.number,
            score: header.score(),
            is_not_crawford: !header.flag(IS_CRAWFORD),
            board: header.board(FIRST_BOARD, Side::White).filter(is_playable),
            ..GameSheet::default()
        };
        let automatic_doubles = header.points(AUTOMATIC_DOUBLES).filter(|_| version >= WITH_AUTOMATIC_DOUBLES);
        GameReader {
            sheet,
            automatic_doubles: automatic_doubles.unwrap_or(0),
            knows_edits: version >= WITH_UNICODE_AND_EDITS,
            has_begun: false,
            last_roll: None,
        }
    }

    pub fn read_cube(&mut self, record: Fields) {
        self.set_up(record, BEFORE_THE_CUBE);
        let Some(mut side) = record.side(DOUBLER).filter(|_| record.integer(DOUBLED) == 1) else { return };
        self.push(record, Some(side), Act::Double(None));
        for answer in ANSWERS {
            side = !side;
            match record.integer(answer) {
                0 => return self.push(record, Some(side), Act::Drop),
                1 => return self.push(record, Some(side), Act::Take),
                2 => self.push(record, Some(side), Act::Double(None)),
                _ => return,
            }
        }
    }

    pub fn read_move(&mut self, record: Fields) {
        self.set_up(record, BEFORE_THE_ROLL);
        let face = |at| u8::try_from(record.integer(at)).unwrap_or(0);
        let is_played = record.flag(IS_PLAYED);
        let Some((side, dice)) = record.side(MOVER).zip(Dice::new(face(DICE), face(DICE + 4))) else {
            if is_played {
                self.push(record, None, Act::Unreadable("a play with no roll".to_owned()));
            }
            return;
        };
        let after = record.board(BOARD_AFTER, side).filter(|_| is_played);
        (self.has_begun, self.last_roll) = (true, Some(self.entries()));
        self.push(record, Some(side), Act::Roll(dice, after.map_or(Written::Nothing, Written::Board)));
    }

    pub fn read_footer(&mut self, footer: Fields) {
        let Some(winner) = footer.side(WINNER) else { return };
        // The points may leave an automatic double out, and the score is capped at the match's length.
        let gain = |(before, after): (BySide<u32>, BySide<u32>)| after[winner].saturating_sub(before[winner]);
        let points = footer.points(POINTS).max(self.sheet.score.zip(footer.score()).map(gain));
        self.push(footer, Some(winner), Act::Win { points, and_match: footer.integer(ENDING) == RESIGNED_THE_MATCH });
    }

    pub fn entries(&self) -> usize {
        self.sheet.entries.len()
    }

    pub fn finish(self) -> GameSheet {
        self.sheet
    }

    /// Takes the board and the cube from a game's first record, since its header is often left blank, and from one
    /// at which the position was edited. An edit corrects the last play, as it does in an `.sgf` file.
    fn set_up(&mut self, record: Fields, at: Standing) {
        if self.has_begun && !(self.knows_edits && record.flag(at.is_edited)) {
            return;
        }
        if let Some(board) = record.board(at.board, Side::White).filter(is_playable) {
            self.has_begun = true;
            match self.last_roll.map(|index| &mut self.sheet.entries[index].act) {
                Some(Act::Roll(_, written)) => *written = Written::Board(board),
                _ => self.sheet.board = Some(board),
            }
        }
        let cube = record.integer(at.cube);
        let Some(value) = 2_u32.checked_pow(cube.unsigned_abs() + self.automatic_doubles) else { return };
        let owner = Side::BOTH.into_iter().find(|side| i32::from(side.sign()) == cube.signum());
        self.push(record, None, Act::SetCube(value));
        self.push(record, None, Act::GiveCube(owner));
    }

    fn push(&mut self, record: Fields, side: Option<Side>, act: Act) {
        self.sheet.entries.push(Entry { line: record.number, side, act });
    }
}

fn is_playable(board: &Board) -> bool {
    Position::new(VARIANT, *board, Side::White).is_ok()
}
