//! Each check, tried on small libraries that break its rule and on ones that nearly do.

use std::collections::BTreeMap;

use crate::checks::*;
use crate::formats::only_the_dispatcher_names_a_format;
use crate::names::Library;
use crate::variants::no_variant_gets_an_answer_by_default;

/// Whether `check` objects to a library of these files. Its `lib.rs` declares those at the top.
fn objects(check: fn(&Library) -> Vec<String>, files: &[(&str, &str)]) -> bool {
    let tops = files.iter().map(|(file, _)| file.trim_end_matches(".rs")).filter(|name| !name.contains('/'));
    let lib = ("lib.rs".to_owned(), tops.map(|name| format!("mod {name};")).collect());
    let files: BTreeMap<_, _> = files.iter().map(|&(file, text)| (file.into(), text.into())).chain([lib]).collect();
    !check(&Library::of(&files)).is_empty()
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    let is_found = |text| objects(layers_run_one_way, &[("rules.rs", text), ("app.rs", "pub struct App;")]);
    for text in [
        "use crate::app::App;",
        "use crate::{app::{App as Other}};",
        "use super::app::*;",
        "fn f() { let _ = crate::app::App; }",
        "fn f() { println!(\"{:?}\", crate::app::App); }",
        "mod inner { use super::super::app; }",
    ] {
        assert!(is_found(text), "{text}");
    }
    assert!(!is_found("/// See [`crate::app::App`].\nfn f(app: u8) -> u8 { app }"));
}

#[test]
fn the_private_cluster_stands_alone_and_every_module_has_a_layer() {
    let uses = |user: &str, used: &str| {
        let (import, user, used) = (format!("use crate::{used}::It;"), format!("{user}.rs"), format!("{used}.rs"));
        objects(layers_run_one_way, &[(&user, &import), (&used, "pub struct It;")])
    };
    assert!(uses("store", "postgres") && uses("postgres", "rules") && uses("cli", "helpers"));
    assert!(!uses("cli", "postgres") && !uses("http", "runtime"));
}

#[test]
fn a_row_is_found_however_it_reaches_http() {
    let is_found = |app: &str, http| {
        let app = format!("use crate::store::Row; {app}");
        objects(nothing_stored_reaches_http, &[("store.rs", "pub struct Row;"), ("app.rs", &app), ("http.rs", http)])
    };
    for app in [
        "pub use crate::store::Row as It;",
        "mod inner { pub use crate::store::Row as It; } pub use inner::*;",
        "pub type It = Vec<Row>;",
        "pub struct It { pub inner: Inner } pub struct Inner(pub(crate) Row);",
        "pub enum It { Found(Row) }",
        "pub struct It; impl It { pub async fn load(&self) -> Option<Row> { None } }",
        "pub struct It(Row); impl Deref for It { type Target = Row; }",
    ] {
        assert!(is_found(app, "use crate::app::It;"), "{app}");
    }
    assert!(is_found("", "fn f(player: Player) { player.password_hash; }"));
    assert!(!is_found("pub struct It { row: Row, pub(super) other: Row }", "use crate::app::It;"));
}

#[test]
fn an_effect_is_found_in_the_core_only() {
    for text in [
        "async fn f() {}",
        "use std::{fmt, fs};",
        "use chrono::Utc as Zone; fn f() { Zone::now(); }",
        "fn f() { rand::random_range(1..=6); }",
    ] {
        assert!(objects(the_core_is_pure, &[("domain.rs", text)]), "{text}");
        assert!(!objects(the_core_is_pure, &[("store.rs", text)]), "{text}");
    }
    assert!(!objects(the_core_is_pure, &[("engine.rs", "use rand::rngs::Xoshiro256PlusPlus;")]));
}

#[test]
fn sql_is_found_outside_the_store_only() {
    for text in ["use sqlx::{query_as as ask};", "fn f() { format!(\"SELECT {column} FROM matches\"); }"] {
        assert!(objects(only_the_store_has_sql, &[("app.rs", text)]), "{text}");
        assert!(!objects(only_the_store_has_sql, &[("store.rs", text)]), "{text}");
    }
}

#[test]
fn a_cycle_is_found_through_reexports_which_alone_are_none() {
    let is_found = |parent: &str, second| {
        let parent = format!("mod a; mod b; pub use a::A; pub use b::B; {parent}");
        let first = "use super::{B, Shared}; pub struct A;";
        objects(no_two_files_import_each_other, &[("app.rs", &parent), ("app/a.rs", first), ("app/b.rs", second)])
    };
    assert!(!is_found("pub struct Shared;", "pub struct B;"));
    assert!(is_found("pub struct Shared;", "pub struct B(super::A);"));
    assert!(is_found("pub struct Shared(A);", "pub struct B;"));
}

#[test]
fn an_answer_by_default_is_found_however_it_is_written() {
    let is_found = |body: &str| {
        let rules = "pub enum Variant { One, Two } pub const USUAL: Variant = Variant::One;";
        let user = format!("use crate::rules::{{USUAL, Variant}}; impl Variant {{ fn f(self) {{ {body}; }} }}");
        objects(no_variant_gets_an_answer_by_default, &[("rules.rs", rules), ("engine.rs", &user)])
    };
    for body in [
        "self == Variant::One",
        "USUAL != self",
        "(self, 1) == (Self::One, 1)",
        "[Variant::One].contains(&self)",
        "matches!(self, Variant::One | Variant::Two)",
        "assert!(self == Variant::One)",
        "if let Variant::One = self {}",
        "let Variant::One = self else { return }",
        "match self { Variant::One => 1, _ => 2 }",
        "match (self, 1) { (Variant::One, _) | (_, 1) => 1, (Variant::Two, _) => 2 }",
        "use Variant::*",
    ] {
        assert!(is_found(body), "{body}");
    }
    assert!(!is_found("match self { Variant::One | Variant::Two => 1 }"));
    assert!(!is_found("self == other && board == USUAL.start_board()"));
}

#[test]
fn a_format_is_found_outside_its_dispatcher_and_a_wildcard_inside_it() {
    let is_found = |in_dispatcher: &str, outside: &str| {
        let dispatcher = format!("pub enum Format {{ One, Two }} fn f(format: Format) {{ {in_dispatcher}; }}");
        let user = format!("mod formats; use formats::Format; fn f(format: Format) {{ {outside}; }}");
        let files = [
            ("domain.rs", "mod tournament; enum Format { Zip } fn f(it: Format) { it == Format::Zip; }"),
            ("domain/tournament.rs", &user),
            ("domain/tournament/formats/mod.rs", &dispatcher),
        ];
        objects(only_the_dispatcher_names_a_format, &files)
    };
    let whole_match = "match format { Format::One => 1, Format::Two => 2 }";
    for outside in ["format == Format::One", "use Format::*", "use Format::One", whole_match] {
        assert!(is_found("", outside), "{outside}");
    }
    assert!(is_found("match format { Format::One => 1, _ => 2 }", ""));
    assert!(!is_found(whole_match, "(format.rules(), Format::VALUES)"));
}
