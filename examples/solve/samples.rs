//! Positions with their exact values, for the trainer: a file for each of the engine's networks.

use std::collections::HashMap;

use anyhow::Result;
use kotra::engine::chase;
use kotra::engine::points::{advance, occupied};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::files::Files;
use crate::games;
use crate::positions::scattered;
use crate::solution::Solution;

/// The games are played in batches, each with a seed of its own.
const BATCHES: u64 = 500;
const GAMES_A_BATCH: usize = 1_000;
/// A search judges a turn's bad plays as well as its good ones, so up to so many of any kind are taken.
const CHOICES_A_TURN: usize = 4;
/// Each network also gets so many positions with the checkers anywhere, from each batch.
const SCATTERED_A_BATCH: usize = 6_000;

/// Whether a position is among the one in 16 that are never trained on, in any quarter turn of the board.
pub fn is_held_out([mine, theirs]: [u32; 2]) -> bool {
    let turned = |distance| u64::from(advance(mine, distance)) << 24 | u64::from(advance(theirs, distance));
    let lowest = [6, 12, 18].map(turned).into_iter().fold(turned(0), u64::min);
    lowest.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 60 == 0
}

/// Writes the files. A sample is three bytes of the roller's points, three of the opponent's and two of the roller's
/// chance, each little-endian.
pub fn write(solution: &Solution, files: &Files) -> Result<()> {
    let batches: Vec<_> = (0..BATCHES).into_par_iter().map(|seed| batch(solution, seed)).collect();
    for shape @ [mine, theirs] in chase::shapes() {
        let samples: Vec<u8> = batches.iter().flat_map(|batch| &batch[&shape]).copied().collect();
        eprintln!("{mine}v{theirs}: {} samples", samples.len() / size_of::<u64>());
        std::fs::write(files.folder.join(format!("{mine}v{theirs}.samples")), samples)?;
    }
    Ok(())
}

fn batch(solution: &Solution, seed: u64) -> HashMap<[u32; 2], Vec<u8>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut positions = Vec::new();
    for _ in 0..GAMES_A_BATCH {
        for turn in games::play(solution, &mut rng) {
            positions.extend(turn.choices.sample(&mut rng, CHOICES_A_TURN).map(occupied));
        }
    }
    for shape in chase::shapes() {
        positions
            .extend((0..SCATTERED_A_BATCH).map(|_| occupied(&scattered(solution.game.variant(), shape, &mut rng))));
    }
    // The first turns of the games are much alike.
    positions.sort_unstable();
    positions.dedup();
    let mut by_shape: HashMap<_, _> = chase::shapes().map(|shape| (shape, Vec::new())).collect();
    for points @ [mine, theirs] in positions.into_iter().filter(|&points| !is_held_out(points)) {
        if let Some(samples) = by_shape.get_mut(&points.map(u32::count_ones)) {
            let sample = u64::from(mine) | u64::from(theirs) << 24 | u64::from(solution.stored(points)) << 48;
            samples.extend(sample.to_le_bytes());
        }
    }
    by_shape
}
