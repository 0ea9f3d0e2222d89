//! Boards, starts and dice as a request or a record gives them, and the checks that make values of them.

use crate::engine::Situation;
use crate::formats::ids::{self, IdError, Pasted};
use crate::matchplay::{Automation, Cube, Rejection, Settings, Start};
use crate::rules::{Board, BySide, Dice, Position, Side, Variant};

/// A board written out point by point.
#[derive(Clone, Copy)]
pub(crate) struct GivenCheckers<'a> {
    pub points: &'a [i8],
    pub bar: BySide<u8>,
    pub off: BySide<u8>,
}

impl GivenCheckers<'_> {
    pub fn read(self, field: &'static str) -> Result<Board, Rejection> {
        let GivenCheckers { points, bar, off } = self;
        let wrong_length = |_| Rejection::invalid(field, format!("`points` needs 24 numbers, not {}", points.len()));
        Ok(Board { points: points.try_into().map_err(wrong_length)?, bar, off })
    }
}

/// A board in any of the three ways to give one, and the side to play.
#[derive(Clone, Copy, Default)]
pub(crate) struct GivenBoard<'a> {
    pub checkers: Option<GivenCheckers<'a>>,
    pub xgid: Option<&'a str>,
    pub gnubg_id: Option<&'a str>,
    pub turn: Option<Side>,
}

/// What errors call the fields that are given.
struct FieldNames {
    checkers: &'static str,
    xgid: &'static str,
    gnubg_id: &'static str,
    turn: &'static str,
    cube_value: &'static str,
}

const AT_TOP: FieldNames = FieldNames {
    checkers: "board",
    xgid: "xgid",
    gnubg_id: "gnubg_position_id",
    turn: "turn",
    cube_value: "cube_value",
};
const IN_START: FieldNames = FieldNames {
    checkers: "start.board",
    xgid: "start.xgid",
    gnubg_id: "start.gnubg_position_id",
    turn: "start.turn",
    cube_value: "start.cube_value",
};

impl GivenBoard<'_> {
    /// The position and its roll, which is `faces` or else the one in a pasted id.
    pub fn read_with_roll(self, variant: Variant, faces: Option<&[u8]>) -> Result<(Position, Dice), Rejection> {
        let (position, pasted) = self.read(variant, &AT_TOP)?;
        let dice = faces.map(read_dice).transpose()?.or(pasted.and_then(|pasted| pasted.dice));
        Ok((position, dice.ok_or_else(|| Rejection::invalid("dice", "is required"))?))
    }

    /// The position, with whatever else a pasted id says.
    fn read(self, variant: Variant, names: &FieldNames) -> Result<(Position, Option<Pasted>), Rejection> {
        let from_id = |field, read: Result<Pasted, IdError>| {
            if !variant.has_position_ids() {
                return Err(Rejection::invalid(field, "describes only backgammon positions"));
            }
            let pasted = read.map_err(|cause| Rejection::invalid(field, cause))?;
            Ok((field, pasted.board, Some(pasted)))
        };
        let (field, board, pasted) = match (self.checkers, self.xgid, self.gnubg_id) {
            (Some(checkers), None, None) => (names.checkers, checkers.read(names.checkers)?, None),
            (None, Some(text), None) => from_id(names.xgid, ids::read_xgid(text))?,
            (None, None, Some(text)) => {
                from_id(names.gnubg_id, ids::read_gnubg_position_id(text, self.turn.unwrap_or(Side::White)))?
            }
            _ => {
                let cause = "give exactly one of `board`, `xgid` and `gnubg_position_id`";
                return Err(Rejection::invalid(names.checkers, cause));
            }
        };
        let turn = self.turn.or(pasted.as_ref().and_then(|pasted| pasted.turn));
        let turn = turn.ok_or_else(|| Rejection::invalid(names.turn, "is required"))?;
        let position = Position::new(variant, board, turn).map_err(|cause| Rejection::invalid(field, cause))?;
        Ok((position, pasted))
    }
}

