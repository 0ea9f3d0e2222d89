//! How long bot-strong thinks.

use kotra::engine::{self, Level, Situation};
use kotra::matchplay::Action;
use kotra::rules::{Board, Dice, Position, Side, Variant};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::clock::cpu_time;
use crate::table::{Player, match_to, play_match, to_play};

const TIMED_DECISIONS: usize = 300;

/// Prints the CPU time taken by unforced plays and by cube decisions, in five-point matches.
pub fn report() {
    let started = cpu_time();
    engine::warm_up();
    println!("warm-up: {:.1?}", cpu_time() - started);
    for &variant in Variant::ALL {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut times = Vec::new();
        while times.len() < TIMED_DECISIONS {
            play_match(match_to(5, variant), |state, side| {
                let plays = to_play(state).map(|(at, dice)| at.plays(dice));
                let on_cube = |action: &Action| matches!(action, Action::Double | Action::Take);
                let cube = state.actions(side, state.updated_at).iter().any(on_cube);
                let started = cpu_time();
                let command = Player::Bot(Level::Strong).command(state, &mut rng);
                if cube || plays.is_some_and(|plays| plays.len() > 1) {
                    times.push(cpu_time() - started);
                }
                command
            });
        }
        times.sort();
        let [median, p99, slowest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        println!("{variant:?}, {} decisions: median {median:.1?}, 99% {p99:.1?}, slowest {slowest:.1?}", times.len());
    }
    report_crowded_board();
}

/// Times an evaluation where both sides are scattered, so that each has about as many plays as it can.
fn report_crowded_board() {
    let points = [-2, 1, -2, 1, -2, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 2, -1, 2, -1, 2];
    let board = Board { points, ..Board::default() };
    let position = Position::new(Variant::Backgammon, board, Side::White).expect("each side has 15 checkers");
    let time = |dice| {
        let started = cpu_time();
        let plays = engine::evaluate_plays(&Situation::cubeless(position), dice).len();
        (cpu_time() - started, plays)
    };
    let (slowest, plays) = Dice::all().map(time).max().expect("there are rolls");
    println!("Backgammon, scattered checkers: slowest evaluation {slowest:.1?}, of {plays} plays");
}
