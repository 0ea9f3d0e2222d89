//! The memory that requests make the server hold: bodies on their way in, and replies on their way out.
//!
//! A body or reply of more than 8 KiB counts against that memory until the reply has gone, so a move is never refused
//! for it. So do a compressor, an import being read, and the part of an export that is in hand. With no room for its
//! compressor, a reply goes uncompressed.

use actix_web::{HttpMessage, HttpRequest};
use prometheus_client::metrics::gauge::Gauge;

use super::budget::Budget;
use super::problem::Reply;

/// A body or a reply this small is not counted, so an ordinary move is never refused for want of room.
pub(super) const FREE_BYTES: usize = 8 << 10;
const MOST_BYTES: usize = 80 << 20;

#[derive(Clone)]
pub(super) struct Memory(Budget);

impl Memory {
    /// `gauge` shows the bytes held.
    pub fn new(gauge: Gauge) -> Memory {
        Memory(Budget::new(MOST_BYTES, gauge))
    }
}

/// Counts `bytes` more against the request's payer, until the last of its reply has gone.
pub(super) fn hold(request: &HttpRequest, bytes: usize) -> Reply<()> {
    if bytes == 0 {
        return Ok(());
    }
    let Memory(budget) = request.app_data().expect("the server registers its memory");
    request.extensions_mut().get_or_insert_with(|| budget.open()).grow(bytes)
}
