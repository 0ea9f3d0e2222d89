//! Names come through in any common encoding, or with a warning.

use encoding_rs::*;

use crate::support::{import, import_clean, import_warned, named};

#[test]
fn unicode_is_read_in_each_encoding_with_or_without_a_mark() {
    let text = named("Þórður", "Борис");
    let expected = import_clean(&text);
    assert_eq!(expected.names.black, "Борис");
    for text in [format!("\u{feff}{text}"), text] {
        assert_eq!(import_clean(&text), expected);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(import_clean(text.encode_utf16().flat_map(order).collect::<Vec<_>>()), expected);
        }
    }
}

#[test]
fn western_and_cyrillic_code_pages_are_told_apart() {
    let western = [("Þórður", "Sæþór"), ("Jörg", "François"), ("Á. Ó.", "Bo"), ("Väinö Pää", "Bo")];
    let cyrillic = [("Иван", "Пётр"), ("Ян", "Bo"), ("МишаPro", "А. Ким")];
    for (encoding, pairs) in [(WINDOWS_1252, &western[..]), (WINDOWS_1251, &cyrillic)] {
        for (white, black) in pairs {
            let text = named(white, black);
            assert_eq!(import_clean(encoding.encode(&text).0), import_clean(&text));
        }
    }
}

#[test]
fn a_name_cut_in_the_middle_of_a_letter_does_not_spoil_the_others() {
    let bytes = named("Ив~", "Ása").into_bytes().into_iter().map(|byte| if byte == b'~' { 0xd0 } else { byte });
    assert_eq!(import_clean(bytes.collect::<Vec<_>>()).names.black, "Ása");
}

#[test]
fn other_code_pages_are_read_with_no_warning_where_the_names_leave_no_doubt() {
    let files = [
        (SHIFT_JIS, "森川花子", "たけし"),
        (SHIFT_JIS, "鈴木一郎", "タナカ"),
        (WINDOWS_1254, "Şükrü", "Gökhan"),
        (WINDOWS_1254, "Barış", "Çağlar Yılmaz"),
        (WINDOWS_1253, "Γιώργος", "Μαρία"),
        (WINDOWS_1255, "יוסי כהן", "אבי לוי"),
    ];
    for (encoding, white, black) in files {
        let text = named(white, black);
        assert_eq!(import_clean(encoding.encode(&text).0), import_clean(&text));
    }
}

#[test]
fn a_guess_that_another_code_page_could_rival_is_warned_of() {
    let files = [
        (GBK, "王伟", "李明"),
        (GBK, "欧阳娜娜", "司马光"),
        (WINDOWS_1252, "Guðmundur", "Bo"),
        (WINDOWS_1254, "Aydın", "Can"),
        (WINDOWS_1251, "маша", "дима"),
        (WINDOWS_1255, "דוד", "משה"),
        (WINDOWS_1250, "Paweł", "Dvořák"),
        (EUC_KR, "김민수", "이영희"),
    ];
    for (encoding, white, black) in files {
        let names = import_warned(encoding.encode(&named(white, black)).0, 7, encoding.name()).names;
        assert_eq!([names.white, names.black], [white, black]);
    }
}

#[test]
fn a_name_that_is_too_short_to_tell_is_right_or_warned_of() {
    for (encoding, white) in
        [(WINDOWS_1254, "Şahin"), (WINDOWS_1250, "Kovač"), (WINDOWS_1257, "Šarūnas"), (KOI8_R, "иван")]
    {
        let imported = import(encoding.encode(&named(white, "Bo")).0);
        assert!(imported.names.white == white || imported.warnings.len() == 1, "{:?}", imported.names);
    }
}

#[test]
fn a_stray_byte_in_good_utf_8_is_warned_of() {
    let bytes = named("Борис", "J~rg").into_bytes().into_iter().map(|byte| if byte == b'~' { 0xf6 } else { byte });
    assert_eq!(import_warned(bytes.collect::<Vec<_>>(), 7, "not UTF-8").names.white, "Борис");
}
