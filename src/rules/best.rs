//! Keeps, of the plays that a search finds, those that use as much of the roll as can be used.

use super::Play;

/// The plays of the highest rank found so far. Only the highest are legal.
pub(super) struct Best<'a> {
    pub plays: &'a mut Vec<Play>,
    rank: u8,
}

/// The rank of a play that uses every step, or wins by a capture.
pub(super) const WHOLE_ROLL: u8 = u8::MAX;

/// The rank of any other play: most steps first, then the higher die.
pub(super) const fn part_of_roll(steps: usize, die: u8) -> u8 {
    steps as u8 * 8 + die
}

impl<'a> Best<'a> {
    /// Clears `plays`, and collects into it.
    #[inline]
    pub fn new(plays: &'a mut Vec<Play>) -> Self {
        plays.clear();
        Best { plays, rank: 0 }
    }

    /// Whether a play of `rank` belongs among these, which it may outrank and clear away.
    #[inline(always)]
    pub fn admits(&mut self, rank: u8) -> bool {
        if rank > self.rank {
            self.rank = rank;
            self.plays.clear();
        }
        rank == self.rank
    }

    #[inline]
    pub fn drop_newest_if_repeated(&mut self) {
        if let [older @ .., newest] = self.plays.as_slice()
            && older.iter().any(|play| play.board == newest.board)
        {
            self.plays.pop();
        }
    }
}
