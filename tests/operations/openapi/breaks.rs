//! Finds the differences between two documents that would break a client generated from the older one.
//!
//! Names count as well as shapes, since operation ids, tags and schema names become a client's identifiers.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use super::document::{fields, items, operations, resolve};

/// One line for each break.
pub fn breaks(old: &Value, new: &Value) -> BTreeSet<String> {
    let mut comparison = Comparison { old, new, visited: HashSet::new(), found: BTreeSet::new() };
    let new_operations: HashMap<_, _> = operations(new).collect();
    for (name, operation) in operations(old) {
        match new_operations.get(&name) {
            Some(new_operation) => comparison.operation(&name, operation, new_operation),
            None => comparison.report(&name, "was removed"),
        }
    }
    for (name, _) in fields(&old["components"]["schemas"]) {
        comparison.is_kept(name, &new["components"]["schemas"][name]);
    }
    comparison.found
}

/// A request may only come to accept more, and a reply may only come to promise more.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Direction {
    Request,
    Reply,
}

struct Comparison<'a> {
    old: &'a Value,
    new: &'a Value,
    visited: HashSet<(String, Direction)>,
    found: BTreeSet<String>,
}

impl Comparison<'_> {
    fn report(&mut self, at: &str, change: &str) {
        self.found.insert(format!("{at} {change}"));
    }

    fn is_kept(&mut self, at: &str, new: &Value) -> bool {
        if new.is_null() {
            self.report(at, "was removed");
        }
        !new.is_null()
    }

    fn operation(&mut self, at: &str, old: &Value, new: &Value) {
        if (&old["operationId"], &old["tags"][0]) != (&new["operationId"], &new["tags"][0]) {
            self.report(at, "was renamed");
        }
        let (old_ways, new_ways) = (ways_in(old), ways_in(new));
        if old_ways.iter().any(|way| !new_ways.contains(way)) {
            self.report(at, "needs other credentials");
        }
        self.parameters(at, items(&old["parameters"]), items(&new["parameters"]));

        let (body, old_body, new_body) = (format!("{at} body"), &old["requestBody"], &new["requestBody"]);
        self.stays_optional(&body, old_body, new_body);
        self.content(&body, old_body, new_body, Direction::Request);

        for (status, old_reply) in fields(&old["responses"]) {
            let at = format!("{at} {status}");
            let (old_reply, new_reply) = (resolve(self.old, old_reply), resolve(self.new, &new["responses"][status]));
            if self.is_kept(&at, new_reply) {
                self.content(&at, old_reply, new_reply, Direction::Reply);
                self.members(&at, &old_reply["headers"], &new_reply["headers"], Direction::Reply);
            }
        }
    }

    fn parameters(&mut self, at: &str, old: &[Value], new: &[Value]) {
        let name = |parameter: &Value| format!("{at} {}", parameter["name"].as_str().unwrap_or_default());
        for parameter in old {
            let kept = same_parameter(new, parameter);
            if self.is_kept(&name(parameter), kept) {
                self.schema(&name(parameter), &parameter["schema"], &kept["schema"], Direction::Request);
            }
        }
        for parameter in new {
            self.stays_optional(&name(parameter), same_parameter(old, parameter), parameter);
        }
    }

    fn stays_optional(&mut self, at: &str, old: &Value, new: &Value) {
        if new["required"] == true && old["required"] != true {
            self.report(at, "is newly required");
        }
    }

    fn content(&mut self, at: &str, old: &Value, new: &Value, direction: Direction) {
        self.members(at, &old["content"], &new["content"], direction);
    }

    /// Compares media types or headers, each of which has a schema.
    fn members(&mut self, at: &str, old: &Value, new: &Value, direction: Direction) {
        for (name, member) in fields(old) {
            let at = format!("{at} {name}");
            if self.is_kept(&at, &new[name]) {
                self.schema(&at, &member["schema"], &new[name]["schema"], direction);
            }
        }
    }

    fn schema(&mut self, at: &str, old: &Value, new: &Value, direction: Direction) {
        if ["$ref", "type", "format"].iter().any(|keyword| old[keyword] != new[keyword]) {
            return self.report(at, "was retyped");
        }
        if let Some(name) = old["$ref"].as_str().and_then(|target| target.rsplit('/').next()) {
            if self.visited.insert((name.to_owned(), direction)) {
                self.schema(name, resolve(self.old, old), resolve(self.new, new), direction);
            }
            return;
        }
        if direction == Direction::Request && is_narrower(old, new) {
            self.report(at, "accepts less");
        }
        if old["type"] == "array" {
            self.schema(&format!("{at}[]"), &old["items"], &new["items"], direction);
        }
        for (name, field) in fields(&old["properties"]) {
            let at = format!("{at}.{name}");
            if self.is_kept(&at, &new["properties"][name]) {
                self.schema(&at, field, &new["properties"][name], direction);
            }
        }
        let (stricter, looser, change) = match direction {
            Direction::Request => (new, old, "is newly required"),
            Direction::Reply => (old, new, "is no longer required"),
        };
        for name in items(&stricter["required"]).iter().filter(|name| !items(&looser["required"]).contains(name)) {
            self.report(&format!("{at}.{}", name.as_str().unwrap_or_default()), change);
        }
    }
}

/// Each set of credentials that an operation accepts. An empty one lets anybody in.
fn ways_in(operation: &Value) -> Vec<Value> {
    operation["security"].as_array().cloned().unwrap_or_else(|| vec![serde_json::json!({})])
}

fn same_parameter<'a>(list: &'a [Value], wanted: &Value) -> &'a Value {
    list.iter().find(|other| other["name"] == wanted["name"] && other["in"] == wanted["in"]).unwrap_or(&Value::Null)
}

fn is_narrower(old: &Value, new: &Value) -> bool {
    let bound = |schema: &Value, keyword: &str, absent: f64| schema[keyword].as_f64().unwrap_or(absent);
    let is_raised = |keyword| bound(new, keyword, f64::MIN) > bound(old, keyword, f64::MIN);
    let is_lowered = |keyword| bound(new, keyword, f64::MAX) < bound(old, keyword, f64::MAX);
    ["minimum", "minLength", "minItems"].into_iter().any(is_raised)
        || ["maximum", "maxLength", "maxItems"].into_iter().any(is_lowered)
        || new.get("pattern").is_some_and(|pattern| *pattern != old["pattern"])
}
