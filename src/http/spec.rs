//! The OpenAPI document: what utoipa gathers from the routes, finished for client generators.

use std::sync::LazyLock;

use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_actix_web::AppExt;

use super::problem::{self, Problem};
use super::{examples, routes, wire};
use crate::app::webhooks::Webhook;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Kotra",
        description = "Referees Icelandic backgammon (Chasing the Girls), backgammon and long nardy, and keeps every \
            match. A field with no value is left out. Sets that may grow are plain strings: ignore a value or a \
            field that you do not know.",
        license(name = "MIT", url = "https://opensource.org/license/mit"),
    ),
    servers((url = "/")),
    components(schemas(wire::BatchLine, Problem, Webhook)),
    tags(
        (name = "account", description = "Your own player, tokens, logins and vacations"),
        (name = "notices", description = "Pushes and letters, and what this server offers"),
        (name = "players", description = "Other players, bots and blocks"),
        (name = "variants", description = "The games, their legal plays and evaluations"),
        (name = "matches", description = "Creating and reading matches"),
        (name = "play", description = "Commands. Each is saved before it is answered."),
        (name = "messages", description = "What the two players of a match say to each other"),
        (name = "streams", description = "Server-sent events"),
        (name = "history", description = "Searching, exporting and importing matches"),
        (name = "analysis", description = "Where a player went wrong, in one match or in many"),
        (name = "ratings", description = "Statistics, ratings and leaderboards"),
        (name = "tournaments", description = "Leagues, knockouts and Swisses"),
        (name = "operator", description = "For the back end of an app with its own login, and for moderators"),
        (name = "monitoring", description = "Health checks"),
    ),
)]
struct Outline;

/// Each error status with its codes, and a cause to show as an example.
const ERRORS: [(u16, &[&str], &str); 11] = [
    (400, &["malformed_request"], "the body must be a JSON object"),
    (401, &["unauthenticated"], "the token is unknown or has been revoked"),
    (403, &["not_a_player", "not_invited", "forbidden", "suspended", "muted"], "you are not a player in this match"),
    (404, &["not_found"], "there is no such match"),
    (
        409,
        &[
            "not_your_turn",
            "wrong_phase",
            "match_over",
            "match_not_open",
            "match_not_over",
            "tournament_not_open",
            "cube_unavailable",
            "name_taken",
            "identity_taken",
            "limit_reached",
        ],
        "the match is waiting for your opponent",
    ),
    (412, &["stale_version"], "play has moved on: the match is at version 8"),
    (413, &["too_large"], "the body may have at most 65536 bytes"),
    (415, &["unsupported_media_type"], "send the body with `Content-Type: application/json`"),
    (
        422,
        &[
            "invalid_field",
            "illegal_play",
            "ambiguous_play",
            "idempotency_key_reused",
            "unreadable_match_file",
            "unsupported_variant",
            "unsupported_start",
        ],
        "length: must be from 1 to 99",
    ),
    (429, &["rate_limited"], "too many requests from this player; try again in 1 s"),
    (503, &["unavailable"], "the server cannot answer just now; send the same request again"),
];

/// Generated clients read a body that is declared as a plain string as if it were JSON.
const FILES: [&str; 5] =
    ["application/octet-stream", "application/x-ndjson", "application/zip", "text/csv", "image/svg+xml"];

/// The document as it is served and committed.
pub(crate) fn document() -> &'static str {
    static TEXT: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", finish(gather())));
    &TEXT
}

/// Each path, with its methods as an `Allow` header lists them.
pub(super) fn methods_by_path() -> impl Iterator<Item = (String, String)> {
    let paths = gather()["paths"].as_object().cloned().unwrap_or_default();
    paths.into_iter().map(|(path, item)| {
        let methods: Vec<_> = item.as_object().into_iter().flatten().map(|(method, _)| method.to_uppercase()).collect();
        (path, methods.join(", "))
    })
}

