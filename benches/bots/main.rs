//! Measures the bots' strength and speed, with fixed seeds. docs/bots.md has the results.

mod arena;
mod decisions;
mod estimate;
mod table;

use clap::{Parser, Subcommand};
use kotra::engine::Level;
use kotra::rules::{Layout, Side, Variant};

use arena::Duel;
use table::Player;

/// Measures the bots. With no command, takes every measure but `decisions`.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    measure: Option<Measure>,
    /// Passed by `cargo bench`
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Measure {
    /// Play each level against the one below it, in every variant
    Ladder {
        /// Only the variants whose names contain this, such as `Icelandic`
        #[arg(default_value = "")]
        filter: String,
    },
    /// Play bot-strong against a player that captures all it can, in `icelandic` from `diagonal`
    Captures,
    /// Play bot-strong against itself in `icelandic` from `facing`, and report on the attacker
    Facing,
    /// Time bot-strong's commands
    Speed,
    /// Print 3,000 of bot-strong's backgammon decisions, for judge.py
    Decisions,
}

fn main() {
    let all = vec![Measure::Ladder { filter: String::new() }, Measure::Captures, Measure::Facing, Measure::Speed];
    for measure in Arguments::parse().measure.map_or(all, |measure| vec![measure]) {
        let strong = Player::Bot(Level::Strong);
        let icelandic =
            |layout, opponent, seat| Duel { variant: Variant::Icelandic, layout, player: strong, opponent, seat };
        match measure {
            Measure::Ladder { filter } => {
                Variant::ALL.iter().filter(|variant| format!("{variant:?}").contains(&filter)).copied().for_each(ladder)
            }
            Measure::Captures => icelandic(Some(Layout::Diagonal), Player::Capturer, None).report(10_000),
            Measure::Facing => icelandic(Some(Layout::Facing), strong, Some(Side::White)).report(5_000),
            Measure::Speed => decisions::report_speed(),
            Measure::Decisions => decisions::print_for_judge(3_000),
        }
    }
}

fn ladder(variant: Variant) {
    let layout = (!variant.is_race()).then_some(Layout::Diagonal);
    let mut opponent = Player::Random;
    for level in Level::ALL {
        let games = match (variant.is_race(), level) {
            (true, Level::Strong) => 100,
            (true, _) => 200,
            (false, _) => 1_000,
        };
        Duel { variant, layout, player: Player::Bot(level), opponent, seat: None }.report(games);
        opponent = Player::Bot(level);
    }
}
