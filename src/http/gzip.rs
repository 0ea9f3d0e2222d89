//! Unpacks a gzip body a piece at a time, so that each piece waits its turn and none is begun for a client that has left.

use std::io::{BufRead, ErrorKind, Read, Take};

use flate2::bufread::MultiGzDecoder;

use super::problem::{Problem, Reply};
use crate::runtime::{Compute, Error};

const PIECE_BYTES: usize = 128 << 10;
/// The decoder's tables and window, and a piece on its way.
pub(super) const WORKING_BYTES: usize = 3 * PIECE_BYTES;
/// No compressor makes its input much longer. Without this limit, blocks that hold nothing could take any time.
const MOST_PACKED_A_PIECE: u64 = 2 * PIECE_BYTES as u64;

pub(super) struct Gunzip<R> {
    /// It is lent to the thread that unpacks a piece.
    decoder: Option<MultiGzDecoder<Take<R>>>,
    unpacked: usize,
    limit: usize,
}

impl<R: BufRead + Send + 'static> Gunzip<R> {
    pub fn new(packed: R, limit: usize) -> Gunzip<R> {
        Gunzip { decoder: Some(MultiGzDecoder::new(packed.take(MOST_PACKED_A_PIECE))), unpacked: 0, limit }
    }

    /// `None` at the end.
    pub async fn next(&mut self, compute: &Compute) -> Reply<Option<Vec<u8>>> {
        let Some(mut decoder) = self.decoder.take() else { return Ok(None) };
        let (piece, decoder) = compute.run(move || (read_piece(&mut decoder), decoder)).await?;
        let (piece, limit) = (piece?, self.limit);
        self.unpacked += piece.len();
        if self.unpacked > limit {
            return Err(Problem::new(413, "too_large", format!("unpacked, the body may have at most {limit} bytes")));
        }
        self.decoder = (piece.len() == PIECE_BYTES).then_some(decoder);
        Ok(Some(piece))
    }
}

fn read_piece(decoder: &mut MultiGzDecoder<Take<impl BufRead>>) -> Reply<Vec<u8>> {
    decoder.get_mut().set_limit(MOST_PACKED_A_PIECE);
    let mut piece = Vec::new();
    match decoder.by_ref().take(PIECE_BYTES as u64).read_to_end(&mut piece) {
        _ if decoder.get_ref().limit() == 0 => Err(Problem::malformed("the gzip is far longer than what it holds")),
        Ok(_) => Ok(piece),
        Err(cause) if matches!(cause.kind(), ErrorKind::InvalidInput | ErrorKind::UnexpectedEof) => {
            Err(Problem::malformed(format!("the gzip is damaged: {cause}")))
        }
        Err(cause) => Err(Error::Unavailable(format!("cannot read a temporary file: {cause}")).into()),
    }
}
