//! Tells a connection how far its request and the reply have got.

use std::cell::Cell;
use std::rc::Rc;
use std::task::Poll;

use actix_web::HttpMessage;
use actix_web::dev::{Payload, ResponseHead, ServiceRequest};
use actix_web::http::ConnectionType;
use actix_web::http::header::{self, ContentLength};
use futures_util::{StreamExt, stream};

use super::connection::{Connection, LONGEST_HEAD, Phase};

/// One request and its reply. Once it is dropped, the connection waits for the next.
pub(crate) struct Exchange {
    connection: Rc<Connection>,
    /// How much of the body the handler has not taken. `None` until the end of one that comes in chunks.
    unread: Rc<Cell<Option<usize>>>,
}

impl Exchange {
    pub fn begin(request: &mut ServiceRequest) -> Exchange {
        let connection: &Rc<Connection> = request.conn_data().expect("the server registers each connection");
        connection.phase.set(Phase::Working);
        let is_chunked = request.headers().contains_key(header::TRANSFER_ENCODING);
        let length = request.get_header().map_or(0, |ContentLength(length)| length);
        let unread = Rc::new(Cell::new((!is_chunked).then_some(length)));
        let exchange = Exchange { connection: connection.clone(), unread };
        let body = exchange.read_on_demand(request.take_payload());
        request.set_payload(body);
        exchange
    }

    /// The same body, for which the socket is read whenever the handler has taken all that there is.
    fn read_on_demand(&self, mut body: Payload) -> Payload {
        let (connection, unread) = (self.connection.clone(), self.unread.clone());
        let chunks = stream::poll_fn(move |context| {
            let next = body.poll_next_unpin(context);
            match &next {
                Poll::Pending => connection.wait_for_client(Phase::Receiving { expected: unread.get().unwrap_or(0) }),
                Poll::Ready(Some(Ok(chunk))) => unread.set(unread.get().map(|left| left.saturating_sub(chunk.len()))),
                Poll::Ready(Some(Err(_))) => {}
                Poll::Ready(None) => unread.set(Some(0)),
            }
            next
        });
        Payload::from(chunks.boxed_local())
    }

    pub fn begin_reply(&self, reply: &mut ResponseHead) {
        let is_stream = reply.headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind == "text/event-stream");
        self.connection.phase.set(if is_stream { Phase::Working } else { Phase::Replying });
        // There is no telling where this body ends, and so how long the next head is.
        if self.unread.get().is_none() {
            reply.set_connection_type(ConnectionType::Close);
        }
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        // actix throws away the rest of a body that was refused, and that is no part of the next head.
        let allowance = self.unread.get().map_or(usize::MAX, |unread| unread.saturating_add(LONGEST_HEAD));
        self.connection.wait_for_client(Phase::Idle { allowance });
    }
}
