//! What can be shown without the full tables; `check` does the rest.

use std::array;

use clap::ValueEnum;
use kotra::engine::known_chances;
use kotra::engine::points::advance;
use kotra::rules::Side;

use crate::chance::Chance;
use crate::check::{against_endgame_vectors, mean_over_rolls};
use crate::files::Files;
use crate::game::Game;
use crate::positions::position;
use crate::solution::Solution;
use crate::solve;
use crate::stage::Roller;
use crate::table::{LANES, Shape, Table};

/// Arbitrary chances, which a wrong play would hardly ever match. They are the same in each quarter turn of the board.
fn arbitrary(shape: Shape) -> Table<u16> {
    let chance = |mine, theirs, lane: usize| {
        let turns = (lane as u32..24).step_by(LANES);
        let lowest = turns.map(|turn| u64::from(advance(mine, turn)) << 24 | u64::from(advance(theirs, turn))).min();
        (lowest.unwrap().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16
    };
    let row = |&theirs| shape.row_sets(theirs).map(move |mine| array::from_fn(|lane| chance(mine, theirs, lane)));
    Table { shape, entries: shape.rows().iter().flat_map(row).collect() }
}

#[test]
fn a_sweep_finds_the_mean_of_the_best_plays_that_the_referee_allows() {
    for &game in Game::value_variants() {
        let folder = tempfile::tempdir().unwrap();
        let files = Files { game, folder: folder.path().to_owned() };
        for (mine, theirs) in itertools::iproduct!(1..=4, 1..=4) {
            let shape = Shape { mine, theirs };
            if mine + theirs <= 6 {
                files.write(&arbitrary(shape)).unwrap();
            } else {
                let unused = std::fs::File::create(files.folder.join(shape.to_string())).unwrap();
                unused.set_len(Files::size(shape) as u64).unwrap();
            }
        }
        let solution = Solution::read(&files, 4).unwrap();
        for (mine, theirs) in [(1, 1), (1, 3), (3, 1), (2, 3), (4, 2)] {
            let shape = Shape { mine, theirs };
            let [own, opponents] = [shape, shape.reversed()].map(|shape| files.read::<u16>(shape).unwrap());
            let (roller, mut checked) = (Roller::new(&files, shape).unwrap(), 0);
            for (row, &theirs) in shape.rows().iter().enumerate().step_by(shape.rows().len().div_ceil(6)) {
                let found = shape.row_sets(theirs).zip(roller.mean_over_rolls(row, &own, &opponents));
                // In a ring, each checker stands in the way of another's 6.
                let is_wanted = |nth, mine| nth % shape.row_length().div_ceil(40) == 0 || advance(mine, 6) == mine;
                for (_, (mine, entry)) in found.enumerate().filter(|&(nth, (mine, _))| is_wanted(nth, mine)) {
                    for (lane, chance) in (0..).zip(entry) {
                        let points = [mine, theirs].map(|points| advance(points, lane));
                        let Some(position) = position(game.variant(), points) else { continue };
                        let error = chance.probability() - mean_over_rolls(&solution, &position);
                        assert!(error.abs() < 0.00001, "{position:?} is off by {error}");
                        checked += 1;
                    }
                }
            }
            assert!(checked > 10, "{game:?} {shape}");
        }
    }
}

#[test]
fn a_stopped_run_goes_on_to_the_answers_of_the_vectors_and_of_the_engines_tables() {
    for &game in Game::value_variants() {
        let folder = tempfile::tempdir().unwrap();
        let files = Files::new(game, folder.path());
        let modified = || files.folder.join("1v1").metadata().unwrap().modified().unwrap();
        solve(&files, 1, false).unwrap();
        let first_solved = modified();
        std::fs::write(files.folder.join("2v1"), "cut short").unwrap();
        assert!(Solution::read(&files, 2).is_err());
        solve(&files, 2, false).unwrap();
        assert_eq!(modified(), first_solved);

        let solution = Solution::read(&files, 2).unwrap();
        let errors = against_endgame_vectors(&solution).unwrap();
        assert!(errors.len() > 5 && errors.iter().all(|error| error.abs() < 0.0001), "{errors:?}");
        for points in (Shape { mine: 2, theirs: 2 }).row_sets(0b1001).map(|mine| [mine, 0b1001]) {
            let position = position(game.variant(), points).unwrap();
            let carried = f64::from(known_chances(&position, Side::White).unwrap().win());
            assert!((carried - solution.chance(&position, Side::White)).abs() < 0.00002, "{position:?}");
        }
    }
}
