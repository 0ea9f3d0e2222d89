//! Holds the layering that docs/architecture.md describes.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may import those before it.
const PURE: [&str; 5] = ["rules", "matchplay", "formats", "engine", "domain"];
/// Each may import the pure modules, and those listed with it.
const IMPURE: [(&str, &[&str]); 5] = [
    ("store", &[]),
    ("app", &["store"]),
    ("http", &["app"]),
    ("workers", &["app"]),
    ("cli", &["store", "app", "http", "workers"]),
];

fn sources(path: PathBuf) -> Vec<(PathBuf, String)> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_none() => sources(path.with_extension("rs")),
        Err(_) if path.extension().unwrap() == "rs" => vec![(path.clone(), fs::read_to_string(path).unwrap())],
        Err(_) => Vec::new(),
    }
}

fn assert_never_mentions(module: &str, words: &[String]) {
    let files = sources(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
    assert!(!files.is_empty());
    for (path, text) in files {
        let found = words.iter().find(|word| text.contains(*word));
        assert_eq!(found, None, "in {}", path.display());
    }
}

#[test]
fn imports_run_one_way() {
    let all = || PURE.into_iter().chain(IMPURE.map(|(module, _)| module));
    let pure = PURE.into_iter().enumerate().map(|(index, module)| (module, PURE[..index].to_vec()));
    for (module, allowed) in pure.chain(IMPURE.map(|(module, more)| (module, [&PURE, more].concat()))) {
        let forbidden = all().filter(|other| *other != module && !allowed.contains(other));
        let mut words: Vec<_> = forbidden.map(|other| format!("crate::{other}")).collect();
        // A grouped import would hide from this test; only the top layer, which may import anything, has them.
        words.extend((module != "cli").then(|| "crate::{".to_owned()));
        assert_never_mentions(module, &words);
    }
}

#[test]
fn the_pure_core_has_no_async_io_time_or_ambient_randomness() {
    let words = ["async ", "tokio::", "std::fs", "std::net", "std::env", "::now()", "rand::rng(", "rand::random"];
    PURE.iter().for_each(|module| assert_never_mentions(module, &words.map(String::from)));
}

#[test]
fn only_the_store_holds_sql() {
    for module in ["app", "http", "workers", "cli"] {
        assert_never_mentions(module, &["sqlx::query".to_owned(), "QueryBuilder".to_owned()]);
    }
}
