//! Files as a dozen programs and sites write them. They are other people's, and so are kept outside the project.

use std::path::PathBuf;
use std::{env, fs};

use kotra::formats::mat;
use kotra::matchplay::GameEnd;
use kotra::rules::Side;
use serde::Deserialize;

use crate::support::{NOW, assert_sound, export, games, import, result, state, story};

/// An entry in the folder's `expected.json`.
#[derive(Deserialize)]
pub struct Expected {
    pub file: String,
    pub players: [String; 2],
    length: u32,
    /// `None` for a money session.
    finished: Option<bool>,
    pub all_plays_legal: bool,
    pub games: Vec<ExpectedGame>,
    note: Option<String>,
}

#[derive(Deserialize)]
pub struct ExpectedGame {
    winner: String,
    /// GNU Backgammon's reading.
    pub points: u32,
    text_points: u32,
    ended_by: String,
}

pub fn collection() -> impl Iterator<Item = (Expected, Vec<u8>)> {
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
        assert_eq!(state(&imported.events).settings.terms.length.number(), expected.length);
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
        // The points of a game that ends the match are no matter for doubt.
        let before_the_end = &expected.games[..expected.games.len() - usize::from(expected.finished == Some(true))];
        let is_clean = expected.all_plays_legal && before_the_end.iter().all(|game| game.points == game.text_points);
        let (guesses, others): (Vec<_>, Vec<_>) =
            imported.warnings.iter().partition(|warning| warning.detail.contains("encoding is guessed"));
        assert_eq!((guesses.is_empty(), others.is_empty()), (str::from_utf8(&file).is_ok(), is_clean));
        assert_eq!(story(&import(export(&imported.events)).events), story(&imported.events));
    }
}
