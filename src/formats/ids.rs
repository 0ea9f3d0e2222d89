//! Backgammon positions as other programs copy and paste them: GNU Backgammon's IDs and the XGID.
//!
//! White is GNU Backgammon's player 1 and the XGID's upper-case player. Numbers too large for a
//! match ID's fields are written as the largest that fit.
//!
//! ```
//! use kotra::formats::ids;
//! use kotra::rules::{Side, Variant};
//!
//! let start = Variant::Backgammon.start_board(None);
//! assert_eq!(ids::gnubg_position_id(&start, Side::White), "4HPwATDgc/ABMA");
//! let pasted = ids::read_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:-1:52:0:3:0:7:10")?;
//! assert_eq!((pasted.board, pasted.turn), (start, Some(Side::Black)));
//! # Ok::<(), ids::IdError>(())
//! ```

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;

use crate::matchplay::{Cube, Length, MoneyRules, Phase, State};
use crate::rules::{BAR, Board, BySide, Dice, Side, Variant};

const BACKGAMMON: Variant = Variant::Backgammon;
const POSITION_BYTES: usize = 10;
const MATCH_BYTES: usize = 9;
/// The width in bits of each field of a match ID, in the order of [`IdFields::match_id`].
const MATCH_FIELDS: [u32; 14] = [4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1];

/// What an ID says. A position ID alone gives only the board and the turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pasted {
    /// Where the checkers stand, unchecked: see [`Position::new`](crate::rules::Position::new).
    pub board: Board,
    /// The side on roll.
    pub turn: Option<Side>,
    /// The dice, if they have been thrown.
    pub dice: Option<Dice>,
    /// The score.
    pub score: Option<BySide<u32>>,
    /// Whether this is the Crawford game.
    pub crawford: Option<bool>,
    /// The match's length, or money with its rules.
    pub length: Option<Length>,
    /// The cube's value.
    pub cube_value: Option<u32>,
    /// The cube's owner; `None` while it is centred.
    pub cube_owner: Option<Side>,
    /// The value past which the cube cannot be turned, if there is one.
    pub max_cube: Option<u32>,
}

/// Why text is not an ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum IdError {
    #[error("a position ID is 14 characters of Base64, such as 4HPwATDgc/ABMA")]
    PositionId,
    #[error("a match ID is 12 characters of Base64, such as cAkAAAAAAAAA")]
    MatchId,
    #[error("the position ID holds more than 30 checkers")]
    TooManyCheckers,
    #[error("the position ID puts both sides on point {0}")]
    SharedPoint(u8),
    #[error("the match ID's dice are not two faces from 1 to 6")]
    Dice,
    #[error("an XGID has ten fields separated by colons")]
    XgidFields,
    #[error("the XGID's {0}")]
    Xgid(&'static str),
}

/// GNU Backgammon's position ID, which describes the board as `on_roll` sees it.
pub fn gnubg_position_id(board: &Board, on_roll: Side) -> String {
    let in_unary = |(side, point)| std::iter::repeat_n(1, board.count(side, point).into()).chain([0]);
    let bits = places(on_roll).flat_map(in_unary).zip(0..POSITION_BYTES * 8);
    encode(bits.fold(0, |key, (bit, index): (u128, _)| key | bit << index), POSITION_BYTES)
}

/// GNU Backgammon's match ID; `None` before the first game, and in other variants.
pub fn gnubg_match_id(state: &State) -> Option<String> {
    IdFields::of(state).map(|fields| fields.match_id())
}

/// The XGID; `None` before the first game, and in other variants.
pub fn xgid(state: &State) -> Option<String> {
    IdFields::of(state).map(|fields| fields.xgid())
}

