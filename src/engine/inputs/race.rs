//! Inputs for backgammon and long nardy: the checkers, and the counts a player would make of them.
//!
//! Points are each side's own numbers. The counts are scaled to lie mostly between 0 and 2.

use super::counts::Counts;
use super::scale::{self, INPUTS};
use crate::engine::points::advance;
use crate::rules::{Numbering, Position, Side};

const ONE: u32 = scale::ONE as u32;
const BAR: u32 = 1 << 24;
const HOME: u32 = 0b11_1111;
const ENEMY_HOME: u32 = HOME << 18;

/// How the sides get in each other's way.
#[derive(Clone, Copy)]
pub(super) enum Contact {
    /// Two checkers close a point, and one can be hit.
    Hitting,
    /// One checker closes a point.
    Blocking,
}

/// One side's checkers.
struct Army {
    counts: Counts,
    bar: u32,
    off: u32,
    occupied: u32,
    /// Points on which the enemy cannot land.
    closed: u32,
    pips: u32,
}

impl Army {
    #[inline(always)]
    fn of(position: &Position, side: Side, contact: Contact) -> Army {
        let counts = own_counts(position, side);
        let bar = u32::from(position.board.bar[side]);
        Army {
            bar,
            off: u32::from(position.board.off[side]),
            occupied: counts.occupied() | if bar > 0 { BAR } else { 0 },
            closed: match contact {
                Contact::Hitting => counts.peel().1.occupied(),
                Contact::Blocking => counts.occupied(),
            },
            pips: counts.pips_to(0) + 25 * bar,
            counts,
        }
    }

    #[inline(always)]
    fn rearmost(&self) -> u32 {
        (self.occupied | 1).ilog2()
    }
}

#[inline(always)]
fn own_counts(position: &Position, side: Side) -> Counts {
    let counts = Counts::of(&position.board, side);
    match position.variant.numbering(side) {
        Numbering::AsBoard => counts,
        Numbering::Mirrored => counts.mirrored(),
        Numbering::HalfTurned => counts.half_turned(),
    }
}

/// The checkers on `side`'s points 1 to 6, if it has none elsewhere.
#[inline(always)]
pub(in crate::engine) fn home_board(position: &Position, side: Side) -> Option<[u8; 6]> {
    own_counts(position, side).only_home().filter(|_| position.board.bar[side] == 0)
}

#[inline(always)]
pub(super) fn encode(position: &Position, contact: Contact, values: &mut [u8; INPUTS]) {
    let (roller, waiter) = (Army::of(position, position.turn, contact), Army::of(position, !position.turn, contact));
    let (first_half, second_half) = values.split_at_mut(INPUTS / 2);
    for (own, enemy, values) in [(&roller, &waiter, first_half), (&waiter, &roller, second_half)] {
        let (stacks, rest) = values.split_at_mut(5 * 24);
        let (race, fight) = rest.split_at_mut(10);
        encode_stacks(own, stacks);
        write(race, race_counts(own, enemy));
        let have_passed = own.rearmost() + enemy.rearmost() <= 23;
        match contact {
            Contact::Blocking => write(fight, nardy_counts(own, enemy)),
            Contact::Hitting if have_passed => {}
            Contact::Hitting => write(fight, backgammon_counts(own, enemy)),
        }
    }
}

#[inline(always)]
fn write<const N: usize>(values: &mut [u8], counts: [u32; N]) {
    for (value, count) in values[..N].iter_mut().zip(counts) {
        *value = count.min(255) as u8;
    }
}

/// For each point, whether it has a first, second, third and fourth checker, and how many more.
#[inline(always)]
fn encode_stacks(own: &Army, values: &mut [u8]) {
    let planes = values.as_chunks_mut().0;
    let mut rest = own.counts;
    for plane in &mut planes[..4] {
        let (top, under) = rest.peel();
        top.write(scale::ONE, plane);
        rest = under;
    }
    rest.write(scale::ONE / 2, &mut planes[4]);
}

#[inline(always)]
fn race_counts(own: &Army, enemy: &Army) -> [u32; 10] {
    let lead = enemy.pips.saturating_sub(own.pips);
    [
        own.pips / 8,
        lead.min(96) / 2,
        (lead * 128 / (own.pips + 16)).min(48),
        (own.counts.pips_to(6) + 19 * own.bar).min(40),
        own.off * 3,
        ONE * u32::from(own.off > 0),
        ONE * (own.off % 2),
        own.off.saturating_sub(9) * 6,
        ONE * u32::from(own.occupied & !HOME == 0),
        own.rearmost(),
    ]
}

