//! Boards, starts and dice as a request or a record gives them, and the checks that make values of them.

use crate::formats::ids::{self, IdError, Pasted};
use crate::matchplay::{Automation, Rejection, Settings, Start};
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

/// What errors call the fields of a [`GivenBoard`].
struct FieldNames {
    checkers: &'static str,
    xgid: &'static str,
    gnubg_id: &'static str,
    turn: &'static str,
}

const AT_TOP: FieldNames = FieldNames { checkers: "board", xgid: "xgid", gnubg_id: "gnubg_position_id", turn: "turn" };
const IN_START: FieldNames =
    FieldNames { checkers: "start.board", xgid: "start.xgid", gnubg_id: "start.gnubg_position_id", turn: "start.turn" };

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

/// Where a match's first game is to begin.
#[derive(Clone, Copy, Default)]
pub(crate) struct GivenStart<'a> {
    pub board: GivenBoard<'a>,
    pub score: BySide<Option<u32>>,
    pub crawford: Option<bool>,
}

impl GivenStart<'_> {
    pub fn read(self, settings: &Settings) -> Result<Start, Rejection> {
        let (position, pasted) = self.board.read(settings.variant, &IN_START)?;
        // An id's score means nothing in a match of another length, nor its Crawford flag at another score.
        let pasted = pasted.filter(|pasted| pasted.length == Some(settings.length));
        let pasted_score = pasted.as_ref().and_then(|pasted| pasted.score).unwrap_or_default();
        let score = BySide::from_fn(|side| self.score[side].unwrap_or(pasted_score[side]));
        let pasted_crawford = pasted.filter(|_| score == pasted_score).and_then(|pasted| pasted.crawford);
        let crawford = self.crawford.or(pasted_crawford).unwrap_or(settings.one_side_is_one_short(score));
        Ok(Start { board: *position.board(), turn: position.turn(), score, crawford })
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
        given.read(&settings)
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
