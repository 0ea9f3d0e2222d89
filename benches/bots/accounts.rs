//! Checks of the analysis that need no outside judge, and so serve every variant.

use kotra::engine::analysis::{self, Totals};
use kotra::engine::{Level, evaluate_position};
use kotra::rules::{BySide, Layout, Side, Variant};

use crate::estimate::Estimate;
use crate::table::{Player, match_to, play_seeded, single_game};

/// Unequal, so that their losses do not cancel.
const PLAYERS: BySide<Player> = BySide::new(Player::Bot(Level::Medium), Player::Bot(Level::Easy));

/// Prints the mean luck of a roll, in five-point matches of at least so many rolls in all.
pub fn report_luck(variant: Variant, rolls: u32) {
    let mut luck = Estimate::default();
    let mut seed = 0;
    while luck.count() < rolls.into() {
        let (_, events) = play_seeded(match_to(5, variant), PLAYERS, seed);
        analysis::decisions(&events).iter().filter_map(analysis::luck).for_each(|roll| luck.add(roll.into()));
        seed += 1;
    }
    println!("{variant:?}, {} rolls: luck {}", luck.count(), luck.show(4));
}

/// Prints what is left of White's results in one-point games once the start, luck and losses are accounted for.
pub fn report_balance(variant: Variant, games: u64) {
    let [mut results, mut net_losses, mut unexplained] = <[Estimate; 3]>::default();
    for seed in 0..games {
        let layout = (!variant.is_race()).then_some(Layout::Diagonal);
        let (end, events) = play_seeded(single_game(variant, layout), PLAYERS, seed);
        let decisions = analysis::decisions(&events);
        let mut totals = BySide::<Totals>::default();
        for decision in &decisions {
            totals[decision.side].add(decision, &analysis::judge(decision).expect("a roll always has a verdict"));
        }
        // Before an opening throw that is also the first roll, the game is even.
        let first = &decisions[0];
        let starters = if first.opening { 0.0 } else { evaluate_position(&first.situation).equity.into() };
        let start: f64 = if first.side == Side::White { starters } else { -starters };
        let result = if end.score.white > 0 { 1.0 } else { -1.0 };
        let net_loss = totals.white.play_loss - totals.black.play_loss;
        results.add(result);
        net_losses.add(net_loss);
        unexplained.add(result - (totals.white.luck - totals.black.luck) + net_loss - start);
    }
    let (results, net_losses, unexplained) = (results.show(3), net_losses.show(3), unexplained.show(3));
    println!("{variant:?}, {games} games: result {results}, net loss {net_losses}, unexplained {unexplained}");
}
