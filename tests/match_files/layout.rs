//! However a file is spaced or spelt, it gives the same match.

use kotra::matchplay::{DiceSource, GameEnd, Length, MatchEnd, Status};
use kotra::rules::{BySide, Side};

use crate::support::{SHORT_MATCH, file, games, import_clean, import_warned, named, result, state, with_gaps};

#[track_caller]
fn assert_same_match(variant: impl AsRef<[u8]>) {
    let (found, expected) = (import_clean(variant), import_clean(SHORT_MATCH));
    assert_eq!((found.names, found.events), (expected.names, expected.events));
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    SHORT_MATCH.lines().map(change).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_clean_file_gives_a_finished_match_with_the_left_player_as_white() {
    let imported = import_clean(SHORT_MATCH);
    assert_eq!(imported.names, BySide::new("Ann".to_owned(), "Bo".to_owned()));
    let expected =
        [(Side::White, 1, GameEnd::Dropped), (Side::Black, 1, GameEnd::Dropped), (Side::Black, 4, GameEnd::Resigned)];
    assert_eq!(games(&imported.events), expected);
    assert_eq!(result(&imported.events), Some((Side::Black, MatchEnd::Score)));
    let state = state(&imported.events);
    assert_eq!(
        (state.status, state.score, state.settings.terms.length),
        (Status::Finished, BySide::new(1, 5), Length::Match(5))
    );
    assert_eq!(state.settings.dice_source, DiceSource::Manual);
}

#[test]
fn line_ends_blank_lines_and_letter_case_do_not_matter() {
    for end in ["\r\n", "\r", "\r\r\n", "   \n", "\n\n \n"] {
        assert_same_match(SHORT_MATCH.replace('\n', end));
    }
    assert_same_match(SHORT_MATCH.trim_end());
    assert_same_match(format!("{SHORT_MATCH}\u{1a}"));
    assert_same_match(SHORT_MATCH.to_uppercase().replace("ANN", "Ann").replace("BO ", "Bo "));
    assert_same_match(SHORT_MATCH.to_lowercase().replace("ann", "Ann").replace("bo ", "Bo "));
}

#[test]
fn titles_comments_and_footers_are_skipped() {
    let title = "Club final: 2 boards, start 19:30\n1. Round\nGame 7 of the series\nTakes place on Friday\n";
    assert_same_match(format!("{title}{SHORT_MATCH}\nPage: 1   of: 1\n"));
    assert_same_match(SHORT_MATCH.replace(" Game 2\n", " Game 2 (after lunch)\n; Time: 13 to: 14\n"));
    assert_same_match(SHORT_MATCH.replace("6/1 6/1\n", "6/1 6/1 ; Wins easily\n# 31: was close\n"));
}

#[test]
fn columns_may_be_anywhere_and_made_of_anything_blank() {
    assert_same_match(each_line(|line| format!("{:24}{line}", "")));
    assert_same_match(SHORT_MATCH.replace("  ", "    "));
    assert_same_match(SHORT_MATCH.replace(' ', "\u{a0}"));
    for tab in [4, 8] {
        assert_same_match(SHORT_MATCH.replace(&" ".repeat(tab), "\t"));
    }
    assert_same_match(each_line(|line| match line.split_at_checked(33).unwrap_or((line, "")) {
        (left, right) if left.contains(')') || line.contains("Wins") => {
            format!("{}\t{}\t{}", left[..4].trim(), left[4..].trim(), right.trim())
        }
        _ => line.to_owned(),
    }));
}

#[test]
fn columns_may_touch() {
    assert_same_match(SHORT_MATCH.replace("13/7   21:", "13/721:").replace("2                Takes", "2Takes"));
}

#[test]
fn a_file_that_has_lost_its_columns_is_read_by_whose_turn_it_is() {
    let rest = format!("{} Game 4\n Ann : 1      Bo : 5\n", SHORT_MATCH.replace("5 point", "7 point"));
    let whole = rest.replace(" and the match", "");
    let expected = import_clean(&whole);
    for gap in [" ", "\t"] {
        assert_eq!(import_clean(with_gaps(&whole, gap)), expected);
    }
    assert_eq!(import_clean(with_gaps(&whole, "\t").replace(")\tD", ")  D")), expected);
    assert_eq!(import_clean(whole.lines().map(str::trim_start).collect::<Vec<_>>().join("\n")), expected);
}

#[test]
fn a_last_resignation_that_has_lost_its_column_goes_to_the_race_leader_with_a_warning() {
    let file = file(1, &[("21: 13/10", "65: 24/13")]) + "Wins 1 point";
    let imported = import_warned(with_gaps(&file, " "), 5, "Black, who leads the race");
    assert_eq!(games(&imported.events), [(Side::Black, 1, GameEnd::Resigned)]);
}

#[test]
fn other_programs_words_mean_the_same() {
    let spellings = [
        ("Doubles => 2", "Doubles ==> 2"),
        ("Doubles => 2", "Doubles"),
        ("Drops", "Passes"),
        ("Takes", "Accepts"),
        ("4 points and the match", "4 point"),
        ("5 point match", "5-point match"),
        ("5 point match", "Match to 5 points"),
        (" 5 point match", "; [MatchLength \"5\"]"),
        ("62:", "6-2:"),
        (") ", ". "),
        (" Game 1\n", ""),
        (" Game 2\n", ""),
        (" : ", ": "),
    ];
    for (usual, other) in spellings {
        assert_same_match(SHORT_MATCH.replace(usual, other));
    }
}

#[test]
fn names_are_whatever_the_score_line_holds() {
    let names = ["Mary Ann Lee", "", "team:blue", "R2:3 D2", "ann,1650", "Ann (1650.5)", "Game 2", "; x", "1) 31", "7"];
    for name in names {
        assert_eq!(import_clean(named(name, "Bo")).names.white, name);
        assert_eq!(import_clean(named("Ann", name)).names.black, name);
    }
    assert_eq!(import_clean(named("A\u{7}n\u{0}n", "Bo")).names.white, "Ann");
    assert_eq!(import_clean(named(&"é".repeat(70), "Bo")).names.white, "é".repeat(60));
}

#[test]
fn players_who_change_columns_keep_their_colours() {
    let first = file(3, &[("31: 8/5 6/5", ""), ("Wins 1 point", "")]);
    let imported = import_clean(format!("{first} Game 2\n Bo : 0      Ann : 1\n  1) 31: 8/5 6/5\n      Wins 1 point"));
    assert_eq!(games(&imported.events), [(Side::White, 1, GameEnd::Resigned), (Side::Black, 1, GameEnd::Resigned)]);
}

#[test]
fn a_file_with_no_length_is_a_money_session() {
    let imported = import_warned(SHORT_MATCH.replace("5 point match", ""), 1, "money session");
    assert_eq!(state(&imported.events).settings.terms.length, Length::MONEY);
    assert_eq!(games(&imported.events), games(&import_clean(SHORT_MATCH).events));
}

#[test]
fn long_left_cells_do_not_move_the_right_column() {
    let long_play = format!("31: 8/5 6/5{}", " !".repeat(50));
    let rows = [("", "21: 13/11 24/23"), (&long_play, "42: 8/4 6/4"), ("", " Wins 1 point")];
    assert_eq!(games(&import_clean(file(3, &rows)).events), [(Side::Black, 1, GameEnd::Resigned)]);
}
