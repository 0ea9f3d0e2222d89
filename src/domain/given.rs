//! Boards, starts and dice as a request or a record gives them, and the checks that make values of them.
//!
//! A pasted id says whatever is not given beside it.

use super::json;
use crate::engine::Situation;
use crate::formats::ids::{self, IdError, Pasted};
use crate::formats::notation;
use crate::matchplay::{Automation, Cube, Length, MoneyRules, Rejection, Start, Terms};
use crate::rules::{BySide, Dice, Play, Position, Side, Variant};

/// What errors call the fields that are given.
struct FieldNames {
    board: &'static str,
    xgid: &'static str,
    gnubg_id: &'static str,
    turn: &'static str,
    cube_value: &'static str,
}

const AT_TOP: FieldNames =
    FieldNames { board: "board", xgid: "xgid", gnubg_id: "gnubg_position_id", turn: "turn", cube_value: "cube_value" };
const IN_START: FieldNames = FieldNames {
    board: "start.board",
    xgid: "start.xgid",
    gnubg_id: "start.gnubg_position_id",
    turn: "start.turn",
    cube_value: "start.cube_value",
};

/// A position and its roll.
pub(crate) fn read_roll(
    given: &json::Start,
    faces: Option<&[u8]>,
    variant: Variant,
) -> Result<(Position, Dice), Rejection> {
    let (position, pasted) = read_position(given, variant, &AT_TOP)?;
    let dice = faces.map(read_dice).transpose()?.or(pasted.dice);
    Ok((position, dice.ok_or_else(|| Rejection::invalid("dice", "is required"))?))
}

/// The length of the match that a start's id is from, if it names one.
pub(crate) fn length_in_id(given: &json::Start, variant: Variant) -> Result<Option<Length>, Rejection> {
    let (_, pasted) = read_position(given, variant, &IN_START)?;
    Ok(pasted.length.filter(|length| matches!(length, Length::Match(_))))
}

/// Where the first game of a match on `terms` begins.
pub(crate) fn read_start(given: &json::Start, terms: &Terms) -> Result<Start, Rejection> {
    let (position, pasted) = read_position(given, terms.variant, &IN_START)?;
    // The score of a money session means nothing in a match.
    let for_score = if matches!(pasted.length, Some(Length::Match(_))) { pasted } else { Pasted::default() };
    let (score, crawford) = read_score(given, for_score, terms.length, terms.use_cube);
    let cube = read_cube(given, pasted, terms.use_cube && !crawford, &IN_START)?;
    Ok(Start { board: *position.board(), turn: position.turn(), score, crawford, cube })
}

/// A position for the engine.
#[derive(Default)]
pub(crate) struct GivenSituation<'a> {
    pub start: json::Start,
    pub faces: Option<&'a [u8]>,
    pub length: Option<u32>,
    pub use_cube: Option<bool>,
    pub jacoby: Option<bool>,
    pub beavers: Option<bool>,
    pub max_cube: Option<u32>,
}

