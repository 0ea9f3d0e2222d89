//! Holds the structure that docs/architecture.md describes, by parsing `src`.

mod checks;
mod formats;
mod names;
mod samples;
mod source;
mod variants;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use names::Library;

fn add_files(root: &Path, folder: &Path, files: &mut BTreeMap<String, String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            add_files(root, &path, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let name = path.strip_prefix(root).unwrap().to_str().unwrap().to_owned();
            files.insert(name, fs::read_to_string(path).unwrap());
        }
    }
}

#[track_caller]
fn assert_holds(check: fn(&Library) -> Vec<String>) {
    let (root, mut files) = (Path::new("src"), BTreeMap::new());
    add_files(root, root, &mut files);
    let mut breaches = check(&Library::of(&files));
    breaches.dedup();
    assert!(breaches.is_empty(), "\n{}\n", breaches.join("\n"));
}

#[test]
fn layers_run_one_way() {
    assert_holds(checks::layers_run_one_way);
}

#[test]
fn nothing_stored_reaches_http() {
    assert_holds(checks::nothing_stored_reaches_http);
}

#[test]
fn the_core_has_no_async_io_time_or_ambient_randomness() {
    assert_holds(checks::the_core_is_pure);
}

#[test]
fn only_the_store_has_sql() {
    assert_holds(checks::only_the_store_has_sql);
}

#[test]
fn no_two_files_import_each_other() {
    assert_holds(checks::no_two_files_import_each_other);
}

#[test]
fn no_variant_gets_an_answer_by_default() {
    assert_holds(variants::no_variant_gets_an_answer_by_default);
}

#[test]
fn only_the_dispatcher_names_a_tournament_format() {
    assert_holds(formats::only_the_dispatcher_names_a_format);
}
