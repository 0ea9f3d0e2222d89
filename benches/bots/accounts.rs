//! Checks of the analysis that need no outside judge, and so serve every variant.

use std::cell::LazyCell;

use kotra::engine::analysis::{self, Totals};
use kotra::engine::{Level, Situation, after, evaluate_plays, evaluate_position};
use kotra::rules::{BySide, Dice, Layout, Side, Variant};

use crate::estimate::Estimate;
use crate::table::{Player, match_to, opening, play_seeded, single_game};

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
    let layout = (!variant.is_race()).then_some(Layout::Diagonal);
    let after_throw = LazyCell::new(|| starters_equity(variant, layout));
    for seed in 0..games {
        let (end, events) = play_seeded(single_game(variant, layout), PLAYERS, seed);
        let decisions = analysis::decisions(&events);
        let mut totals = BySide::<Totals>::default();
        for decision in &decisions {
            totals[decision.side].add(decision, &analysis::judge(decision).expect("a roll always has a verdict"));
        }
        let first = &decisions[0];
        let starters = f64::from(if first.opening { *after_throw } else { evaluate_position(&first.situation).equity });
        let start = if first.side == Side::White { starters } else { -starters };
        let result = if end.score.white > 0 { 1.0 } else { -1.0 };
        let net_loss = totals.white.play_loss - totals.black.play_loss;
        results.add(result);
        net_losses.add(net_loss);
        unexplained.add(result - (totals.white.luck - totals.black.luck) + net_loss - start);
    }
    let (results, net_losses, unexplained) = (results.show(3), net_losses.show(3), unexplained.show(3));
    println!("{variant:?}, {games} games: result {results}, net loss {net_losses}, unexplained {unexplained}");
}

/// The equity of the side that wins an opening throw which it then plays.
fn starters_equity(variant: Variant, layout: Option<Layout>) -> f32 {
    let start = Situation::of(&opening(single_game(variant, layout)).0).expect("the match has begun");
    let throws = Dice::all().filter(|dice| !dice.is_double());
    let passed = |dice| Situation { position: after(&start.position, dice, start.position.board()), ..start };
    let equity = |dice| match evaluate_plays(&start, dice).first() {
        Some(best) => best.equity,
        None => -evaluate_position(&passed(dice)).equity,
    };
    throws.map(equity).sum::<f32>() / 15.0
}
