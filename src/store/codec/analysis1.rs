//! Format 1 of an analysis: a header, and then each decision, which can be read without those before it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::envelope::{Fault, Unpacked, parse_start, seal};
use super::format1::{Board, Dice, Length, Score, Side, Step, Variant};
use crate::domain::analysis::{self, Analysis, Judged};
use crate::engine;
use crate::rules::{self, BySide, Position};

pub const NUMBER: u8 = 1;

/// A stored decision, of this format or of a later one that keeps its header.
pub trait Entry: Serialize + DeserializeOwned {
    const FORMAT: u8;

    fn pack(decision: &Judged) -> Self;
    fn unpack(self, variant: rules::Variant) -> Unpacked<Judged>;
}

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Header<'a> {
    variant: Variant<'a>,
    white: Totals,
    black: Totals,
}

#[derive(Serialize, Deserialize)]
struct Totals {
    plays: u32,
    cube_decisions: u32,
    play_loss: f64,
    cube_loss: f64,
    luck: f64,
    mistakes: u32,
    blunders: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Decision {
    seq: u32,
    game: u32,
    turn_number: u32,
    side: Side,
    situation: Situation,
    dice: Option<Dice>,
    played: Act,
    /// `None` if it is what was played.
    best: Option<Act>,
    loss: Option<TenThousandths>,
    luck: Option<TenThousandths>,
    win_probability: TenThousandths,
}

#[derive(Serialize, Deserialize)]
pub struct Situation {
    turn: Side,
    board: Board,
    length: Length,
    score: Score,
    crawford: bool,
    use_cube: bool,
    cube_value: u32,
    cube_owner: Option<Side>,
}

#[derive(Serialize, Deserialize)]
enum Act {
    Nothing,
    Play(Vec<Step>),
    Double,
    NoDouble,
    Take,
    Drop,
    Beaver,
}

#[derive(Serialize, Deserialize)]
pub struct TenThousandths(i32);

/// The bytes, and where in them each decision begins.
pub fn write<E: Entry>(analysis: &Analysis) -> (Vec<u8>, Vec<u32>) {
    let BySide { white, black } = analysis.totals;
    let (white, black) = (Totals::pack(white), Totals::pack(black));
    let mut bytes = seal(E::FORMAT, &Header { variant: Variant::pack(analysis.variant), white, black });
    let mut offsets = Vec::with_capacity(analysis.decisions.len());
    for decision in &analysis.decisions {
        offsets.push(bytes.len() as u32);
        bytes = postcard::to_extend(&E::pack(decision), bytes).expect("a decision has a known length");
    }
    (bytes, offsets)
}

pub fn read<E: Entry>(engine: u16, content: &[u8]) -> Unpacked<Analysis> {
    let (Header { variant, white, black }, mut rest) = parse_start(content)?;
    let (variant, mut decisions) = (variant.unpack()?, Vec::new());
    while !rest.is_empty() {
        let decision: E;
        (decision, rest) = parse_start(rest)?;
        decisions.push(decision.unpack(variant)?);
    }
    Ok(Analysis { engine, variant, totals: BySide::new(white.unpack(), black.unpack()), decisions })
}

/// The totals of the analysis with which `content` begins.
pub fn read_totals(content: &[u8]) -> Unpacked<BySide<engine::analysis::Totals>> {
    let (Header { white, black, .. }, _) = parse_start(content)?;
    Ok(BySide::new(white.unpack(), black.unpack()))
}

/// The decision with which `bytes` begin.
pub fn read_decision<E: Entry>(variant: rules::Variant, bytes: &[u8]) -> Unpacked<Judged> {
    parse_start::<E>(bytes)?.0.unpack(variant)
}

impl Totals {
    fn pack(totals: engine::analysis::Totals) -> Totals {
        let engine::analysis::Totals { plays, cube_decisions, play_loss, cube_loss, luck, mistakes, blunders } = totals;
        Totals { plays, cube_decisions, play_loss, cube_loss, luck, mistakes, blunders }
    }

