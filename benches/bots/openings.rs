//! Rollouts of the best-known opening plays, and what they cost, beside GNU Backgammon's.

use kotra::engine::Situation;
use kotra::engine::rollout::Rollout;
use kotra::formats::notation;
use kotra::rules::{Dice, Position, Side, Variant};

use crate::clock::cpu_time;
use crate::gnubg::Installation;

const PLAYS: [([u8; 2], &str); 6] = [
    ([3, 1], "8/5 6/5"),
    ([4, 2], "8/4 6/4"),
    ([6, 1], "13/7 8/7"),
    ([5, 3], "8/3 6/3"),
    ([6, 5], "24/13"),
    ([6, 4], "24/18 13/9"),
];

/// For money with a centred cube, and no Jacoby rule.
pub fn report(gnubg: &Installation, trials: u32, cube_plies: u8) {
    let variant = Variant::Backgammon;
    let start = Position::new(variant, variant.start_board(None), Side::White).expect("a game can begin");
    let situation = Situation { use_cube: true, ..Situation::cubeless(start) };
    let (mut our_seconds, mut their_seconds) = (0.0, 0.0);
    for ([high, low], text) in PLAYS {
        let dice = Dice::new(high, low).expect("both are faces");
        let legs = notation::parse(variant, Side::White, text).expect("it is notation");
        let play = start.resolve(dice, &legs).expect("it is legal");
        let theirs = gnubg.roll_out(dice, text, trials, cube_plies);
        let (started, mut rollout) = (cpu_time(), Rollout::new(situation, Some((dice, vec![play]))));
        rollout.play_while(|done| done < trials);
        let seconds = (cpu_time() - started).as_secs_f64();
        let ours = rollout.ranked_plays().and_then(|mut plays| plays.pop()).expect("it has a play");
        let error = f64::from(ours.standard_error.expect("it has two trials"));
        println!(
            "{high}{low} {text:10}: {:+.3} ± {error:.3} in {seconds:.1} s; its {:+.3} ± {:.3} in {:.1} s",
            ours.equity, theirs.equity, theirs.standard_error, theirs.seconds
        );
        our_seconds += seconds;
        their_seconds += theirs.seconds * (theirs.standard_error / error).powi(2);
    }
    let [ours, theirs] = [our_seconds, their_seconds].map(|seconds| 2.0 * seconds / PLAYS.len() as f64);
    println!("two plays take {ours:.1} s, and {theirs:.1} s for it to reach the same standard error");
}
