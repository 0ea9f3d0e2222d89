//! Two imports have one fingerprint if they have the same players and plays.

use kotra::formats::mat;
use kotra::rules::BySide;

use crate::support::{SHORT_MATCH, SHORT_SGF, file, gammon, import, keep, named};

fn fingerprint(file: impl AsRef<[u8]>) -> [u8; 16] {
    keep(file).fingerprint()
}

/// Stored fingerprints are compared with new ones.
#[test]
fn a_fingerprint_never_changes() {
    assert_eq!(hex::encode(fingerprint(SHORT_MATCH)), "3dee4083ef43dbaee69e629b6f790890");
}

#[test]
fn format_columns_letter_case_and_date_do_not_count() {
    let dated = format!("; [EventDate \"1970.01.01\"]\n{SHORT_MATCH}");
    for same in [SHORT_SGF, &named("ANN", "bo"), &named("Ann,1650", "Bo"), &dated, &SHORT_MATCH.replace("62:", "26:")] {
        assert_eq!(fingerprint(same), fingerprint(SHORT_MATCH), "{same}");
    }
    let ann_left = file(1, &[("31: 8/5 6/5", "42: 8/4 6/4"), ("65: 24/13", "")]);
    let ann_right = file(1, &[("", "31: 8/5 6/5"), ("42: 8/4 6/4", "65: 24/13")]);
    assert_ne!(fingerprint(&ann_left), fingerprint(&ann_right));
    assert_eq!(fingerprint(ann_left), fingerprint(ann_right.replace("Bo", "Ann").replacen("Ann", "Bo", 1)));
}

#[test]
fn an_export_is_the_same_match_whatever_it_does_to_names() {
    for name in ["", "team:blue", "Александра Константиновна"] {
        let original = named(name, "Bo");
        let exported = mat::write(&import(&original).events, BySide::new(name, "Bo")).unwrap();
        assert_eq!(fingerprint(exported), fingerprint(original), "{name}");
    }
}

#[test]
fn a_last_play_that_is_forced_may_be_left_unwritten() {
    let played_out = gammon(3, "      Wins 2 points");
    assert_eq!(fingerprint(played_out.replace("66: 2/off 1/off(3)", "66:")), fingerprint(played_out));
}

#[test]
fn any_other_player_play_double_or_length_makes_another_match() {
    let changes = [
        ("Ann", "Anna"),
        ("Ann", "Ann, Lee"),
        ("21: 13/11 6/5", "21: 13/10"),
        ("21: 13/11 6/5", ""),
        ("43: 13/9 13/10", "43: 13/9 24/21"),
        ("  2)  Doubles => 2                Takes\n", ""),
        ("5 point", "7 point"),
    ];
    for (usual, other) in changes {
        assert_ne!(fingerprint(SHORT_MATCH.replace(usual, other)), fingerprint(SHORT_MATCH), "{other}");
    }
    assert_ne!(fingerprint(file(1, &[("31:", "")])), fingerprint(file(1, &[("42:", "")])));
}
