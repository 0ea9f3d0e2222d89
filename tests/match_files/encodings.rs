//! Names come through in any common encoding, or with a warning.

use encoding_rs::*;

use crate::support::{import_clean, import_warned, named};

/// The line of the short match that first has the players' names.
const NAMES_LINE: u32 = 7;

fn guessed(encoding: &'static Encoding) -> String {
    format!("guessed to be {}; if its names look wrong, save it as UTF-8, or name its charset", encoding.name())
}

fn utf_16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[track_caller]
fn assert_guessed(encoding: &'static Encoding, pairs: &[(&str, &str)]) {
    for &(white, black) in pairs {
        let names = import_warned(encoding.encode(&named(white, black)).0, NAMES_LINE, &guessed(encoding)).names;
        assert_eq!([names.white, names.black], [white, black]);
    }
}

#[test]
fn utf_8_and_whatever_has_a_byte_order_mark_are_read_with_no_warning() {
    let text = named("Þórður", "Борис");
    let (expected, marked) = (import_clean(&text), format!("\u{feff}{text}"));
    assert_eq!([&expected.names.white, &expected.names.black], ["Þórður", "Борис"]);
    for file in [utf_16(&marked, u16::to_le_bytes), utf_16(&marked, u16::to_be_bytes), marked.into_bytes()] {
        assert_eq!(import_clean(file), expected);
    }
}

#[test]
fn utf_16_with_no_mark_is_not_taken_for_utf_8() {
    let text = named("Борис", "Bo");
    for (encoding, file) in [(UTF_16LE, utf_16(&text, u16::to_le_bytes)), (UTF_16BE, utf_16(&text, u16::to_be_bytes))] {
        assert!(str::from_utf8(&file).is_ok());
        assert_eq!(import_warned(file, NAMES_LINE, &guessed(encoding)).names.white, "Борис");
    }
}

#[test]
fn icelandic_names_are_not_taken_for_turkish_or_czech() {
    let pairs = [("Arnþýr", "Bo"), ("Dagný", "Valtýr"), ("Hafþór", "Bo"), ("Þórður", "Sæþór"), ("Guðmundur", "Bo")];
    assert_guessed(WINDOWS_1252, &pairs);
}

#[test]
fn other_code_pages_are_guessed_and_the_guess_is_always_named() {
    assert_guessed(WINDOWS_1252, &[("Jörg", "François"), ("Á. Ó.", "Bo"), ("Väinö Pää", "Bo")]);
    assert_guessed(WINDOWS_1251, &[("Иван", "Пётр"), ("Сергей", "Bo"), ("МишаPro", "А. Ким"), ("маша", "Ольга")]);
    assert_guessed(SHIFT_JIS, &[("森川花子", "たけし"), ("鈴木一郎", "タナカ")]);
    assert_guessed(WINDOWS_1253, &[("Γιώργος", "Μαρία")]);
    assert_guessed(WINDOWS_1255, &[("יוסי כהן", "אבי לוי"), ("דוד", "משה")]);
    assert_guessed(GBK, &[("欧阳娜娜", "司马光")]);
    assert_guessed(EUC_KR, &[("김민수", "이영희")]);
}

#[test]
fn names_that_mislead_the_guess_are_never_changed_in_silence() {
    for (encoding, white, black) in [
        (WINDOWS_1254, "Şükrü", "Gökhan"),
        (WINDOWS_1254, "Barış", "Çağlar Yılmaz"),
        (WINDOWS_1250, "Paweł", "Dvořák"),
        (WINDOWS_1257, "Jānis", "Bo"),
        (WINDOWS_1251, "Ян", "Bo"),
        (KOI8_R, "иван", "Bo"),
        (GBK, "王伟", "李明"),
    ] {
        import_warned(encoding.encode(&named(white, black)).0, NAMES_LINE, "save it as UTF-8, or name its charset");
    }
}

#[test]
fn the_guess_is_made_from_the_names_however_far_into_the_file_they_are() {
    let text = "; a comment\n".repeat(5000) + &named("Борис", "Пётр");
    assert_eq!(import_warned(WINDOWS_1251.encode(&text).0, 5000 + NAMES_LINE, "windows-1251").names.black, "Пётр");
}

#[test]
fn a_broken_letter_in_utf_8_is_warned_of_and_with_a_mark_spoils_no_other() {
    for (black, stray) in [("Ив~", 0xd0), ("J~rg", 0xf6)] {
        let spoil = |text: &str| text.bytes().map(|byte| if byte == b'~' { stray } else { byte }).collect::<Vec<_>>();
        let text = named("Борис", black);
        import_warned(spoil(&text), NAMES_LINE, "is guessed");
        assert_eq!(import_warned(spoil(&format!("\u{feff}{text}")), NAMES_LINE, "not UTF-8").names.white, "Борис");
    }
}