/// Reads a position ID with `on_roll` to play, or `position:match`, which says itself who is.
pub fn read_gnubg_position_id(text: &str, on_roll: Side) -> Result<Pasted, IdError> {
    let Some((position_id, match_id)) = text.split_once(':') else {
        let (board, turn) = (read_position_id(text, on_roll)?, Some(on_roll));
        return Ok(Pasted { board, turn, ..Pasted::default() });
    };
    let mut key = decode(match_id, MATCH_BYTES).ok_or(IdError::MatchId)?;
    let [cube, owner, on_roll, crawford, .., first, second, length, black, white, no_jacoby] =
        MATCH_FIELDS.map(|width| {
            let field = key as u32 & ((1 << width) - 1);
            key >>= width;
            field
        });
    let turn = if on_roll == 1 { Side::White } else { Side::Black };
    let thrown = (first, second) != (0, 0);
    Ok(Pasted {
        board: read_position_id(position_id, turn)?,
        turn: Some(turn),
        dice: thrown.then(|| Dice::new(first as u8, second as u8).ok_or(IdError::Dice)).transpose()?,
        score: Some(BySide::new(white, black)),
        crawford: Some(crawford == 1),
        length: Some(Length::from_number(length).with_rules(MoneyRules { jacoby: no_jacoby == 0, beavers: false })),
        cube_value: Some(1 << cube),
        cube_owner: [Side::Black, Side::White].get(owner as usize).copied(),
        max_cube: None,
    })
}

/// Reads an XGID, with or without its `XGID=`.
pub fn read_xgid(text: &str) -> Result<Pasted, IdError> {
    let text = text.trim();
    let fields: Vec<&str> = text.strip_prefix("XGID=").unwrap_or(text).splitn(11, ':').collect();
    let [position, cube, owner, turn, dice, white, black, rules, length, highest_cube] = fields[..] else {
        return Err(IdError::XgidFields);
    };
    let number = |field: &str, complaint| field.parse::<u32>().map_err(|_| IdError::Xgid(complaint));
    let score = |field| number(field, "scores must be whole numbers");
    let board = read_xgid_board(position).ok_or(IdError::Xgid("position must be 26 of -, A-P and a-p"))?;
    let cube_value = cube.parse().ok().and_then(|log| 1u32.checked_shl(log));
    let length = number(length, "match length must be a whole number")?;
    let max_cube = 1_u32.checked_shl(number(highest_cube, "highest cube must be a whole number")?);
    // Some programs write 0 for no limit, and a limit that the cube has passed was never in force.
    let max_cube = max_cube.filter(|&most| Cube::is_a_limit(most) && cube_value <= Some(most));
    // In a money session, the Crawford field holds the Jacoby and beaver rules instead.
    let rules = number(rules, "Crawford field must be a whole number")?;
    let money_rules = MoneyRules { jacoby: rules & 1 != 0, beavers: rules & 2 != 0 };
    let cube_owner = match owner {
        "1" => Some(Side::White),
        "0" => None,
        "-1" => Some(Side::Black),
        _ => return Err(IdError::Xgid("cube owner must be 1, 0 or -1")),
    };
    Ok(Pasted {
        board,
        turn: Some(match turn {
            "1" => Side::White,
            "-1" => Side::Black,
            _ => return Err(IdError::Xgid("turn must be 1 or -1")),
        }),
        dice: match dice.as_bytes() {
            b"00" | b"D" | b"B" | b"R" => None,
            &[first @ b'1'..=b'6', second @ b'1'..=b'6'] => Dice::new(first - b'0', second - b'0'),
            _ => return Err(IdError::Xgid("dice must be two faces, 00, D, B or R")),
        },
        score: Some(BySide::new(score(white)?, score(black)?)),
        crawford: Some(rules == 1 && length > 0),
        length: Some(Length::from_number(length).with_rules(money_rules)),
        cube_value: Some(cube_value.ok_or(IdError::Xgid("cube must be an exponent of two from 0 to 31"))?),
        cube_owner,
        max_cube,
    })
}

/// All that the IDs can say, which is a little more than a match on Kotra can hold.
pub(crate) struct IdFields {
    pub board: Board,
    pub on_roll: Side,
    pub deciding: Side,
    pub dice: Option<Dice>,
    pub cube_value: u32,
    pub cube_owner: Option<Side>,
    pub max_cube: Option<u32>,
    pub score: BySide<u32>,
    pub length: Length,
    pub crawford: bool,
    /// GNU Backgammon's ID has it in a match too, where it means nothing.
    pub jacoby: bool,
    pub phase: Phase,
}

