//! A socket that is read no further ahead than the server has got.

use std::io::{self, IoSlice};
use std::mem;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, ready};
use std::time::Instant;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

use super::connection::{Connection, Phase};

/// For bytes that may be requests. It holds a usual command whole, and at most 32 of the shortest requests.
const SMALL_READ: usize = 512;
/// For bytes that are known to be a body.
const LARGE_READ: usize = 16 << 10;
const HEAD_TOO_LONG: &[u8] =
    b"HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\ncontent-length: 0\r\n\r\n";

pub(crate) struct Socket {
    stream: TcpStream,
    pub connection: Rc<Connection>,
    has_just_read: bool,
    is_write_blocked: bool,
}

impl Socket {
    pub fn new(stream: TcpStream) -> Socket {
        Socket { stream, connection: Rc::new(Connection::new()), has_just_read: false, is_write_blocked: false }
    }

    /// Gives the number of bytes read.
    fn poll_read_some(&mut self, context: &mut Context, buffer: &mut ReadBuf, most: usize) -> Poll<io::Result<usize>> {
        let mut part = ReadBuf::new(buffer.initialize_unfilled_to(buffer.remaining().min(most)));
        ready!(Pin::new(&mut self.stream).poll_read(context, &mut part))?;
        let length = part.filled().len();
        buffer.advance(length);
        self.has_just_read = true;
        self.connection.active_at.set(Instant::now());
        Poll::Ready(Ok(length))
    }

    /// actix parses nothing until it is told that there is no more to read.
    fn poll_yield(&self, context: &mut Context) -> Poll<io::Result<()>> {
        ready!(self.stream.poll_read_ready(context))?;
        context.waker().wake_by_ref();
        Poll::Pending
    }

    /// Reads nothing, but still reports that the client has hung up.
    fn poll_paused(&self, context: &mut Context) -> Poll<io::Result<()>> {
        self.connection.paused.set(Some(context.waker().clone()));
        match ready!(self.stream.poll_peek(context, &mut ReadBuf::new(&mut [0])))? {
            0 => Poll::Ready(Ok(())),
            _ => Poll::Pending,
        }
    }
}

impl AsyncRead for Socket {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let next_phase = match self.connection.phase.get() {
            _ if mem::take(&mut self.has_just_read) => return self.poll_yield(context),
            _ if self.is_write_blocked => return self.poll_paused(context),
            Phase::Working | Phase::Replying => return self.poll_paused(context),
            Phase::Idle { allowance: 0 } => {
                _ = self.stream.try_write(HEAD_TOO_LONG);
                return Poll::Ready(Err(io::Error::other("a request's head is too long")));
            }
            Phase::Idle { allowance } => {
                let length = ready!(self.poll_read_some(context, buffer, allowance.min(SMALL_READ)))?;
                Phase::Idle { allowance: allowance - length }
            }
            Phase::Receiving { expected } => {
                ready!(self.poll_read_some(context, buffer, expected.clamp(SMALL_READ, LARGE_READ)))?;
                Phase::Working
            }
        };
        self.connection.phase.set(next_phase);
        Poll::Ready(Ok(()))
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
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, parts);
        if written.is_ready() {
            self.connection.active_at.set(Instant::now());
            if self.is_write_blocked {
                self.connection.resume();
            }
        }
        self.is_write_blocked = written.is_pending();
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
