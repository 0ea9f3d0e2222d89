//! Numbers the sets of points, which are bits with the lowest for point 1.

use std::sync::LazyLock;

use kotra::engine::points::{advance, members};

/// The most checkers that a side has.
pub const CHECKERS: u32 = 6;

/// What each byte of a set adds to its [`rank`], by the byte's place and by how many members come before it.
static RANKS: [[[u32; 256]; CHECKERS as usize + 1]; 3] = {
    let mut ranks = [[[0; 256]; CHECKERS as usize + 1]; 3];
    let mut cell = 0;
    while cell < 3 * (CHECKERS + 1) * 256 {
        let (place, before, byte) = (cell / 256 % 3, cell / 256 / 3, cell % 256);
        let (mut rest, mut nth) = (byte, before);
        while rest != 0 {
            nth += 1;
            ranks[place as usize][before as usize][byte as usize] += ways(8 * place + rest.trailing_zeros(), nth);
            rest &= rest - 1;
        }
        cell += 1;
    }
    ranks
};

/// How many ways there are to choose `size` of `points` points.
pub const fn ways(points: u32, size: u32) -> u32 {
    match size {
        0 => 1,
        _ => ways(points, size - 1) * points.saturating_sub(size - 1) / size,
    }
}

/// Every set of `size` of the lowest `points` points, in numerical order.
pub fn all(points: u32, size: u32) -> impl Iterator<Item = u32> {
    let next_larger = |&set: &u32| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried).checked_shr(set.trailing_zeros() + 2).unwrap_or(0))
    };
    std::iter::successors(Some((1 << size) - 1), next_larger).take(ways(points, size) as usize)
}

/// Where `set` comes in [`all`].
#[inline]
pub fn rank(set: u32) -> usize {
    let [low, middle, high, _] = set.to_le_bytes().map(usize::from);
    let before = |points: u32| (set & ((1 << points) - 1)).count_ones() as usize;
    (RANKS[0][0][low] + RANKS[1][before(8)][middle] + RANKS[2][before(16)][high]) as usize
}

/// `set` with its points renumbered as if those of `taken` were not there.
#[inline]
pub fn close_up(set: u32, taken: u32) -> u32 {
    members(taken).zip(0..).fold(set, |set, (point, closed)| {
        let below = (1 << (point - closed)) - 1;
        set & below | set >> 1 & !below
    })
}

/// Undoes [`close_up`].
#[inline]
pub fn open_out(set: u32, taken: u32) -> u32 {
    members(taken).fold(set, |set, point| {
        let below = (1 << point) - 1;
        set & below | (set & !below) << 1
    })
}

/// The sets of one size, counting as one those that differ only by a turn of the board.
pub struct Necklaces {
    /// The lowest set of each kind.
    pub lowest: Vec<u32>,
    /// For each set by its [`rank`]: its kind, and how far it must advance to be the lowest of that kind.
    kinds: Vec<(u16, u8)>,
}

impl Necklaces {
    pub fn of(size: u32) -> &'static Necklaces {
        static BY_SIZE: LazyLock<Vec<Necklaces>> = LazyLock::new(|| (1..=CHECKERS).map(Necklaces::new).collect());
        &BY_SIZE[size as usize - 1]
    }

    fn new(size: u32) -> Necklaces {
        let mut necklaces = Necklaces { lowest: Vec::new(), kinds: Vec::new() };
        for set in all(24, size) {
            let turn = (0..24).min_by_key(|&turn| advance(set, turn)).expect("there are 24 turns");
            if turn == 0 {
                necklaces.lowest.push(set);
            }
            let kind = necklaces.lowest.binary_search(&advance(set, turn)).expect("the lowest came first");
            necklaces.kinds.push((kind as u16, turn as u8));
        }
        necklaces
    }

    /// The place of `set`'s kind in `lowest`, and how far `set` must advance to be that.
    #[inline]
    pub fn kind(&self, set: u32) -> (usize, u32) {
        let (kind, turn) = self.kinds[rank(set)];
        (kind.into(), turn.into())
    }
}