impl GivenSituation<'_> {
    /// The situation, and its roll if the dice have been thrown.
    pub fn read(self, variant: Variant) -> Result<(Situation, Option<Dice>), Rejection> {
        let given = &self.start;
        let (position, pasted) = read_position(given, variant, &AT_TOP)?;
        let dice = self.faces.map(read_dice).transpose()?.or(pasted.dice);
        let length = self.read_length(pasted)?;
        let max_cube = self.max_cube.map(read_max_cube).transpose()?.or(pasted.max_cube);
        let has_rules = self.jacoby == Some(true) || self.beavers == Some(true);
        let needs_cube = has_rules || given.cube_value.max(self.max_cube).is_some_and(|value| value > 1);
        let use_cube = self.use_cube.unwrap_or(variant.usually_has_cube() || (needs_cube && variant.allows_cube()));
        if use_cube && !variant.allows_cube() {
            return Err(Rejection::invalid("use_cube", "the Icelandic games have no cube"));
        }
        let (score, crawford) = read_score(given, pasted, length, use_cube);
        for (side, field) in [(Side::White, "white_score"), (Side::Black, "black_score")] {
            if length.is_reached_by(score[side]) {
                return Err(Rejection::invalid(field, "must be less than the match's length"));
            }
        }
        // Other programs flag a game at double match point either way, and it makes no difference.
        let has_leader = length.one_side_is_one_short(score);
        if given.crawford == Some(true) && !has_leader {
            return Err(Rejection::invalid("crawford", "needs exactly one side to be one point short"));
        }
        let crawford = crawford && has_leader;
        let cube = read_cube(given, pasted, use_cube && !crawford, &AT_TOP)?;
        let (cube_value, cube_owner) = cube.map_or((1, None), |cube| (cube.value, cube.owner));
        if self.max_cube.is_some_and(|most| most < cube_value) {
            return Err(Rejection::invalid("max_cube", "must not be below the cube's value"));
        }
        Ok((Situation { position, length, score, crawford, use_cube, cube_value, cube_owner, max_cube }, dice))
    }

    /// With the rules of a money game.
    fn read_length(&self, pasted: Pasted) -> Result<Length, Rejection> {
        let in_id = pasted.length.unwrap_or(Length::MONEY);
        let length = self.length.map_or(in_id, Length::from_number);
        if length.number() > Length::MOST_POINTS {
            return Err(Rejection::invalid("length", "must be from 1 to 99, or 0 for a money game"));
        }
        let read = |field, given: Option<bool>, in_id: bool| match (given, length) {
            (Some(true), Length::Match(_)) => {
                Err(Rejection::invalid(field, "is a rule of money games, whose `length` is 0"))
            }
            _ => Ok(given.unwrap_or(in_id)),
        };
        Ok(length.with_rules(MoneyRules {
            jacoby: read("jacoby", self.jacoby, in_id.money_rules().jacoby)?,
            beavers: read("beavers", self.beavers, in_id.money_rules().beavers)?,
        }))
    }
}

pub(crate) fn read_max_cube(value: u32) -> Result<u32, Rejection> {
    if value.is_power_of_two() { Ok(value) } else { Err(Rejection::invalid("max_cube", "must be a power of two")) }
}

/// A play in notation, which is empty for a pass. `None` is that pass.
pub(crate) fn read_play(
    field: &'static str,
    text: &str,
    position: &Position,
    dice: Dice,
) -> Result<Option<Play>, Rejection> {
    let legs =
        notation::parse(position.variant(), position.turn(), text).map_err(|cause| Rejection::invalid(field, cause))?;
    if legs.is_empty() && position.plays(dice).is_empty() {
        return Ok(None);
    }
    Ok(Some(position.resolve(dice, &legs)?))
}

/// The position, with whatever else an id says. A board that is written out says nothing else.
fn read_position(given: &json::Start, variant: Variant, names: &FieldNames) -> Result<(Position, Pasted), Rejection> {
    let turn = given.turn.map(|word| word.0);
    let from_id = |field, read: Result<Pasted, IdError>| {
        if !variant.has_position_ids() {
            return Err(Rejection::invalid(field, "describes only backgammon positions"));
        }
        Ok((field, read.map_err(|cause| Rejection::invalid(field, cause))?))
    };
    let (field, pasted) = match (&given.board, &given.xgid, &given.gnubg_position_id) {
        (Some(board), None, None) => (names.board, Pasted { board: board.read(names.board)?, ..Pasted::default() }),
        (None, Some(text), None) => from_id(names.xgid, ids::read_xgid(text))?,
        (None, None, Some(text)) => {
            from_id(names.gnubg_id, ids::read_gnubg_position_id(text, turn.unwrap_or(Side::White)))?
        }
        _ => {
            let cause = "give exactly one of `board`, `xgid` and `gnubg_position_id`";
            return Err(Rejection::invalid(names.board, cause));
        }
    };
    let turn = turn.or(pasted.turn).ok_or_else(|| Rejection::invalid(names.turn, "is required"))?;
    let position = Position::new(variant, pasted.board, turn).map_err(|cause| Rejection::invalid(field, cause))?;
    Ok((position, pasted))
}