/// A board with the score and the cube. A pasted id says whatever is not given beside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct GivenStart<'a> {
    pub board: GivenBoard<'a>,
    pub score: BySide<Option<u32>>,
    pub crawford: Option<bool>,
    pub cube_value: Option<u32>,
    pub cube_owner: Option<Side>,
}

impl GivenStart<'_> {
    /// Has a match's first game begin here.
    pub fn add_to(self, settings: &mut Settings) -> Result<(), Rejection> {
        let (position, pasted) = self.board.read(settings.variant, &IN_START)?;
        // An id's score means nothing in a match of another length.
        let (score, crawford) = self.read_score(settings, pasted.filter(|id| id.length == Some(settings.length)));
        settings.start = Some(Start { board: *position.board(), turn: position.turn(), score, crawford });
        settings.start_cube = self.read_cube(settings.use_cube && !crawford, pasted, &IN_START)?;
        Ok(())
    }

    fn read_score(self, settings: &Settings, pasted: Option<Pasted>) -> (BySide<u32>, bool) {
        let pasted_score = pasted.and_then(|pasted| pasted.score).unwrap_or_default();
        let score = BySide::from_fn(|side| self.score[side].unwrap_or(pasted_score[side]));
        // An id's Crawford flag means nothing at another score.
        let is_unchanged = |pasted: &Pasted| score == pasted_score && pasted.length == Some(settings.length);
        let pasted_crawford = pasted.filter(is_unchanged).and_then(|pasted| pasted.crawford);
        let is_turned = self.cube_value.or(pasted.and_then(|pasted| pasted.cube_value)).is_some_and(|value| value > 1);
        let may_be_crawford = settings.one_side_is_one_short(score) && !(settings.use_cube && is_turned);
        (score, self.crawford.or(pasted_crawford).unwrap_or(may_be_crawford))
    }

    /// The cube, unless it is centred at 1. An id's cube does not count in a game that has none.
    fn read_cube(self, has_cube: bool, pasted: Option<Pasted>, names: &FieldNames) -> Result<Option<Cube>, Rejection> {
        let pasted = pasted.filter(|_| has_cube);
        let value = self.cube_value.or(pasted.and_then(|pasted| pasted.cube_value)).unwrap_or(1);
        let owner = self.cube_owner.or(pasted.filter(|_| value > 1).and_then(|pasted| pasted.cube_owner));
        let cube = Some(Cube { value, owner }).filter(|_| (value, owner) != (1, None));
        cube.and_then(|cube| cube.fault(has_cube))
            .map_or(Ok(cube), |cause| Err(Rejection::invalid(names.cube_value, cause)))
    }
}

/// A question for the engine.
#[derive(Clone, Copy, Default)]
pub(crate) struct GivenSituation<'a> {
    pub start: GivenStart<'a>,
    pub faces: Option<&'a [u8]>,
    /// 0 for a money game.
    pub length: Option<u32>,
    pub use_cube: Option<bool>,
}

