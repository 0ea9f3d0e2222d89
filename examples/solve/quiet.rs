//! Steps that capture nothing. They stay in their row, which fits in the processor's cache.

use kotra::engine::points::{advance, members};

use crate::chance::Chance;
use crate::game::{Game, last_checkers_step};
use crate::sets;
use crate::table::{LANES, Shape, Wide, keep_best};

/// The steps within any row of one table.
pub struct QuietSteps {
    game: Game,
    shape: Shape,
    /// By a checker's place among the points that the opponent leaves free, then by how many of them it advances,
    /// less one: each entry that allows the step, and the entry that it leads to.
    steps: Vec<[Vec<(u32, u32)>; 6]>,
}

impl QuietSteps {
    pub fn new(game: Game, shape: Shape) -> QuietSteps {
        let free = 24 - shape.theirs;
        let tries = if game.slides() { shape.mine } else { 1 };
        let steps = |from: u32, distance: u32| {
            let step = |(entry, mine): (u32, u32)| {
                let mut landings = (distance..distance + tries).map(|distance| 1 << ((from + free - distance) % free));
                let to = landings.find(|to| mine & to == 0)?;
                Some((entry, sets::rank(mine ^ 1 << from ^ to) as u32))
            };
            (0..).zip(sets::all(free, shape.mine)).filter(|(_, mine)| mine >> from & 1 == 1).filter_map(step).collect()
        };
        let from_each_point = (0..free).map(|from| [1, 2, 3, 4, 5, 6].map(|distance| steps(from, distance)));
        QuietSteps { game, shape, steps: from_each_point.collect() }
    }

    /// Raises each entry of `best`, in the row of `theirs`, to the most that a step of `die` reaches in `after`.
    pub fn raise<C: Chance>(&self, best: &mut [Wide<C>], after: &[Wide<C>], theirs: u32, die: u32) {
        if self.shape.mine == 1 {
            return raise_for_last_checker(best, after, theirs, die);
        }
        for (from, steps) in free_points(theirs).zip(&self.steps) {
            if advance(from, die) & theirs == 0 {
                let distance = (1..=die).filter(|&passed| advance(from, passed) & theirs == 0).count();
                for &(entry, next) in &steps[distance - 1] {
                    keep_best(&mut best[entry as usize], after[next as usize]);
                }
            }
        }
    }

    /// The entries, in the row of `theirs`, in which each checker is blocked from a step of `die` by the next.
    pub fn gridlocked(&self, theirs: u32, die: u32) -> impl Iterator<Item = usize> {
        let is_possible = !self.game.slides() && die * self.shape.mine == 24;
        let ring = (0..24).step_by(die as usize).map(|point| 1 << point).sum();
        let rings = (0..die).filter(move |_| is_possible).map(move |turn| advance(ring, turn));
        rings.filter(move |mine| mine & theirs == 0).map(move |mine| sets::rank(sets::close_up(mine, theirs)))
    }
}

fn free_points(theirs: u32) -> impl Iterator<Item = u32> {
    members(!theirs & ((1 << 24) - 1)).map(|point| 1 << point)
}

/// A last checker goes by the corners, so each lane has a step of its own.
fn raise_for_last_checker<C: Chance>(best: &mut [Wide<C>], after: &[Wide<C>], theirs: u32, die: u32) {
    for lane in 0..LANES {
        for (from, best) in free_points(theirs).zip(&mut *best) {
            let to = advance(from, last_checkers_step(advance(from, lane as u32), die));
            if to & theirs == 0 {
                best[lane] = best[lane].max(after[sets::rank(sets::close_up(to, theirs))][lane]);
            }
        }
    }
}
