//! The values in a record, each found by its offset. Numbers are little-endian.

use encoding_rs::UTF_16LE;

use crate::formats::transcript::{HIGHEST_SCORE, board_as_seen_by};
use crate::rules::{Board, BySide, Side};

pub(super) const RECORD_BYTES: usize = 2560;
/// 128 units of UTF-16 and an ending zero.
pub(super) const UNICODE_BYTES: usize = 258;
const KIND: usize = 8;
/// In the headers of games, and in all footers.
const SCORE: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    /// The record's place in the file, from 1.
    pub number: u32,
    bytes: &'a [u8; RECORD_BYTES],
}

impl<'a> Fields<'a> {
    pub fn new(number: u32, bytes: &'a [u8; RECORD_BYTES]) -> Fields<'a> {
        Fields { number, bytes }
    }

    pub fn kind(self) -> u8 {
        self.bytes[KIND]
    }

    pub fn flag(self, at: usize) -> bool {
        self.bytes[at] != 0
    }

    pub fn integer(self, at: usize) -> i32 {
        i32::from_le_bytes(self.array(at))
    }

    pub fn float(self, at: usize) -> f64 {
        f64::from_le_bytes(self.array(at))
    }

    pub fn side(self, at: usize) -> Option<Side> {
        match self.integer(at) {
            1 => Some(Side::White),
            -1 => Some(Side::Black),
            _ => None,
        }
    }

    pub fn points(self, at: usize) -> Option<u32> {
        self.integer(at).try_into().ok().filter(|&points| points <= HIGHEST_SCORE)
    }

    pub fn score(self) -> Option<BySide<u32>> {
        Some(BySide::new(self.points(SCORE)?, self.points(SCORE + 4)?))
    }

    pub fn board(self, at: usize, seen_by: Side) -> Option<Board> {
        board_as_seen_by(seen_by, &self.array(at).map(u8::cast_signed))
    }

    /// Up to `most` bytes in an unnamed code page, which follow their number.
    pub fn legacy_text(self, at: usize, most: usize) -> &'a [u8] {
        &self.bytes[at + 1..][..usize::from(self.bytes[at]).min(most)]
    }

    pub fn unicode_text(self, at: usize) -> String {
        let (text, _) = UTF_16LE.decode_without_bom_handling(&self.bytes[at..at + UNICODE_BYTES]);
        text.split('\0').next().unwrap_or_default().to_owned()
    }

    fn array<const N: usize>(self, at: usize) -> [u8; N] {
        std::array::from_fn(|index| self.bytes[at + index])
    }
}
