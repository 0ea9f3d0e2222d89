//! An event, without its `seq` and time.

use serde::{Deserialize, Serialize};

use super::board::{Board, Play};
use super::settings::{Automation, MatchResult, Settings};
use super::values::{Dice, Draw, Milliseconds, Score, Side, Time};
use super::words::{CancelReason, GameEnd};
use crate::matchplay::{self, EventKind as Live};
use crate::store::codec::envelope::{Fault, Unpacked, parse_start};

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Event<'a> {
    /// Twice the game's number, which is 0 outside a game, plus 1 if the event was automatic.
    header: u32,
    kind: Kind<'a>,
}

impl<'a> Event<'a> {
    pub fn pack(event: &'a matchplay::Event) -> Self {
        let matchplay::Event { seq: _, at: _, game, automatic, kind } = event;
        Event { header: game.unwrap_or(0) * 2 + u32::from(*automatic), kind: Kind::pack(kind) }
    }

    pub fn read(seq: u32, at: matchplay::Time, content: &[u8]) -> Unpacked<matchplay::Event> {
        let (Event { header, kind }, rest) = parse_start(content)?;
        // The kind comes first, as the fields of a newer one are left over.
        let kind = kind.unpack()?;
        if !rest.is_empty() {
            return Err(Fault::Damaged);
        }
        let game = Some(header / 2).filter(|&game| game > 0);
        Ok(matchplay::Event { seq, at, game, automatic: header % 2 == 1, kind })
    }
}