/// The score, and whether the game is the Crawford game.
fn read_score(given: &json::Start, pasted: Pasted, length: Length, use_cube: bool) -> (BySide<u32>, bool) {
    let pasted_score = pasted.score.unwrap_or_default();
    let score =
        BySide::new(given.white_score.unwrap_or(pasted_score.white), given.black_score.unwrap_or(pasted_score.black));
    // An id's Crawford flag means nothing at another score.
    let pasted_crawford = pasted.crawford.filter(|_| score == pasted_score && pasted.length == Some(length));
    let is_turned = use_cube && given.cube_value.or(pasted.cube_value).is_some_and(|value| value > 1);
    let may_be_crawford = length.one_side_is_one_short(score) && !is_turned;
    (score, given.crawford.or(pasted_crawford).unwrap_or(may_be_crawford))
}

/// The cube, unless it is centred at 1.
fn read_cube(
    given: &json::Start,
    pasted: Pasted,
    has_cube: bool,
    names: &FieldNames,
) -> Result<Option<Cube>, Rejection> {
    // An id's cube does not count in a game that has none.
    let pasted = if has_cube { pasted } else { Pasted::default() };
    let value = given.cube_value.or(pasted.cube_value).unwrap_or(1);
    let owner = given.cube_owner.map(|word| word.0).or(pasted.cube_owner.filter(|_| value > 1));
    if value == 1 && owner.is_none() {
        return Ok(None);
    }
    let cube = Cube { value, owner };
    match cube.fault(has_cube) {
        Some(cause) => Err(Rejection::invalid(names.cube_value, cause)),
        None => Ok(Some(cube)),
    }
}

pub(crate) fn read_dice(faces: &[u8]) -> Result<Dice, Rejection> {
    let dice = if let [first, second] = *faces { Dice::new(first, second) } else { None };
    dice.ok_or_else(|| Rejection::invalid("dice", "must be two numbers from 1 to 6"))
}

/// Whatever is not asked for is off.
pub(crate) fn automation(roll: Option<bool>, forced: Option<bool>, bearoff: Option<bool>) -> Automation {
    Automation { roll: roll == Some(true), forced: forced == Some(true), bearoff: bearoff == Some(true) }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// White to play 52, at 4-2 in the Crawford game of a match to 5.
    const XGID: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:4:2:1:5:10";

    fn given(fields: Value) -> json::Start {
        serde_json::from_value(fields).unwrap()
    }

    fn start(points: u32, fields: Value) -> Result<Start, Rejection> {
        read_start(&given(fields), &Terms { length: Length::Match(points), ..Terms::new(Variant::Backgammon) })
    }

    #[test]
    fn an_id_gives_whatever_is_not_given_beside_it() {
        let (position, dice) = read_roll(&given(json!({ "xgid": XGID })), None, Variant::Backgammon).unwrap();
        assert_eq!((position.turn(), dice.faces()), (Side::White, [5, 2]));

        let for_black = given(json!({ "xgid": XGID, "turn": "black" }));
        let (position, dice) = read_roll(&for_black, Some(&[6, 1]), Variant::Backgammon).unwrap();
        assert_eq!((position.turn(), dice.faces()), (Side::Black, [6, 1]));
    }

    #[test]
    fn the_score_of_an_id_counts_at_any_length_and_its_crawford_flag_at_its_own() {
        let read = |points| start(points, json!({ "xgid": XGID })).map(|start| (start.score, start.crawford));
        assert_eq!(read(5), Ok((BySide::new(4, 2), true)));
        assert_eq!(read(7), Ok((BySide::new(4, 2), false)));
    }

    #[test]
    fn a_refusal_names_the_field_at_fault() {
        let board = json!({ "points": vec![0; 23] });
        for (fields, message) in [
            (json!({ "board": board }), "start.board: `points` needs 24 numbers, not 23"),
            (json!({ "board": board, "xgid": XGID }), "start.board: give exactly one"),
            (json!({ "gnubg_position_id": "4HPw" }), "start.gnubg_position_id: "),
        ] {
            let refusal = start(1, fields).unwrap_err().to_string();
            assert!(refusal.starts_with(message), "{refusal}");
        }
        let refusal = read_roll(&given(json!({ "xgid": XGID })), None, Variant::LongNardy).unwrap_err();
        assert_eq!(refusal.to_string(), "xgid: describes only backgammon positions");
    }
}
