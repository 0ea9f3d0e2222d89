//! A match's settings and its result, which events and snapshots both hold.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::values::{Length, Score, Side};
use super::words::{DiceSource, Layout, MatchEnd, Variant};
use crate::matchplay;
use crate::store::codec::envelope::Unpacked;

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Settings<'a> {
    terms: Terms<'a>,
    dice_source: DiceSource<'a>,
    start: Option<Start>,
}

impl Settings<'_> {
    pub fn pack(settings: &matchplay::Settings) -> Self {
        let matchplay::Settings { terms, dice_source, start, expires_in_seconds: _, max_cube: _ } = *settings;
        Settings {
            terms: Terms::pack(terms),
            dice_source: DiceSource::pack(dice_source),
            start: start.map(Start::pack),
        }
    }

    pub fn unpack(self) -> Unpacked<matchplay::Settings> {
        Ok(matchplay::Settings {
            terms: self.terms.unpack()?,
            dice_source: self.dice_source.unpack()?,
            start: self.start.map(Start::unpack).transpose()?,
            expires_in_seconds: None,
            max_cube: None,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Terms<'a> {
    variant: Variant<'a>,
    length: Length,
    use_cube: bool,
    layout: Option<Layout<'a>>,
    clock: Option<ClockSettings>,
}

impl Terms<'_> {
    fn pack(terms: matchplay::Terms) -> Self {
        let matchplay::Terms { variant, length, use_cube, layout, clock } = terms;
        Terms {
            variant: Variant::pack(variant),
            length: Length::pack(length),
            use_cube,
            layout: layout.filter(|_| layout != variant.unnamed_layout()).map(Layout::pack),
            clock: clock.map(ClockSettings::pack),
        }
    }

    fn unpack(self) -> Unpacked<matchplay::Terms> {
        let variant = self.variant.unpack()?;
        Ok(matchplay::Terms {
            variant,
            length: self.length.unpack(),
            use_cube: self.use_cube,
            layout: self.layout.map(Layout::unpack).transpose()?.or(variant.unnamed_layout()),
            clock: self.clock.map(ClockSettings::unpack),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct ClockSettings {
    delay_seconds: u32,
    reserve_seconds: u32,
    vacations: bool,
}

impl ClockSettings {
    fn pack(clock: matchplay::ClockSettings) -> ClockSettings {
        let matchplay::ClockSettings { delay_seconds, reserve_seconds, vacations } = clock;
        ClockSettings { delay_seconds, reserve_seconds, vacations }
    }

    fn unpack(self) -> matchplay::ClockSettings {
        let ClockSettings { delay_seconds, reserve_seconds, vacations } = self;
        matchplay::ClockSettings { delay_seconds, reserve_seconds, vacations }
    }
}

#[derive(Serialize, Deserialize)]
struct Start {
    board: Board,
    turn: Side,
    score: Score,
    crawford: bool,
}

impl Start {
    fn pack(start: matchplay::Start) -> Start {
        let matchplay::Start { board, turn, score, crawford, cube: _ } = start;
        Start { board: Board::pack(&board), turn: Side::pack(turn), score: Score::pack(score), crawford }
    }

    fn unpack(self) -> Unpacked<matchplay::Start> {
        let (board, turn, score) = (self.board.unpack()?, self.turn.unpack(), self.score.unpack());
        Ok(matchplay::Start { board, turn, score, crawford: self.crawford, cube: None })
    }
}

/// A snapshot has `bearoff` among its extras. A history has it only in events of its own, as the server seats every
/// player without it.
#[derive(Serialize, Deserialize)]
pub struct Automation {
    pub roll: bool,
    pub forced: bool,
}

impl Automation {
    pub fn pack(automation: matchplay::Automation) -> Automation {
        let matchplay::Automation { roll, forced, bearoff: _ } = automation;
        Automation { roll, forced }
    }

    pub fn unpack(self) -> matchplay::Automation {
        matchplay::Automation { roll: self.roll, forced: self.forced, bearoff: false }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct MatchResult<'a> {
    winner: Side,
    reason: MatchEnd<'a>,
}

impl MatchResult<'_> {
    pub fn pack(result: matchplay::MatchResult) -> Self {
        let matchplay::MatchResult { winner, reason } = result;
        MatchResult { winner: Side::pack(winner), reason: MatchEnd::pack(reason) }
    }

    pub fn unpack(self) -> Unpacked<matchplay::MatchResult> {
        Ok(matchplay::MatchResult { winner: self.winner.unpack(), reason: self.reason.unpack()? })
    }
}
