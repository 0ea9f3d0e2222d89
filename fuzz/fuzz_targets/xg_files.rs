//! Whatever `.xg` file imports can be stored and shown.
#![no_main]

#[path = "../../tests/support/xg.rs"]
mod xg;

use kotra_fuzz::imports::{self, NOW};
use libfuzzer_sys::fuzz_target;
use xg::{RECORD_BYTES, Record, Xg};

/// A record is mostly analysis, which is never read. So after the header, an input has only each one's start and flags.
const START_BYTES: usize = 112;
const FLAGS: [usize; 3] = [296, 2308, 2528];

fn records(input: &[u8]) -> Xg {
    let (header, rest) = input.split_at(input.len().min(RECORD_BYTES));
    let mut xg = Xg(vec![Record::new(0)]);
    xg.last().bytes(0, header);
    for short in rest.chunks_exact(START_BYTES + FLAGS.len()) {
        let record = xg.push(0).bytes(0, &short[..START_BYTES]);
        FLAGS.into_iter().zip(&short[START_BYTES..]).for_each(|(at, &flag)| record.0[at] = flag);
    }
    xg
}

fuzz_target!(|input: &[u8]| {
    // Hardly any input would get past the checksum, so that is made right.
    let file = match input {
        [0, rest @ ..] => [b"RGMH", rest].concat(),
        [1, archive @ ..] => xg::sealed(archive),
        [_, rest @ ..] => records(rest).file_with(false, b""),
        [] => return,
    };
    match kotra::fuzzing::import(&file, NOW) {
        Ok(kept) => imports::check(&kept),
        Err(refusal) => assert!(refusal.len() < 400, "{refusal}"),
    }
});
