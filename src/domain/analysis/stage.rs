//! The phase and the score at which a decision was made, by which decisions are summed and searched.

use std::collections::BTreeMap;
use std::fmt;

use super::Judged;
use crate::domain::{Denial, Skill};
use crate::engine::analysis::GamePhase;

const MONEY: &str = "money";

/// The points that the decider and then the opponent still need. 255 also stands for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Away(pub [u8; 2]);

impl Away {
    /// In a money session neither has a number to reach.
    const FOR_MONEY: Away = Away([0, 0]);

    pub fn parse(text: &str) -> Result<Away, Denial> {
        let points = |text: &str| text.parse().ok().filter(|&points| points > 0);
        let in_match = || text.split_once('-').and_then(|(own, other)| Some(Away([points(own)?, points(other)?])));
        let away = if text == MONEY { Some(Away::FOR_MONEY) } else { in_match() };
        away.ok_or_else(|| {
            Denial::invalid("away", "must be your points to go and your opponent's, such as 3-5, or `money`")
        })
    }
}

impl fmt::Display for Away {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Away::FOR_MONEY => f.write_str(MONEY),
            Away([own, other]) => write!(f, "{own}-{other}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stage {
    pub phase: GamePhase,
    pub away: Away,
}

impl Stage {
    pub fn of(decision: &Judged) -> Stage {
        let away = decision.points_away().map(|points| points.unwrap_or(0).try_into().unwrap_or(u8::MAX));
        Stage { phase: decision.phase(), away: Away(away) }
    }

    /// The decisions that count in an error rate, summed for each stage that has any.
    pub fn sums<'a>(decisions: impl Iterator<Item = &'a Judged>) -> BTreeMap<Stage, Skill> {
        let mut sums = BTreeMap::<Stage, Skill>::new();
        for (decision, loss) in decisions.filter_map(|decision| Some((decision, f64::from(decision.loss?)))) {
            let skill = match decision.dice {
                Some(_) => Skill { plays: 1, play_loss: loss, ..Skill::default() },
                None => Skill { cube_decisions: 1, cube_loss: loss, ..Skill::default() },
            };
            let sum = sums.entry(Stage::of(decision)).or_default();
            *sum = sum.plus(skill);
        }
        sums
    }
}
