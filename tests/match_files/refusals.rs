//! What cannot be read is refused with its line and its cause.

use kotra::formats::mat;

use crate::support::{NOW, SHORT_MATCH, file, import};

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, line: u32, words: &str) {
    let error = mat::read(file.as_ref(), NOW).unwrap_err();
    let message = error.to_string();
    assert!(message.starts_with(&format!("line {line}: ")) && message.contains(words), "{message}");
    assert_eq!((error.line, error.is_too_large()), (line, false));
}

#[test]
fn a_file_with_no_game_is_refused() {
    for bytes in [&b""[..], b"Dear Ann,\n", b"7 point match\n", b"(;FF[4]GM[6])", &[0xff, 0xfe, 0x00], &[0; 64]] {
        assert_refused(bytes, 1, "no game found");
    }
}

#[test]
fn other_games_and_second_matches_are_refused() {
    assert_refused(format!("; [Variation \"HyperGammon (3)\"]\n{SHORT_MATCH}"), 1, "only backgammon and Nackgammon");
    assert_refused(file(1, &[]) + "; Set Pos=-b----E-C---eE---c-e----B-/0", 4, "Set Pos");
    assert_refused(SHORT_MATCH.repeat(2), 28, "second match");
}

#[test]
fn a_result_with_no_column_and_no_clue_is_refused() {
    assert_refused("1 point match\nGame 1\nA : 0 B : 0\n1) 21: 13/10 21: 13/10\nWins 1 point", 5, "lost its spacing");
}

#[test]
fn the_cube_has_a_ceiling() {
    assert_refused(file(0, &[("Doubles", "Beavers"); 20]), 11, "cannot go above 32768");
}

#[test]
fn a_file_over_a_megabyte_is_too_large() {
    let mut bytes = SHORT_MATCH.as_bytes().to_vec();
    bytes.resize(1 << 20, b' ');
    assert_eq!(import(&bytes), import(SHORT_MATCH));
    bytes.push(b' ');
    assert!(mat::read(&bytes, NOW).unwrap_err().is_too_large());
}

#[test]
fn a_match_of_more_than_twenty_thousand_events_is_too_large() {
    // Each row is four events, and the match and its game have four more.
    let passes = |rows| file(1, &vec![("65:", "65:"); rows]);
    assert_eq!(import(passes(4_998) + "4999) 65: 24/13  65: 24/13").events.len(), 20_000);
    for rows in [5_000, 20_000] {
        assert!(mat::read(passes(rows).as_bytes(), NOW).unwrap_err().is_too_large());
    }
}
