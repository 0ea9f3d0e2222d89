//! What happens round every request: its id, its payer, its address's rate limit, common headers, a log line and metrics.

use std::time::Instant;

use actix_web::HttpResponse;
use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use actix_web::middleware::Next;
use tracing::Instrument;

use super::address::{client_address, warn_of_untrusted_proxy};
use super::connections::Exchange;
use super::outgoing::{self, Outgoing};
use super::problem::{self, Problem, rate_limit_headers};
use super::request::context_of;
use crate::runtime::{Client, Error, Limit, RequestLabels};
use crate::sharing::Payer;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// The outermost layer.
pub(super) async fn observe(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<Outgoing>> {
    let exchange = Exchange::begin(&mut request);
    let method = request.method().clone();
    if method == Method::HEAD {
        request.head_mut().method = Method::GET;
    }
    let (started, id) = (Instant::now(), request_id(request.headers()));
    let span = tracing::info_span!("request", request_id = id.to_str().unwrap_or_default());
    let stranger = Payer { address: Some(client_address(request.request())), player: None };
    let answer = async { next.call(request).await.map(|response| (response, Payer::current())) };
    let (response, payer) = stranger.pays_for(answer).instrument(span).await?;
    let mut response = as_problem(response.map_into_boxed_body());
    let headers = response.headers_mut();
    if headers.get(header::CONTENT_ENCODING).is_some_and(|encoding| encoding == "identity") {
        headers.remove(header::CONTENT_ENCODING);
    }
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(REQUEST_ID, id.clone());
    // CORS exposes only the headers that were there when the reply passed through it.
    if headers.contains_key(header::ACCESS_CONTROL_ALLOW_ORIGIN) {
        headers.append(header::ACCESS_CONTROL_EXPOSE_HEADERS, REQUEST_ID.into());
    }
    record(&response, &method, id.to_str().unwrap_or_default(), started);
    Ok(outgoing::send(response, &method, exchange, payer))
}

/// The innermost layer, inside CORS so that browsers can read its refusals.
pub(super) async fn limit_and_label(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse> {
    let is_api = request.match_info().as_str().starts_with("/v1/");
    if !is_api {
        return next.call(request).await.map(outgoing::make_room);
    }
    warn_of_untrusted_proxy(request.request());
    let address = Client::Address(client_address(request.request()));
    let allowance = match context_of(request.request()).limits.spend(Limit::Address, address) {
        Ok(allowance) => allowance,
        Err(refusal) => return Ok(request.error_response(Problem::from(Error::from(refusal)))),
    };
    let mut response = outgoing::make_room(next.call(request).await?);
    let headers = response.headers_mut();
    // A Match can change without a new version, so a cache that revalidated by itself would keep a stale one.
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.append(header::VARY, HeaderValue::from_static("Authorization"));
    if let Some(allowance) = allowance
        && !headers.contains_key("ratelimit")
    {
        for (name, value) in rate_limit_headers(&allowance) {
            headers.insert(name, value);
        }
    }
    Ok(response)
}

/// The caller's own id if it is harmless in a log, or else a new one.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    let harmless = |id: &&HeaderValue| {
        (1..=64).contains(&id.len())
            && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte))
    };
    let fresh = || format!("{:016x}", rand::random::<u64>()).try_into().expect("it is ASCII");
    headers.get(REQUEST_ID).filter(harmless).cloned().unwrap_or_else(fresh)
}

/// Rewrites the framework's own errors as problem documents.
fn as_problem(response: ServiceResponse<BoxBody>) -> ServiceResponse<BoxBody> {
    let is_problem = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == problem::CONTENT_TYPE);
    let problem = match response.status().as_u16() {
        _ if is_problem => return response,
        404 => Problem::new(404, "not_found", "there is nothing at this address"),
        400..500 => {
            Problem::malformed(response.response().error().map_or("bad request".to_owned(), ToString::to_string))
        }
        _ => return response,
    };
    let mut rewritten = HttpResponse::from_error(problem);
    let of_the_old_body = [header::CONTENT_TYPE, header::CONTENT_LENGTH, header::CONTENT_ENCODING];
    for (name, value) in response.headers().iter().filter(|(name, _)| !of_the_old_body.contains(name)) {
        rewritten.headers_mut().append(name.clone(), value.clone());
    }
    response.into_response(rewritten)
}

/// Logs the path but never the query, which may hold an invite code.
fn record(response: &ServiceResponse, method: &Method, request_id: &str, started: Instant) {
    let (request, status, elapsed) = (response.request(), response.status().as_u16(), started.elapsed());
    let route = request.match_name().unwrap_or("other");
    let labels = RequestLabels { route: route.to_owned(), status };
    context_of(request).metrics.request_seconds.get_or_create(&labels).observe(elapsed.as_secs_f64());
    let (method, path, micros) = (method.as_str(), request.path(), elapsed.as_micros() as u64);
    let error = response.response().error().map(ToString::to_string);
    match status {
        500.. => tracing::error!(request_id, method, path, status, micros, error, "request"),
        _ if matches!(route, "health" | "readiness") => {}
        _ => tracing::info!(request_id, method, path, status, micros, error, "request"),
    }
}
