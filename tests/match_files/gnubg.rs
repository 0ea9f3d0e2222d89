//! GNU Backgammon reads what Kotra exports, and Kotra reads what it saves.

use std::fs;
use std::process::{Command, Stdio};

use kotra::formats::mat;
use kotra::matchplay::{Event, GameEnd, MatchEnd};
use kotra::rules::BySide;

use crate::matches::{Table, backgammon, random_match};
use crate::support::{export, file, games, gammon, import, result, state};

pub const NAMES: [(&str, &str); 4] = [
    ("Þórður Ægisson", "Sæunn"),
    ("Александра Константиновна", "Константинопольский"),
    ("", ""),
    ("Game 2: \"x\"", "a:b"),
];

/// Has GNU Backgammon import `file` and then obey `commands`, which save a file named `theirs`.
/// Gives what it said, less the board that it draws, and that file if there is one.
pub fn run_gnubg(file: &[u8], jacoby: bool, commands: &str) -> (Vec<String>, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("ours.mat"), file).unwrap();
    let jacoby = if jacoby { "on" } else { "off" };
    let commands = format!("set display off\nset jacoby {jacoby}\nimport mat ours.mat\n{commands}\n");
    fs::write(folder.path().join("commands"), commands).unwrap();
    // Debian keeps it outside the usual path.
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap_or_default());
    let output = Command::new("gnubg")
        .args(["--tty", "--quiet", "--no-rc", "--commands", "commands"])
        .current_dir(&folder)
        .envs([("PATH", path.as_str()), ("LC_ALL", "C.UTF-8")])
        .env("HOME", folder.path())
        .stdin(Stdio::null())
        .output()
        .expect("gnubg is installed");
    let [said, complained] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let after_setup = said.lines().skip_while(|line| !line.contains("Jacoby")).skip(1);
    let is_board = |line: &str| matches!(line, "" | "No game in progress.") || line.starts_with([' ', 'v', '^']);
    let remarks = complained.lines().chain(after_setup.filter(|line| !is_board(line))).map(str::to_owned).collect();
    (remarks, fs::read(folder.path().join("theirs")).ok())
}

pub fn saved_as_sgf(file: &str) -> String {
    String::from_utf8(run_gnubg(file.as_bytes(), false, "save match theirs").1.unwrap()).unwrap()
}

/// Checks that GNU Backgammon has nothing to say before the score, and that the score is ours. Gives its export.
#[track_caller]
fn assert_same_score(events: &[Event], (white, black): (&str, &str)) -> Vec<u8> {
    let file = mat::write(events, BySide::new(white, black)).unwrap();
    let (remarks, export) = run_gnubg(file.as_bytes(), false, "show score\nexport match mat theirs");
    // What follows the score is about its own export.
    let remark = &remarks[0];
    assert!(remark.starts_with("The score"), "{remarks:#?}\n{file}");
    let scores = remark.split_once(" is: ").and_then(|(_, rest)| rest.split(" (").next()?.split_once(", "));
    let points = |text: &str| text.rsplit(' ').next()?.parse().ok();
    let score = scores.and_then(|(white, black)| Some(BySide::new(points(white)?, points(black)?)));
    assert_eq!(score, Some(state(events).score), "{remark}\n{file}");
    export.unwrap()
}

#[test]
#[ignore = "needs GNU Backgammon"]
fn gnubg_reads_played_matches_to_the_same_score_and_results_with_no_warning() {
    let (mut game_ends, mut match_ends) = (Vec::new(), Vec::new());
    for seed in 0..60 {
        let events = random_match(seed);
        let theirs = import(assert_same_score(&events, NAMES[usize::from(seed / 2) % NAMES.len()])).events;
        assert_eq!(games(&theirs), games(&events), "seed {seed}");
        game_ends.extend(games(&events).into_iter().map(|(.., reason)| reason));
        match_ends.push(result(&events).map(|(_, reason)| reason));
    }
    assert!([GameEnd::PlayedOut, GameEnd::Dropped, GameEnd::Resigned].iter().all(|end| game_ends.contains(end)));
    let ends = [None, Some(MatchEnd::Score), Some(MatchEnd::Forfeit), Some(MatchEnd::Timeout)];
    assert!(ends.iter().all(|end| match_ends.contains(end)));
}

#[test]
#[ignore = "needs GNU Backgammon"]
fn gnubg_reads_a_match_that_has_not_begun() {
    assert_same_score(&Table::open(backgammon(3), 1).events, NAMES[0]);
}

#[test]
#[ignore = "needs GNU Backgammon"]
fn gnubg_reads_beavers_and_the_resignation_of_a_won_game() {
    let beavers = [("31: 8/5 6/5", "Doubles"), ("Beavers", "Raccoons"), ("", "21: 13/10"), ("Wins 16 points", "")];
    let resigned = gammon(3, &format!("{:34}Wins 1 point", "")).replace("66: 2/off 1/off(3)", "66:");
    for file in [file(0, &beavers), resigned] {
        assert_same_score(&import(file).events, NAMES[0]);
    }
}

#[test]
#[ignore = "needs GNU Backgammon"]
fn gnubg_follows_the_board_through_illegal_plays_by_both_sides() {
    // Each play from the bar is legal only on the board that the illegal play before it left.
    let rows = [
        ("21: 24/22 24/23", "41: 6/3* 6/off"),
        ("41: 25/21 8/7", "21: 6/4* 4/3"),
        ("65: 13/9", "21: 13/10"),
        ("52: 25/20 9/7", "21: 10/7"),
        ("", "Wins 2 points"),
    ];
    let imported = import(file(3, &rows));
    assert_eq!(imported.warnings.iter().map(|warning| warning.line).collect::<Vec<_>>(), [4, 6]);
    assert_same_score(&imported.events, NAMES[0]);
}

#[test]
#[ignore = "needs GNU Backgammon"]
fn gnubg_loses_what_the_manual_says_that_it_does() {
    let exported = |length| export(&Table::joined(backgammon(length), 1).events);
    assert!(saved_as_sgf(&exported(64)).contains("[length:64]"));
    let (remarks, _) = run_gnubg(exported(65).as_bytes(), false, "");
    assert!(remarks[0].contains("Invalid match length 65"), "{remarks:?}");

    let tags = "; [Crawford \"Off\"]\n; [CubeLimit \"1\"]\n";
    let one_short = file(3, &[("31: 8/5 6/5", "")]).replace("Ann : 0", "Ann : 2");
    let saved = saved_as_sgf(&export(&import(format!("{tags}{one_short}")).events).replace("Ann", "Ann,1650"));
    assert!(saved.contains("RU[Crawford:CrawfordGame]") && saved.contains("PW[Ann]"), "{saved}");
}
