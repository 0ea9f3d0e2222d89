//! Searching a player's decisions by their marks, which say just enough of each to filter and order it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Away, Judged, Kind, PositionKey, Stage};
use crate::domain::cursor::PageKey;
use crate::domain::words::named;
use crate::domain::{Denial, Scope};
use crate::engine::analysis::GamePhase;
use crate::formats::ids;
use crate::matchplay::Time;
use crate::rules::{Dice, Side, Variant};

/// 0 for a decision that has no loss, and otherwise one more than its loss in ten-thousandths, as far as that fits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Grade(pub u16);

impl Grade {
    const STEPS: f64 = 10_000.0;

    pub fn of(loss: Option<f32>) -> Grade {
        Grade(loss.map_or(0, |loss| ((f64::from(loss) * Grade::STEPS).round() + 1.0) as u16))
    }

    /// The lowest grade of a loss of at least `loss`.
    pub fn from_least(loss: f64) -> Result<Grade, Denial> {
        // 0.07 is a little more than seven hundredths, and must not round up for it.
        const SLACK: f64 = 1e-6;
        if !(0.0..=6.0).contains(&loss) {
            return Err(Denial::invalid("min_loss", "must be from 0 to 6"));
        }
        Ok(Grade(((loss * Grade::STEPS - SLACK).ceil() + 1.0) as u16))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    /// The position's [abridged](PositionKey::abridged) key.
    pub position: u32,
    pub kind: Kind,
    /// The higher die first.
    pub dice: Option<Dice>,
    pub turn_number: u16,
    pub grade: Grade,
    pub stage: Stage,
    /// Where the decision is in its analysis. A later decision's is greater.
    pub offset: u32,
}

impl Mark {
    pub fn of(decision: &Judged, offset: u32) -> Mark {
        Mark {
            position: decision.position_key().abridged(),
            kind: decision.kind(),
            dice: decision.dice.and_then(|dice| Dice::new(dice.high(), dice.low())),
            turn_number: decision.turn_number.try_into().unwrap_or(u16::MAX),
            grade: Grade::of(decision.loss),
            stage: Stage::of(decision),
            offset,
        }
    }
}

/// A position to look for, as the side on roll sees it and as one who answers a double does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sought {
    pub on_roll: PositionKey,
    pub doubled: PositionKey,
}

impl Sought {
    /// A key, an XGID or GNU Backgammon's id, of which only the checkers and the turn count.
    pub fn parse(text: &str) -> Result<Sought, Denial> {
        if let Some(key) = PositionKey::parse(text.trim()) {
            return Ok(Sought { on_roll: key, doubled: key });
        }
        // A `+` that was not escaped arrives as a space.
        let pasted = match text.matches(':').count() {
            0 | 1 => ids::read_gnubg_position_id(&text.replace(' ', "+"), Side::White)
                .or_else(|_| ids::read_gnubg_position_id(text, Side::White)),
            _ => ids::read_xgid(text),
        };
        let refuse = |cause| Denial::invalid("position", format!("must be a decision's `position` or an id: {cause}"));
        let pasted = pasted.map_err(refuse)?;
        let turn = pasted.turn.unwrap_or(Side::White);
        let [on_roll, doubled] = [turn, !turn].map(|side| PositionKey::of(Variant::Backgammon, &pasted.board, side));
        Ok(Sought { on_roll, doubled })
    }

    fn key_for(self, kind: Kind) -> PositionKey {
        if kind == Kind::Take { self.doubled } else { self.on_roll }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum DecisionSort {
    #[default]
    Time,
    Loss,
}
named!(DecisionSort { Time = "time", Loss = "loss" });

#[derive(Clone, Debug, Default)]
pub(crate) struct DecisionFilter {
    pub scope: Scope,
    pub kind: Option<Kind>,
    pub least_grade: Grade,
    /// The higher die first.
    pub dice: Option<Dice>,
    pub turn_number: Option<u16>,
    pub position: Option<Sought>,
    pub phase: Option<GamePhase>,
    pub away: Option<Away>,
    pub match_id: Option<Uuid>,
    pub sort: DecisionSort,
}

impl DecisionFilter {
    pub fn all_of(player: Uuid) -> DecisionFilter {
        let scope = Scope { player, viewer: Some(player), ..Scope::default() };
        DecisionFilter { scope, ..DecisionFilter::default() }
    }

    fn admits(&self, mark: &Mark) -> bool {
        mark.grade >= self.least_grade
            && self.kind.is_none_or(|kind| kind == mark.kind)
            && self.dice.is_none_or(|dice| Some(dice) == mark.dice)
            && self.turn_number.is_none_or(|number| number == mark.turn_number)
            && self.phase.is_none_or(|phase| phase == mark.stage.phase)
            && self.away.is_none_or(|away| away == mark.stage.away)
            && self.position.is_none_or(|sought| sought.key_for(mark.kind).abridged() == mark.position)
    }

    /// Two positions may share an abridged key.
    pub fn confirms(&self, decision: &Judged) -> bool {
        self.position.is_none_or(|sought| sought.key_for(decision.kind()) == decision.position_key())
    }

    /// The part of a key that comes before the time.
    pub fn rank_of(&self, grade: Grade) -> Grade {
        if self.sort == DecisionSort::Loss { grade } else { Grade::default() }
    }
}

/// What orders the decisions of a search, which lists the greatest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct DecisionKey {
    pub rank: Grade,
    pub ended_at: Time,
    pub match_id: Uuid,
    pub offset: u32,
}

impl PageKey for Grade {}

impl PageKey for DecisionKey {
    fn is_possible(&self) -> bool {
        self.ended_at.is_possible()
    }
}

/// The first `limit` keys after a cursor, among the marks seen so far.
pub(crate) struct Ranking<'a> {
    filter: &'a DecisionFilter,
    after: Option<DecisionKey>,
    limit: usize,
    kept: BinaryHeap<Reverse<DecisionKey>>,
}

impl<'a> Ranking<'a> {
    pub fn new(filter: &'a DecisionFilter, after: Option<DecisionKey>, limit: usize) -> Ranking<'a> {
        Ranking { filter, after, limit, kept: BinaryHeap::with_capacity(limit + 1) }
    }

    pub fn add(&mut self, match_id: Uuid, ended_at: Time, marks: impl Iterator<Item = Mark>) {
        for mark in marks.filter(|mark| self.filter.admits(mark)) {
            let key = DecisionKey { rank: self.filter.rank_of(mark.grade), ended_at, match_id, offset: mark.offset };
            if self.after.is_none_or(|after| key < after) && self.has_room_for(key) {
                self.kept.push(Reverse(key));
                if self.kept.len() > self.limit {
                    self.kept.pop();
                }
            }
        }
    }

    pub fn has_room_for(&self, key: DecisionKey) -> bool {
        self.kept.len() < self.limit || self.kept.peek().is_some_and(|Reverse(last)| key > *last)
    }

    pub fn into_keys(self) -> Vec<DecisionKey> {
        self.kept.into_sorted_vec().into_iter().map(|Reverse(key)| key).collect()
    }
}

/// A decision that a search found.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub key: DecisionKey,
    pub decision: Judged,
    /// The name on the other seat.
    pub opponent: Option<String>,
}
