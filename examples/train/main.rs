//! Makes the files in `src/engine/data`. docs/bots.md has the command for each.

mod endgames;
mod learner;
mod refine;
mod self_play;
mod starts;

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};
use kotra::engine::Networks;
use kotra::engine::network::Network;
use kotra::rules::Variant;

/// Trains a bot's network, or solves its endgames.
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
    /// Train a network from random weights, by self-play
    Weights {
        variant: Name,
        /// How many positions to learn from, in millions
        #[arg(long)]
        millions: usize,
        /// The seed of the first weights and of the dice
        #[arg(long)]
        seed: u64,
    },
    /// Train a race game's network further, and its scout, starting from their files
    Refine {
        variant: Name,
        #[command(flatten)]
        course: refine::Course,
    },
    /// Solve the endgames of both Icelandic games, which their training then relies on
    Endgames,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Name {
    Icelandic,
    IcelandicTraditional,
    Backgammon,
    LongNardy,
}

impl Name {
    fn variant(self) -> Variant {
        match self {
            Name::Icelandic => Variant::Icelandic,
            Name::IcelandicTraditional => Variant::IcelandicTraditional,
            Name::Backgammon => Variant::Backgammon,
            Name::LongNardy => Variant::LongNardy,
        }
    }
}

fn main() -> std::io::Result<()> {
    let Arguments { job, out } = Arguments::parse();
    std::fs::create_dir_all(&out)?;
    let file = |name: Name, extension| {
        out.join(name.to_possible_value().expect("no name is hidden").get_name()).with_extension(extension)
    };
    match job {
        Job::Weights { variant: name, millions, seed } => {
            std::fs::write(file(name, "weights"), self_play::train(name.variant(), millions * 1_000_000, seed))
        }
        Job::Refine { variant: name, course } => {
            let read = |extension| std::fs::read(file(name, extension)).map(|bytes| Network::from_bytes(&bytes));
            let (main, scout) = (read("weights")?, read("scout").ok());
            refine::refine(name.variant(), Networks { main: &main, scout: scout.as_ref() }, &course, |main, scout| {
                std::fs::write(file(name, "weights"), main).and(std::fs::write(file(name, "scout"), scout))
            })
        }
        Job::Endgames => [Name::Icelandic, Name::IcelandicTraditional]
            .into_iter()
            .try_for_each(|name| std::fs::write(file(name, "endgames"), endgames::solve(name.variant()))),
    }
}
