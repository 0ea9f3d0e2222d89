//! Two imports have one fingerprint if they have the same players, plays and winners.
//!
//! Fingerprints belong to the server, so these alone among the tests of match files need it.

use kotra::formats::mat::{self, Imported};
use kotra::fuzzing::{self, Kept};
use kotra::rules::BySide;

use crate::collection::collection;
use crate::gnubg::{NAMES, run_gnubg, saved_as_sgf};
use crate::matches::random_match;
use crate::support::{NOW, SHORT_MATCH, SHORT_SGF, export, file, games, gammon, import, named};

/// A file of any kind, as the server would keep it.
#[track_caller]
fn keep(file: impl AsRef<[u8]>) -> Kept {
    fuzzing::import(file.as_ref(), NOW).unwrap()
}

fn fingerprint(file: impl AsRef<[u8]>) -> [u8; 16] {
    keep(file).fingerprint()
}

/// Stored fingerprints are compared with new ones.
#[test]
fn a_fingerprint_changes_only_with_a_migration() {
    assert_eq!(hex::encode(fingerprint(SHORT_MATCH)), "de0ba9b2baa9d2b11fa7a2f793b057e4");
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

#[test]
fn another_winner_or_none_makes_another_match() {
    let opening = ("31: 8/5 6/5", "42: 8/4 6/4");
    let forfeited_by = |player| format!("; [Forfeit \"Player {player}\"]\n{}", file(5, &[opening]));
    let (ann_wins, bo_wins) = (file(5, &[opening, ("Wins 1 point", "")]), file(5, &[opening, ("", "Wins 1 point")]));
    assert_ne!(fingerprint(&ann_wins), fingerprint(&bo_wins));
    assert_ne!(fingerprint(&ann_wins), fingerprint(file(5, &[opening])));
    assert_ne!(fingerprint(forfeited_by(1)), fingerprint(forfeited_by(2)));
    assert_eq!(fingerprint(ann_wins.replace("1 point", "2 points")), fingerprint(ann_wins));
}

#[track_caller]
fn assert_same_match(theirs: &Kept, ours: &Kept) {
    assert_eq!(theirs.warnings, []);
    assert_eq!((games(&theirs.events), theirs.fingerprint()), (games(&ours.events), ours.fingerprint()));
}

#[test]
#[ignore = "needs GNU Backgammon"]
fn what_gnubg_saves_of_an_export_is_the_same_match() {
    for seed in (0..24).step_by(2) {
        let (white, black) = NAMES[usize::from(seed / 2) % NAMES.len()];
        let ours = mat::write(&random_match(seed), BySide::new(white, black)).unwrap();
        // `saved_as_sgf` also shows that no name is cut in the middle of a letter.
        assert_same_match(&keep(saved_as_sgf(&ours)), &keep(ours));
    }
}

#[test]
#[ignore = "needs GNU Backgammon"]
fn a_match_that_gnubg_has_analysed_is_the_same_match() {
    let commands = "set analysis chequerplay eval plies 0\nset analysis cubedecision eval plies 0\nanalyse match";
    let analysed =
        run_gnubg(export(&keep(SHORT_MATCH).events).as_bytes(), false, &format!("{commands}\nsave match theirs"))
            .1
            .unwrap();
    assert!(analysed.windows(3).any(|property| property == b"DA["));
    assert_same_match(&keep(analysed), &keep(SHORT_MATCH));
}

#[test]
#[ignore = "needs the folder of match files named by KOTRA_MATCH_FILES"]
fn files_from_other_programs_are_duplicates_of_their_exports() {
    for (expected, file) in collection() {
        let Imported { names, events, .. } = import(&file);
        let exported = mat::write(&events, BySide::new(names.white.as_str(), names.black.as_str())).unwrap();
        assert_eq!(fingerprint(exported), fingerprint(file), "{}", expected.file);
    }
}

#[test]
#[ignore = "needs GNU Backgammon, and the folder of match files named by KOTRA_MATCH_FILES"]
fn files_from_other_programs_saved_as_sgf_give_the_same_games_and_are_duplicates() {
    // GNU Backgammon aborts on an empty name.
    for (expected, file) in collection().filter(|(expected, _)| !expected.players.contains(&String::new())) {
        println!("{}", expected.file);
        let jacoby = !String::from_utf8_lossy(&file).contains("[Jacoby \"Off\"]");
        let (remarks, sgf) = run_gnubg(&file, jacoby, "save match theirs");
        let (ours, theirs) = (keep(file), keep(sgf.unwrap()));
        assert_eq!(theirs.names, ours.names);
        // Its own points differ from the text's for a forfeit.
        let our_games = games(&ours.events).into_iter().zip(&expected.games);
        let wanted: Vec<_> = our_games.map(|((winner, _, reason), game)| (winner, game.points, reason)).collect();
        assert_eq!(games(&theirs.events), wanted);
        // It leaves out the plays that it finds illegal, and then has not saved the same ones.
        let left_out = remarks.iter().filter(|remark| remark.contains("Invalid move")).count();
        assert!(theirs.fingerprint() == ours.fingerprint() || (!expected.all_plays_legal && left_out > 1));
    }
}
