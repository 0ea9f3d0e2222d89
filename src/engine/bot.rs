//! What a bot does when a match waits for it.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::evaluation::{DEPTH, NEGLIGIBLE};
use super::{Evaluator, Level, Situation, throw};
use crate::matchplay::{Action, Command, DiceSource, Phase, State};
use crate::rules::{Dice, Leg};

/// A legal command for the side that `state` is waiting for, if it waits for one. It is never a resignation.
///
/// With manual dice the throw comes from `seed`, so each call needs a new one.
pub fn choose(level: Level, state: &State, seed: u64) -> Option<Command> {
    let (game, situation) = (state.game?, Situation::of(state)?);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let may_double = || state.actions(game.turn, state.updated_at).contains(&Action::Double);
    Some(match game.phase {
        Phase::Roll if may_double() && level.cube_action(&situation).should_double() => Command::Double,
        Phase::Opening | Phase::Roll => {
            Command::Roll((state.settings.dice_source == DiceSource::Manual).then(|| throw(&mut rng)))
        }
        Phase::Move => {
            Command::Move(level.play(&situation, game.dice?, &mut rng)?.steps().iter().map(Leg::from).collect())
        }
        Phase::Double if level.cube_action(&situation).should_take() => Command::Take,
        Phase::Double => Command::Drop,
        Phase::Resignation(offer) if is_enough(offer, &situation, game.dice) => Command::AcceptResignation,
        Phase::Resignation(_) => Command::DeclineResignation,
        Phase::Over => return None,
    })
}

/// Whether resigning by `offer` costs the side whose turn it is as much as playing on would.
/// No level lets a gammon be resigned for less.
fn is_enough(offer: u8, situation: &Situation, dice: Option<Dice>) -> bool {
    let (position, stakes) = (&situation.position, situation.stakes());
    let mut evaluator = Evaluator::new(position.variant);
    let prospect = match dice {
        Some(dice) => evaluator.after_roll(position, dice, &stakes, DEPTH - 1),
        None => evaluator.prospect(position, &stakes, DEPTH),
    };
    let won = stakes.payoffs(!position.turn, stakes.cube)[usize::from(offer.clamp(1, 3)) - 1];
    won + NEGLIGIBLE >= prospect.equity(!position.turn, &stakes, stakes.cube)
}
