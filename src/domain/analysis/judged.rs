//! A match's decisions with the engine's verdicts.

use arrayvec::ArrayVec;

use super::PositionKey;
use crate::domain::words::named;
use crate::engine::analysis::{self, Choice, Decision, GamePhase, Judgement, Totals, Verdict};
use crate::engine::{CubeEvaluation, Odds, Situation};
use crate::formats::ids::IdFields;
use crate::formats::notation;
use crate::matchplay::Phase;
use crate::rules::{BySide, Dice, Side, Step, Variant};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Analysis {
    /// The engine's [`VERSION`](analysis::VERSION).
    pub engine: u16,
    pub variant: Variant,
    pub totals: BySide<Totals>,
    /// In the order in which they were made.
    pub decisions: Vec<Judged>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Judged {
    pub seq: u32,
    pub game: u32,
    pub turn_number: u32,
    pub side: Side,
    /// As it stood before. In answering a double it is still the doubler's turn.
    pub situation: Situation,
    pub dice: Option<Dice>,
    /// `None` for a roll that was never played.
    pub played: Option<Act>,
    pub best: Option<Act>,
    pub loss: Option<f32>,
    pub luck: Option<f32>,
    pub win_probability: f32,
    /// Engines before the third kept neither these nor the cube's equities.
    pub odds: Option<Odds>,
    pub cube: Option<CubeEvaluation>,
}

/// What a side did, or should have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Act {
    /// With no steps, a pass.
    Play(ArrayVec<Step, 4>),
    Double,
    NoDouble,
    Take,
    Beaver,
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Play,
    Double,
    Take,
}
named!(Kind { Play = "play", Double = "double", Take = "take" });
named!(Judgement { Inaccuracy = "inaccuracy", Mistake = "mistake", Blunder = "blunder" });
// Stored marks hold a phase's place in this list, so a new one goes at its end.
named!(GamePhase {
    Opening = "opening",
    Blitz = "blitz",
    Prime = "prime",
    Holding = "holding",
    BackGame = "back_game",
    Middle = "middle",
    BearingIn = "bearing_in",
    Race = "race",
    Bearoff = "bearoff",
    Endgame = "endgame",
    LastChecker = "last_checker",
});

impl Analysis {
    /// A later engine's counts too, so that servers of two versions do not undo each other's work.
    pub fn is_current(engine: u16) -> bool {
        engine >= analysis::VERSION
    }
}

impl From<&Choice> for Act {
    fn from(choice: &Choice) -> Act {
        match choice {
            Choice::Play(play) => Act::Play(play.steps.clone()),
            Choice::Pass => Act::Play(ArrayVec::new()),
            Choice::Double => Act::Double,
            Choice::NoDouble => Act::NoDouble,
            Choice::Take => Act::Take,
            Choice::Beaver => Act::Beaver,
            Choice::Drop => Act::Drop,
        }
    }
}

impl Judged {
    pub(super) fn new(decision: &Decision, verdict: &Verdict) -> Judged {
        Judged {
            seq: decision.seq,
            game: decision.game,
            turn_number: decision.turn_number,
            side: decision.side,
            situation: decision.situation,
            dice: decision.dice,
            played: decision.played.as_ref().map(Act::from),
            best: verdict.best.as_ref().map(Act::from),
            loss: verdict.loss,
            luck: verdict.luck,
            win_probability: verdict.odds.win,
            odds: Some(verdict.odds),
            cube: verdict.cube,
        }
    }

    pub fn kind(&self) -> Kind {
        match self.played {
            Some(Act::Play(_)) | None => Kind::Play,
            Some(Act::Double | Act::NoDouble) => Kind::Double,
            Some(Act::Take | Act::Beaver | Act::Drop) => Kind::Take,
        }
    }

    pub fn variant(&self) -> Variant {
        self.situation.position.variant()
    }

    pub fn position_key(&self) -> PositionKey {
        PositionKey::of(self.variant(), self.situation.position.board(), self.side)
    }

    pub fn phase(&self) -> GamePhase {
        GamePhase::of(self.variant(), self.situation.position.board(), self.side)
    }

    /// What the decider and then the opponent need to win the match; nothing, for money.
    pub fn points_away(&self) -> [Option<u32>; 2] {
        [self.side, !self.side].map(|side| self.situation.length.away(self.situation.score[side]))
    }

    /// A play's notation, which is empty for a pass, or the word for a cube action.
    pub fn describe(&self, act: &Act) -> String {
        match act {
            Act::Play(steps) => notation::write(self.variant(), self.side, steps),
            Act::Double => "double".to_owned(),
            Act::NoDouble => "no_double".to_owned(),
            Act::Take => "take".to_owned(),
            Act::Beaver => "beaver".to_owned(),
            Act::Drop => "drop".to_owned(),
        }
    }

    /// The question that the side faced, to paste into another program. `None` outside backgammon.
    pub fn xgid(&self) -> Option<String> {
        let Situation { position, length, score, crawford, cube_value, cube_owner, max_cube, .. } = self.situation;
        let fields = IdFields {
            board: *position.board(),
            on_roll: position.turn(),
            deciding: self.side,
            dice: self.dice,
            cube_value,
            cube_owner,
            max_cube,
            score,
            length,
            crawford,
            jacoby: length.money_rules().jacoby,
            phase: if self.kind() == Kind::Take { Phase::Double } else { Phase::Roll },
        };
        self.variant().has_position_ids().then(|| fields.xgid())
    }
}
