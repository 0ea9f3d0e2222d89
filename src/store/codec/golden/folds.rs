//! Folds: every short form, every reason not to use one, and bytes that are no fold.

use std::ops::RangeInclusive;

use chrono::TimeDelta;

use super::events::kinds;
use super::samples::{capture, dice, play, step, time};
use crate::domain::Receipt;
use crate::matchplay::{Event, EventKind};
use crate::rules::Side::{Black, White};
use crate::rules::{Board, BySide, Play, Step};
use crate::store::Error;
use crate::store::codec::{Fold, KeyedReceipt, key_as_folded, read_fold, write_fold};

const FIRST_SEQ: u32 = 1001;
const SAMPLE_SEQS: RangeInclusive<u32> = FIRST_SEQ..=1013;

/// The header, a line for each event, and the commands that added none.
const BYTES: &str = "
    01 0d e807
    00 80b083c59868 0f 01040e818c80808881800400000100
    f0 14 07 01050f1f290100 1111111111111112 0a0b0c0d 04
    64 3c 1af2 0362 fffffffffffffffe fffffffd
    69 64 42 2222222222222223 55555556
    1e 8c01 108d 1116 11b8 0fec
    21 b401 19 3333333333333334
    03 dc01 3267
    19 8402 2a
    0a ac02
    00 d402 06 010402000c08
    10 fc02 05 0105040015
    00 a403 14 010403000c019106c7f89c9880d4b780f8c1840c
    00 cc03 16 010403010c01d1baf402c7f89c9880d4b780f8c1840c
    01 4444444444444445 66666667 ee07
";

fn fold_of(kinds: impl IntoIterator<Item = EventKind>) -> Fold {
    let event = |(index, kind): (u32, EventKind)| {
        let at = time(i64::from(index * index) * 10);
        Event { seq: FIRST_SEQ + index, at, game: Some(2), automatic: index % 3 == 1, kind }
    };
    Fold { events: (0..).zip(kinds).map(event).collect(), receipts: Vec::new() }
}

/// A board from its points' counts, and the counts of White's and Black's bar and off.
fn board(counts: &[(usize, i8)], bar: [u8; 2], off: [u8; 2]) -> Board {
    let mut points = [0; 24];
    counts.iter().for_each(|&(point, count)| points[point - 1] = count);
    Board { points, bar: BySide::new(bar[0], bar[1]), off: BySide::new(off[0], off[1]) }
}

fn sample() -> Fold {
    let hit = |from, to, die| Step { hit: true, ..step(from, to, die) };
    let played = |steps: &[Step], board| Play { board, ..play(steps) };
    let start = board(&[(8, 2), (5, -1), (2, -1), (20, -1)], [0, 0], [1, 0]);
    let to_the_bar =
        played(&[hit(8, 5, 3), step(8, 7, 1)], board(&[(7, 1), (5, 1), (2, -1), (20, -1)], [0, 1], [1, 0]));
    let four_steps = [step(25, 6, 6), step(6, 12, 6), step(12, 18, 6), step(20, 0, 6)];
    let in_and_off = played(&four_steps, board(&[(7, 1), (5, 1), (2, -1), (18, -1)], [0, 0], [1, 1]));
    let for_good = played(&[hit(7, 2, 5)], board(&[(2, 1), (5, 1), (18, -1)], [0, 0], [1, 2]));
    let mut fold = fold_of([
        EventKind::GameStarted { board: start, turn: None, score: BySide::new(0, 1), crawford: false },
        EventKind::OpeningRolled { dice: dice(3, 1), draw: Some(40), starter: Some(White) },
        EventKind::Moved { side: White, dice: dice(3, 1), play: to_the_bar },
        EventKind::Rolled { side: Black, dice: dice(6, 6), draw: Some(41) },
        EventKind::Moved { side: Black, dice: dice(6, 6), play: in_and_off },
        EventKind::Rolled { side: White, dice: dice(2, 5), draw: Some(42) },
        EventKind::Moved { side: White, dice: dice(2, 5), play: for_good },
        EventKind::Rolled { side: Black, dice: dice(4, 2), draw: Some(43) },
        EventKind::Passed { side: Black, dice: dice(4, 2) },
        // What follows is not implied: a draw out of turn, other dice, a board that the steps do not give, a jump.
        EventKind::Rolled { side: White, dice: dice(1, 2), draw: Some(7) },
        EventKind::Passed { side: White, dice: dice(2, 1) },
        EventKind::Moved { side: White, dice: dice(1, 2), play: play(&[step(5, 4, 1)]) },
        EventKind::Moved { side: Black, dice: dice(1, 2), play: play(&[capture()]) },
    ]);
    let keyed = |key_hash, request_hash, after, version| KeyedReceipt {
        key_hash,
        receipt: Receipt { request_hash, after, version },
    };
    fold.receipts = vec![
        keyed(0x1111_1111_1111_1112, 0x0a0b_0c0d, 998, 1002),
        keyed(-2, -3, 1002, 1003),
        keyed(0x2222_2222_2222_2223, 0x5555_5556, 1003, 1004),
        keyed(0x3333_3333_3333_3334, 0x5555_5556, 1005, 1006),
        keyed(0x4444_4444_4444_4445, 0x6666_6667, 1006, 1006),
    ];
    fold
}

