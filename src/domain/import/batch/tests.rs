use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::file::MOST_FILES;
use super::*;

/// Where the fields of an entry in a zip's list of files begin.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const CHECKSUM: usize = 16;
const PACKED_SIZE: usize = 20;
const SIZE: usize = 24;
const NAME: usize = 46;

type Outcome = (String, Result<Vec<u8>, String>);

fn zip(method: CompressionMethod, files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A zip of `a` and `b`, with a field of `a`'s entry overwritten.
fn altered(field: usize, value: &[u8]) -> Vec<u8> {
    let mut zip = zip(CompressionMethod::Deflated, [("a", "one ".repeat(100)), ("b", "two".to_owned())]);
    let entry = zip.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    zip[entry + field..][..value.len()].copy_from_slice(value);
    zip
}

fn files(batch: impl AsRef<[u8]>) -> Vec<Outcome> {
    outcomes(Batch::open(Cursor::new(batch)).unwrap())
}

fn outcomes(batch: impl Iterator<Item = BatchFile>) -> Vec<Outcome> {
    batch.map(|file| (file.name, file.content.map_err(|refusal| refusal.to_string()))).collect()
}

fn given(name: &str, content: &str) -> Outcome {
    (name.to_owned(), Ok(content.into()))
}

fn refusal(batch: impl AsRef<[u8]>) -> ImportError {
    Batch::open(Cursor::new(batch)).err().unwrap()
}

#[track_caller]
fn assert_too_large(batch: impl AsRef<[u8]>, words: &str) {
    let refusal = refusal(batch);
    assert!(matches!(&refusal, ImportError::TooLarge(cause) if cause.contains(words)), "{refusal:?}");
}

#[test]
fn a_zip_gives_its_files_in_order_with_their_names_as_text_and_no_litter() {
    let long = "x".repeat(999);
    let names = ["2019/", "2019/Ása.mat", "__MACOSX/2019/._Ása.mat", "2019/.DS_Store", "../up\n.mat", &long];
    for method in [CompressionMethod::Stored, CompressionMethod::Deflated] {
        let found = files(zip(method, names.map(|name| (name, "text"))));
        assert_eq!(found, ["2019/Ása.mat", "../up.mat", &long[..255]].map(|name| given(name, "text")));
    }
}

#[test]
fn a_zip_with_two_files_of_one_name_is_refused_so_that_neither_is_lost() {
    assert!(refusal(altered(NAME, b"b")).to_string().contains("two files of one name"));
}

#[test]
fn a_zips_list_of_files_is_read_only_up_to_its_limit() {
    let zip_of = |count| zip(CompressionMethod::Stored, (0..count).map(|index: usize| (format!("{index:60000}"), "")));
    assert_eq!(files(zip_of(100)).len(), 100);
    assert_too_large(zip_of(110), "list of files");
}

#[test]
fn a_form_gives_its_parts_in_order_but_a_zip_or_one_that_is_too_large() {
    let (large, inner) = (vec![b'x'; MOST_FILE_BYTES + 1], zip(CompressionMethod::Stored, [("c", "three")]));
    let parts = [("a\n", &b"one"[..]), ("large", &large), ("inner", &inner), ("empty", b""), ("a", b"two")];
    let mut list = PartList::default();
    for (name, content) in parts {
        list.push(name, content.len() as u64).unwrap();
    }
    let batch = BatchBody::Form(Cursor::new(parts.map(|(_, content)| content).concat()), list).open().unwrap();
    assert_eq!(batch.files(), Some(5));
    let found = outcomes(batch);
    assert_eq!([&found[..1], &found[3..]].concat(), [given("a", "one"), given("empty", ""), given("a", "two")]);
    for ((_, content), words) in found[1..].iter().zip(["larger than 16 MB", "zip inside a form"]) {
        assert!(content.as_ref().is_err_and(|refusal| refusal.contains(words)), "{words}");
    }
}

#[test]
fn a_file_that_cannot_be_unpacked_is_refused_alone() {
    let inner = zip(CompressionMethod::Stored, [("c", "three")]);
    let nested = zip(CompressionMethod::Deflated, [("a", &inner[..]), ("b", b"two")]);
    let zips = [
        (altered(FLAGS, &[1]), "encrypted"),
        (altered(METHOD, &[12]), "compression method"),
        (altered(CHECKSUM, &[0; 4]), "damaged"),
        (altered(SIZE, &9_u32.to_le_bytes()), "damaged"),
        (altered(SIZE, &999_u32.to_le_bytes()), "damaged"),
        (altered(SIZE, &(17_u32 << 20).to_le_bytes()), "larger than 16 MB"),
        (nested, "inside a zip"),
    ];
    for (zip, words) in zips {
        let found = files(zip);
        assert!(found[0].1.as_ref().is_err_and(|refusal| refusal.contains(words)), "{words}: {found:?}");
        assert_eq!(found[1..], [given("b", "two")]);
    }
}

#[test]
fn a_damaged_or_empty_zip_and_any_other_archive_are_refused_whole() {
    let whole = altered(0, &[]);
    let batches = [
        (whole[..whole.len() - 30].to_vec(), "damaged"),
        (altered(PACKED_SIZE, &99_999_u32.to_le_bytes()), "damaged"),
        (zip(CompressionMethod::Stored, [("folder/", "")]), "no files"),
        (b"Rar!\x1a\x07\0".to_vec(), "RAR"),
    ];
    for (batch, words) in batches {
        assert!(refusal(batch).to_string().contains(words), "{words}");
    }
}

#[test]
fn a_batch_past_a_limit_is_refused_whole() {
    let zip_of = |count| zip(CompressionMethod::Stored, (0..count).map(|index: usize| (index.to_string(), "")));
    assert_eq!(files(zip_of(MOST_FILES)).len(), MOST_FILES);
    assert_too_large(zip_of(MOST_FILES + 1), "10,000 files");
    assert_eq!(files("{}\n".repeat(MOST_FILES)).len(), MOST_FILES);
    assert_too_large("{}\n".repeat(MOST_FILES + 1), "10,000 files");
    assert_too_large(altered(SIZE, &(512_u32 << 20).to_le_bytes()), "512 MB");

    let mut huge = vec![0; MOST_BATCH_BYTES + 1];
    huge[..4].copy_from_slice(b"PK\x03\x04");
    assert_too_large(huge, "256 MB");
}

#[test]
fn an_export_gives_its_lines_even_if_some_are_damaged_or_too_long() {
    let too_long = format!("{{{}", "x".repeat(MOST_TEXT_BYTES));
    let found = files(format!("{{\"a\": \n\r\n{too_long}\n{{}}"));
    let refused = ("line 3".to_owned(), Err("the record is larger than 8 MB".to_owned()));
    assert_eq!(found, [given("line 1", "{\"a\": \n"), refused, given("line 4", "{}")]);
    assert_eq!(files(""), []);
}

#[test]
fn a_lone_file_is_a_batch_of_one() {
    for file in ["1 point match\nGame 1\n", "(;GM[6])\n(;GM[6])", "{\n  \"format\": 1,", "{\"events\": [\n{}\n]}"] {
        assert_eq!(files(file), [given("file", file)]);
    }
}

#[test]
fn an_export_that_is_alone_in_a_zip_gives_its_lines_however_large_it_is() {
    let line = format!("{{\"format\":\"{}\"}}\n", "x".repeat(1 << 20));
    let export = line.repeat(1 + MOST_FILE_BYTES / line.len() + 1);
    for method in [CompressionMethod::Stored, CompressionMethod::Deflated] {
        let zipped = zip(method, [("__MACOSX/._all.ndjson", "litter"), ("all.ndjson", &export)]);
        assert_eq!(Batch::open(Cursor::new(&zipped)).unwrap().files(), Some(17));
        assert!(files(zipped) == files(&export));
    }
    let record = "{\"format\":1}\n";
    assert_eq!(files(zip(CompressionMethod::Deflated, [("one.json", record)])), [given("one.json", record)]);

    let mut damaged = zip(CompressionMethod::Stored, [("all.ndjson", &export)]);
    damaged[export.len() - 9] = b'y';
    assert!(refusal(damaged).to_string().contains("checksum"));
}
