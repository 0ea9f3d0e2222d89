//! Reads tokens, headers, queries and bodies, naming whatever is wrong with them.
//!
//! Queries and bodies are read inside handlers, so that a bad token is always reported first.

use std::fmt::Display;
use std::time::Duration;

use actix_web::http::Method;
use actix_web::http::header::{self, ContentLength, EntityTag, IfMatch, IfNoneMatch};
use actix_web::{FromRequest, HttpMessage, HttpRequest, dev, web};
use futures_util::TryStreamExt;
use futures_util::future::LocalBoxFuture;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use utoipa::IntoParams;

use super::memory::{FREE_BYTES, hold};
use super::problem::{Problem, Reply};
use super::wire::Include;
use crate::app::Context;
use crate::app::accounts::authentication;
use crate::domain::cursor::PageKey;
use crate::domain::search::Key;
use crate::domain::{Bearer, Caller, Denial, Page, RequestKey, cursor};

const LARGEST_JSON: usize = 64 * 1024;
const LONGEST_KEY: usize = 255;
const READS_BY_POST: [&str; 2] = ["sync_matches", "get_evaluation"];
const LONGEST_UPLOAD: Duration = Duration::from_secs(60);

fn optional_token(request: &HttpRequest) -> Reply<Option<&str>> {
    let Some(value) = request.headers().get(header::AUTHORIZATION) else { return Ok(None) };
    match value.to_str().ok().and_then(|value| value.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(token.trim())),
        _ => Err(Denial::Unauthenticated("the Authorization header must be `Bearer <token>`").into()),
    }
}

pub(super) fn token(request: &HttpRequest) -> Reply<&str> {
    Ok(optional_token(request)?.ok_or(Denial::Unauthenticated("this needs `Authorization: Bearer <token>`"))?)
}

pub(super) fn optional_bearer(request: &HttpRequest) -> Reply<Option<Bearer>> {
    Ok(optional_token(request)?.map(Bearer::new))
}

pub(super) fn bearer(request: &HttpRequest) -> Reply<Bearer> {
    token(request).map(Bearer::new)
}

/// For code that is no handler, and so cannot take it as an argument.
pub(super) fn context_of(request: &HttpRequest) -> &Context {
    request.app_data::<web::Data<Context>>().expect("the server registers it")
}

impl FromRequest for Caller {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Reply<Caller>>;

    fn from_request(request: &HttpRequest, _: &mut dev::Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move { authenticate(&request).await })
    }
}

/// A suspended player is refused here on every route that may write, so that a new one need not think of it.
pub(super) async fn authenticate(request: &HttpRequest) -> Reply<Caller> {
    let caller = authentication::player(context_of(request), bearer(request)?).await?;
    let is_read =
        request.method() == Method::GET || request.match_name().is_some_and(|name| READS_BY_POST.contains(&name));
    if !is_read {
        caller.player.sanctions.check_not_suspended()?;
    }
    Ok(caller)
}

/// A request that bears the operator's key.
pub(super) struct Operator(pub Bearer);

impl FromRequest for Operator {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Reply<Operator>>;

    fn from_request(request: &HttpRequest, _: &mut dev::Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let key = bearer(&request)?;
            authentication::operator(context_of(&request), key).await?;
            Ok(Operator(key))
        })
    }
}

/// Whether a request to a route for players bears the operator's key instead.
pub(super) fn is_operator(request: &HttpRequest) -> Reply<bool> {
    Ok(optional_bearer(request)?.is_some_and(|bearer| authentication::is_operator(context_of(request), bearer)))
}

/// The caller, if there is a token. A bad token is an error rather than nobody.
pub(super) async fn viewer(request: &HttpRequest) -> Reply<Option<Caller>> {
    let Some(bearer) = optional_bearer(request)? else { return Ok(None) };
    Ok(Some(authentication::player(context_of(request), bearer).await?))
}

pub(super) fn idempotency_key(request: &HttpRequest) -> Reply<Option<&[u8]>> {
    match request.headers().get("idempotency-key").map(|value| value.as_bytes()) {
        Some(key) if !(1..=LONGEST_KEY).contains(&key.len()) => {
            Err(Problem::invalid("Idempotency-Key", format!("must have 1 to {LONGEST_KEY} characters")))
        }
        key => Ok(key),
    }
}

/// The request's idempotency key, tied to what `operation` was asked to do.
pub(super) fn request_key(request: &HttpRequest, operation: &str, body: &[u8]) -> Reply<Option<RequestKey>> {
    Ok(idempotency_key(request)?.map(|key| RequestKey::new(key, &[operation.as_bytes(), body])))
}

