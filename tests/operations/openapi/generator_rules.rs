//! What the document must be like for generated Swift, Kotlin, Dart and TypeScript clients to be usable.

use std::collections::HashSet;

use serde_json::Value;

use super::document::{committed, fields, items, objects, operations, resolve};

#[track_caller]
fn assert_nowhere(keywords: &[&str]) {
    for (at, object) in objects(&committed()) {
        assert_eq!(keywords.iter().find(|keyword| object.get(keyword).is_some()), None, "at {at}");
    }
}

#[test]
fn no_schema_is_a_union_a_mixture_or_a_tuple() {
    assert_nowhere(&["oneOf", "anyOf", "allOf", "prefixItems"]);
}

#[test]
fn no_set_of_values_is_closed() {
    assert_nowhere(&["enum", "const"]);
}

#[test]
fn every_field_parameter_and_body_has_one_json_type() {
    let document = committed();
    for (at, object) in objects(&document) {
        for schema in fields(&object["properties"]).map(|(_, field)| field).chain(object.get("schema")) {
            assert_has_one_type(&document, schema, &at);
        }
    }
}

fn assert_has_one_type(document: &Value, schema: &Value, at: &str) {
    let target = resolve(document, schema);
    match target["type"].as_str() {
        Some("string" | "integer" | "number" | "boolean") => {}
        Some("array") => assert_has_one_type(document, &target["items"], at),
        // A generator makes up names for inline objects, and merges those that look alike.
        Some("object") => assert!(schema != target && fields(&target["properties"]).count() > 0, "{schema} at {at}"),
        _ => panic!("{schema} at {at}"),
    }
}

#[test]
fn every_operation_has_its_own_id_a_summary_and_a_described_tag() {
    let document = committed();
    let mut ids = HashSet::new();
    for (name, operation) in operations(&document) {
        assert!(operation["operationId"].as_str().is_some_and(|id| ids.insert(id)), "{name}");
        assert!(operation["summary"].as_str().is_some_and(|summary| !summary.is_empty()), "{name}");
        assert!(items(&document["tags"]).iter().any(|tag| tag["name"] == operation["tags"][0]), "{name}");
    }
}

#[test]
fn every_operation_describes_its_success_and_its_problems() {
    let document = committed();
    for (name, operation) in operations(&document) {
        let (errors, successes): (Vec<_>, Vec<_>) =
            fields(&operation["responses"]).partition(|(status, _)| status.as_str() >= "400");
        assert!(!errors.is_empty() && !successes.is_empty(), "{name}");
        for (status, response) in errors {
            let body = &resolve(&document, response)["content"]["application/problem+json"];
            assert_eq!(body["schema"]["$ref"], "#/components/schemas/Problem", "{name} {status}");
            assert_eq!(body["example"]["status"].to_string(), *status, "{name}");
        }
    }
}

#[test]
fn every_body_and_path_parameter_has_an_example_that_fits_its_schema() {
    let document = committed();
    for (at, object) in objects(&document) {
        let bodies = fields(&object["content"]).map(|(_, body)| body);
        for holder in bodies.chain(Some(object).filter(|parameter| parameter["in"] == "path")) {
            assert_fits(&document, &holder["example"], &holder["schema"], &at);
        }
    }
}

fn assert_fits(document: &Value, example: &Value, schema: &Value, at: &str) {
    let schema = resolve(document, schema);
    match (example, schema["type"].as_str().unwrap_or("undescribed")) {
        (Value::String(_), "string") | (Value::Bool(_), "boolean") | (Value::Number(_), "number") => {}
        (Value::Number(number), "integer") if !number.is_f64() => {}
        (Value::Array(list), "array") => list.iter().for_each(|item| assert_fits(document, item, &schema["items"], at)),
        (Value::Object(given), "object") => {
            for name in items(&schema["required"]) {
                assert!(given.contains_key(name.as_str().unwrap()), "the example at {at} lacks {name}");
            }
            for (name, value) in given {
                assert_fits(document, value, &schema["properties"][name], &format!("{at} {name}"));
            }
        }
        (_, expected) => panic!("the example at {at} is {example}, but its type is {expected}"),
    }
}

#[test]
fn the_document_names_the_crates_licence() {
    assert_eq!(committed()["info"]["license"]["name"], env!("CARGO_PKG_LICENSE"));
}