/// A kind is stored as its place in this list, so a new one goes just before `Newer`.
#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
#[rustfmt::skip]
enum Kind<'a> {
    GameEnded(GameResult<'a>),
    MatchEnded(Option<MatchResult<'a>>),
    Rolled { side: Side, dice: Dice, draw: Draw },
    Moved { side: Side, dice: Dice, play: Play },
    Passed { side: Side, dice: Dice },
    Created { side: Side, settings: Box<Settings<'a>>, automation: Automation, commitment: Option<[u8; 32]> },
    Joined { side: Side, automation: Automation },
    Cancelled { side: Option<Side>, reason: CancelReason<'a> },
    EntropyAdded { side: Side, value: &'a str },
    AutomationChanged { side: Side, automation: Automation },
    TimeGiven { side: Side, seconds: u32 },
    TimeRefunded { time: Milliseconds },
    ClockPaused { side: Side, until: Time },
    ClockResumed { side: Side },
    GameStarted { board: Board, turn: Option<Side>, score: Score, crawford: bool },
    OpeningRolled { dice: Dice, draw: Draw, starter: Option<Side> },
    Doubled { side: Side, cube_value: u32 },
    Took { side: Side, cube_value: u32 },
    Dropped { side: Side, cube_value: u32 },
    ResignationOffered { side: Side, level: u8 },
    ResignationAccepted { side: Side, level: u8 },
    ResignationDeclined { side: Side, level: u8 },
    BearoffChanged { side: Side, automation: Automation, bearoff: bool },
    Renewed { side: Side },
    Voided,
    CubeSet { cube_value: u32, cube_owner: Option<Side> },
    /// Any later place in the list.
    #[serde(other)]
    Newer,
}

impl<'a> Kind<'a> {
    fn pack(kind: &'a Live) -> Self {
        match *kind {
            Live::GameEnded(result) => Kind::GameEnded(GameResult::pack(result)),
            Live::MatchEnded(result) => Kind::MatchEnded(result.map(MatchResult::pack)),
            Live::Rolled { side, dice, draw } => {
                Kind::Rolled { side: Side::pack(side), dice: Dice::pack(dice), draw: Draw::pack(draw) }
            }
            Live::Moved { side, dice, ref play } => {
                Kind::Moved { side: Side::pack(side), dice: Dice::pack(dice), play: Play::pack(play) }
            }
            Live::Passed { side, dice } => Kind::Passed { side: Side::pack(side), dice: Dice::pack(dice) },
            Live::Created { side, ref settings, automation, commitment } => Kind::Created {
                side: Side::pack(side),
                settings: Box::new(Settings::pack(settings)),
                automation: Automation::pack(automation),
                commitment,
            },
            Live::Joined { side, automation } => {
                Kind::Joined { side: Side::pack(side), automation: Automation::pack(automation) }
            }
            Live::Cancelled { side, reason } => {
                Kind::Cancelled { side: side.map(Side::pack), reason: CancelReason::pack(reason) }
            }
            Live::EntropyAdded { side, ref value } => Kind::EntropyAdded { side: Side::pack(side), value },
            Live::AutomationChanged { side, roll, forced, bearoff: None } => {
                Kind::AutomationChanged { side: Side::pack(side), automation: Automation { roll, forced } }
            }
            Live::AutomationChanged { side, roll, forced, bearoff: Some(bearoff) } => {
                Kind::BearoffChanged { side: Side::pack(side), automation: Automation { roll, forced }, bearoff }
            }
            Live::Voided => Kind::Voided,
            Live::CubeSet { cube_value, cube_owner } => {
                Kind::CubeSet { cube_value, cube_owner: cube_owner.map(Side::pack) }
            }
            Live::Renewed { side } => Kind::Renewed { side: Side::pack(side) },
            Live::TimeGiven { side, seconds } => Kind::TimeGiven { side: Side::pack(side), seconds },
            Live::TimeRefunded { time } => Kind::TimeRefunded { time: Milliseconds::pack(time) },
            Live::ClockPaused { side, until } => Kind::ClockPaused { side: Side::pack(side), until: Time::pack(until) },
            Live::ClockResumed { side } => Kind::ClockResumed { side: Side::pack(side) },
            Live::GameStarted { ref board, turn, score, crawford } => Kind::GameStarted {
                board: Board::pack(board),
                turn: turn.map(Side::pack),
                score: Score::pack(score),
                crawford,
            },
            Live::OpeningRolled { dice, draw, starter } => {
                Kind::OpeningRolled { dice: Dice::pack(dice), draw: Draw::pack(draw), starter: starter.map(Side::pack) }
            }
            Live::Doubled { side, cube_value } => Kind::Doubled { side: Side::pack(side), cube_value },
            Live::Took { side, cube_value } => Kind::Took { side: Side::pack(side), cube_value },
            Live::Dropped { side, cube_value } => Kind::Dropped { side: Side::pack(side), cube_value },
            Live::ResignationOffered { side, level } => Kind::ResignationOffered { side: Side::pack(side), level },
            Live::ResignationAccepted { side, level } => Kind::ResignationAccepted { side: Side::pack(side), level },
            Live::ResignationDeclined { side, level } => Kind::ResignationDeclined { side: Side::pack(side), level },
        }
    }

    fn unpack(self) -> Unpacked<Live> {
        Ok(match self {
            Kind::GameEnded(result) => Live::GameEnded(result.unpack()?),
            Kind::MatchEnded(result) => Live::MatchEnded(result.map(MatchResult::unpack).transpose()?),
            Kind::Rolled { side, dice, draw } => {
                Live::Rolled { side: side.unpack(), dice: dice.unpack()?, draw: draw.unpack() }
            }
            Kind::Moved { side, dice, play } => {
                Live::Moved { side: side.unpack(), dice: dice.unpack()?, play: play.unpack()? }
            }
            Kind::Passed { side, dice } => Live::Passed { side: side.unpack(), dice: dice.unpack()? },
            Kind::Created { side, settings, automation, commitment } => Live::Created {
                side: side.unpack(),
                settings: Box::new(settings.unpack()?),
                automation: automation.unpack(),
                commitment,
            },
            Kind::Joined { side, automation } => Live::Joined { side: side.unpack(), automation: automation.unpack() },
            Kind::Cancelled { side, reason } => {
                Live::Cancelled { side: side.map(Side::unpack), reason: reason.unpack()? }
            }
            Kind::EntropyAdded { side, value } => Live::EntropyAdded { side: side.unpack(), value: value.to_owned() },
            Kind::AutomationChanged { side, automation: Automation { roll, forced } } => {
                Live::AutomationChanged { side: side.unpack(), roll, forced, bearoff: None }
            }
            Kind::TimeGiven { side, seconds } => Live::TimeGiven { side: side.unpack(), seconds },
            Kind::TimeRefunded { time } => Live::TimeRefunded { time: time.unpack()? },
            Kind::ClockPaused { side, until } => Live::ClockPaused { side: side.unpack(), until: until.unpack()? },
            Kind::ClockResumed { side } => Live::ClockResumed { side: side.unpack() },
            Kind::GameStarted { board, turn, score, crawford } => Live::GameStarted {
                board: board.unpack()?,
                turn: turn.map(Side::unpack),
                score: score.unpack(),
                crawford,
            },
            Kind::OpeningRolled { dice, draw, starter } => {
                Live::OpeningRolled { dice: dice.unpack()?, draw: draw.unpack(), starter: starter.map(Side::unpack) }
            }
            Kind::Doubled { side, cube_value } => Live::Doubled { side: side.unpack(), cube_value },
            Kind::Took { side, cube_value } => Live::Took { side: side.unpack(), cube_value },
            Kind::Dropped { side, cube_value } => Live::Dropped { side: side.unpack(), cube_value },
            Kind::ResignationOffered { side, level } => Live::ResignationOffered { side: side.unpack(), level },
            Kind::ResignationAccepted { side, level } => Live::ResignationAccepted { side: side.unpack(), level },
            Kind::ResignationDeclined { side, level } => Live::ResignationDeclined { side: side.unpack(), level },
            Kind::BearoffChanged { side, automation: Automation { roll, forced }, bearoff } => {
                Live::AutomationChanged { side: side.unpack(), roll, forced, bearoff: Some(bearoff) }
            }
            Kind::Renewed { side } => Live::Renewed { side: side.unpack() },
            Kind::Voided => Live::Voided,
            Kind::CubeSet { cube_value, cube_owner } => {
                Live::CubeSet { cube_value, cube_owner: cube_owner.map(Side::unpack) }
            }
            Kind::Newer => return Err(Fault::Newer),
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct GameResult<'a> {
    winner: Side,
    level: u8,
    points: u32,
    score: Score,
    reason: GameEnd<'a>,
}

impl GameResult<'_> {
    pub fn pack(result: matchplay::GameResult) -> Self {
        let matchplay::GameResult { winner, level, points, score, reason } = result;
        let (winner, score, reason) = (Side::pack(winner), Score::pack(score), GameEnd::pack(reason));
        GameResult { winner, level, points, score, reason }
    }

    pub fn unpack(self) -> Unpacked<matchplay::GameResult> {
        let GameResult { winner, level, points, score, reason } = self;
        let (winner, score, reason) = (winner.unpack(), score.unpack(), reason.unpack()?);
        Ok(matchplay::GameResult { winner, level, points, score, reason })
    }
}
