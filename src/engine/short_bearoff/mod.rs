//! Solves bear-offs of up to six checkers a side, with the cube, for whatever is at stake.
//!
//! The cube model fails there, since one roll can turn a take into a pass. A table would serve only one score, so
//! the positions that can follow are solved when a question is asked, for every place of the cube at once.
//!
//! Only the plays that are best in the money game are tried.

mod plays;

use self::plays::{MOST_CHECKERS, ROLLS, likely};
use super::bearoff;
use super::inputs::home_board;
use super::stakes::{CUBES, Stakes};
use crate::rules::{Position, Side};

/// What a position is worth to the side to roll.
#[derive(Clone, Copy)]
pub(super) struct Worth {
    /// Its chance of winning, if nobody doubles.
    pub win: f32,
    /// Its equity, by the cube's index.
    pub equities: [f32; CUBES],
}

/// The positions that can follow one bear-off, as far as they have been solved.
pub(super) struct ShortBearoff {
    stakes: Stakes,
    /// How many homes Black can come to have: every step leads to a lower rank.
    black_homes: usize,
    /// For each position, one more than its place in `solved`, or 0.
    places: Vec<u32>,
    solved: Vec<Worth>,
}

/// The ranks of the homes of the side to roll and of its opponent, if both have few enough checkers.
fn homes(position: &Position) -> Option<[usize; 2]> {
    let short = |side| home_board(position, side).filter(|home| home.iter().sum::<u8>() <= MOST_CHECKERS);
    Some([short(position.turn)?, short(!position.turn)?].map(|home| bearoff::rank(&home)))
}

impl ShortBearoff {
    /// `None` unless `position` is a short bear-off.
    pub fn new(position: &Position, stakes: &Stakes) -> Option<ShortBearoff> {
        let [white, black] =
            homes(&Position { turn: Side::White, ..*position }).filter(|_| position.variant.is_race())?;
        let places = vec![0; 2 * (white + 1) * (black + 1)];
        Some(ShortBearoff { stakes: stakes.clone(), black_homes: black + 1, places, solved: Vec::new() })
    }

    /// What a position that follows is worth, if its side rolls without doubling. The game must not be over.
    pub fn held(&mut self, position: &Position) -> Worth {
        let [own, opponents] = homes(position).expect("a short bear-off only gets shorter");
        self.after_rolling(position.turn, own, opponents)
    }

    fn after_rolling(&mut self, side: Side, own: usize, opponents: usize) -> Worth {
        let won = Worth { win: 1.0, equities: self.stakes.cubes().map(|cube| self.stakes.cashed(side, cube)) };
        let (mut sum, mut total) = (Worth { win: 0.0, equities: [0.0; CUBES] }, 0.0);
        for (share, plays) in &ROLLS[own] {
            let worth = |next: usize| if next == 0 { won } else { self.solve(!side, opponents, next).reversed() };
            let best = likely(plays, opponents).map(worth).reduce(|one, other| one.combine(other, f32::max));
            sum = sum.combine(best.expect("every roll has a play"), |sum, best| sum + share * best);
            total += share;
        }
        // Dividing by the total keeps a certain result exact, so that equal plays tie.
        Worth { win: sum.win / total, equities: sum.equities.map(|equity| equity / total) }
    }

    /// With the right cube action.
    fn solve(&mut self, side: Side, own: usize, opponents: usize) -> Worth {
        let (white, black) = if side == Side::White { (own, opponents) } else { (opponents, own) };
        let index = 2 * (white * self.black_homes + black) + usize::from(side == Side::Black);
        if self.places[index] == 0 {
            let held = self.after_rolling(side, own, opponents);
            let equity = |cube| self.stakes.with_doubling(side, cube, |cube| held.equities[cube.index()]);
            self.solved.push(Worth { win: held.win, equities: self.stakes.cubes().map(equity) });
            self.places[index] = self.solved.len() as u32;
        }
        self.solved[self.places[index] as usize - 1]
    }
}

impl Worth {
    fn reversed(self) -> Worth {
        Worth { win: 1.0 - self.win, equities: self.equities.map(|equity| -equity) }
    }

    fn combine(self, other: Worth, by: impl Fn(f32, f32) -> f32) -> Worth {
        let equities = std::array::from_fn(|index| by(self.equities[index], other.equities[index]));
        Worth { win: by(self.win, other.win), equities }
    }
}