/// The key of a change of account. It is the token's own, and without the token no guess at the body can be checked.
pub(super) fn account_key(request: &HttpRequest, body: &[u8]) -> Reply<Option<RequestKey>> {
    let token = request.headers().get(header::AUTHORIZATION).map_or(&[][..], |value| value.as_bytes());
    let parts = [token, request.method().as_str().as_bytes(), request.path().as_bytes(), body];
    Ok(idempotency_key(request)?.map(|key| RequestKey::new(&[token, b"\n", key].concat(), &parts)))
}

/// The versions of which the match must be at one. A tag that is no version is well formed, and matches nothing.
pub(super) fn if_match(request: &HttpRequest) -> Reply<Option<Vec<u32>>> {
    let Some(first_line) = request.headers().get(header::IF_MATCH) else { return Ok(None) };
    let Some(IfMatch::Items(tags)) = request.get_header() else { return Ok(None) };
    if !tags.is_empty() {
        return Ok(Some(tags.iter().filter_map(|tag| tag.tag().parse().ok()).collect()));
    }
    // The OpenAPI document asks for the `version`, so generated clients send it without quotes.
    match first_line.to_str().unwrap_or_default().parse() {
        Ok(version) => Ok(Some(vec![version])),
        Err(_) => Err(Problem::malformed("If-Match must be a match's version, such as \"7\", or a list of them")),
    }
}

/// Whether `If-None-Match` says that the client's copy is the current one.
pub(super) fn has_current_copy(request: &HttpRequest, current: &EntityTag) -> bool {
    match request.get_header() {
        Some(IfNoneMatch::Items(tags)) => tags.iter().any(|tag| tag.weak_eq(current)),
        Some(IfNoneMatch::Any) => true,
        None => false,
    }
}

/// Receives a body of at most `limit` bytes. Room for a large one is found before it is read.
pub(super) async fn read_bytes(request: &HttpRequest, mut payload: web::Payload, limit: usize) -> Reply<Vec<u8>> {
    let mut body = Vec::new();
    make_room(request, &mut body, declared_length(request, limit)?, limit)?;
    let receive = async {
        while let Some(chunk) = payload.try_next().await.map_err(Problem::malformed)? {
            let length = check_length(body.len() + chunk.len(), limit)?;
            make_room(request, &mut body, length, limit)?;
            body.extend_from_slice(&chunk);
        }
        Ok(body)
    };
    within(LONGEST_UPLOAD, receive).await
}

/// Lets `body` grow to `length`, and counts what it then takes.
fn make_room(request: &HttpRequest, body: &mut Vec<u8>, length: usize, limit: usize) -> Reply<()> {
    if length > body.capacity() {
        // By powers of two, so that a body of unknown length takes no more than its kind of file may.
        let capacity = if body.is_empty() { length } else { length.next_power_of_two().min(limit) };
        hold(request, capacity.saturating_sub(body.capacity().max(FREE_BYTES)))?;
        body.reserve_exact(capacity - body.len());
    }
    Ok(())
}

pub(super) async fn within<T>(time: Duration, receive: impl Future<Output = Reply<T>>) -> Reply<T> {
    tokio::time::timeout(time, receive).await.map_err(|_| Problem::malformed("the body took too long to arrive"))?
}

pub(super) fn declared_length(request: &HttpRequest, limit: usize) -> Reply<usize> {
    check_length(request.get_header::<ContentLength>().map_or(0, |length| length.0), limit)
}

fn check_length(length: usize, limit: usize) -> Reply<usize> {
    if length > limit { Err(too_large(limit)) } else { Ok(length) }
}

pub(super) fn too_large(limit: usize) -> Problem {
    Problem::new(413, "too_large", format!("the body may have at most {limit} bytes"))
}

/// A JSON object with its nulls left out and its keys in order, so that equal requests read alike.
/// It is kept as text, since a parsed one can take a hundred times the room.
pub(super) struct JsonBody(String);

impl JsonBody {
    pub async fn receive(request: &HttpRequest, payload: web::Payload) -> Reply<JsonBody> {
        let bytes = read_bytes(request, payload, LARGEST_JSON).await?;
        if bytes.trim_ascii().is_empty() {
            return Ok(JsonBody("{}".to_owned()));
        }
        let content_type = request.content_type().to_ascii_lowercase();
        if !matches!(content_type.as_str(), "" | "application/json") && !content_type.ends_with("+json") {
            return Err(Problem::new(
                415,
                "unsupported_media_type",
                "send the body with `Content-Type: application/json`",
            ));
        }
        let mut object = parse_object(&bytes)?;
        drop_left_out(&mut object);
        object.sort_all_objects();
        Ok(JsonBody(object.to_string()))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Reply<T> {
        serde_path_to_error::deserialize(&parse_object(self.0.as_bytes())?).map_err(name_field)
    }

    pub fn key(&self, request: &HttpRequest, operation: &str) -> Reply<Option<RequestKey>> {
        request_key(request, operation, self.0.as_bytes())
    }

    pub fn account_key(&self, request: &HttpRequest) -> Reply<Option<RequestKey>> {
        account_key(request, self.0.as_bytes())
    }
}

fn parse_object(bytes: &[u8]) -> Reply<Value> {
    match serde_json::from_slice(bytes) {
        Ok(object @ Value::Object(_)) => Ok(object),
        Ok(_) => Err(Problem::malformed("the body must be a JSON object")),
        Err(cause) => Err(Problem::malformed(format!("the body is not JSON: {cause}"))),
    }
}

/// Some generated clients send an empty list for one that is not given.
fn is_left_out(name: &str, field: &Value) -> bool {
    field.is_null() || (matches!(name, "dice" | "steps") && field.as_array().is_some_and(Vec::is_empty))
}

fn drop_left_out(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, field| !is_left_out(name, field));
            fields.values_mut().for_each(drop_left_out);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_left_out),
        _ => {}
    }
}

