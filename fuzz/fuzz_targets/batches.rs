//! Whatever is sent as a batch is refused, or gives files of bounded size with names that are plain text.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|batch: &[u8]| {
    for (name, content) in kotra::fuzzing::unpack(batch).into_iter().flatten() {
        assert!(name.chars().count() <= 255 && !name.contains(char::is_control), "{name:?}");
        match content {
            Ok(file) => assert!(file.len() <= 8 << 20),
            Err(refusal) => assert!(refusal.len() < 400, "{refusal}"),
        }
    }
});
