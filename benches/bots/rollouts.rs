//! Long nardy has no outside judge, so its verdicts are compared with playing the games out.

use kotra::engine::Level;
use kotra::engine::analysis::{self, Choice, Decision};
use kotra::engine::rollout::Rollout;
use kotra::matchplay::Length;
use kotra::rules::{BySide, Play, Variant};

use crate::estimate::{Estimate, correlation};
use crate::table::{Player, play_seeded, single_game};

/// The games played out from each of two plays.
const TRIALS: u32 = 36;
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
    // A one-point match would leave out the gammons.
    let mut for_money = decision.clone();
    for_money.situation.length = Length::MONEY;
    let verdict = analysis::judge(&for_money)?;
    let loss = verdict.loss.filter(|&loss| analysis::Judgement::of(loss).is_some())?;
    let (Some(Choice::Play(best)), Some(Choice::Play(played)), Some(dice)) =
        (&verdict.best, &decision.played, decision.dice)
    else {
        return None;
    };
    let roll_out = |play: &Play| {
        let mut rollout = Rollout::new(for_money.situation, Some((dice, vec![play.clone()])));
        rollout.play_while(|trials| trials < TRIALS);
        rollout.ranked_plays()?.pop()
    };
    let (best, played) = (roll_out(best)?, roll_out(played)?);
    let losses = (loss.into(), (best.equity - played.equity).into());
    Some(Comparison { losses, chances: (verdict.odds.win.into(), played.chances.win().into()) })
}
