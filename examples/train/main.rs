//! Makes the networks in `src/engine/data`.
//!
//! The networks start from random weights, and no other program's opinion is ever a target. The race games learn by
//! self-play. `weights` is TD(λ) with Adam, and 3% of plays made at random. `refine` then widens the first layer and
//! trains the scout. Its target is the mean over all of a position's rolls, corrected by how the game went on, which
//! leaves out nearly all of the dice's noise. In backgammon, a third of its games start from a back game, and a quarter
//! from a containment, an exchange of hits or scattered checkers. One play in eight is made with blurred sight.
//!
//! The Icelandic games learn about 100 million exact values from the solver's `samples`: the positions that plays lead
//! to in 500,000 games of best play with 15% of slips, and 3 million drawn at random for each network. The solver's
//! `endgames` writes the engine's table.
//!
//! The networks in `src/engine/data` come from these arguments to `cargo run --release --example train --`, in order.
//! `refine` saves as it goes, and was stopped at the share given, if any.
//!
//! ```text
//! exact icelandic --epochs 4 --rate 0.002 --seed 1                       # 11 CPU minutes
//! exact icelandic_traditional --epochs 4 --rate 0.002 --seed 1           # 12
//! weights long_nardy --millions 12 --seed 1                              # 5
//! refine long_nardy --thousands 650 --blocks 4 --rate 0.0015 --seed 2    # 4, to 86%
//! weights backgammon --millions 64 --seed 1                              # 22
//! refine backgammon --thousands 2500 --blocks 8 --rate 0.0005 --seed 2   # 13, to 68%
//! refine backgammon --thousands 3400 --blocks 8 --rate 0.002 --seed 3    # 28, to 81%
//! refine backgammon --thousands 900 --blocks 8 --rate 0.0007 --seed 4    # 4, to 52%
//! refine backgammon --thousands 11000 --blocks 14 --rate 0.0015 --seed 5 # 122
//! ```
//!
//! Train again after changing a variant's rules or its inputs (`src/engine/inputs` and `chase.rs`). The solver has
//! rules of its own in `game.rs`, which a test holds against the referee's. The commands do not give the same bytes
//! again: the race games' runs had other constants in the trainer, backgammon's first three lacked its last nine
//! inputs, and sums in training depend on the instruction set.

mod exact;
mod games;
mod learner;
mod optimiser;
mod refine;
mod self_play;
mod starts;

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};
use kotra::engine::Networks;
use kotra::engine::network::Network;
use kotra::rules::Variant;

/// Trains the bots' networks.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    job: Job,
    /// The directory of the files
    #[arg(long, global = true, default_value = "src/engine/data")]
    out: PathBuf,
}

#[derive(Subcommand)]
enum Job {
    /// Train a race game's network from random weights, by self-play
    Weights {
        game: Race,
        /// How many positions to learn from, in millions
        #[arg(long)]
        millions: usize,
        /// The seed of the first weights and of the dice
        #[arg(long)]
        seed: u64,
    },
    /// Train a race game's network further, and its scout, starting from their files
    Refine {
        game: Race,
        #[command(flatten)]
        course: refine::Course,
    },
    /// Train an Icelandic game's networks on the solver's samples
    Exact {
        game: Chase,
        /// The directory of the solved tables
        #[arg(long, default_value = "target/solved")]
        tables: PathBuf,
        #[command(flatten)]
        course: exact::Course,
    },
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Race {
    Backgammon,
    LongNardy,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Chase {
    Icelandic,
    IcelandicTraditional,
}

impl Race {
    fn variant(self) -> Variant {
        match self {
            Race::Backgammon => Variant::Backgammon,
            Race::LongNardy => Variant::LongNardy,
        }
    }
}

fn name(game: impl ValueEnum) -> String {
    game.to_possible_value().expect("no game is hidden").get_name().to_owned()
}

fn main() -> anyhow::Result<()> {
    let Arguments { job, out } = Arguments::parse();
    std::fs::create_dir_all(&out)?;
    let file = |name: String, extension| out.join(name).with_extension(extension);
    match job {
        Job::Weights { game, millions, seed } => {
            std::fs::write(file(name(game), "weights"), self_play::train(game.variant(), millions * 1_000_000, seed))?;
        }
        Job::Refine { game, course } => {
            let [weights_file, scout_file] = ["weights", "scout"].map(|extension| file(name(game), extension));
            let read = |path| std::fs::read(path).map(|bytes| Network::from_bytes(&bytes));
            let (main, scout) = (read(&weights_file)?, read(&scout_file).ok());
            refine::refine(game.variant(), Networks { main: &main, scout: scout.as_ref() }, &course, |main, scout| {
                std::fs::write(&weights_file, main).and(std::fs::write(&scout_file, scout))
            })?;
        }
        Job::Exact { game, tables, course } => {
            std::fs::write(file(name(game), "weights"), exact::train(&tables.join(name(game)), &course)?)?;
        }
    }
    Ok(())
}
