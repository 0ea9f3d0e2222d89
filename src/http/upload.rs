//! Receives files: one into memory, or a batch onto the disk. Either may come in gzip, and a batch as a form.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Seek};
use std::time::Duration;

use actix_multipart::{Multipart, MultipartError};
use actix_web::error::PayloadError;
use actix_web::http::header::{self, ContentDisposition};
use actix_web::web::{Bytes, Payload};
use actix_web::{HttpMessage, HttpRequest};
use encoding_rs::Encoding;
use futures_util::{Stream, StreamExt, TryStreamExt};
use prometheus_client::metrics::gauge::Gauge;
use tokio::io::{AsyncWriteExt, BufWriter};

use super::budget::{Budget, Reservation};
use super::gzip::{self, Gunzip};
use super::memory::hold;
use super::problem::{Problem, Reply};
use super::request::{context_of, declared_length, read_bytes, too_large, within};
use crate::domain::import::{
    BatchBody, MOST_BATCH_BYTES, MOST_FILE_BYTES, MOST_TEXT_BYTES, MOST_UNPACKED_BYTES, PartList,
};
use crate::runtime::Error;

const LONGEST_BATCH_UPLOAD: Duration = Duration::from_secs(600);
/// A player's share of it has room for the largest batch, packed and unpacked.
const MOST_BYTES_ON_DISK: usize = 3 << 30;
/// What a form's list of files takes for each, besides its name.
const BYTES_A_PART: usize = 100;

/// The room for batches in the temporary folder. One that stalls takes only as much as it has sent.
#[derive(Clone)]
pub(super) struct Disk(Budget);

impl Disk {
    pub fn new() -> Disk {
        Disk(Budget::new(MOST_BYTES_ON_DISK, Gauge::default()))
    }
}

/// One that Kotra does not know is as good as none: programs send `binary` and the like.
pub(super) fn charset(request: &HttpRequest) -> Option<&'static Encoding> {
    let media_type = request.mime_type().ok()??;
    Encoding::for_label_no_replacement(media_type.get_param("charset")?.as_str().as_bytes())
}

pub(super) async fn receive_file(request: &HttpRequest, payload: Payload) -> Reply<Vec<u8>> {
    let is_gzip = is_gzip(request)?;
    // A packed body is held beside its file, and a player's share of memory has no room for two of the largest.
    let body = read_bytes(request, payload, if is_gzip { MOST_TEXT_BYTES } else { MOST_FILE_BYTES }).await?;
    if !is_gzip {
        return Ok(body);
    }
    hold(request, gzip::WORKING_BYTES)?;
    let (mut gunzip, mut file) = (Gunzip::new(Cursor::new(body), MOST_FILE_BYTES), Vec::new());
    while let Some(piece) = gunzip.next(&context_of(request).compute).await? {
        hold(request, piece.len())?;
        file.extend(piece);
    }
    Ok(file)
}

/// The batch, and its room on the disk, which must be kept for as long as it is.
pub(super) async fn receive_batch(request: &HttpRequest, payload: Payload) -> Reply<(BatchBody<File>, Reservation)> {
    let is_gzip = is_gzip(request)?;
    declared_length(request, MOST_BATCH_BYTES)?;
    let mut body = at_most(MOST_BATCH_BYTES, payload);
    let Disk(disk) = request.app_data().expect("the server registers its disk");
    let mut spool = Spool::new(disk.open())?;
    if request.content_type().eq_ignore_ascii_case("multipart/form-data") {
        if is_gzip {
            return Err(Problem::new(415, "unsupported_media_type", "a form may have no Content-Encoding; send a zip"));
        }
        let form = Multipart::new(request.headers(), body);
        let parts = within(LONGEST_BATCH_UPLOAD, spool.append_parts(request, form)).await?;
        let (file, room) = spool.finish().await?;
        return Ok((BatchBody::Form(file, parts), room));
    }
    within(LONGEST_BATCH_UPLOAD, spool.append(&mut body)).await?;
    if is_gzip {
        spool = spool.unpack(request).await?;
    }
    let (file, room) = spool.finish().await?;
    Ok((BatchBody::Whole(file), room))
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
struct Spool {
    file: BufWriter<tokio::fs::File>,
    room: Reservation,
}

impl Spool {
    fn new(room: Reservation) -> Reply<Spool> {
        Ok(Spool { file: BufWriter::new(tempfile::tempfile().map_err(no_room)?.into()), room })
    }

    async fn write(&mut self, bytes: &[u8]) -> Reply<()> {
        self.room.grow(bytes.len())?;
        self.file.write_all(bytes).await.map_err(no_room)
    }

    /// Gives the number of bytes.
    async fn append<E>(&mut self, chunks: &mut (impl Stream<Item = Result<Bytes, E>> + Unpin)) -> Reply<u64>
    where
        E: Into<MultipartError>,
    {
        let mut size = 0;
        while let Some(chunk) = chunks.try_next().await.map_err(bad_batch)? {
            self.write(&chunk).await?;
            size += chunk.len() as u64;
        }
        Ok(size)
    }

    async fn append_parts(&mut self, request: &HttpRequest, mut form: Multipart) -> Reply<PartList> {
        let mut parts = PartList::default();
        while let Some(mut part) = form.try_next().await.map_err(bad_batch)? {
            let size = self.append(&mut part).await?;
            let file_name = part.content_disposition().and_then(ContentDisposition::get_filename);
            let name = file_name.or(part.name()).unwrap_or_default();
            hold(request, name.len() + BYTES_A_PART)?;
            parts.push(name, size).map_err(Error::from)?;
        }
        Ok(parts)
    }

    async fn unpack(self, request: &HttpRequest) -> Reply<Spool> {
        let (packed, room) = self.finish().await?;
        let (mut gunzip, mut unpacked) = (Gunzip::new(BufReader::new(packed), MOST_UNPACKED_BYTES), Spool::new(room)?);
        hold(request, gzip::WORKING_BYTES)?;
        while let Some(piece) = gunzip.next(&context_of(request).compute).await? {
            unpacked.write(&piece).await?;
        }
        Ok(unpacked)
    }

    async fn finish(mut self) -> Reply<(File, Reservation)> {
        self.file.flush().await.map_err(no_room)?;
        let mut file = self.file.into_inner().into_std().await;
        file.rewind().map_err(no_room)?;
        Ok((file, self.room))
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

fn no_room(cause: io::Error) -> Problem {
    Error::Unavailable(format!("cannot write a temporary file: {cause}")).into()
}