#[track_caller]
fn assert_survives(fold: &Fold) {
    assert_eq!(&read_fold(FIRST_SEQ..=fold.events.last().unwrap().seq, &write_fold(fold)).unwrap(), fold);
}

#[test]
fn a_fold_keeps_its_bytes() {
    let bytes: String = BYTES.split_whitespace().collect();
    assert_eq!(hex::encode(write_fold(&sample())), bytes);
    assert_eq!(read_fold(SAMPLE_SEQS, &hex::decode(bytes).unwrap()).unwrap(), sample());
}

#[test]
fn every_key_can_be_found_by_its_bytes() {
    let bytes = write_fold(&sample());
    for keyed in sample().receipts {
        assert!(bytes.windows(8).any(|window| window == key_as_folded(keyed.key_hash)), "{keyed:?}");
    }
}

#[test]
fn every_kind_survives_in_any_game_and_at_any_time() {
    let mut fold = fold_of(kinds().into_iter().map(|(kind, _)| kind));
    assert_survives(&fold);
    for event in &mut fold.events {
        event.game = Some(event.seq % 3).filter(|&game| game > 0);
        event.at -= TimeDelta::microseconds(i64::from(event.seq % 2) * 86_400_000_001);
    }
    assert_survives(&fold);
}

#[test]
fn a_newer_fold_is_told_from_a_damaged_one() {
    let bytes = write_fold(&sample());
    assert!(matches!(read_fold(SAMPLE_SEQS, &[&[2], &bytes[1..]].concat()), Err(Error::NewerFormat(_))));
    let later_kind = hex::decode("0101e80700000301007f00").unwrap();
    assert!(matches!(read_fold(1..=1, &later_kind), Err(Error::NewerFormat(_))));
    assert!(matches!(read_fold(SAMPLE_SEQS, &[&bytes[..], &[0]].concat()), Err(Error::Unreadable(_))));
    for length in 0..bytes.len() {
        assert!(matches!(read_fold(SAMPLE_SEQS, &bytes[..length]), Err(Error::Unreadable(_))), "{length} bytes");
    }
}

#[test]
fn no_flipped_bit_makes_the_reader_panic_or_lose_its_place() {
    let bytes = write_fold(&sample());
    for bit in 0..bytes.len() * 8 {
        let mut changed = bytes.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        if let Ok(fold) = read_fold(SAMPLE_SEQS, &changed) {
            assert!(fold.events.iter().map(|event| event.seq).eq(SAMPLE_SEQS));
        }
    }
}