impl IdFields {
    fn of(state: &State) -> Option<IdFields> {
        let game = state.game.filter(|_| state.variant().has_position_ids())?;
        Some(IdFields {
            board: game.board,
            on_roll: game.turn,
            deciding: state.waiting_for().unwrap_or(game.turn),
            dice: game.dice,
            cube_value: game.cube_value,
            cube_owner: game.cube_owner,
            max_cube: state.settings.max_cube,
            score: state.score,
            length: state.settings.terms.length,
            crawford: game.crawford,
            jacoby: state.settings.terms.length.money_rules().jacoby,
            phase: game.phase,
        })
    }

    fn cube_exponent(&self) -> u32 {
        self.cube_value.checked_ilog2().unwrap_or(0)
    }

    fn faces(&self) -> [u8; 2] {
        self.dice.map_or([0, 0], |dice| [dice.high(), dice.low()])
    }

    fn match_id(&self) -> String {
        const CENTRED: u32 = 3;
        const PLAYING: u32 = 1;
        const OVER: u32 = 2;
        let player = |side| u32::from(side == Side::White);
        let [high, low] = self.faces();
        let fields = [
            self.cube_exponent(),
            self.cube_owner.map_or(CENTRED, player),
            player(self.on_roll),
            self.crawford.into(),
            if self.phase == Phase::Over { OVER } else { PLAYING },
            player(self.deciding),
            (self.phase == Phase::Double).into(),
            if let Phase::Resignation(level) = self.phase { level.into() } else { 0 },
            high.into(),
            low.into(),
            self.length.number(),
            self.score.black,
            self.score.white,
            // GNU Backgammon's manual omits this bit, but the program writes it.
            (!self.jacoby).into(),
        ];
        let append = |key: u128, (field, width): (u32, u32)| key << width | u128::from(field.min((1 << width) - 1));
        encode(fields.into_iter().zip(MATCH_FIELDS).rev().fold(0, append), MATCH_BYTES)
    }

    pub fn xgid(&self) -> String {
        let letter = |point| {
            let white = self.board.count(Side::White, point);
            let black = self.board.count(Side::Black, if point == 0 { BAR } else { point });
            match (white, black) {
                (1.., _) if point != 0 => char::from(b'A' + white.min(16) - 1),
                (_, 1..) if point != BAR => char::from(b'a' + black.min(16) - 1),
                _ => '-',
            }
        };
        let position: String = (0..=BAR).map(letter).collect();
        let (cube, owner, turn) = (self.cube_exponent(), self.cube_owner.map_or(0, Side::sign), self.on_roll.sign());
        let [high, low] = self.faces();
        let dice = if self.phase == Phase::Double { "D".to_owned() } else { format!("{high}{low}") };
        let (BySide { white, black }, length) = (self.score, self.length.number());
        let rules = match self.length {
            Length::Match(_) => u8::from(self.crawford),
            Length::Money(rules) => u8::from(rules.jacoby) + 2 * u8::from(rules.beavers),
        };
        let limit = self.max_cube.unwrap_or(Cube::UNLIMITED).checked_ilog2().unwrap_or(0);
        format!("XGID={position}:{cube}:{owner}:{turn}:{dice}:{white}:{black}:{rules}:{length}:{limit}")
    }
}

/// The points of a position ID in order: the waiting side's from its ace point to the bar, then the other's.
fn places(on_roll: Side) -> impl Iterator<Item = (Side, u8)> {
    [!on_roll, on_roll].into_iter().flat_map(|side| (1..=BAR).map(move |own| (side, BACKGAMMON.own_number(side, own))))
}

fn read_position_id(text: &str, on_roll: Side) -> Result<Board, IdError> {
    let mut key = decode(text, POSITION_BYTES).ok_or(IdError::PositionId)?;
    if key.count_ones() > 30 {
        return Err(IdError::TooManyCheckers);
    }
    let mut board = Board::default();
    for (side, point) in places(on_roll) {
        let checkers = key.trailing_ones();
        key >>= checkers + 1;
        if checkers > 0 && point != BAR && board.count(!side, point) > 0 {
            return Err(IdError::SharedPoint(point));
        }
        board.put(side, point, checkers as i8);
    }
    if key == 0 { Ok(with_the_rest_off(board)) } else { Err(IdError::PositionId) }
}

