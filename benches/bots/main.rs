//! Measures the bots and the analysis, with fixed seeds. docs/bots.md has the results.

mod accounts;
mod agreement;
mod arena;
mod back_games;
mod clock;
mod estimate;
mod gnubg;
mod openings;
mod rollouts;
mod speed;
mod strength;
mod table;

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use kotra::engine::Level;
use kotra::rules::{Layout, Variant};

use arena::Duel;
use table::Player;

/// Measures the bots and the analysis. With no command, runs `ladder`, `captures` and `speed`.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    measure: Option<Measure>,
    #[command(flatten)]
    gnubg: gnubg::Installation,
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
    /// Time bot-strong's commands
    Speed,
    /// Have GNU Backgammon judge bot-strong's five-point matches against itself
    ErrorRate {
        #[arg(long, default_value_t = 3_000)]
        decisions: u32,
    },
    /// Play bot-strong against GNU Backgammon, in five-point matches
    HeadToHead {
        #[arg(long, default_value_t = 40)]
        matches: u64,
    },
    /// Compare analyses with GNU Backgammon's
    Agreement {
        /// A directory of .mat files; without it, the bots play matches
        directory: Option<PathBuf>,
        #[arg(long, default_value_t = 8, conflicts_with = "directory")]
        matches: u64,
    },
    /// Find the mean luck of a roll, in every variant
    Luck,
    /// Account for the results of one-point games by luck and losses, in every variant
    Balance {
        /// Only the variants whose names contain this
        #[arg(default_value = "")]
        filter: String,
    },
    /// Compare long nardy's verdicts with rollouts
    Rollouts,
    /// Compare evaluations of back games and of containment with Open Sage's rollouts
    BackGames,
    /// Compare rollouts of six opening plays with GNU Backgammon's
    Openings {
        #[arg(long, default_value_t = 648)]
        trials: u32,
        /// How deep it looks for the cube: 0 is its fastest, and 2 its usual
        #[arg(long, default_value_t = 0)]
        cube_plies: u8,
    },
}

fn main() {
    let all = vec![Measure::Ladder { filter: String::new() }, Measure::Captures, Measure::Speed];
    let Arguments { measure, gnubg, .. } = Arguments::parse();
    for measure in measure.map_or(all, |measure| vec![measure]) {
        match measure {
            Measure::Ladder { filter } => variants(&filter).for_each(ladder),
            Measure::Captures => {
                let (player, opponent) = (Player::Bot(Level::Strong), Player::Capturer);
                Duel { variant: Variant::Icelandic, layout: Some(Layout::Diagonal), player, opponent }.report(2_000);
            }
            Measure::Speed => speed::report(),
            Measure::ErrorRate { decisions } => strength::report_error_rate(&gnubg, decisions),
            Measure::HeadToHead { matches } => strength::report_head_to_head(&gnubg, matches),
            Measure::Agreement { directory, matches } => agreement::report(&gnubg, directory.as_deref(), matches),
            Measure::Luck => variants("").for_each(|variant| accounts::report_luck(variant, 30_000)),
            Measure::Balance { filter } => variants(&filter)
                .for_each(|variant| accounts::report_balance(variant, if variant.is_race() { 200 } else { 2_000 })),
            Measure::Rollouts => rollouts::report(60),
            Measure::BackGames => back_games::report(),
            Measure::Openings { trials, cube_plies } => openings::report(&gnubg, trials, cube_plies),
        }
    }
}

fn variants(filter: &str) -> impl Iterator<Item = Variant> {
    Variant::ALL.iter().copied().filter(move |variant| format!("{variant:?}").contains(filter))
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
        Duel { variant, layout, player: Player::Bot(level), opponent }.report(games);
        opponent = Player::Bot(level);
    }
}