impl GivenSituation<'_> {
    /// The situation, and its roll if the dice have been thrown.
    pub fn read(self, variant: Variant) -> Result<(Situation, Option<Dice>), Rejection> {
        let (position, pasted) = self.start.board.read(variant, &AT_TOP)?;
        let dice = self.faces.map(read_dice).transpose()?.or(pasted.and_then(|pasted| pasted.dice));
        let length = self.length.or(pasted.and_then(|pasted| pasted.length)).unwrap_or(0);
        let is_turned = self.start.cube_value.is_some_and(|value| value > 1);
        let use_cube = self.use_cube.unwrap_or(variant.usually_has_cube() || (is_turned && variant.allows_cube()));
        if length > 99 {
            return Err(Rejection::invalid("length", "must be from 1 to 99, or 0 for a money game"));
        } else if use_cube && !variant.allows_cube() {
            return Err(Rejection::invalid("use_cube", "the Icelandic games have no cube"));
        }
        let settings = Settings { length, use_cube, ..Settings::new(variant) };
        let (score, crawford) = self.start.read_score(&settings, pasted);
        for (side, field) in [(Side::White, "white_score"), (Side::Black, "black_score")] {
            if length > 0 && score[side] >= length {
                return Err(Rejection::invalid(field, "must be less than the match's length"));
            }
        }
        // Other programs flag a game at double match point either way, and it makes no difference.
        let has_leader = settings.one_side_is_one_short(score);
        if self.start.crawford == Some(true) && !has_leader {
            return Err(Rejection::invalid("crawford", "needs exactly one side to be one point short"));
        }
        let crawford = crawford && has_leader;
        let cube = self.start.read_cube(use_cube && !crawford, pasted, &AT_TOP)?;
        let (cube_value, cube_owner) = cube.map_or((1, None), |cube| (cube.value, cube.owner));
        Ok((Situation { position, length, score, crawford, use_cube, cube_value, cube_owner }, dice))
    }
}

pub(crate) fn read_dice(faces: &[u8]) -> Result<Dice, Rejection> {
    let dice = if let [first, second] = *faces { Dice::new(first, second) } else { None };
    dice.ok_or_else(|| Rejection::invalid("dice", "must be two numbers from 1 to 6"))
}

pub(crate) fn automation(roll: Option<bool>, forced: Option<bool>) -> Automation {
    Automation { roll: roll.unwrap_or_default(), forced: forced.unwrap_or_default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// White to play 52, at 4-2 in the Crawford game of a match to 5.
    const XGID: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:4:2:1:5:10";

    fn from_xgid() -> GivenBoard<'static> {
        GivenBoard { xgid: Some(XGID), ..GivenBoard::default() }
    }

    fn start(length: u32, given: GivenStart) -> Result<Start, Rejection> {
        let mut settings = Settings::new(Variant::Backgammon);
        settings.length = length;
        given.add_to(&mut settings).map(|()| settings.start.unwrap())
    }

    #[test]
    fn an_id_gives_whatever_is_not_given_beside_it() {
        let (position, dice) = from_xgid().read_with_roll(Variant::Backgammon, None).unwrap();
        assert_eq!((position.turn(), dice.faces()), (Side::White, [5, 2]));

        let given = GivenBoard { turn: Some(Side::Black), ..from_xgid() };
        let (position, dice) = given.read_with_roll(Variant::Backgammon, Some(&[6, 1])).unwrap();
        assert_eq!((position.turn(), dice.faces()), (Side::Black, [6, 1]));
    }

    #[test]
    fn the_score_of_an_id_counts_only_in_a_match_of_its_length() {
        let given = GivenStart { board: from_xgid(), ..GivenStart::default() };
        let read = |length| start(length, given).map(|start| (start.score, start.crawford));
        assert_eq!(read(5), Ok((BySide::new(4, 2), true)));
        assert_eq!(read(7), Ok((BySide::new(0, 0), false)));
    }

    #[test]
    fn a_refusal_names_the_field_at_fault() {
        let checkers = Some(GivenCheckers { points: &[0; 23], bar: BySide::default(), off: BySide::default() });
        for (board, message) in [
            (GivenBoard { checkers, ..GivenBoard::default() }, "start.board: `points` needs 24 numbers, not 23"),
            (GivenBoard { checkers, ..from_xgid() }, "start.board: give exactly one"),
            (GivenBoard { gnubg_id: Some("4HPw"), ..GivenBoard::default() }, "start.gnubg_position_id: "),
        ] {
            let refusal = start(1, GivenStart { board, ..GivenStart::default() }).unwrap_err().to_string();
            assert!(refusal.starts_with(message), "{refusal}");
        }
        let refusal = from_xgid().read_with_roll(Variant::LongNardy, None).unwrap_err();
        assert_eq!(refusal.to_string(), "xgid: describes only backgammon positions");
    }
}
