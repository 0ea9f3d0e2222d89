//! The rules about who may use what. Each gives a line for every breach.

use std::collections::{BTreeMap, BTreeSet};

use crate::names::{Library, Target};
use crate::source::{Module, Path};

/// Each may use those before it.
const ORDER: [&str; 12] = [
    "rules",
    "matchplay",
    "formats",
    "engine",
    "domain",
    "sharing",
    "store",
    "runtime",
    "app",
    "http",
    "cli",
    "fuzzing",
];
const PURE: &[&str] = ORDER.split_at(5).0;
/// It uses no other layer, and only `cli` uses it.
const ALONE: &str = "postgres";

/// The beginnings of paths that do I/O, or ask for the time or for randomness.
const EFFECTS: [&str; 20] = [
    "actix_web",
    "chrono::Local",
    "chrono::Utc::now",
    "futures_util",
    "getrandom",
    "rand::fill",
    "rand::make_rng",
    "rand::random",
    "rand::rng",
    "rand::rngs::SysRng",
    "reqwest",
    "sqlx",
    "std::env",
    "std::fs",
    "std::net",
    "std::process",
    "std::time::Instant",
    "std::time::SystemTime",
    "tokio",
    "uuid::Uuid::new_v4",
];
const SQL_BUILDERS: [&str; 3] = ["sqlx::query", "sqlx::raw_sql", "sqlx::QueryBuilder"];
const SQL_OPENINGS: [&str; 6] = ["SELECT ", "INSERT INTO ", "UPDATE ", "DELETE FROM ", "WITH ", "ALTER TABLE "];

fn layer(module: &Path) -> &str {
    module.first().map_or("lib", String::as_str)
}

fn may_use(user: &str, used: &str) -> bool {
    let rank = |layer| ORDER.iter().position(|other| *other == layer);
    match (user, used) {
        _ if user == used || used == "lib" => true,
        ("cli", ALONE) => true,
        ("http", "store") => false,
        _ => rank(used).is_some() && rank(used) < rank(user),
    }
}

fn breach(module: &Module, line: usize, what: impl std::fmt::Display) -> String {
    format!("{}:{line}: {what}", module.file)
}

/// Everything that the modules of the `chosen` layers mention, with its layer, module and line.
fn mentions(library: &Library, chosen: impl Fn(&str) -> bool) -> Vec<(&str, &Module, usize, Target)> {
    let mut found = Vec::new();
    for (path, module) in library.modules.iter().filter(|(path, _)| chosen(layer(path))) {
        let targets = module.mentions.iter().map(|mention| (mention.line, library.resolve(path, &mention.path)));
        found.extend(targets.map(|(line, target)| (layer(path), module, line, target)));
    }
    found
}

/// The lines on which the modules of the `chosen` layers have `word`.
fn uses_of_word(library: &Library, chosen: impl Fn(&str) -> bool, word: &str) -> Vec<String> {
    let mut breaches = Vec::new();
    for (_, module) in library.modules.iter().filter(|(path, _)| chosen(layer(path))) {
        let uses = module.words.iter().filter(|(_, other)| other == word);
        breaches.extend(uses.map(|(line, _)| breach(module, *line, format_args!("has `{word}`"))));
    }
    breaches
}

pub fn layers_run_one_way(library: &Library) -> Vec<String> {
    let tops = library.modules.iter().filter(|(path, _)| path.len() == 1);
    let unknown = tops.filter(|(path, _)| !ORDER.contains(&layer(path)) && layer(path) != ALONE);
    let mut breaches: Vec<_> = unknown.map(|(_, module)| breach(module, 1, "is in no layer")).collect();
    for (user, module, line, target) in mentions(library, |layer| layer != "lib") {
        if let Some(used) = target.module().map(layer).filter(|used| !may_use(user, used)) {
            breaches.push(breach(module, line, format_args!("{user} uses {used}")));
        }
    }
    breaches
}

/// Follows all that `http` names through aliases, public fields and results.
pub fn nothing_stored_reaches_http(library: &Library) -> Vec<String> {
    let mut breaches = uses_of_word(library, |layer| layer == "http", "password_hash");
    let mut seen = BTreeSet::new();
    for (_, module, line, named) in mentions(library, |layer| layer == "http") {
        let mut reached = vec![(named, String::new())];
        while let Some((target, way)) = reached.pop() {
            let Target::Item { module: home, name } = &target else { continue };
            let way = format!("{way} > {name}");
            if !seen.insert(target.clone()) {
                continue;
            }
            if layer(home) == "store" {
                breaches.push(breach(module, line, format_args!("reaches the store{way}")));
            } else {
                reached.extend(library.behind(&target).into_iter().map(|next| (next, way.clone())));
            }
        }
    }
    breaches
}

pub fn the_core_is_pure(library: &Library) -> Vec<String> {
    let is_pure = |layer: &str| PURE.contains(&layer);
    let mut breaches = uses_of_word(library, is_pure, "async");
    for (_, module, line, target) in mentions(library, is_pure) {
        let Target::Outside(path) = target else { continue };
        // `rand::random_range` and its like are families, but `rand::rngs` is not of `rand::rng`'s.
        let path = path.join("::");
        let is_of = |effect: &&str| path.strip_prefix(effect).is_some_and(|rest| !rest.starts_with(char::is_lowercase));
        if EFFECTS.iter().any(is_of) {
            breaches.push(breach(module, line, format_args!("uses {path}")));
        }
    }
    breaches
}

pub fn only_the_store_has_sql(library: &Library) -> Vec<String> {
    let mut breaches = Vec::new();
    for (_, module, line, target) in mentions(library, |layer| layer != "store") {
        let Target::Outside(path) = target else { continue };
        if SQL_BUILDERS.iter().any(|builder| path.join("::").starts_with(builder)) {
            breaches.push(breach(module, line, "builds a statement"));
        }
    }
    // The private cluster has to create its database.
    for (_, module) in library.modules.iter().filter(|(path, _)| !["store", ALONE].contains(&layer(path))) {
        let is_sql = |text: &str| SQL_OPENINGS.iter().any(|opening| text.trim_start().starts_with(opening));
        let statements = module.literals.iter().filter(|(_, text)| is_sql(text));
        breaches.extend(statements.map(|(line, _)| breach(module, *line, "has SQL")));
    }
    breaches
}

/// Passing a name on is not importing it, and using it imports the file that declares it.
pub fn no_two_files_import_each_other(library: &Library) -> Vec<String> {
    let mut imports = BTreeMap::new();
    for (path, module) in &library.modules {
        for mention in module.mentions.iter().filter(|mention| !mention.is_reexport) {
            if let Target::Item { module: home, name } = library.resolve(path, &mention.path) {
                imports.entry((&module.file, &library.modules[&home].file)).or_insert(name);
            }
        }
    }
    let dispatches = |dispatcher: &str, file: &str| {
        ["rules/variant.rs", "rules/mover.rs"].contains(&dispatcher) && file.starts_with("rules/variants/")
    };
    let pairs = imports.iter().filter(|((one, other), _)| one < other && !dispatches(one, other));
    pairs
        .filter_map(|(&(one, other), name)| {
            let back = imports.get(&(other, one))?;
            Some(format!("{one} takes {name} from {other}, which takes {back} from it"))
        })
        .collect()
}
