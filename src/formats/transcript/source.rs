//! A file that has yet to be read.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::{ReadError, Warning};
use crate::formats::encoding;

/// A file's bytes, with what is known of their encoding. Plain bytes convert into one.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// The whole file.
    pub bytes: &'a [u8],
    /// With none, the encoding is told from the bytes.
    pub charset: Option<&'static Encoding>,
}

impl<'a, T: AsRef<[u8]> + ?Sized> From<&'a T> for Source<'a> {
    fn from(bytes: &'a T) -> Source<'a> {
        Source { bytes: bytes.as_ref(), charset: None }
    }
}

impl<'a> Source<'a> {
    /// The text, with any doubt about its encoding.
    pub(in crate::formats) fn decode(self, most_bytes: usize) -> Result<(Cow<'a, str>, Option<Warning>), ReadError> {
        if self.bytes.len() > most_bytes {
            return Err(ReadError::too_many_bytes(most_bytes));
        }
        Ok(encoding::decode(self.bytes, self.charset))
    }
}
