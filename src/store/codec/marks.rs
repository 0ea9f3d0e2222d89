//! A player's marks in one analysis, as two strings of fixed-width records in which PostgreSQL can look for bytes.
//!
//! A record of `positions` is an abridged key. One of `marks` is the roll, the turn's number, the grade, the
//! offset and the stage. Beside them are the sums for each stage. All are derived: a migration that changes them has each
//! analysis indexed again.

use crate::domain::Skill;
use crate::domain::analysis::{Away, Grade, Kind, Mark, Stage};
use crate::domain::words::Named;
use crate::engine::analysis::GamePhase;
use crate::rules::Dice;

/// In place of the two dice of a play.
const DOUBLE: u8 = 0xe0;
const TAKE: u8 = 0xe1;
const MARK_BYTES: usize = 11;
/// Losses have four decimals.
const LOSS_STEPS: f64 = 10_000.0;

/// A stage, its plays and cube decisions, and what each of those lost.
type Sum = ([u8; 3], [u32; 2], [u32; 2]);

#[derive(Debug, Default, PartialEq, Eq)]
pub(in crate::store) struct Marks<Bytes> {
    pub positions: Bytes,
    pub marks: Bytes,
}

impl Marks<Vec<u8>> {
    pub fn push(&mut self, mark: &Mark) {
        self.positions.extend(position_as_marked(mark.position));
        self.marks.extend(turn_as_marked(mark.kind, mark.dice, mark.turn_number));
        self.marks.extend(mark.grade.0.to_be_bytes());
        self.marks.extend(&mark.offset.to_be_bytes()[1..]);
        self.marks.extend(stage_as_marked(mark.stage));
    }
}

impl<'a> Marks<&'a [u8]> {
    pub fn read(self) -> impl Iterator<Item = Mark> + 'a {
        let records = self.positions.as_chunks().0.iter().zip(self.marks.as_chunks::<MARK_BYTES>().0);
        records.filter_map(|(&position, &mark)| {
            let [roll, turn_high, turn_low, grade_high, grade_low, high, middle, low, stage @ ..] = mark;
            Some(Mark {
                position: u32::from_be_bytes(position),
                kind: match roll {
                    DOUBLE => Kind::Double,
                    TAKE => Kind::Take,
                    _ => Kind::Play,
                },
                dice: Dice::new(roll >> 4, roll & 0xf),
                turn_number: u16::from_be_bytes([turn_high, turn_low]),
                grade: Grade(u16::from_be_bytes([grade_high, grade_low])),
                offset: u32::from_be_bytes([0, high, middle, low]),
                stage: read_stage(stage)?,
            })
        })
    }
}

fn stage_as_marked(Stage { phase, away: Away([own, other]) }: Stage) -> [u8; 3] {
    let place = GamePhase::VALUES.iter().position(|&named| named == phase).expect("every phase is named");
    [place as u8, own, other]
}

fn read_stage([phase, own, other]: [u8; 3]) -> Option<Stage> {
    Some(Stage { phase: *GamePhase::VALUES.get(usize::from(phase))?, away: Away([own, other]) })
}

pub(in crate::store) fn write_sums(sums: impl IntoIterator<Item = (Stage, Skill)>) -> Vec<u8> {
    let pack = |(stage, skill): (Stage, Skill)| -> Sum {
        let losses = [skill.play_loss, skill.cube_loss].map(|loss| (loss * LOSS_STEPS).round() as u32);
        (stage_as_marked(stage), [skill.plays as u32, skill.cube_decisions as u32], losses)
    };
    postcard::to_stdvec(&sums.into_iter().map(pack).collect::<Vec<_>>()).expect("sums are plain numbers")
}

/// Damaged sums are left out, until `rebuild` writes them again.
pub(in crate::store) fn read_sums(bytes: &[u8]) -> impl Iterator<Item = (Stage, Skill)> + use<> {
    postcard::from_bytes::<Vec<Sum>>(bytes).unwrap_or_default().into_iter().filter_map(|(stage, counts, losses)| {
        let [plays, cube_decisions] = counts.map(i64::from);
        let [play_loss, cube_loss] = losses.map(|steps| f64::from(steps) / LOSS_STEPS);
        Some((read_stage(stage)?, Skill { plays, cube_decisions, play_loss, cube_loss, ..Skill::default() }))
    })
}

/// Bytes that `positions` contains if it holds the position.
pub(in crate::store) fn position_as_marked(position: u32) -> [u8; 4] {
    position.to_be_bytes()
}

/// Bytes that `marks` contains if it holds such a decision.
pub(in crate::store) fn turn_as_marked(kind: Kind, dice: Option<Dice>, turn_number: u16) -> [u8; 3] {
    let roll = match kind {
        Kind::Play => dice.map_or(0, |dice| dice.high() << 4 | dice.low()),
        Kind::Double => DOUBLE,
        Kind::Take => TAKE,
    };
    let [high, low] = turn_number.to_be_bytes();
    [roll, high, low]
}
