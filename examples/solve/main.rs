//! Solves the Icelandic games, and makes the engine's files for them. `--help` has the commands.
//!
//! A capture is for good, so the positions with so many checkers against so many are a *stage* that leads only to
//! itself and to smaller ones. Each stage is solved by value iteration, smallest first. Only the corners tell six of
//! the board's 24 turns apart, so one entry holds six values, swept as one vector. Plays that capture lead to solved
//! stages, so the best of them is found once. The others leave the enemy where it is, so they stay in one row of the
//! table, which fits in the cache.
//!
//! Chances are stored in 16 bits. A stage of up to eight checkers is swept in 32 bits until no chance moves by 10⁻⁸,
//! and a larger one until none moves by 0.00004. By then each sweep about halves the change.

mod captures;
mod chance;
mod check;
mod endgames;
mod files;
mod game;
mod games;
mod judge;
mod openings;
mod positions;
mod quiet;
mod samples;
mod sets;
mod solution;
mod stage;
mod table;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};
use kotra::engine::endgame::MOST_CHECKERS;

use crate::files::Files;
use crate::game::Game;
use crate::sets::CHECKERS;
use crate::solution::Solution;
use crate::stage::Stage;

/// It asks for huge pages, which spare a sweep most of its address translations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Solves Chasing the Girls, and teaches the engine from the solution.
#[derive(Parser)]
struct Arguments {
    game: Game,
    #[command(subcommand)]
    job: Job,
    /// The directory of the solved tables
    #[arg(long, global = true, default_value = "target/solved")]
    tables: PathBuf,
}

#[derive(Subcommand)]
enum Job {
    /// Solve the game, or go on from the last stage that was finished
    Tables {
        /// Stop at so many checkers a side
        #[arg(long, default_value_t = CHECKERS, value_parser = clap::value_parser!(u32).range(1..=6))]
        checkers: u32,
        /// Only say what memory and disk it needs
        #[arg(long)]
        dry_run: bool,
    },
    /// Compare the tables with the rules and with a separate solver's answers
    Check {
        /// How many random positions to compare with the rules
        #[arg(long, default_value_t = 100_000)]
        positions: u64,
    },
    /// Print the chances from each layout, and the best opening plays
    Openings,
    /// Write the engine's table of up to three checkers a side
    Endgames {
        /// The directory of the engine's files
        #[arg(long, default_value = "src/engine/data")]
        out: PathBuf,
    },
    /// Write the samples that the engine's networks are trained on, beside the tables
    Samples,
    /// Measure the engine's best plays against the tables
    Judge {
        /// How many decisions of each kind
        #[arg(long, default_value = "10000")]
        decisions: NonZeroUsize,
    },
    /// Print decisions with their exact values, as lines of JSON
    Vectors {
        /// How many
        #[arg(long, default_value_t = 100)]
        decisions: usize,
    },
}

fn main() -> Result<()> {
    let Arguments { game, job, tables } = Arguments::parse();
    let files = Files::new(game, &tables);
    let solution = || Solution::read(&files, CHECKERS);
    match job {
        Job::Tables { checkers, dry_run } => solve(&files, checkers, dry_run),
        Job::Check { positions } => check::check(&solution()?, positions),
        Job::Openings => solution().map(|solution| openings::print(&solution)),
        Job::Endgames { out } => {
            let table = endgames::table(&Solution::read(&files, MOST_CHECKERS.into())?);
            Ok(std::fs::write(out.join(game.name()).with_extension("endgames"), table)?)
        }
        Job::Samples => samples::write(&solution()?, &files),
        Job::Judge { decisions } => solution().map(|solution| judge::print(&solution, decisions.get())),
        Job::Vectors { decisions } => solution().map(|solution| judge::print_vectors(&solution, decisions)),
    }
}

/// Solves the stages that have no files yet.
fn solve(files: &Files, checkers: u32, dry_run: bool) -> Result<()> {
    let mut stages = Stage::all(checkers);
    let count = stages.len();
    stages.retain(|stage| !stage.shapes().into_iter().all(|shape| files.has(shape)));
    let size = |stage: &Stage| stage.shapes().into_iter().map(Files::size).sum::<usize>();
    let (disk, memory) = (stages.iter().map(size).sum(), stages.iter().map(|stage| stage.memory()).max().unwrap_or(0));
    let (folder, gigabytes) = (files.folder.display(), |bytes: usize| format!("{:.1} GB", bytes as f64 / 1e9));
    eprintln!("{} of {count} stages are left.", stages.len());
    eprintln!("They need about {} of memory, and {} of disk in {folder}.", gigabytes(memory), gigabytes(disk));
    if dry_run {
        return Ok(());
    }
    std::fs::create_dir_all(&files.folder).with_context(|| format!("cannot make {folder}"))?;
    let space = nix::sys::statvfs::statvfs(&files.folder)?;
    let free = space.blocks_available() as usize * space.fragment_size() as usize;
    ensure!(free >= disk, "only {} are free there; --tables names another directory", gigabytes(free));
    let mut done = 0;
    for stage in stages {
        stage.solve(files)?;
        done += size(&stage);
        eprintln!("{:.1}% of the positions are solved.", 100.0 * done as f64 / disk as f64);
    }
    Ok(())
}
