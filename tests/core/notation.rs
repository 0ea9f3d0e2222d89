//! Plays as players type them, and as other programs print them.

use kotra::formats::notation::parse;
use kotra::rules::Variant::Backgammon;
use kotra::rules::{PlayError, Side};

use crate::backgammon::opening;
use crate::literal::given;

#[test]
fn case_commas_spaces_and_dashes_do_not_matter() {
    for text in ["24/18 13/11", "13/11 24/18", "24-18, 13-11", " 24/18,13/11\n", "24 / 18\t13 - 11", "24/18\u{a0}13/11"]
    {
        opening(62).writes(text, "24/18 13/11");
    }
}

#[test]
fn the_bar_and_off_go_by_name_letter_or_number() {
    for text in ["bar/22* 13/7", "Bar/22 13/7", "BAR-22*, 13-7", "25/22 13/7", "b/22 * 13/7"] {
        given(Backgammon, "bar 13", "22 19x14", 63).writes(text, "bar/22* 13/7");
    }
    for text in ["6/off 5/off", "6/Off 5/OFF", "6/0 5/0", "5-o 6-o"] {
        given(Backgammon, "6 5 1", "19x15", 65).writes(text, "6/off 5/off");
    }
}

#[test]
fn repeated_parts_are_counted() {
    for text in ["8/5(2) 6/3(2)", "8/5 6/3 8/5 6/3", "6/3 (2), 8/5( 2 )"] {
        opening(33).writes(text, "8/5(2) 6/3(2)");
    }
    opening(33).writes("13/10(2) 10/7(2)", "13/7(2)").writes("13/10(4)", "13/10(4)");
    for text in ["8/5*(2) 6/3(2)", "8/5(2)* 6/3(2)", "8/5 8/5* 6/3(2)"] {
        given(Backgammon, "8x2 6x2", "5 19x14", 33).writes(text, "8/5*(2) 6/3(2)");
    }
}

#[test]
fn a_hit_on_the_way_is_made_only_if_named() {
    given(Backgammon, "24 6", "18 20x14", 65)
        .leaves("24/13", "13 6", "18 20x14")
        .leaves("24/18/13", "13 6", "bar 20x14")
        .writes("24/18* 18/13", "24/18*/13")
        .writes("24/19/13", "24/13");
}

#[test]
fn a_hit_that_cannot_be_avoided_need_not_be_named() {
    given(Backgammon, "24 6", "18 19x14", 65).writes("24/13", "24/18*/13");
}

#[test]
fn a_choice_between_two_hits_is_ambiguous() {
    given(Backgammon, "24 6", "18 19 20x13", 65).fails("24/13", PlayError::Ambiguous).writes("24/19/13", "24/19*/13");
}

#[test]
fn a_part_may_wait_for_another_between_its_steps() {
    given(Backgammon, "barx2", "19x15", 22).writes("bar/21(2)", "bar/21(2)");
    given(Backgammon, "8x2", "19x15", 44).writes("8/off(2)", "8/off(2)");
}

#[test]
fn text_that_is_not_notation_is_quoted_in_the_error() {
    for text in ["13", "13/", "/7", "26/20", "13/7(0)", "13/7(5)", "13/7(2", "a/b", "13//7", "999/1", "13/7\0", "ég/þú"]
    {
        let error = parse(Backgammon, Side::White, text).expect_err(text).to_string();
        assert!(error.starts_with(&format!("cannot read `{text}`")), "{error}");
    }
}

#[test]
fn endless_text_gets_a_short_error() {
    for text in ["13/7 ".repeat(10_000), "1/".repeat(10_000) + "1", "þ".repeat(10_000)] {
        assert!(parse(Backgammon, Side::White, &text).unwrap_err().to_string().len() < 200);
    }
}
