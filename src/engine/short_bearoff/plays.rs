//! The plays of a short bear-off, and which of them can be best.
//!
//! Trying every play at every score would take a hundred megabytes, and no rule of thumb will do: playing for the
//! fewest rolls loses up to 0.1. So the money game is solved once, and only plays that are best in it are tried.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;

use crate::engine::{bearoff, rolls};
use crate::rules::{Dice, Variant};

pub(super) const MOST_CHECKERS: u8 = 6;
/// An equity from -1 to 1 is stored as 1 to 65,535, which leaves 0 for a position that is not yet solved.
const STEPS: f32 = 32_767.0;

/// A roll's probability, and the ranks of the homes that it can leave.
type Roll = (f32, Vec<usize>);

/// Equities for money: with no cube, then with the cube the side's own, centred and its opponent's.
type Equities = [f32; 4];

/// The rolls of each home, by its rank.
pub(super) static ROLLS: LazyLock<Vec<Vec<Roll>>> = LazyLock::new(|| {
    let steps: Vec<_> =
        bearoff::homes(MOST_CHECKERS).map(|home| [1, 2, 3, 4, 5, 6].map(|die| bearoff::steps(home, die))).collect();
    // A side that is off stays off, whatever dice it has left.
    let step = |from: usize, die: u8| if from == 0 { &[0][..] } else { &steps[from][usize::from(die) - 1] };
    let after = |from: usize, dice: &[u8]| {
        dice.iter().fold(vec![from], |homes, &die| homes.iter().flat_map(|&home| step(home, die)).copied().collect())
    };
    let plays = |from: usize, dice: Dice| {
        let homes = match dice.faces() {
            [die, _] if dice.is_double() => after(from, &[die; 4]),
            [high, low] => [after(from, &[high, low]), after(from, &[low, high])].concat(),
        };
        homes.into_iter().sorted_unstable().dedup().collect()
    };
    let of_home = |from| rolls(Variant::Backgammon).map(|(dice, share)| (share, plays(from, dice))).collect();
    (0..steps.len()).map(of_home).collect()
});

/// For each pair of homes, filled in as questions need it. Threads that race store the same figures.
static SOLVED: LazyLock<Vec<AtomicU64>> =
    LazyLock::new(|| std::iter::repeat_with(AtomicU64::default).take(ROLLS.len().pow(2)).collect());

/// Those of `plays` that are best for money against the home `opponents`, with the cube in some place or with none.
pub(super) fn likely(plays: &[usize], opponents: usize) -> impl Iterator<Item = usize> {
    let best = if let [only] = plays { [*only; 4] } else { best_of(plays, opponents).map(|(_, play)| play) };
    best.into_iter().dedup()
}

/// For each place of the cube, the highest equity and the play that has it.
fn best_of(plays: &[usize], opponents: usize) -> [(f32, usize); 4] {
    let mut best = [(f32::MIN, 0); 4];
    for &play in plays {
        let [cubeless, theirs, centred, own] = if play == 0 { [-1.0; 4] } else { on_roll(opponents, play) };
        for (best, equity) in best.iter_mut().zip([-cubeless, -own, -centred, -theirs]) {
            if equity > best.0 {
                *best = (equity, play);
            }
        }
    }
    best
}

/// With the right cube action.
fn on_roll(own: usize, opponents: usize) -> Equities {
    let entry = &SOLVED[own * ROLLS.len() + opponents];
    let mut packed = entry.load(Ordering::Relaxed);
    if packed == 0 {
        let pack = |packed, equity: f32| packed << 16 | (((equity + 1.0) * STEPS).round() as u64 + 1);
        packed = solve(own, opponents).into_iter().fold(0, pack);
        entry.store(packed, Ordering::Relaxed);
    }
    [48, 32, 16, 0].map(|shift| f32::from((packed >> shift) as u16 - 1) / STEPS - 1.0)
}

fn solve(own: usize, opponents: usize) -> Equities {
    let mut held = [0.0; 4];
    for (share, plays) in &ROLLS[own] {
        held.iter_mut().zip(best_of(plays, opponents)).for_each(|(held, (equity, _))| *held += share * equity);
    }
    let [cubeless, owned, centred, given] = held;
    let doubled = (2.0 * given).min(1.0);
    [cubeless, owned.max(doubled), centred.max(doubled), given]
}
