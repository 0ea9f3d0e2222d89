//! The best plays in the Icelandic games, against a sample of their solutions.

use kotra::engine::Evaluator;
use kotra::formats::notation;
use kotra::rules::{Board, BySide, Layout, Position, Side, Variant};
use serde_json::Value;

use crate::{assert_near, dice, ranked};

/// A separate solver's answers, and the output of `solve icelandic_traditional vectors`.
const VECTORS: [(Variant, &str); 2] = [
    (Variant::Icelandic, include_str!("../vectors/icelandic-exact.jsonl")),
    (Variant::IcelandicTraditional, include_str!("../vectors/icelandic-traditional-exact.jsonl")),
];

fn read_board(points: &str) -> Board {
    let off = |letter| 6 - points.matches(letter).count() as u8;
    let count = |point: usize| i8::from(&points[point..=point] == "W") - i8::from(&points[point..=point] == "B");
    Board { points: std::array::from_fn(count), off: BySide::new(off('W'), off('B')), ..Board::default() }
}

fn decisions(variant: Variant, lines: &str) -> impl Iterator<Item = (Position, Value)> {
    assert!(lines.lines().count() >= 100);
    lines.lines().map(move |line| {
        let row: Value = serde_json::from_str(line).unwrap();
        let turn = if row["turn"] == "white" { Side::White } else { Side::Black };
        (Position::new(variant, read_board(row["points"].as_str().unwrap()), turn).unwrap(), row)
    })
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn the_best_plays_lose_next_to_nothing_and_know_the_chance_of_winning() {
    for (variant, lines) in VECTORS {
        let (mut losses, mut errors) = (Vec::new(), Vec::new());
        for (position, row) in decisions(variant, lines) {
            let [first, second] = serde_json::from_value(row["dice"].clone()).unwrap();
            let best = ranked(&position, dice(first, second)).swap_remove(0);
            let plays = row["plays"].as_object().unwrap().iter();
            let exact: Vec<_> = plays.map(|(left, win)| (read_board(left), win.as_f64().unwrap())).collect();
            let (_, of_best) = exact.iter().find(|(left, _)| left == best.play.board()).unwrap();
            losses.push(exact.iter().map(|(_, win)| win - of_best).fold(0.0, f64::max));
            errors.push((f64::from(best.chances.win()) - of_best).abs());
        }
        assert!(mean(&losses) <= 0.0001 && losses.iter().all(|&loss| loss <= 0.015), "{variant:?}: {losses:?}");
        assert!(mean(&errors) <= 0.002, "{variant:?}: {}", mean(&errors));
    }
}

#[test]
fn the_networks_are_close_even_at_sight() {
    for (variant, lines) in VECTORS {
        let mut evaluator = Evaluator::new(variant);
        let error = |(position, row): (Position, Value)| {
            (f64::from(evaluator.chances(&position, position.turn()).win()) - row["win"].as_f64().unwrap()).abs()
        };
        let errors: Vec<_> = decisions(variant, lines).map(error).collect();
        assert!(mean(&errors) <= 0.003, "{variant:?}: {}", mean(&errors));
    }
}

#[test]
fn the_engine_makes_each_opening_play_that_the_rules_call_best() {
    for (variant, name) in [(Variant::Icelandic, "icelandic"), (Variant::IcelandicTraditional, "icelandic_traditional")]
    {
        let heading = format!("| `{name}` | `facing`");
        let table = include_str!("../../docs/rules.md").lines().skip_while(|line| !line.starts_with(&heading));
        let rows: Vec<_> = table.skip(2).take_while(|line| line.contains('`')).collect();
        assert!(rows.len() >= 3);
        for cells in rows.iter().map(|row| row.split('|').skip(1).map(str::trim).collect::<Vec<_>>()) {
            let [first, second] = [0, 2].map(|place| cells[0][place..=place].parse().unwrap_or(3));
            for ((layout, side), cell) in
                itertools::iproduct!([Layout::Facing, Layout::Diagonal], Side::BOTH).zip(&cells[1..])
            {
                let start = Position::new(variant, variant.start_board(Some(layout)), side).unwrap();
                let best = ranked(&start, dice(first, second)).swap_remove(0);
                let (play, percent) = cell.rsplit_once(' ').unwrap();
                assert_eq!(
                    play,
                    format!("`{}`", notation::write(variant, side, best.play.steps())),
                    "{name} {cells:?}"
                );
                assert_near(best.chances.win(), percent.parse::<f32>().unwrap() / 100.0, 0.01);
            }
        }
    }
}
