//! Makes the networks in `src/engine/data`. docs/bots.md has the command for each.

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
