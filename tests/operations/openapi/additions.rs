//! Apps built on a release keep working: openapi/openapi.json may only add to openapi/released.json, but for what
//! the changelog names.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::breaks::breaks;
use super::document::committed;

fn released() -> Value {
    serde_json::from_str(include_str!("../../../openapi/released.json")).unwrap()
}

/// The breaks that the unreleased part of a changelog announces, worded as [`breaks`] words them.
fn announced(changelog: &str) -> BTreeSet<String> {
    let unreleased = changelog.split("\n## ").find(|release| release.lines().next().unwrap().contains("Unreleased"));
    let names_under = |heading: &'static str| {
        let section = unreleased.unwrap_or_default().split("\n### ").find(|section| section.starts_with(heading));
        section.unwrap_or_default().lines().filter_map(|line| line.strip_prefix("- `")?.split('`').next())
    };
    let wording = |name: &str, change: &str| match name.split_once(" /") {
        Some((method, path)) => format!("{} /{path} {change}", method.to_lowercase()),
        None => format!("{name} {change}"),
    };
    let removed = names_under("Removed from the API").map(|name| wording(name, "was removed"));
    removed.chain(names_under("Retyped in the API").map(|name| wording(name, "was retyped"))).collect()
}

#[test]
fn the_document_only_adds_to_the_released_one_but_for_exactly_what_the_changelog_names() {
    assert_eq!(breaks(&released(), &committed()), announced(include_str!("../../../CHANGELOG.md")));
}

#[test]
fn only_the_unreleased_list_of_removals_excuses_anything() {
    let changelog = "# Changelog\n## Unreleased\n### Gained\n- `Club`: new\n### Removed from the API\n\
        - `GET /v1/bots`: ask `GET /v1/players`\n- `Seat.score`: gone\n## 0.2.0\n### Removed from the API\n- `Step`";
    assert_eq!(Vec::from_iter(announced(changelog)), ["Seat.score was removed", "get /v1/bots was removed"]);
}

/// The breaks that an edit to the released document makes.
fn breaks_from(edit: impl FnOnce(&mut Value)) -> Vec<String> {
    let mut edited = released();
    edit(&mut edited);
    assert!(edited != released(), "the edit changed nothing");
    breaks(&released(), &edited).into_iter().collect()
}

#[track_caller]
fn assert_caught(expected: &str, edit: impl FnOnce(&mut Value)) {
    let found = breaks_from(edit);
    assert!(found.iter().any(|line| line == expected), "{found:#?}");
}

fn schema<'a>(document: &'a mut Value, name: &str) -> &'a mut Value {
    &mut document["components"]["schemas"][name]
}

fn field<'a>(document: &'a mut Value, schema_name: &str, name: &str) -> &'a mut Value {
    &mut schema(document, schema_name)["properties"][name]
}

fn search(document: &mut Value) -> &mut Value {
    &mut document["paths"]["/v1/players"]["get"]
}

fn limit(document: &mut Value) -> &mut Value {
    let parameters = search(document)["parameters"].as_array_mut().unwrap();
    parameters.iter_mut().find(|parameter| parameter["name"] == "limit").unwrap()
}

fn remove(object: &mut Value, key: &str) {
    object.as_object_mut().unwrap().remove(key).unwrap();
}

fn push(array: &mut Value, item: Value) {
    array.as_array_mut().unwrap().push(item);
}

