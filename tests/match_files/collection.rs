//! Files as a dozen programs and sites write them. They are other people's, and so are kept outside the project.

use std::path::PathBuf;
use std::{env, fs};

use kotra::formats::mat;
use kotra::matchplay::GameEnd;
use kotra::rules::{BySide, Side};
use serde::Deserialize;

use crate::gnubg::run_gnubg;
use crate::support::{NOW, assert_sound, export, games, import, keep, result, state, story};

/// An entry in the folder's `expected.json`.
#[derive(Deserialize)]
struct Expected {
    file: String,
    players: [String; 2],
    length: u32,
    /// `None` for a money session.
    finished: Option<bool>,
    all_plays_legal: bool,
    games: Vec<ExpectedGame>,
    note: Option<String>,
}

#[derive(Deserialize)]
struct ExpectedGame {
    winner: String,
    /// GNU Backgammon's reading.
    points: u32,
    text_points: u32,
    ended_by: String,
}

fn collection() -> impl Iterator<Item = (Expected, Vec<u8>)> {
    let folder = PathBuf::from(env::var_os("KOTRA_MATCH_FILES").expect("KOTRA_MATCH_FILES names a folder"));
    let all: Vec<Expected> = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(!all.is_empty());
    all.into_iter().map(move |expected| {
        let file = fs::read(folder.join(&expected.file)).unwrap();
        (expected, file)
    })
}

#[test]
#[ignore = "needs the folder of match files named by KOTRA_MATCH_FILES"]
fn files_from_other_programs_import_with_the_expected_results() {
    for (expected, file) in collection() {
        println!("{}", expected.file);
        let imported = mat::read(&file, NOW).unwrap();
        imported.warnings.iter().for_each(|warning| println!("  line {}: {}", warning.line, warning.detail));
        assert_sound(&imported);
        assert_eq!([&imported.names.white, &imported.names.black], expected.players.each_ref());
        assert_eq!(state(&imported.events).settings.length, expected.length);
        assert_eq!(result(&imported.events).is_some(), expected.finished == Some(true));

        let found = games(&imported.events);
        assert_eq!(found.len(), expected.games.len());
        let text_is_right = expected.note.is_some_and(|note| note.contains("the text is right"));
        for ((winner, points, reason), game) in found.into_iter().zip(&expected.games) {
            assert_eq!(winner, if game.winner == "left" { Side::White } else { Side::Black });
            assert_eq!(points, if text_is_right { game.text_points } else { game.points });
            match game.ended_by.as_str() {
                "bearoff" => assert_eq!(reason, GameEnd::PlayedOut),
                "drop" => assert_eq!(reason, GameEnd::Dropped),
                "resignation" => assert_eq!(reason, GameEnd::Resigned),
                other => assert_eq!(other, "unknown"),
            }
        }
        let is_clean = expected.all_plays_legal && expected.games.iter().all(|game| game.points == game.text_points);
        let (guesses, others): (Vec<_>, Vec<_>) =
            imported.warnings.iter().partition(|warning| warning.detail.contains("encoding is guessed"));
        assert_eq!((guesses.is_empty(), others.is_empty()), (str::from_utf8(&file).is_ok(), is_clean));
        assert_eq!(story(&import(export(&imported.events)).events), story(&imported.events));
        let names = imported.names;
        let exported = mat::write(&imported.events, BySide::new(&names.white, &names.black)).unwrap();
        assert_eq!(keep(exported).fingerprint(), keep(file).fingerprint());
    }
}

#[test]
#[ignore = "needs GNU Backgammon, and the folder of match files named by KOTRA_MATCH_FILES"]
fn those_files_saved_as_sgf_give_the_same_games_and_are_duplicates() {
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
