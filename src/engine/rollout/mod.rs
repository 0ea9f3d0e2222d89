//! Rollouts: what plays or cube actions come to over many games, with the cube and at the score.
//!
//! Every choice is played out on the same dice. A rollout can stop between any two trials, and comes out the same.
//!
//! A trial plays at sight to the end of the game, and looks one roll ahead for the cube. Each roll's luck is taken out
//! of the result. A dropped double ends a trial with the `chances` as they then look.

mod tally;
mod trial;

pub use tally::Tally;

use self::trial::Line;
use super::{Chances, CubeEvaluation, Evaluation, Evaluator, Situation, after};
use crate::rules::{Dice, Play};

/// A question, and the trials that have been played of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Rollout {
    /// How things stand.
    pub situation: Situation,
    /// The roll and the plays to compare. With none, the position and its cube are rolled out.
    pub plays: Option<(Dice, Vec<Play>)>,
    /// How many trials have been played.
    pub trials: u32,
    /// One for each play; or else one for rolling, then one for a take and one for a beaver where those can happen.
    pub tallies: Vec<Tally>,
}

/// A play that has been rolled out.
#[derive(Clone, Debug, PartialEq)]
pub struct RolledPlay {
    /// The play.
    pub play: Play,
    /// The mover's chances if no one doubles.
    pub chances: Chances,
    /// The mover's equity, given the score and the cube.
    pub equity: f32,
    /// That of `equity`. One trial has none.
    pub standard_error: Option<f32>,
}

/// A position that has been rolled out.
#[derive(Clone, Debug, PartialEq)]
pub struct RolledPosition {
    /// The mean figures.
    pub evaluation: Evaluation,
    /// That of the equity with the right cube action. One trial has none.
    pub standard_error: Option<f32>,
    /// Those of not doubling, of a take and of a beaver, as far as there are any.
    pub cube_errors: [Option<f32>; 3],
}

impl Rollout {
    /// One with no trial played.
    pub fn new(situation: Situation, plays: Option<(Dice, Vec<Play>)>) -> Rollout {
        let rollout = Rollout { situation, plays, trials: 0, tallies: Vec::new() };
        Rollout { tallies: vec![Tally::default(); rollout.lines().len()], ..rollout }
    }

    /// Plays trials for as long as `goes_on` says, which is told how many have been played.
    pub fn play_while(&mut self, mut goes_on: impl FnMut(u32) -> bool) {
        let (position, lines) = (&self.situation.position, self.lines());
        let mut evaluator = Evaluator::starting_from(position, &self.situation.stakes());
        while goes_on(self.trials) {
            for (line, tally) in lines.iter().zip(&mut self.tallies) {
                tally.add(line.play(&mut evaluator, position.turn, self.trials));
            }
            self.trials += 1;
        }
    }

    fn lines(&self) -> Vec<Line> {
        let (position, stakes) = (self.situation.position, self.situation.stakes());
        if let Some((dice, plays)) = &self.plays {
            let line = |play: &Play| Line {
                position: after(&position, *dice, &play.board),
                stakes: stakes.clone(),
                must_roll: false,
            };
            return plays.iter().map(line).collect();
        }
        let (doubler, may_double) = (position.turn, self.situation.may_double());
        let taken = may_double.then(|| stakes.cube.doubled_by(doubler));
        let may_beaver = may_double && stakes.may_be_beavered(doubler, stakes.cube);
        let beavered = may_beaver.then(|| stakes.cube.beavered_against(doubler));
        let line = |cube| Line { position, stakes: stakes.with_cube(cube), must_roll: true };
        [Some(stakes.cube), taken, beavered].into_iter().flatten().map(line).collect()
    }

    /// The plays, best first; `None` if the question has no dice. At least one trial must have been played.
    pub fn ranked_plays(&self) -> Option<Vec<RolledPlay>> {
        let rolled = |(play, tally): (&Play, &Tally)| RolledPlay {
            play: play.clone(),
            chances: tally.chances(),
            equity: tally.equity(self.trials),
            standard_error: tally.standard_error(self.trials),
        };
        let mut plays: Vec<_> = self.plays.as_ref()?.1.iter().zip(&self.tallies).map(rolled).collect();
        plays.sort_by(|a, b| b.equity.total_cmp(&a.equity));
        Some(plays)
    }

    /// The position's figures; `None` if the question has dice. At least one trial must have been played.
    pub fn position(&self) -> Option<RolledPosition> {
        let rolling = self.tallies.first().filter(|_| self.plays.is_none())?;
        let [_, taken, beavered] = [0, 1, 2].map(|index| Some(self.tallies.get(index)?.equity(self.trials)));
        let errors = [0, 1, 2].map(|index| self.tallies.get(index)?.standard_error(self.trials));
        let no_double = rolling.equity(self.trials);
        let cube = taken.map(|double_take| CubeEvaluation {
            no_double,
            double_take,
            double_drop: 1.0,
            double_beaver: beavered,
        });
        let (equity, standard_error) = match cube.filter(|cube| cube.doubled() > no_double) {
            None => (no_double, errors[0]),
            Some(cube) if cube.should_beaver() => (cube.doubled(), errors[2]),
            Some(cube) if cube.should_take() => (cube.doubled(), errors[1]),
            Some(cube) => (cube.double_drop, errors[1].map(|_| 0.0)),
        };
        let evaluation = Evaluation { chances: rolling.chances(), equity, cube };
        Some(RolledPosition { evaluation, standard_error, cube_errors: errors })
    }
}