#[test]
fn additions_are_not_breaks() {
    let found = breaks_from(|new| {
        new["paths"]["/v1/clubs"] = new["paths"]["/v1/bots"].clone();
        *schema(new, "Club") = schema(new, "Player").clone();
        search(new)["summary"] = json!("Other words");
        search(new)["responses"]["410"] = json!({ "description": "Gone" });
        push(&mut search(new)["parameters"], json!({ "name": "club", "in": "query", "schema": { "type": "string" } }));
        push(&mut search(new)["security"], json!({ "operator_key": [] }));
        limit(new)["schema"]["maximum"] = json!(500);
        *field(new, "SignUpRequest", "club") = json!({ "type": "string" });
        schema(new, "SignUpRequest")["required"] = json!([]);
        *field(new, "Player", "club") = json!({ "type": "string" });
        push(&mut schema(new, "Player")["required"], json!("club"));
    });
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_removed_path_or_operation_is_caught() {
    assert_caught("get /v1/bots was removed", |new| remove(&mut new["paths"], "/v1/bots"));
    assert_caught("patch /v1/me was removed", |new| remove(&mut new["paths"]["/v1/me"], "patch"));
}

#[test]
fn an_operation_with_another_id_or_tag_is_caught() {
    assert_caught("get /v1/players was renamed", |new| search(new)["operationId"] = json!("find_players"));
    assert_caught("get /v1/players was renamed", |new| search(new)["tags"] = json!(["account"]));
}

#[test]
fn a_new_need_for_a_token_is_caught() {
    for path in ["/v1/players", "/v1/bots"] {
        let expected = format!("get {path} needs other credentials");
        assert_caught(&expected, |new| new["paths"][path]["get"]["security"] = json!([{ "token": [] }]));
    }
}

#[test]
fn a_removed_moved_or_retyped_parameter_is_caught() {
    assert_caught("get /v1/players limit was removed", |new| search(new)["parameters"] = json!([]));
    assert_caught("get /v1/players limit was removed", |new| limit(new)["in"] = json!("header"));
    assert_caught("get /v1/players limit was retyped", |new| limit(new)["schema"]["type"] = json!("string"));
}

#[test]
fn a_newly_required_parameter_or_body_is_caught() {
    let club = json!({ "name": "club", "in": "query", "required": true });
    assert_caught("get /v1/players club is newly required", |new| push(&mut search(new)["parameters"], club));
    assert_caught("get /v1/players limit is newly required", |new| limit(new)["required"] = json!(true));
    assert_caught("get /v1/players body is newly required", |new| search(new)["requestBody"]["required"] = json!(true));
}

#[test]
fn a_removed_response_body_or_header_is_caught() {
    assert_caught("get /v1/players 429 was removed", |new| remove(&mut search(new)["responses"], "429"));
    assert_caught("get /v1/players 200 application/json was removed", |new| {
        remove(&mut search(new)["responses"]["200"], "content");
    });
    assert_caught("get /v1/players 429 Retry-After was removed", |new| {
        remove(&mut new["components"]["responses"]["Problem429"], "headers");
    });
    assert_caught("patch /v1/me body application/json was removed", |new| {
        remove(&mut new["paths"]["/v1/me"]["patch"], "requestBody");
    });
}

#[test]
fn a_renamed_schema_is_caught() {
    let rename = |new: &mut Value| *new = new.to_string().replace("PlayerList\"", "Players\"").parse().unwrap();
    assert_caught("PlayerList was removed", rename);
    assert_caught("get /v1/players 200 application/json was retyped", rename);
}

#[test]
fn a_removed_field_is_caught_however_deep_it_lies() {
    assert_caught("NewMatch.rated was removed", |new| remove(&mut schema(new, "NewMatch")["properties"], "rated"));
    assert_caught("Step.hit_to was removed", |new| remove(&mut schema(new, "Step")["properties"], "hit_to"));
}

#[test]
fn a_retyped_field_is_caught() {
    assert_caught("Seat.score was retyped", |new| field(new, "Seat", "score")["type"] = json!("string"));
    assert_caught("Seat.score was retyped", |new| field(new, "Seat", "score")["format"] = json!("int64"));
    assert_caught("Game.dice[] was retyped", |new| field(new, "Game", "dice")["items"]["type"] = json!("string"));
    assert_caught("Match.white was retyped", |new| *field(new, "Match", "white") = field(new, "Match", "game").clone());
}

#[test]
fn a_newly_required_request_field_is_caught() {
    // A `Start` is both sent and received, so it is held to the rules of both.
    for (name, field) in [("SignUpRequest", "password"), ("Start", "crawford")] {
        let expected = format!("{name}.{field} is newly required");
        assert_caught(&expected, |new| schema(new, name)["required"] = json!([field]));
    }
}

#[test]
fn a_reply_field_that_is_no_longer_required_is_caught() {
    assert_caught("Player.name is no longer required", |new| remove(schema(new, "Player"), "required"));
    assert_caught("Board.points is no longer required", |new| remove(schema(new, "Board"), "required"));
}

#[test]
fn a_request_that_accepts_less_is_caught() {
    assert_caught("get /v1/players limit accepts less", |new| limit(new)["schema"]["maximum"] = json!(100));
    assert_caught("NewMatch.length accepts less", |new| field(new, "NewMatch", "length")["minimum"] = json!(3));
    assert_caught("NewMatch.side accepts less", |new| field(new, "NewMatch", "side")["pattern"] = json!("^white$"));
}
