//! Reads an OpenAPI document as plain JSON.

use serde_json::Value;

pub const COMMITTED: &str = include_str!("../../../openapi/openapi.json");

pub fn committed() -> Value {
    serde_json::from_str(COMMITTED).unwrap()
}

/// An object's fields, or none if it is absent.
pub fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// An array's items, or none if it is absent.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Each operation, with a name such as `get /v1/me`.
pub fn operations(document: &Value) -> impl Iterator<Item = (String, &Value)> {
    fields(&document["paths"])
        .flat_map(|(path, item)| fields(item).map(move |(method, operation)| (format!("{method} {path}"), operation)))
}

/// What a `$ref` points to, or the value itself if it is not one.
pub fn resolve<'a>(document: &'a Value, value: &'a Value) -> &'a Value {
    let Some(target) = value["$ref"].as_str() else { return value };
    document.pointer(target.trim_start_matches('#')).unwrap_or_else(|| panic!("{target} leads nowhere"))
}

/// Every object in the document outside its examples, with its JSON pointer.
pub fn objects(document: &Value) -> Vec<(String, &Value)> {
    let (mut found, mut waiting) = (Vec::new(), vec![(String::new(), document)]);
    while let Some((at, value)) = waiting.pop() {
        let children = fields(value).filter(|(key, _)| *key != "example");
        waiting.extend(children.map(|(key, child)| (format!("{at}/{}", key.replace('/', "~1")), child)));
        waiting.extend(items(value).iter().enumerate().map(|(index, child)| (format!("{at}/{index}"), child)));
        if value.is_object() {
            found.push((at, value));
        }
    }
    found
}
