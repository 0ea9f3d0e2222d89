//! A reply on its way out: the room that it takes, and how it is handed to the connection.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use actix_web::HttpMessage;
use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::ServiceResponse;
use actix_web::http::Method;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::Bytes;

use super::budget::Reservation;
use super::connections::Exchange;
use super::memory::{FREE_BYTES, hold};
use crate::sharing::Payer;

/// The most that is handed over at once. The connection keeps a copy of it, outside the budget.
pub(super) const SLICE: usize = 8 << 10;
/// Below this, compressing costs more than it saves.
const SMALLEST_COMPRESSED: u64 = 1000;
/// The tables and window of a gzip compressor.
const COMPRESSOR_BYTES: usize = 400 << 10;

/// Counts a built reply against the budget, and refuses it if there is no room. It is compressed only if there is
/// room for that too. A handler that streams its reply has counted what it holds itself.
pub(super) fn make_room(response: ServiceResponse<impl MessageBody + 'static>) -> ServiceResponse {
    let mut response = response.map_into_boxed_body();
    let size = response.response().body().size();
    if let BodySize::Sized(size) = size
        && let Err(refusal) = hold(response.request(), (size as usize).saturating_sub(FREE_BYTES))
    {
        response = response.error_response(refusal);
    }
    let is_small = matches!(response.response().body().size(), BodySize::None | BodySize::Sized(..SMALLEST_COMPRESSED));
    let may_be_compressed = !is_small
        && !response.headers().contains_key(header::CONTENT_ENCODING)
        && response.request().headers().contains_key(header::ACCEPT_ENCODING);
    if is_small || (may_be_compressed && hold(response.request(), COMPRESSOR_BYTES).is_err()) {
        response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("identity"));
    }
    response
}

/// A body that keeps its request's reservation until the connection has taken the last of it.
pub(super) struct Outgoing {
    size: BodySize,
    /// `None` in answer to HEAD.
    body: Option<BoxBody>,
    unsent: Bytes,
    /// A streamed body goes on working after its handler has returned.
    payer: Payer,
    _exchange: Exchange,
    _reservation: Option<Reservation>,
}

pub(super) fn send(
    response: ServiceResponse,
    method: &Method,
    exchange: Exchange,
    payer: Payer,
) -> ServiceResponse<Outgoing> {
    let reservation = response.request().extensions_mut().remove();
    response.map_body(|head, body| {
        exchange.begin_reply(head);
        Outgoing {
            size: body.size(),
            body: (method != Method::HEAD).then_some(body),
            unsent: Bytes::new(),
            payer,
            _exchange: exchange,
            _reservation: reservation,
        }
    })
}

impl MessageBody for Outgoing {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.size
    }

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Result<Bytes, Self::Error>>> {
        let payer = self.payer;
        while self.unsent.is_empty() {
            let Some(body) = &mut self.body else { return Poll::Ready(None) };
            match ready!(payer.pays_for_step(|| Pin::new(body).poll_next(context))) {
                Some(Ok(chunk)) => self.unsent = chunk,
                end => return Poll::Ready(end),
            }
        }
        let length = self.unsent.len().min(SLICE);
        let slice = self.unsent.split_to(length);
        if self.unsent.is_empty() {
            // An empty remainder would still keep the whole chunk alive, for as long as a stream is idle.
            self.unsent = Bytes::new();
        }
        Poll::Ready(Some(Ok(slice)))
    }
}