fn gather() -> Value {
    let app = actix_web::App::new().into_utoipa_app().openapi(Outline::openapi()).configure(routes::register);
    serde_json::to_value(app.split_for_parts().1).expect("the document is JSON")
}

fn finish(mut document: Value) -> Value {
    remove_null_types(&mut document).unwrap_or_else(|error| panic!("{error}"));
    let bearer = |description| json!({ "type": "http", "scheme": "bearer", "description": description });
    document["components"]["securitySchemes"] = json!({
        "token": bearer("A player's token"),
        "operator_key":
            bearer("The server's `--operator-key`. It also reads any match and its messages, in place of a token."),
    });
    for (status, codes, cause) in ERRORS {
        let example = Problem::new(status, codes[0], cause);
        let content = json!({ "schema": { "$ref": "#/components/schemas/Problem" }, "example": example });
        let description = format!("`{}`", codes.join("`, `"));
        let mut response = json!({ "description": description, "content": { problem::CONTENT_TYPE: content } });
        if status >= 429 {
            response["headers"]["Retry-After"] = header("integer", "Seconds to wait");
        }
        document["components"]["responses"][format!("Problem{status}")] = response;
    }
    let examples = examples::by_name();
    // It is a schema only: given a `webhooks` section, the TypeScript generator writes a client that does not compile.
    document["components"]["schemas"]["Webhook"]["example"] = examples["Webhook"].clone();
    for (path, item) in document["paths"].as_object_mut().into_iter().flatten() {
        for (method, operation) in item.as_object_mut().into_iter().flatten() {
            finish_operation(operation, &examples);
            describe_headers(operation);
            add_problems(method, path, operation);
        }
    }
    document
}

fn add_problems(method: &str, path: &str, operation: &mut Value) {
    for (status, ..) in ERRORS {
        if can_fail_with(status, method, path, operation) {
            let problem = json!({ "$ref": format!("#/components/responses/Problem{status}") });
            operation["responses"][status.to_string()] = problem;
        }
    }
}

fn can_fail_with(status: u16, method: &str, path: &str, operation: &Value) -> bool {
    let is_command = operation["tags"][0] == "play";
    let has_body = is_command
        || (method != "get" && operation["tags"][0] == "tournaments")
        || operation.get("requestBody").is_some();
    let takes = |name| takes_parameter(operation, name);
    match status {
        503 => true,
        _ if !path.starts_with("/v1/") => false,
        401 => operation.get("security").is_some() || path == "/v1/tokens",
        403 => method != "get" || ["messages", "operator"].iter().any(|&tag| operation["tags"][0] == tag),
        404 => path.contains('{') || path == "/v1/imports" || takes("player") || takes("opponent"),
        409 => method != "get" || operation["tags"][0] == "streams" || takes("wait"),
        412 => is_command,
        413 | 415 => has_body,
        _ => true,
    }
}

fn takes_parameter(operation: &Value, name: &str) -> bool {
    operation["parameters"].as_array().into_iter().flatten().any(|parameter| parameter["name"] == name)
}

fn finish_operation(operation: &mut Value, examples: &Value) {
    let id = operation["operationId"].as_str().unwrap_or_default().to_owned();
    let add_examples = |holder: &mut Value| {
        for (kind, media) in holder.get_mut("content").and_then(Value::as_object_mut).into_iter().flatten() {
            let schema = media["schema"]["$ref"].as_str().and_then(|target| target.rsplit('/').next());
            let as_other = matches!(kind.as_str(), "text/csv" | "application/zip").then(|| format!("{id} as {kind}"));
            media["example"] = examples[schema.or(as_other.as_deref()).unwrap_or(&id)].clone();
            if FILES.contains(&kind.as_str()) {
                media["schema"]["format"] = json!("binary");
            }
        }
    };
    operation.get_mut("requestBody").into_iter().for_each(add_examples);
    operation["responses"].as_object_mut().into_iter().flatten().for_each(|(_, response)| add_examples(response));
    for parameter in operation.get_mut("parameters").and_then(Value::as_array_mut).into_iter().flatten() {
        if parameter["in"] == "path" {
            let (description, example) = examples::path_parameter(parameter["name"].as_str().unwrap_or_default());
            (parameter["description"], parameter["example"]) = (json!(description), json!(example));
        }
    }
}

