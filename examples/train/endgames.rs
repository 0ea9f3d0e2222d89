//! Solves the Icelandic endgames by value iteration, fewest checkers first.
//!
//! A capture is for good, so a position leads only to those with as many checkers or fewer.

use kotra::engine::endgame::{MOST_CHECKERS, entry, point_sets};
use kotra::engine::{after, rolls};
use kotra::rules::{Board, BySide, Position, Side, Variant};

/// Iteration stops when no chance moves by more than this, far below the table's 1 in 65,535.
const SETTLED: f64 = 1e-8;

/// A position, and what each roll can lead to.
struct Choices {
    entry: usize,
    /// The entries that can be reached, roll after roll.
    next: Box<[u32]>,
    /// For each roll, how many of `next` are its own; none if it can win at once.
    counts: Box<[u8]>,
}

/// The table of `variant`, as its file.
pub fn solve(variant: Variant) -> Vec<u8> {
    let odds: Vec<_> =
        rolls(variant).map(|(dice, chance)| (f64::from((chance * 36.0).round()) / 36.0, dice.is_double())).collect();
    let positions = positions(variant);
    let mut wins = vec![0.5; positions.len()];
    for checkers in 2..=2 * MOST_CHECKERS {
        let in_stage = |position: &&Position| 12 - position.board().off.white - position.board().off.black == checkers;
        let stage: Vec<_> = positions.iter().flatten().filter(in_stage).map(choices).collect();
        let mut sweeps = 1;
        while sweep(&stage, &odds, &mut wins) > SETTLED {
            sweeps += 1;
        }
        eprintln!("{variant:?}, {checkers} checkers: {} positions, {sweeps} sweeps", stage.len());
    }
    wins.into_iter().flat_map(|win| ((win * f64::from(u16::MAX)).round() as u16).to_le_bytes()).collect()
}

/// A position for each entry of the table; `None` where the rules allow none.
fn positions(variant: Variant) -> Vec<Option<Position>> {
    let mut positions = Vec::new();
    for white in point_sets() {
        for black in point_sets().filter(|black| black & white == 0) {
            let board = Board {
                points: std::array::from_fn(|point| (white >> point & 1) as i8 - (black >> point & 1) as i8),
                bar: BySide::default(),
                off: BySide::new(6 - white.count_ones() as u8, 6 - black.count_ones() as u8),
            };
            if let Ok(position) = Position::new(variant, board, Side::White) {
                let entry = entry_of(&position);
                positions.resize(positions.len().max(entry + 1), None);
                positions[entry] = Some(position);
            }
        }
    }
    positions
}

fn entry_of(position: &Position) -> usize {
    entry(position).expect("an endgame leads only to endgames")
}

fn choices(position: &Position) -> Choices {
    let variant = position.variant();
    let (mut next, mut counts) = (Vec::new(), Vec::new());
    for (dice, _) in rolls(variant) {
        let mut boards: Vec<_> = position.plays(dice).iter().map(|play| *play.board()).collect();
        if boards.is_empty() {
            boards.push(*position.board());
        } else if boards.iter().any(|board| variant.outcome(board).is_some()) {
            boards.clear();
        }
        counts.push(boards.len() as u8);
        next.extend(boards.iter().map(|board| entry_of(&after(position, dice, board)) as u32));
    }
    Choices { entry: entry_of(position), next: next.into(), counts: counts.into() }
}

/// Brings each chance into line with those that follow it, and returns the largest change.
fn sweep(stage: &[Choices], odds: &[(f64, bool)], wins: &mut [f64]) -> f64 {
    let mut largest_change = 0.0_f64;
    for choices in stage {
        let mut next = choices.next.iter().map(|&entry| wins[entry as usize]);
        let mut win = 0.0;
        for (&count, &(probability, rolls_again)) in choices.counts.iter().zip(odds) {
            let for_mover = next.by_ref().take(count.into()).map(|win| if rolls_again { win } else { 1.0 - win });
            win += probability * for_mover.reduce(f64::max).unwrap_or(1.0);
        }
        largest_change = largest_change.max((win - wins[choices.entry]).abs());
        wins[choices.entry] = win;
    }
    largest_change
}
