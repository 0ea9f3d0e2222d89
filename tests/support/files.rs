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