    fn unpack(self) -> engine::analysis::Totals {
        let Totals { plays, cube_decisions, play_loss, cube_loss, luck, mistakes, blunders } = self;
        engine::analysis::Totals { plays, cube_decisions, play_loss, cube_loss, luck, mistakes, blunders }
    }
}

impl Entry for Decision {
    const FORMAT: u8 = NUMBER;

    fn pack(decision: &Judged) -> Decision {
        let Judged {
            seq,
            game,
            turn_number,
            side,
            situation,
            dice,
            ref played,
            ref best,
            loss,
            luck,
            win_probability,
            odds: _,
            cube: _,
        } = *decision;
        Decision {
            seq,
            game,
            turn_number,
            side: Side::pack(side),
            situation: Situation::pack(situation),
            dice: dice.map(Dice::pack),
            played: Act::pack(played.as_ref()),
            best: (best != played).then(|| Act::pack(best.as_ref())),
            loss: loss.map(TenThousandths::pack),
            luck: luck.map(TenThousandths::pack),
            win_probability: TenThousandths::pack(win_probability),
        }
    }

    fn unpack(self, variant: rules::Variant) -> Unpacked<Judged> {
        let played = self.played.unpack()?;
        Ok(Judged {
            seq: self.seq,
            game: self.game,
            turn_number: self.turn_number,
            side: self.side.unpack(),
            situation: self.situation.unpack(variant)?,
            dice: self.dice.map(Dice::unpack).transpose()?,
            best: self.best.map_or_else(|| Ok(played.clone()), Act::unpack)?,
            played,
            loss: self.loss.map(TenThousandths::unpack),
            luck: self.luck.map(TenThousandths::unpack),
            win_probability: self.win_probability.unpack(),
            odds: None,
            cube: None,
        })
    }
}

impl Situation {
    pub fn pack(situation: engine::Situation) -> Situation {
        let engine::Situation { position, length, score, crawford, use_cube, cube_value, cube_owner, max_cube: _ } =
            situation;
        Situation {
            turn: Side::pack(position.turn()),
            board: Board::pack(position.board()),
            length: Length::pack(length),
            score: Score::pack(score),
            crawford,
            use_cube,
            cube_value,
            cube_owner: cube_owner.map(Side::pack),
        }
    }

    pub fn unpack(self, variant: rules::Variant) -> Unpacked<engine::Situation> {
        Ok(engine::Situation {
            position: Position { variant, board: self.board.unpack()?, turn: self.turn.unpack() },
            length: self.length.unpack(),
            score: self.score.unpack(),
            crawford: self.crawford,
            use_cube: self.use_cube,
            cube_value: self.cube_value,
            cube_owner: self.cube_owner.map(Side::unpack),
            max_cube: None,
        })
    }
}

impl Act {
    fn pack(act: Option<&analysis::Act>) -> Act {
        match act {
            None => Act::Nothing,
            Some(analysis::Act::Play(steps)) => Act::Play(steps.iter().map(Step::pack).collect()),
            Some(analysis::Act::Double) => Act::Double,
            Some(analysis::Act::NoDouble) => Act::NoDouble,
            Some(analysis::Act::Take) => Act::Take,
            Some(analysis::Act::Beaver) => Act::Beaver,
            Some(analysis::Act::Drop) => Act::Drop,
        }
    }

    fn unpack(self) -> Unpacked<Option<analysis::Act>> {
        Ok(Some(match self {
            Act::Nothing => return Ok(None),
            Act::Play(steps) if steps.len() > 4 => return Err(Fault::Damaged),
            Act::Play(steps) => analysis::Act::Play(steps.into_iter().map(Step::unpack).collect::<Unpacked<_>>()?),
            Act::Double => analysis::Act::Double,
            Act::NoDouble => analysis::Act::NoDouble,
            Act::Take => analysis::Act::Take,
            Act::Beaver => analysis::Act::Beaver,
            Act::Drop => analysis::Act::Drop,
        }))
    }
}

impl TenThousandths {
    pub fn pack(value: f32) -> TenThousandths {
        TenThousandths((f64::from(value) * 1e4).round() as i32)
    }

    pub fn unpack(self) -> f32 {
        (f64::from(self.0) / 1e4) as f32
    }
}