pub(super) async fn json<T: DeserializeOwned>(request: &HttpRequest, payload: web::Payload) -> Reply<T> {
    JsonBody::receive(request, payload).await?.read()
}

fn name_field(error: serde_path_to_error::Error<impl Display>) -> Problem {
    let (path, cause) = (error.path().to_string(), error.inner().to_string());
    // serde reports a missing or repeated field at its parent.
    let child =
        ["missing field `", "duplicate field `"].iter().find_map(|start| cause.strip_prefix(start)?.strip_suffix('`'));
    match (child, path.as_str()) {
        (Some(child), ".") => Problem::invalid(child, &cause),
        (Some(child), _) => Problem::invalid(format!("{path}.{child}"), &cause),
        (None, _) => Problem::invalid(path, cause),
    }
}

pub(super) fn query_pairs(request: &HttpRequest) -> form_urlencoded::Parse<'_> {
    form_urlencoded::parse(request.query_string().as_bytes())
}

pub(super) fn query<T: DeserializeOwned>(request: &HttpRequest) -> Reply<T> {
    serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(query_pairs(request))).map_err(name_field)
}

/// Reads filters, refusing any parameter but theirs and a page's: a misspelt one would widen the answer unseen.
pub(super) fn filters<T: DeserializeOwned + IntoParams>(request: &HttpRequest) -> Reply<T> {
    filters_beside::<T, Paging>(request)
}

/// The same, on a route that also takes the parameters of `Other`.
pub(super) fn filters_beside<T: DeserializeOwned + IntoParams, Other: IntoParams>(request: &HttpRequest) -> Reply<T> {
    let known = [T::into_params(|| None), Other::into_params(|| None), Paging::into_params(|| None)].concat();
    match query_pairs(request).find(|(name, _)| known.iter().all(|parameter| parameter.name != *name)) {
        Some((name, _)) => Err(Problem::invalid(name, "is not a parameter of this route")),
        None => query(request),
    }
}

/// The `include` parameter, for the OpenAPI document.
#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
#[expect(dead_code, reason = "`include` may be repeated, so it is read by hand")]
pub(super) struct IncludeParameter {
    /// `plays`, `tree` or `plays,tree`: adds the legal plays while a roll waits to be played.
    include: Option<String>,
}

pub(super) fn include(request: &HttpRequest) -> Reply<Include> {
    let mut include = Include::default();
    for (_, list) in query_pairs(request).filter(|(name, _)| name == "include") {
        for word in list.split(',').map(str::trim) {
            match word {
                "plays" => include.plays = true,
                "tree" => include.tree = true,
                "" => {}
                _ => return Err(Problem::invalid("include", "must be `plays`, `tree` or `plays,tree`")),
            }
        }
    }
    Ok(include)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// The most items to return; 50 by default.
    #[param(minimum = 1, maximum = 200)]
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

/// The key after which a page begins, and its size.
pub(super) fn paging<K: PageKey>(request: &HttpRequest) -> Reply<(Option<K>, usize)> {
    let Paging { limit, cursor } = query(request)?;
    let limit = limit.unwrap_or(50);
    if !(1..=200).contains(&limit) {
        return Err(Problem::invalid("limit", "must be from 1 to 200"));
    }
    let read = |text: String| {
        cursor::read(&text).ok_or_else(|| Problem::invalid("cursor", "is not a `next_cursor` of this list"))
    };
    Ok((cursor.map(read).transpose()?, limit as usize))
}

/// The page that is asked for, of a short list that is already in the order of its keys.
pub(super) fn page_of<T>(request: &HttpRequest, mut items: Vec<T>, key: fn(&T) -> Key) -> Reply<Page<T, Key>> {
    let (after, limit) = paging(request)?;
    items.retain(|item| Some(key(item)) > after);
    Ok(Page::cut(items, limit, key))
}
