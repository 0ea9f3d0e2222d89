//! A socket that reads no further ahead than the server has got.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::Sleep;

use super::roster::Place;
use super::state::{Connection, Phase};

const LARGEST_READ: usize = 4 << 10;
/// Closing with input unread resets the connection, and the client might never see its refusal.
const DISCARD_FOR: Duration = Duration::from_secs(2);
const HEAD_TOO_LONG: &[u8] =
    b"HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\ncontent-length: 0\r\n\r\n";

pub(crate) struct Socket {
    stream: TcpStream,
    place: Place,
    is_write_blocked: bool,
    discarding_until: Option<Pin<Box<Sleep>>>,
}

impl Socket {
    pub fn new(stream: TcpStream, place: Place) -> Socket {
        Socket { stream, place, is_write_blocked: false, discarding_until: None }
    }

    pub fn connection(&self) -> &Rc<Connection> {
        &self.place.connection
    }

    /// Fails if the connection has lost its place, and otherwise notes whom to wake when it does.
    fn check_place(&self, context: &Context) -> io::Result<()> {
        self.connection().task.borrow_mut().clone_from(context.waker());
        if self.connection().is_evicted.get() { Err(io::ErrorKind::ConnectionAborted.into()) } else { Ok(()) }
    }

    fn poll_pass_on(&mut self, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let mut part = ReadBuf::new(buffer.initialize_unfilled_to(buffer.remaining().min(LARGEST_READ)));
        ready!(Pin::new(&mut self.stream).poll_read(context, &mut part))?;
        let (connection, length) = (self.connection(), part.filled().len());
        connection.update_input(|input| input.add(part.filled()));
        connection.active_at.set(Instant::now());
        if connection.input.get().is_flooded() {
            return Poll::Ready(Err(io::Error::other("too many pipelined requests")));
        }
        buffer.advance(length);
        Poll::Ready(Ok(()))
    }

    /// Throws away a head that is too long or a body that was refused, and then reports the end of the input.
    fn poll_discard(&mut self, context: &mut Context) -> Poll<io::Result<()>> {
        let connection = &self.place.connection;
        let deadline = self.discarding_until.get_or_insert_with(|| {
            if connection.phase.get() == Phase::New || connection.input.get().is_in_head() {
                _ = self.stream.try_write(HEAD_TOO_LONG);
            }
            Box::pin(tokio::time::sleep(DISCARD_FOR))
        });
        let mut scratch = [0; LARGEST_READ];
        while deadline.as_mut().poll(context).is_pending() {
            let mut discarded = ReadBuf::new(&mut scratch);
            ready!(Pin::new(&mut self.stream).poll_read(context, &mut discarded))?;
            if discarded.filled().is_empty() {
                break;
            }
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncRead for Socket {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        self.check_place(context)?;
        let connection = self.connection();
        let input = connection.input.get();
        let is_serving =
            matches!(connection.phase.get(), Phase::Working | Phase::Transferring) || input.has_whole_head();
        if self.is_write_blocked || (input.is_full() && is_serving) {
            connection.is_paused.set(true);
            Poll::Pending
        } else if input.is_full() || self.discarding_until.is_some() {
            self.poll_discard(context)
        } else {
            self.poll_pass_on(context, buffer)
        }
    }
}

impl AsyncWrite for Socket {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        parts: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        self.check_place(context)?;
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, parts);
        self.is_write_blocked = written.is_pending();
        if written.is_ready() {
            self.connection().active_at.set(Instant::now());
            self.connection().resume();
        }
        written
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
