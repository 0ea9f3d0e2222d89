//! Whatever `.sgf` file imports can be stored and shown.
#![no_main]

use kotra_fuzz::imports::{self, NOW};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|nodes: &[u8]| {
    match kotra::fuzzing::import(&[b"(;GM[6]", nodes].concat(), NOW) {
        Ok(kept) => imports::check(&kept),
        Err(refusal) => assert!(refusal.len() < 400, "{refusal}"),
    }
});
