//! What every format shares: its number in the first byte, and the two reasons why bytes cannot be read.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::store::Error;

/// The numbers that formats will ever have. Zeros, text and 0xff are what damage usually leaves, so they lie outside.
const FORMAT_NUMBERS: RangeInclusive<u8> = 1..=31;

/// Enough for nearly any event or snapshot, so that writing one allocates once.
const USUAL_BYTES: usize = 192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Damaged,
    /// A format, a kind of event or a word that only a later version knows.
    Newer,
}

pub(super) type Unpacked<T> = Result<T, Fault>;

impl Fault {
    pub fn about(self, subject: String) -> Error {
        match self {
            Fault::Damaged => Error::Unreadable(format!("{subject} is damaged")),
            Fault::Newer => Error::NewerFormat(subject),
        }
    }
}

pub(super) fn seal(format: u8, content: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    bytes.push(format);
    postcard::to_extend(content, bytes).expect("every stored shape has a known length")
}

/// The format's number, and the content.
pub(super) fn open(bytes: &[u8]) -> Unpacked<(u8, &[u8])> {
    bytes.split_first().map(|(&format, content)| (format, content)).ok_or(Fault::Damaged)
}

pub(super) fn unknown_format(number: u8) -> Fault {
    if FORMAT_NUMBERS.contains(&number) { Fault::Newer } else { Fault::Damaged }
}

/// Reads a value that fills `content`.
pub(super) fn parse<'a, T: Deserialize<'a>>(content: &'a [u8]) -> Unpacked<T> {
    match parse_start(content)? {
        (value, []) => Ok(value),
        _ => Err(Fault::Damaged),
    }
}

/// Reads a value from the start of `content`, and gives what follows it.
pub(super) fn parse_start<'a, T: Deserialize<'a>>(content: &'a [u8]) -> Unpacked<(T, &'a [u8])> {
    postcard::take_from_bytes(content).map_err(|_| Fault::Damaged)
}
