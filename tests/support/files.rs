//! Match files, and the ways in which they are packed.

use std::fmt::Display;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

pub const SHORT_MATCH: &str = include_str!("../match_files/fixtures/short-match.mat");

/// The short match, which the right player wins, under other names and with `[Tag "value"]` lines of its own.
pub fn match_file(left: &str, right: &str, tags: &[(&str, &str)]) -> String {
    let tags: String = tags.iter().map(|(tag, value)| format!("; [{tag} \"{value}\"]\n")).collect();
    tags + &SHORT_MATCH.replace("Ann :", &format!("{left} :")).replace("Bo :", &format!("{right} :"))
}

pub fn zip_of<N: ToString, C: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, C)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name.to_string(), SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub const FORM_TYPE: &str = "multipart/form-data; boundary=between-the-files";

/// A body of `FORM_TYPE`, as browsers write one.
pub fn form_of<N: Display, C: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, C)>) -> Vec<u8> {
    let mut form = Vec::new();
    for (name, content) in files {
        let disposition = format!("form-data; name=\"files\"; filename=\"{name}\"");
        write!(form, "--between-the-files\r\nContent-Disposition: {disposition}\r\n\r\n").unwrap();
        form.extend([content.as_ref(), b"\r\n"].concat());
    }
    form.extend(b"--between-the-files--\r\n");
    form
}

pub fn gzip(content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(content.as_ref()).unwrap();
    packer.finish().unwrap()
}

/// A valid deflate stream of `content`, after about `padding` bytes of blocks that hold nothing.
fn padded_deflate(content: &[u8], padding: usize) -> Vec<u8> {
    let mut packer = flate2::write::DeflateEncoder::new([2, 8, 0x20, 0x80, 0].repeat(padding / 5), Default::default());
    packer.write_all(content).unwrap();
    packer.finish().unwrap()
}

pub fn padded_gzip(content: &str, padding: usize) -> Vec<u8> {
    let plain = gzip(content);
    [&plain[..10], &padded_deflate(content.as_bytes(), padding), &plain[plain.len() - 8..]].concat()
}

/// A zip of one such file. It is written as stored, and its two headers then get the method, checksum and size.
pub fn padded_zip(content: &str, padding: usize) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    writer.start_file("padded.mat", stored).unwrap();
    writer.write_all(&padded_deflate(content.as_bytes(), padding)).unwrap();
    let (mut zip, plain) = (writer.finish().unwrap().into_inner(), gzip(content));
    let (checksum, size) = plain[plain.len() - 8..].split_at(4);
    let in_directory = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap() + 10;
    for method in [8, in_directory] {
        zip[method] = 8;
        zip[method + 6..][..4].copy_from_slice(checksum);
        zip[method + 14..][..4].copy_from_slice(size);
    }
    zip
}
