//! Changes JSON by its structure. Changes to its bytes seldom get past the JSON parser.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

/// A mutator for libFuzzer. It leaves one input in four to libFuzzer's own, and passes the others to `mend`.
pub fn mutate(buffer: &mut [u8], size: usize, max_size: usize, seed: u32, mend: fn(&mut Value)) -> usize {
    let mut rng = SmallRng::seed_from_u64(seed.into());
    if let (true, Ok(mut document)) = (rng.random_bool(0.75), serde_json::from_slice(&buffer[..size])) {
        change(&mut document, &mut rng);
        mend(&mut document);
        let text = document.to_string();
        if text.len() <= max_size {
            buffer[..text.len()].copy_from_slice(text.as_bytes());
            return text.len();
        }
    }
    libfuzzer_sys::fuzzer_mutate(buffer, size, max_size)
}

fn change(document: &mut Value, rng: &mut SmallRng) {
    let donor = pick(document, rng).clone();
    let target = pick(document, rng);
    match target {
        Value::Array(items) if !items.is_empty() => {
            let (one, other) = (rng.random_range(0..items.len()), rng.random_range(0..items.len()));
            match rng.random_range(0..4) {
                0 => items.swap(one, other),
                1 => items.insert(one, items[other].clone()),
                2 => items.truncate(one + 1),
                _ => drop(items.remove(one)),
            }
        }
        Value::Object(fields) => fields.extend(donor.as_object().cloned().unwrap_or_default()),
        Value::Bool(flag) => *flag = !*flag,
        Value::Number(_) if rng.random_bool(0.6) => *target = json!(rng.random_range(0..27)),
        Value::Number(_) => *target = json!((u64::MAX >> rng.random_range(0..64)).wrapping_add(rng.random_range(0..2))),
        Value::String(_) if rng.random_bool(0.2) => *target = json!(ODD_TEXTS.choose(rng)),
        Value::String(text) if rng.random_bool(0.5) => *text = mutate_text(text),
        _ => *target = donor,
    }
}

const ODD_TEXTS: [&str; 6] =
    ["", "\0", "<\u{ffff}&", "2016-12-31T23:59:60.5Z", "-262143-01-01T00:00:00Z", "+262142-12-31T23:59:59.9999Z"];

fn mutate_text(text: &str) -> String {
    let room = text.len() + 16;
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(room, 0);
    let size = libfuzzer_sys::fuzzer_mutate(&mut bytes, text.len(), room);
    String::from_utf8_lossy(&bytes[..size]).into_owned()
}

/// A random part of `value`, at any depth.
fn pick<'a>(value: &'a mut Value, rng: &mut SmallRng) -> &'a mut Value {
    let children = value.as_array().map(Vec::len).or(value.as_object().map(|fields| fields.len())).unwrap_or(0);
    if children == 0 || rng.random_bool(0.15) {
        return value;
    }
    let index = rng.random_range(0..children);
    match value {
        Value::Object(fields) => pick(fields.values_mut().nth(index).unwrap(), rng),
        items => pick(&mut items[index], rng),
    }
}
