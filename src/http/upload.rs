//! Receives files: one into memory, or a batch onto the disk. Either may come in gzip.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::time::Duration;

use actix_web::http::header;
use actix_web::web::Payload;
use actix_web::{HttpMessage, HttpRequest};
use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;
use tokio::io::AsyncWriteExt;

use super::memory::hold;
use super::problem::{Problem, Reply};
use super::request::{context_of, declared_length, read_bytes, receive_chunks};
use crate::domain::import::{MOST_BATCH_BYTES, MOST_FILE_BYTES, MOST_UNPACKED_BYTES};
use crate::runtime::Error;

const LONGEST_BATCH_UPLOAD: Duration = Duration::from_secs(600);

/// One that Kotra does not know is as good as none: programs send `binary` and the like.
pub(super) fn charset(request: &HttpRequest) -> Option<&'static Encoding> {
    let media_type = request.mime_type().ok()??;
    Encoding::for_label_no_replacement(media_type.get_param("charset")?.as_str().as_bytes())
}

pub(super) async fn receive_file(request: &HttpRequest, payload: Payload) -> Reply<Vec<u8>> {
    let is_gzip = is_gzip(request)?;
    let body = read_bytes(request, payload, MOST_FILE_BYTES).await?;
    if !is_gzip {
        return Ok(body);
    }
    let received = body.len();
    let unpack = move || gunzip(&body[..], Vec::new(), MOST_FILE_BYTES);
    let file = context_of(request).compute.run(unpack).await??;
    hold(request, file.len().saturating_sub(received))?;
    Ok(file)
}

/// The file has no name, and is gone once it is closed, however the server ends.
pub(super) async fn receive_batch(request: &HttpRequest, payload: Payload) -> Reply<File> {
    let is_gzip = is_gzip(request)?;
    declared_length(request, MOST_BATCH_BYTES)?;
    let mut spool = tokio::fs::File::from_std(tempfile::tempfile().map_err(no_room)?);
    let keep = async |chunk: &[u8]| spool.write_all(chunk).await.map_err(no_room);
    let received = tokio::time::timeout(LONGEST_BATCH_UPLOAD, receive_chunks(request, payload, MOST_BATCH_BYTES, keep));
    received.await.map_err(|_| Problem::malformed("the body took too long to arrive"))??;
    spool.flush().await.map_err(no_room)?;
    let mut body = spool.into_std().await;
    if !is_gzip {
        return Ok(body);
    }
    let unpack = move || {
        body.rewind().map_err(no_room)?;
        gunzip(BufReader::new(body), tempfile::tempfile().map_err(no_room)?, MOST_UNPACKED_BYTES)
    };
    context_of(request).compute.run(unpack).await?
}

fn is_gzip(request: &HttpRequest) -> Reply<bool> {
    let encoding = request.headers().get(header::CONTENT_ENCODING).map(|value| value.as_bytes().to_ascii_lowercase());
    match encoding.as_deref() {
        None | Some(b"" | b"identity") => Ok(false),
        Some(b"gzip" | b"x-gzip") => Ok(true),
        Some(_) => Err(Problem::new(415, "unsupported_media_type", "the only Content-Encoding that is read is gzip")),
    }
}

fn gunzip<W: Write>(packed: impl Read, mut unpacked: W, limit: usize) -> Reply<W> {
    let (mut decoder, mut buffer, mut length) = (MultiGzDecoder::new(packed), vec![0; 64 << 10], 0);
    loop {
        let read =
            decoder.read(&mut buffer).map_err(|cause| Problem::malformed(format!("the gzip is damaged: {cause}")))?;
        length += read;
        if read == 0 {
            return Ok(unpacked);
        } else if length > limit {
            return Err(Problem::new(413, "too_large", format!("unpacked, the body may have at most {limit} bytes")));
        }
        unpacked.write_all(&buffer[..read]).map_err(no_room)?;
    }
}

fn no_room(cause: io::Error) -> Problem {
    Error::Unavailable(format!("cannot write a temporary file: {cause}")).into()
}