fn describe_headers(operation: &mut Value) {
    let takes_key = takes_parameter(operation, "Idempotency-Key");
    for (status, response) in operation["responses"].as_object_mut().into_iter().flatten() {
        let is_match = response["content"]["application/json"]["schema"]["$ref"] == "#/components/schemas/Match";
        let headers = [
            (is_match || status == "304", "ETag", "The match's `version`, in quotes"),
            (is_match && status == "201", "Location", "The new match's path"),
            (takes_key, "Idempotency-Replayed", "`true` if this is the answer to an earlier request with the same key"),
        ];
        for (_, name, description) in headers.into_iter().filter(|(is_sent, ..)| *is_sent) {
            response["headers"][name] = header("string", description);
        }
    }
}

fn header(kind: &str, description: &str) -> Value {
    json!({ "description": description, "schema": { "type": kind } })
}

/// An absent field is never `null` here, and generators make poor models of "this or null".
///
/// Any other choice is an error, since keeping one of its arms would publish a type that is not true.
fn remove_null_types(value: &mut Value) -> Result<(), UnsupportedChoice> {
    if let Some(Value::Array(types)) = value.get("type") {
        value["type"] = besides_null(types, |kind| kind == "null")?;
    }
    if let Some(Value::Array(arms)) = value.get("oneOf") {
        *value = besides_null(arms, |arm| arm["type"] == "null")?;
        return remove_null_types(value);
    }
    match value {
        Value::Object(fields) => fields.values_mut().try_for_each(remove_null_types),
        Value::Array(items) => items.iter_mut().try_for_each(remove_null_types),
        _ => Ok(()),
    }
}

fn besides_null(arms: &[Value], is_null: fn(&Value) -> bool) -> Result<Value, UnsupportedChoice> {
    match arms {
        [arm, null] | [null, arm] if is_null(null) && !is_null(arm) => Ok(arm.clone()),
        _ => Err(UnsupportedChoice(arms.into())),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("a wire type may be \"this or null\", but no other choice; use one struct with optional fields for {0}")]
struct UnsupportedChoice(Value);

#[cfg(test)]
mod tests {
    use super::*;

    fn without_null(schema: Value) -> Result<Value, UnsupportedChoice> {
        let mut document = json!({ "properties": { "field": schema } });
        remove_null_types(&mut document).map(|()| document["properties"]["field"].take())
    }

    #[test]
    fn this_or_null_becomes_this() {
        let (board, nothing) = (json!({ "$ref": "Board" }), json!({ "type": "null" }));
        assert_eq!(without_null(json!({ "oneOf": [nothing, board] })).unwrap(), board);
        assert_eq!(without_null(json!({ "oneOf": [board, nothing] })).unwrap(), board);
        assert_eq!(without_null(json!({ "type": ["string", "null"] })).unwrap(), json!({ "type": "string" }));
    }

    #[test]
    fn any_other_choice_is_an_error() {
        let (board, play, nothing) = (json!({ "$ref": "Board" }), json!({ "$ref": "Play" }), json!({ "type": "null" }));
        for choice in [
            json!({ "oneOf": [board, play] }),
            json!({ "oneOf": [nothing, board, play] }),
            json!({ "oneOf": [nothing, { "oneOf": [board, play] }] }),
            json!({ "type": ["string", "integer"] }),
        ] {
            assert!(without_null(choice.clone()).is_err(), "{choice}");
        }
    }
}
