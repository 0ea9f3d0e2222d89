//! Single decisions from bot-strong's games against itself: how long they take, and a record for the judge.

use std::time::Duration;

use kotra::engine::{self, Level};
use kotra::matchplay::{Action, Command};
use kotra::rules::{BAR, Board, Dice, Leg, Position, Side, Variant};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::json;

use crate::table::{Player, play_match, single_game, to_play};

const TIMED_DECISIONS: usize = 300;

/// Prints the CPU time taken by unforced plays and by cube decisions, in five-point matches.
pub fn report_speed() {
    let started = cpu_time();
    engine::warm_up();
    println!("warm-up: {:.1?}", cpu_time() - started);
    for &variant in Variant::ALL {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut settings = single_game(variant, variant.default_layout());
        (settings.length, settings.use_cube) = (5, variant.is_race());
        let mut times = Vec::new();
        while times.len() < TIMED_DECISIONS {
            play_match(settings, |state, side| {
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

/// Times a hint where both sides are scattered, so that each has about as many plays as it can.
fn report_crowded_board() {
    let points = [-2, 1, -2, 1, -2, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 2, -1, 2, -1, 2];
    let board = Board { points, ..Board::default() };
    let position = Position::new(Variant::Backgammon, board, Side::White).expect("each side has 15 checkers");
    let time = |dice| {
        let started = cpu_time();
        let plays = engine::hint(&position, dice).len();
        (cpu_time() - started, plays)
    };
    let (slowest, plays) = Dice::all().map(time).max().expect("there are rolls");
    println!("Backgammon, scattered checkers: slowest hint {slowest:.1?}, of {plays} plays");
}

/// The CPU time used so far, which other work on the machine hardly changes.
fn cpu_time() -> Duration {
    let usage = getrusage(UsageWho::RUSAGE_SELF).expect("a process can read its own usage");
    Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds().unsigned_abs())
}

/// Prints a JSON line for each unforced backgammon decision: the board after every play, the hint's first.
pub fn print_for_judge(decisions: usize) {
    let mut printed = 0;
    for game in 0.. {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(game);
        play_match(single_game(Variant::Backgammon, None), |state, side| {
            let Some((position, dice)) = to_play(state) else {
                return Command::Roll(Some(engine::throw(&mut rng)));
            };
            let ranked = engine::hint(&position, dice);
            if ranked.len() > 1 && printed < decisions {
                let boards: Vec<_> = ranked.iter().map(|ranked| own_points(ranked.play.board(), side)).collect();
                println!("{}", json!({ "game": game, "boards": boards }));
                printed += 1;
            }
            Command::Move(ranked[0].play.steps().iter().map(Leg::from).collect())
        });
        if printed == decisions {
            break;
        }
    }
}

/// The mover's checkers and then the opponent's, each on its own points 1 to 24 and the bar.
fn own_points(board: &Board, mover: Side) -> [Vec<u8>; 2] {
    [mover, !mover]
        .map(|side| (1..=BAR).map(|own| board.count(side, Variant::Backgammon.own_number(side, own))).collect())
}
