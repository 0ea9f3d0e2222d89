//! Whatever `record.json` imports can be stored, shown and written again with nothing lost.
#![no_main]

use kotra_fuzz::imports::{self, NOW};
use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::Value;

fuzz_target!(|file: &[u8]| {
    if let Ok(kept) = kotra::fuzzing::import(file, NOW) {
        imports::check(&kept);
    }
});

fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    kotra_fuzz::json::mutate(buffer, size, max_size, seed, renumber_events)
});

/// A record with a gap in `seq` is refused at once.
fn renumber_events(record: &mut Value) {
    let events = record.get_mut("events").and_then(Value::as_array_mut).into_iter().flatten();
    for (seq, event) in (1..).zip(events.filter_map(Value::as_object_mut)) {
        event.insert("seq".to_owned(), seq.into());
    }
}
