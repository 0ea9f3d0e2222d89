//! Long nardy has no outside judge, so its verdicts are compared with playing the games out.

use kotra::engine::analysis::{self, Choice, Decision};
use kotra::engine::{Chances, Evaluator, Level, after, known_chances, rolls, throw};
use kotra::matchplay::Length;
use kotra::rules::{BySide, Play, Position, Side, Variant};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::estimate::{Estimate, correlation};
use crate::table::{Player, play_seeded, single_game};

/// The games played out from each of two plays.
const TRIALS: u64 = 36;
/// From each game, one in so many of bot-easy's rolls is looked at.
const SPACING: usize = 7;

/// Rolls out so many plays that the analysis marks, and the plays that it prefers.
pub fn report(plays: usize) {
    let easy = Player::Bot(Level::Easy);
    let game = |seed| {
        let (_, events) = play_seeded(single_game(Variant::LongNardy, None), BySide::new(easy, easy), seed);
        analysis::decisions(&events).into_iter().step_by(SPACING)
    };
    let [mut judged, mut rolled_out, mut excess, mut distance] = <[Estimate; 4]>::default();
    let comparisons: Vec<_> = (0..).flat_map(game).filter_map(|decision| compare(&decision)).take(plays).collect();
    for Comparison { losses, chances } in &comparisons {
        judged.add(losses.0);
        rolled_out.add(losses.1);
        excess.add(losses.0 - losses.1);
        distance.add(100.0 * (chances.0 - chances.1).abs());
    }
    let losses: Vec<_> = comparisons.iter().map(|comparison| comparison.losses).collect();
    let confirmed = losses.iter().filter(|(_, rolled_out)| *rolled_out > 0.0).count();
    println!("{plays} marked plays lose {} as judged and {} in rollouts", judged.show(3), rolled_out.show(3));
    println!("judged higher by {}, correlation {:.2}; {confirmed} do lose", excess.show(3), correlation(&losses));
    println!("the chance of winning is off by {} percentage points", distance.show(1));
}

/// The analysis's figures, each before the rollout's.
struct Comparison {
    losses: (f64, f64),
    chances: (f64, f64),
}

fn compare(decision: &Decision) -> Option<Comparison> {
    // A rollout plays for points, so the verdict must too.
    let mut for_money = decision.clone();
    for_money.situation.length = Length::MONEY;
    let verdict = analysis::judge(&for_money)?;
    let loss = verdict.loss.filter(|&loss| analysis::Judgement::of(loss).is_some())?;
    let (Some(Choice::Play(best)), Some(Choice::Play(played)), Some(dice)) =
        (&verdict.best, &decision.played, decision.dice)
    else {
        return None;
    };
    let roll_out = |play: &Play| roll_out(after(&decision.situation.position, dice, play.board()), decision.side);
    let ((best, _), (played, chance)) = (roll_out(best), roll_out(played));
    Some(Comparison { losses: (loss.into(), best - played), chances: (verdict.win_probability.into(), chance) })
}

/// `side`'s mean points and wins, playing at sight, with each roll's luck taken out.
fn roll_out(start: Position, side: Side) -> (f64, f64) {
    let mut evaluator = Evaluator::new(start.variant());
    let mut total = Chances::default();
    for trial in 0..TRIALS {
        let (mut position, mut rng) = (start, Xoshiro256PlusPlus::seed_from_u64(trial));
        let end = loop {
            if let Some(end) = known_chances(&position, side) {
                break end;
            }
            let mut play = |dice| {
                let (next, chances) = evaluator.best_at_sight(&position, dice);
                (next, if position.turn() == side { chances } else { chances.reversed() })
            };
            total = rolls(start.variant()).fold(total, |total, (dice, share)| total.plus(share, play(dice).1));
            let (next, chances) = play(throw(&mut rng));
            (position, total) = (next, total.plus(-1.0, chances));
        };
        total = total.plus(1.0, end);
    }
    let mean = total.normalised();
    (mean.equity().into(), mean.win().into())
}