fn read_xgid_board(text: &str) -> Option<Board> {
    let letters: [u8; 26] = text.as_bytes().try_into().ok()?;
    let mut board = Board::default();
    for (index, letter) in (0..).zip(letters) {
        let (side, checkers) = match letter {
            b'-' => continue,
            b'A'..=b'P' => (Side::White, letter - b'A' + 1),
            b'a'..=b'p' => (Side::Black, letter - b'a' + 1),
            _ => return None,
        };
        board.put(side, if index == 0 { BAR } else { index }, checkers.cast_signed());
    }
    Some(with_the_rest_off(board))
}

fn with_the_rest_off(board: Board) -> Board {
    let off = |side| (1..=BAR).fold(BACKGAMMON.checkers(), |rest, point| rest.saturating_sub(board.count(side, point)));
    Board { off: BySide::from_fn(off), ..board }
}

fn encode(key: u128, bytes: usize) -> String {
    BASE64.encode(&key.to_le_bytes()[..bytes])
}

fn decode(text: &str, bytes: usize) -> Option<u128> {
    let decoded = BASE64.decode(text.trim()).ok().filter(|decoded| decoded.len() == bytes)?;
    Some(decoded.iter().rev().fold(0, |key, &byte| key << 8 | u128::from(byte)))
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn id_fields(row: &Value) -> IdFields {
        let number = |value: &Value| value.as_u64().unwrap() as u32;
        let side = |field: &str| row[field].as_u64().map(|player| if player == 1 { Side::White } else { Side::Black });
        let on_roll = side("on_roll").unwrap();
        let counts = ["opponent", "mover"].into_iter().flat_map(|field| row[field].as_array().unwrap());
        let mut board = Board::default();
        places(on_roll).zip(counts).for_each(|((side, point), count)| board.put(side, point, number(count) as i8));
        IdFields {
            board: with_the_rest_off(board),
            on_roll,
            deciding: side("turn").unwrap(),
            dice: row["dice"].as_array().and_then(|dice| Dice::new(number(&dice[0]) as u8, number(&dice[1]) as u8)),
            cube_value: number(&row["cube_value"]),
            cube_owner: side("cube_owner"),
            score: BySide::new(number(&row["score"][1]), number(&row["score"][0])),
            max_cube: None,
            length: Length::from_number(number(&row["length"]))
                .with_rules(MoneyRules { jacoby: row["jacoby"] == true, beavers: false }),
            crawford: row["crawford"] == true,
            jacoby: row["jacoby"] == true,
            phase: match number(&row["resigned"]) {
                0 if row["doubled"] == true => Phase::Double,
                0 => Phase::Roll,
                level => Phase::Resignation(level as u8),
            },
        }
    }

    #[test]
    fn every_vector_is_written_and_read_as_gnu_backgammon_does() {
        let rows = include_str!("../../tests/vectors/backgammon-ids.jsonl");
        assert_eq!(rows.lines().count(), 150);
        for row in rows.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            let given = id_fields(&row);
            let (position_id, match_id) = (gnubg_position_id(&given.board, given.on_roll), given.match_id());
            assert_eq!(row["position_id"], position_id, "{row}");
            assert_eq!(row["match_id"], match_id, "{row}");
            let expected = Ok(Pasted {
                board: given.board,
                turn: Some(given.on_roll),
                dice: given.dice,
                score: Some(given.score),
                crawford: Some(given.crawford),
                length: Some(given.length),
                cube_value: Some(given.cube_value),
                cube_owner: given.cube_owner,
                max_cube: None,
            });
            assert_eq!(read_gnubg_position_id(&format!("{position_id}:{match_id}"), Side::White), expected);
            if let Some(xgid) = row["xgid"].as_str() {
                assert_eq!(given.xgid(), xgid);
                assert_eq!(read_xgid(xgid), expected);
            }
        }
    }

    #[test]
    fn numbers_too_large_for_a_match_id_are_capped() {
        let row = include_str!("../../tests/vectors/backgammon-ids.jsonl").lines().next().unwrap();
        let usual = id_fields(&serde_json::from_str(row).unwrap());
        let huge = IdFields { cube_value: u32::MAX, score: BySide::new(u32::MAX, 3), ..usual };
        let read = read_gnubg_position_id(&format!("4HPwATDgc/ABMA:{}", huge.match_id()), Side::White).unwrap();
        assert_eq!((read.cube_value, read.score), (Some(32_768), Some(BySide::new(32_767, 3))));
        assert_eq!(read_xgid(&huge.xgid()).unwrap().score, Some(huge.score));
    }
}
