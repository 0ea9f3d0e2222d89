//! Exact chances in the Icelandic games once neither side has more than three checkers.
//!
//! A table holds the chance that the side about to roll wins under best play, as a little-endian
//! `u16`. Colours and quarter turns of the board change no rule, so such positions share an entry.

use std::sync::LazyLock;

use super::points::{advance, members, occupied};
use crate::rules::{Position, Variant};

/// The most checkers a side may have.
pub const MOST_CHECKERS: u8 = 3;

/// For each set of the roller's points, by [`rank`]: how far to turn the board, and its first entry.
static BLOCKS: LazyLock<Vec<(u32, usize)>> = LazyLock::new(|| {
    let mut blocks: Vec<(u32, usize)> = Vec::new();
    let mut entries = 0;
    for set in point_sets() {
        let turn = [0, 6, 12, 18].into_iter().min_by_key(|&turn| advance(set, turn)).unwrap_or(0);
        if turn == 0 {
            blocks.push((0, entries));
            entries += sets_of_up_to(MOST_CHECKERS.into(), 24 - set.count_ones());
        } else {
            blocks.push((turn, blocks[rank(advance(set, turn), 24)].1));
        }
    }
    blocks
});

/// Every set of one to three points, as bits: smaller sets first, then in numerical order.
pub fn point_sets() -> impl Iterator<Item = u32> + Clone {
    let ones = (0..24).map(|point| 1_u32 << point);
    let with_a_lower_point = |set: u32| (0..set.trailing_zeros()).map(move |point| set | 1 << point);
    let twos = ones.clone().flat_map(with_a_lower_point);
    ones.chain(twos.clone()).chain(twos.flat_map(with_a_lower_point))
}

fn table(variant: Variant) -> Option<&'static [u8]> {
    static ICELANDIC: &[u8] = include_bytes!("data/icelandic.endgames");
    static TRADITIONAL: &[u8] = include_bytes!("data/icelandic_traditional.endgames");
    match variant {
        Variant::Icelandic => Some(ICELANDIC),
        Variant::IcelandicTraditional => Some(TRADITIONAL),
        Variant::Backgammon | Variant::LongNardy => None,
    }
}

/// Where a game that is not over stands in its variant's table, if it is in one.
pub fn entry(position: &Position) -> Option<usize> {
    let (variant, off) = (position.variant, position.board.off);
    if table(variant).is_none() || off.white.min(off.black) < variant.checkers() - MOST_CHECKERS {
        return None;
    }
    let [mine, theirs] = occupied(position);
    let (turn, first_entry) = BLOCKS[rank(mine, 24)];
    let (mine, theirs) = (advance(mine, turn), advance(theirs, turn));
    let among_free_points = members(theirs).map(|point| 1 << (point - (mine & ((1 << point) - 1)).count_ones())).sum();
    Some(first_entry + rank(among_free_points, 24 - mine.count_ones()))
}

/// The exact chance that the side about to roll wins, if the position is in a table.
pub(super) fn win_probability(position: &Position) -> Option<f32> {
    let entry = entry(position)?;
    let table = table(position.variant)?;
    Some(f32::from(u16::from_le_bytes(table.as_chunks().0[entry])) / f32::from(u16::MAX))
}

/// Where `set` comes among the sets drawn from `points` points, in the order of [`point_sets`].
fn rank(set: u32, points: u32) -> usize {
    let among_same_size: usize = members(set).zip(1..).map(|(point, nth)| binomial(point, nth)).sum();
    sets_of_up_to(set.count_ones() - 1, points) + among_same_size
}

fn sets_of_up_to(size: u32, points: u32) -> usize {
    (1..=size).map(|size| binomial(points, size)).sum()
}

fn binomial(n: u32, k: u32) -> usize {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1)) as usize
}
