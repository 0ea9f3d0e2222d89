//! Receives files: one into memory, or a batch onto the disk. Either may come in gzip, and a batch as a form.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::time::Duration;

use actix_multipart::{Multipart, MultipartError};
use actix_web::error::PayloadError;
use actix_web::http::header::{self, ContentDisposition};
use actix_web::web::{Bytes, Payload};
use actix_web::{HttpMessage, HttpRequest};
use encoding_rs::Encoding;
use flate2::read::MultiGzDecoder;
use futures_util::{Stream, StreamExt, TryStreamExt};
use tokio::io::{AsyncWriteExt, BufWriter};

use super::memory::hold;
use super::problem::{Problem, Reply};
use super::request::{context_of, declared_length, read_bytes, too_large, within};
use crate::domain::import::{BatchBody, MOST_BATCH_BYTES, MOST_FILE_BYTES, MOST_UNPACKED_BYTES, PartList};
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

pub(super) async fn receive_batch(request: &HttpRequest, payload: Payload) -> Reply<BatchBody<File>> {
    let is_gzip = is_gzip(request)?;
    declared_length(request, MOST_BATCH_BYTES)?;
    let mut body = at_most(MOST_BATCH_BYTES, payload);
    let mut spool = Spool::new()?;
    if request.content_type().eq_ignore_ascii_case("multipart/form-data") {
        if is_gzip {
            return Err(Problem::new(415, "unsupported_media_type", "a form may have no Content-Encoding; send a zip"));
        }
        let parts = within(LONGEST_BATCH_UPLOAD, spool.append_parts(Multipart::new(request.headers(), body))).await?;
        return Ok(BatchBody::Form(spool.finish().await?, parts));
    }
    within(LONGEST_BATCH_UPLOAD, spool.append(&mut body)).await?;
    let mut file = spool.finish().await?;
    if is_gzip {
        let unpack = move || gunzip(file, tempfile::tempfile().map_err(no_room)?, MOST_UNPACKED_BYTES);
        file = context_of(request).compute.run(unpack).await??;
    }
    Ok(BatchBody::Whole(file))
}

fn at_most(limit: usize, payload: Payload) -> impl Stream<Item = Result<Bytes, PayloadError>> + Unpin {
    let mut left = limit;
    payload.map(move |chunk| {
        let chunk = chunk?;
        left = left.checked_sub(chunk.len()).ok_or(PayloadError::Overflow)?;
        Ok(chunk)
    })
}

/// A file that has no name, and is gone once it is closed, however the server ends.
struct Spool(BufWriter<tokio::fs::File>);

impl Spool {
    fn new() -> Reply<Spool> {
        Ok(Spool(BufWriter::new(tempfile::tempfile().map_err(no_room)?.into())))
    }

    /// Gives the number of bytes.
    async fn append<E>(&mut self, chunks: &mut (impl Stream<Item = Result<Bytes, E>> + Unpin)) -> Reply<u64>
    where
        E: Into<MultipartError>,
    {
        let mut size = 0;
        while let Some(chunk) = chunks.try_next().await.map_err(bad_batch)? {
            self.0.write_all(&chunk).await.map_err(no_room)?;
            size += chunk.len() as u64;
        }
        Ok(size)
    }

    async fn append_parts(&mut self, mut form: Multipart) -> Reply<PartList> {
        let mut parts = PartList::default();
        while let Some(mut part) = form.try_next().await.map_err(bad_batch)? {
            let size = self.append(&mut part).await?;
            let file_name = part.content_disposition().and_then(ContentDisposition::get_filename);
            parts.push(file_name.or(part.name()).unwrap_or_default(), size).map_err(Error::from)?;
        }
        Ok(parts)
    }

    async fn finish(mut self) -> Reply<File> {
        self.0.flush().await.map_err(no_room)?;
        let mut file = self.0.into_inner().into_std().await;
        file.rewind().map_err(no_room)?;
        Ok(file)
    }
}

fn bad_batch(cause: impl Into<MultipartError>) -> Problem {
    match cause.into() {
        MultipartError::Payload(PayloadError::Overflow) => too_large(MOST_BATCH_BYTES),
        MultipartError::Payload(cause) => Problem::malformed(cause),
        cause => Problem::malformed(format!("the form cannot be read: {cause}")),
    }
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
    match io::copy(&mut MultiGzDecoder::new(packed).take(limit as u64 + 1), &mut unpacked) {
        Ok(length) if length <= limit as u64 => Ok(unpacked),
        Ok(_) => Err(Problem::new(413, "too_large", format!("unpacked, the body may have at most {limit} bytes"))),
        Err(cause) if matches!(cause.kind(), ErrorKind::InvalidInput | ErrorKind::UnexpectedEof) => {
            Err(Problem::malformed(format!("the gzip is damaged: {cause}")))
        }
        Err(cause) => Err(no_room(cause)),
    }
}

fn no_room(cause: io::Error) -> Problem {
    Error::Unavailable(format!("cannot write a temporary file: {cause}")).into()
}
