//! How far a client has got ahead of the server, told from the bytes as they are read.

const LONGEST_HEAD: usize = 16 << 10;
/// Reading stops at two, so there can be more only if they came in one read.
const MOST_PIPELINED: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Input {
    /// Requests that have been read, in part at least, and not yet begun.
    waiting: usize,
    /// Bytes read since the last request line, or since a handler last took all there was of its body.
    bytes: usize,
    is_in_head: bool,
    /// The last eight bytes, as a request line or a blank line may be split between reads.
    recent: [u8; 8],
}

impl Input {
    pub fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.bytes += 1;
            match (byte, &self.recent) {
                (b'\n', [.., b'\n'] | [.., b'\n', b'\r']) => self.is_in_head = false,
                (b'\r' | b'\n', [b'H', b'T', b'T', b'P', b'/', b'1', b'.', _]) if !self.is_in_head => {
                    (self.waiting, self.bytes, self.is_in_head) = (self.waiting + 1, 0, true);
                }
                _ => {}
            }
            self.recent = (u64::from_be_bytes(self.recent) << 8 | u64::from(byte)).to_be_bytes();
        }
    }

    pub fn begin_request(&mut self) {
        self.waiting = self.waiting.saturating_sub(1);
    }

    pub fn end_body(&mut self) {
        self.bytes = 0;
    }

    pub fn is_full(self) -> bool {
        self.waiting >= 2 || self.bytes >= LONGEST_HEAD
    }

    pub fn is_flooded(self) -> bool {
        self.waiting > MOST_PIPELINED
    }

    /// Whether a request is about to begin, as actix reads all that it can before it parses any.
    pub fn has_whole_head(self) -> bool {
        self.waiting > usize::from(self.is_in_head)
    }

    pub fn is_in_head(self) -> bool {
        self.is_in_head
    }

    /// Whether the next request would be counted from nothing.
    pub fn is_clear(self) -> bool {
        self.waiting == 0 && !self.is_full()
    }
}
