//! The one-sided bear-off table: for every home board, the chance of being off within each number of rolls.
//!
//! Each side plays to need the fewest rolls on average. The table is computed when first needed, and
//! no larger than the position calls for.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::inputs::home_board;
use crate::rules::Position;

/// More rolls than this are needed less than once in a million bear-offs, even from the six point.
const MOST_ROLLS: usize = 20;
/// A table covers a multiple of so many checkers.
const TIER: usize = 5;
/// A side at home has a checker off within two rolls, so only an opponent with so few can gammon it.
const OFF_IN_TWO_ROLLS: u8 = 8;
const CERTAIN: u32 = u16::MAX as u32;

/// The checkers on the points 1 to 6.
pub(super) type Home = [u8; 6];
/// The chance, out of [`CERTAIN`], of being off within 0, 1, 2 and more rolls.
type Within = [u16; MOST_ROLLS];

/// The chance that the side about to roll wins, if both sides are home and neither can be gammoned.
pub(super) fn win_probability(position: &Position) -> Option<f32> {
    if !position.variant.is_race() {
        return None;
    }
    let (mine, theirs) = (home_board(position, position.turn)?, home_board(position, !position.turn)?);
    let checkers = [mine, theirs].map(|home| home.iter().sum::<u8>());
    let (fewer, more) = (checkers[0].min(checkers[1]), checkers[0].max(checkers[1]));
    if more == position.variant.checkers() && fewer <= OFF_IN_TWO_ROLLS {
        return None;
    }
    let table = table(more.into());
    let (mine, theirs) = (&table[rank(&mine)], &table[rank(&theirs)]);
    let wins_with_roll = |roll: usize| u32::from(mine[roll] - mine[roll - 1]) * (CERTAIN - u32::from(theirs[roll - 1]));
    Some((1..MOST_ROLLS).map(wins_with_roll).sum::<u32>() as f32 / (CERTAIN * CERTAIN) as f32)
}

fn table(checkers: usize) -> &'static [Within] {
    static TABLES: [OnceLock<Vec<Within>>; 4] = [const { OnceLock::new() }; 4];
    let tier = checkers.div_ceil(TIER);
    TABLES[tier].get_or_init(|| solve((tier * TIER) as u8))
}

/// A home's place in the order of [`next_home`]. Every step leads to an earlier home.
pub(super) fn rank(home: &Home) -> usize {
    /// `HOMES_BELOW[points][checkers]` counts the ways to put fewer than so many checkers on one more than `points`.
    const HOMES_BELOW: [[u16; 16]; 6] = {
        let mut ways = [[0; 16]; 6];
        let mut cell = 0;
        while cell < 6 * 15 {
            let (points, checkers) = (cell / 15, cell % 15 + 1);
            ways[points][checkers] =
                ways[points][checkers - 1] + if points == 0 { 1 } else { ways[points - 1][checkers] };
            cell += 1;
        }
        ways
    };
    let (mut checkers, mut rank) = (0, 0);
    for (points, ways) in HOMES_BELOW.iter().enumerate() {
        checkers += home[5 - points] as usize;
        rank += ways[checkers] as usize;
    }
    rank
}

/// By rank, from the empty one.
pub(super) fn homes(most_checkers: u8) -> impl Iterator<Item = Home> {
    let all = std::iter::successors(Some([0; 6]), |&home| Some(next_home(home)));
    all.take_while(move |home| home.iter().sum::<u8>() <= most_checkers)
}

/// Homes are ordered by their checkers, then by those above the ace point, and so on.
fn next_home(mut home: Home) -> Home {
    let on_six = std::mem::take(&mut home[5]);
    match home.iter().rposition(|&checkers| checkers > 0) {
        Some(point) => {
            home[point] -= 1;
            home[point + 1] = on_six + 1;
        }
        None => home[0] = on_six + 1,
    }
    home
}

/// The ranks of the homes that one die can leave.
pub(super) fn steps(home: Home, die: usize) -> ArrayVec<usize, 6> {
    let rearmost = home.iter().rposition(|&checkers| checkers > 0).unwrap_or(0);
    let mut ranks = ArrayVec::new();
    for from in rearmost.min(die - 1)..=rearmost {
        if home[from] > 0 {
            let mut next = home;
            next[from] -= 1;
            if from >= die {
                next[from - die] += 1;
            }
            ranks.push(rank(&next));
        }
    }
    ranks
}

/// What is known of the homes solved so far, by rank.
struct Solver {
    within: Vec<Within>,
    mean_rolls: Vec<f32>,
    /// For each die, the best home that one, two and three steps of it can leave.
    best_after: Vec<[[u16; 3]; 6]>,
}

fn solve(most_checkers: u8) -> Vec<Within> {
    let mut solver = Solver { within: vec![[u16::MAX; _]], mean_rolls: vec![0.0], best_after: vec![[[0; 3]; 6]] };
    homes(most_checkers).skip(1).for_each(|home| solver.add(home));
    solver.within.shrink_to_fit();
    solver.within
}

impl Solver {
    fn add(&mut self, home: Home) {
        let steps = [1, 2, 3, 4, 5, 6].map(|die| steps(home, die));
        // The best home after a step of one die and then so many of another. Dice are counted from 0.
        let best = |first: usize, then: usize, times: usize| {
            let mut best = (0, f32::MAX);
            for &next in steps[first].as_slice() {
                let last = if times == 0 { next } else { self.best_after[next][then][times - 1] as usize };
                if self.mean_rolls[last] < best.1 {
                    best = (last, self.mean_rolls[last]);
                }
            }
            best
        };
        let (mut sums, mut rolls) = ([0; MOST_ROLLS], 0.0);
        for high in 0..6 {
            for low in 0..=high {
                let (ways, (next, mean)) = if high == low {
                    (1, best(high, high, 3))
                } else {
                    let (high_first, low_first) = (best(high, low, 1), best(low, high, 1));
                    (2, if high_first.1 <= low_first.1 { high_first } else { low_first })
                };
                rolls += ways as f32 * (1.0 + mean);
                let (within, mut roll) = (&self.within[next], 1);
                // An iterator here would double the time that unoptimised builds take.
                while roll < MOST_ROLLS {
                    sums[roll] += ways * within[roll - 1] as u32;
                    roll += 1;
                }
            }
        }
        let best_after = std::array::from_fn(|die| [0, 1, 2].map(|times| best(die, die, times).0 as u16));
        self.best_after.push(best_after);
        self.mean_rolls.push(rolls / 36.0);
        self.within.push(sums.map(|sum| ((sum + 18) / 36) as u16));
    }
}
