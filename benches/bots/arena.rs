//! A series of games between two players, with the luck of the dice measured so that it can be taken out.

use kotra::engine::{self, Evaluator};
use kotra::matchplay::{Command, Phase};
use kotra::rules::{BySide, Dice, Layout, Position, Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::estimate::Estimate;
use crate::table::{Player, play_match, single_game};

/// A series of single games, with the sides changed after each.
pub struct Duel {
    pub variant: Variant,
    pub layout: Option<Layout>,
    pub player: Player,
    pub opponent: Player,
}

impl Duel {
    /// Plays the games, seeding each with its number, and prints the player's results.
    pub fn report(&self, games: u64) {
        let [mut wins, mut points, mut skill] = <[Estimate; 3]>::default();
        for game in 0..games {
            let seat = Side::BOTH[game as usize % 2];
            let (won, luck) = self.play(seat, &mut Xoshiro256PlusPlus::seed_from_u64(game));
            wins.add(if won > 0.0 { 100.0 } else { 0.0 });
            points.add(won);
            skill.add(won - luck);
        }
        let Duel { variant, player, opponent, .. } = self;
        let (wins, points, skill) = (wins.show(1), points.show(3), skill.show(3));
        println!(
            "{variant:?}, {player:?} v {opponent:?}, {games} games: wins {wins}%, points {points}, less luck {skill}"
        );
    }

    /// The points that the player wins, and those that its luck was worth.
    fn play(&self, seat: Side, rng: &mut impl Rng) -> (f64, f64) {
        let mut evaluator = Evaluator::new(self.variant);
        let mut luck = BySide::<f64>::default();
        let (end, _) = play_match(single_game(self.variant, self.layout), |state, side| {
            let command = if side == seat { self.player } else { self.opponent }.command(state, rng);
            let phase = state.game.map(|game| game.phase);
            if let (Command::Roll(Some(dice)), Some(Phase::Roll), Some(position)) = (&command, phase, state.position())
            {
                luck[side] += luck_of(&mut evaluator, &position, *dice);
            }
            command
        });
        (f64::from(end.score[seat]) - f64::from(end.score[!seat]), luck[seat] - luck[!seat])
    }
}

/// How much better `dice` look than the average roll. However poor the evaluator, this averages 0,
/// so taking it from a result narrows the interval and adds no bias.
fn luck_of(evaluator: &mut Evaluator, position: &Position, dice: Dice) -> f64 {
    let mut worth = |dice| f64::from(evaluator.best_at_sight(position, dice).1.equity());
    let mean: f64 = engine::rolls(position.variant()).map(|(dice, chance)| f64::from(chance) * worth(dice)).sum();
    worth(dice) - mean
}
