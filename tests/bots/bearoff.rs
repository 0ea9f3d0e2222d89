//! The bear-off table, against counting by hand and against the rules' own plays.

use kotra::engine::{after, known_chances, rolls};
use kotra::rules::{Position, Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{assert_near, board};

fn position(variant: Variant, white: &[(u8, u8)], black: &[(u8, u8)]) -> Position {
    Position::new(variant, board(variant, white, black), Side::White).unwrap()
}

fn whites_chance(position: &Position) -> Option<f32> {
    known_chances(position, Side::White).map(|chances| chances.win())
}

#[test]
fn races_of_whole_rolls_are_decided_by_doubles_alone() {
    for variant in [Variant::Backgammon, Variant::LongNardy] {
        for (checkers, chance) in [(2, 1.0), (4, 31.0 / 36.0), (6, 1021.0 / 1296.0)] {
            let aces = [(1, checkers)];
            assert_near(whites_chance(&position(variant, &aces, &aces)).unwrap(), chance, 1e-4);
        }
    }
}

#[test]
fn each_entry_is_the_mean_of_the_best_that_its_rolls_lead_to() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for checkers in 1..=14 {
        let mut home = || {
            let mut stacks = [1, 2, 3, 4, 5, 6].map(|point| (point, 0));
            (0..checkers).for_each(|_| stacks[rng.random_range(0..6)].1 += 1);
            stacks.into_iter().filter(|stack| stack.1 > 0).collect::<Vec<_>>()
        };
        let position = position(Variant::Backgammon, &home(), &home());
        let best = |dice| {
            let plays = position.plays(dice);
            plays.iter().map(|play| whites_chance(&after(&position, dice, play.board())).unwrap()).fold(0.0, f32::max)
        };
        let mean = rolls(Variant::Backgammon).map(|(dice, share)| share * best(dice)).sum();
        // The fewest rolls on average is not always quite the best chance against a given opponent.
        assert_near(whites_chance(&position).unwrap(), mean, 0.002);
    }
}

#[test]
fn the_table_is_silent_while_a_checker_is_outside_or_a_gammon_can_happen() {
    let is_known = |white: &[_], black: &[_]| whites_chance(&position(Variant::Backgammon, white, black)).is_some();
    assert!(!is_known(&[(7, 1)], &[(1, 2)]) && !is_known(&[(1, 2)], &[(7, 1)]));
    assert!(!is_known(&[(1, 8)], &[(6, 15)]) && !is_known(&[(6, 15)], &[(1, 8)]));
    assert!(is_known(&[(1, 9)], &[(6, 15)]) && is_known(&[(1, 8)], &[(6, 14)]));
}
