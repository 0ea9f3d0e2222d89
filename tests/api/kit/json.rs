//! Writing and reading the API's JSON.

use chrono::{DateTime, Utc};
use serde_json::{Value, json};

use crate::support::Reply;

/// A board from `(point, count)` pairs, with each side's other `checkers` off.
pub fn board(checkers: i32, white: &[(usize, i32)], black: &[(usize, i32)]) -> Value {
    let mut points = [0; 24];
    white.iter().for_each(|&(point, count)| points[point - 1] = count);
    black.iter().for_each(|&(point, count)| points[point - 1] = -count);
    let off = |side: &[(usize, i32)]| checkers - side.iter().map(|(_, count)| count).sum::<i32>();
    json!({ "points": points, "white_bar": 0, "black_bar": 0, "white_off": off(white), "black_off": off(black) })
}

pub fn clock(delay_seconds: u32, reserve_seconds: u32) -> Value {
    json!({ "delay_seconds": delay_seconds, "reserve_seconds": reserve_seconds })
}

pub fn tomorrow() -> DateTime<Utc> {
    Utc::now() + chrono::TimeDelta::days(1)
}

/// The settings of a rated match of backgammon.
pub fn rated_terms() -> Value {
    json!({ "variant": "backgammon", "rated": true, "clock": clock(600, 0) })
}

/// The objects of an `application/x-ndjson` body.
pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The rows of a table, each an object of texts.
pub fn rows_of(table: &str) -> Vec<Value> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    reader.deserialize::<std::collections::HashMap<String, String>>().map(|row| json!(row.unwrap())).collect()
}

/// The settings of a race with manual dice, in which White is to roll.
pub fn timed(clock: Value) -> Value {
    let start = json!({ "board": board(15, &[(8, 15)], &[(17, 15)]), "turn": "white" });
    json!({ "variant": "backgammon", "length": 5, "dice_source": "manual", "start": start, "clock": clock })
}

/// `base` with the fields of `changes` added or replaced.
pub fn merged(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

pub fn without(mut object: Value, fields: &[&str]) -> Value {
    object.as_object_mut().unwrap().retain(|field, _| !fields.contains(&field.as_str()));
    object
}

/// A Match with only what stays the same from one reading to the next.
pub fn settled(view: Value) -> Value {
    without(view, &["server_time", "events"])
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

#[track_caller]
pub fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is not a whole number"))
}

#[track_caller]
pub fn time(value: &Value) -> DateTime<Utc> {
    text(value).parse().unwrap()
}

/// One text field of each item.
pub fn each<'a>(items: impl IntoIterator<Item = &'a Value>, field: &str) -> Vec<&'a str> {
    items.into_iter().map(|item| text(&item[field])).collect()
}

/// The types of the events that a Match carries.
pub fn added(view: &Value) -> Vec<&str> {
    each(list(&view["events"]), "type")
}

pub fn of_type<'a>(events: &'a [Value], kind: &str) -> Vec<&'a Value> {
    events.iter().filter(|event| event["type"] == kind).collect()
}

pub fn path_of(view: &Value) -> String {
    format!("/v1/matches/{}", text(&view["id"]))
}

pub fn can(view: &Value, action: &str) -> bool {
    list(&view["actions"]).iter().any(|listed| listed == action)
}

pub fn other(side: &str) -> &'static str {
    if side == "white" { "black" } else { "white" }
}

/// Asserts that `actual` has at least the fields of `expected`, at any depth. `null` asks for a field's absence.
#[track_caller]
pub fn assert_has(actual: &Value, expected: Value) {
    fn has(actual: Option<&Value>, expected: &Value) -> bool {
        match (actual, expected) {
            (Some(actual), Value::Object(fields)) => fields.iter().all(|(name, field)| has(actual.get(name), field)),
            (actual, Value::Null) => actual.is_none(),
            (actual, expected) => actual == Some(expected),
        }
    }
    assert!(has(Some(actual), &expected), "expected {expected}\n      in {actual}");
}

#[track_caller]
pub fn assert_invalid(reply: Reply, field: &str) {
    assert_has(&reply.expect_problem(422, "invalid_field"), json!({ "field": field }));
}
