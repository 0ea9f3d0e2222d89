//! A cursor that a list accepts holds only what PostgreSQL takes, and is accepted again as the list writes it.
//!
//! An input is tried both as a cursor and as the JSON inside one.
#![no_main]

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use kotra::fuzzing::{CursorValue, read_cursor};
use kotra::matchplay::Time;
use libfuzzer_sys::{fuzz_mutator, fuzz_target};

/// The start of PostgreSQL's `timestamptz`, in 4713 BC. Its end is beyond any `Time`.
const EARLIEST: Time = Time::from_timestamp(-210_866_803_200, 0).unwrap();

fuzz_target!(|input: &[u8]| {
    check(&String::from_utf8_lossy(input));
    check(&BASE64_URL_SAFE_NO_PAD.encode(input));
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    kotra_fuzz::json::mutate(buffer, size, max_size, seed, |_| {})
});

fn check(cursor: &str) {
    for reading in read_cursor(cursor) {
        for value in &reading.values {
            match value {
                CursorValue::Time(time) => assert!(*time >= EARLIEST, "{time}"),
                CursorValue::Text(text) => assert!(!text.contains('\0'), "{text:?}"),
                CursorValue::Number(number) => assert!(!number.is_nan()),
            }
        }
        assert!(read_cursor(&reading.rewritten).contains(&reading), "{reading:?}");
    }
}