#[inline(always)]
fn backgammon_counts(own: &Army, enemy: &Army) -> [u32; 26] {
    let as_own = |points: u32| points.reverse_bits() >> 8;
    let (blocks, blots) = (as_own(enemy.closed), as_own(enemy.occupied & !enemy.closed));
    let (shots, pips_at_stake) = shots(own, blocks, blots);
    let shut = (blocks & ENEMY_HOME).count_ones();
    let enemy_rearmost = 23_u32.saturating_sub(enemy.rearmost());
    let engaged = own.occupied >> enemy_rearmost << enemy_rearmost;
    let anchors = (own.closed & ENEMY_HOME).count_ones();
    let wall = wall(blocks & ((1 << own.rearmost()) - 1));
    let trapped = own.counts.above(wall.edge).checkers() + own.bar;
    [
        ONE,
        ONE * u32::from(own.bar > 0),
        ONE * u32::from(own.bar > 1),
        own.bar.saturating_sub(2) * ONE / 2,
        shots,
        pips_at_stake / 16,
        shots * (own.closed & HOME).count_ones().pow(2) / 16,
        shut * shut / 2,
        own.bar.min(2) * shut * shut / 2,
        free_rolls(blocks, own.rearmost()) / 2,
        free_rolls(blocks, 23) / 2,
        longest_run(blocks & ((1 << own.rearmost()) - 1)).pow(2) / 2,
        (engaged & !own.closed).count_ones() * 4,
        (own.closed >> 17 | 1 << 7).trailing_zeros() * 3,
        (own.counts.above(18).checkers() + own.bar) * 5,
        (own.counts.checkers() - own.counts.above(2).checkers()) * 3,
        spare_pips(own) / 4,
        // The rest tell one back game or containment from another.
        (own.counts.above(enemy_rearmost).checkers() + own.bar) * 2,
        (engaged & own.closed).count_ones() * 4,
        ONE * u32::from(anchors > 1),
        ONE * u32::from(anchors > 2),
        ONE * u32::from(wall.points > 4),
        ONE * u32::from(wall.points > 5),
        trapped.min(4) * wall.points * wall.points / 4,
        if wall.points > 3 { free_pips(own, wall.edge, 3).min(96) / 3 } else { 0 },
        own.off * enemy.counts.above(2).checkers() / 4,
    ]
}

/// The six points in a row, ahead of a side's last checker, of which the enemy has closed the most.
struct Wall {
    points: u32,
    /// Checkers above this point have yet to pass it.
    edge: u32,
}

#[inline(always)]
fn wall(blocks: u32) -> Wall {
    // The count above the place, so that one comparison finds the fullest, and of those the nearest.
    let mut best = 0;
    for lowest in 0..19 {
        best = best.max((blocks >> lowest & HOME).count_ones() << 8 | lowest);
    }
    Wall { points: best >> 8, edge: (best & 0xff).max(2) + 1 }
}

#[inline(always)]
fn nardy_counts(own: &Army, enemy: &Army) -> [u32; 12] {
    let blocks = advance(enemy.closed, 12);
    let in_the_way = blocks & ((1 << own.rearmost()) - 1);
    let movers = |die: u32| (own.occupied >> die & !blocks).count_ones() * 3;
    [
        movers(1),
        movers(2),
        movers(3),
        movers(4),
        movers(5),
        movers(6),
        ONE * u32::from(in_the_way != 0),
        in_the_way.count_ones() * 2,
        longest_run(in_the_way).min(7).pow(2) / 2,
        free_rolls(blocks, own.rearmost()) / 2,
        own.counts.above(23).checkers() * (blocks >> 17 & HOME).count_ones(),
        spare_pips(own) / 4,
    ]
}

/// The pips that can be played outside the home before checkers in the last quarter must leave it.
#[inline(always)]
fn spare_pips(own: &Army) -> u32 {
    free_pips(own, 18, 6)
}

/// The pips that the checkers on `edge` and below need to come down to `goal`.
#[inline(always)]
fn free_pips(own: &Army, edge: u32, goal: u32) -> u32 {
    own.counts.pips_to(goal) - own.counts.pips_to(edge) - (edge - goal) * own.counts.above(edge).checkers()
}

#[inline(always)]
fn longest_run(mut points: u32) -> u32 {
    let mut length = 0;
    for _ in 0..8 {
        length += u32::from(points != 0);
        points &= points >> 1;
    }
    length
}

/// Of 36 rolls, those that let a checker on `from` play both dice.
#[inline(always)]
fn free_rolls(blocks: u32, from: u32) -> u32 {
    // Bit `n` is the point `n` pips ahead.
    let open = !(blocks << (31 - from)).reverse_bits();
    let open_at_once = open >> 1 & HOME;
    let mut rolls = 0;
    for die in 1..=6 {
        let other_dice = if open >> die & 1 == 1 { HOME } else { open_at_once };
        rolls += (open >> (die + 1) & other_dice).count_ones();
    }
    rolls
}

/// Of 36 rolls, those that hit a blot; and the most pips that each would cost the enemy, summed.
#[inline(always)]
fn shots(own: &Army, blocks: u32, blots: u32) -> (u32, u32) {
    if blots & ((1 << own.rearmost()) - 1) == 0 {
        return (0, 0);
    }
    let (first_to_move, on_board) = (if own.bar > 0 { BAR } else { own.occupied }, own.occupied & !BAR);
    let (mut rolls, mut pips) = (0, 0);
    let mut count = |ways: u32, reached: u32| {
        rolls += ways * u32::from(reached & blots != 0);
        pips += ways * (32 - (reached & blots).leading_zeros());
    };
    let landed = |die: u32| first_to_move >> die & !blocks;
    let next_to_move = |die: u32| if landed(die) != 0 && own.bar < 2 { landed(die) | on_board } else { 0 };
    for high in 1..=6 {
        for low in 1..high {
            count(2, landed(high) | landed(low) | next_to_move(high) >> low | next_to_move(low) >> high);
        }
        let mut reached = landed(high);
        for step in 1..4 {
            let free = landed(high) != 0 && step >= own.bar;
            reached |= if free { (reached | on_board) >> high & !blocks } else { 0 };
        }
        count(1, reached);
    }
    (rolls, pips)
}
