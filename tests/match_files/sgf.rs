//! `.sgf` files, as GNU Backgammon saves them.

use kotra::formats::mat::Imported;
use kotra::formats::sgf;
use kotra::matchplay::{EventKind, GameEnd};
use kotra::rules::{BySide, OFF, Side};

use crate::support::{NOW, SHORT_MATCH, SHORT_SGF, board, file, games, import, state, story};

/// A money game with these properties and nodes.
fn game(nodes: &str) -> String {
    format!("(;FF[4]GM[6]MI[length:0][game:0][ws:0][bs:0]PW[Ann]PB[Bo]{nodes})")
}

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Imported {
    sgf::read(&file, NOW).unwrap()
}

#[track_caller]
fn assert_same_match(variant: impl AsRef<[u8]>) {
    let (found, expected) = (read(variant), import(SHORT_MATCH));
    assert_eq!((found.names, found.events, found.warnings), (expected.names, expected.events, expected.warnings));
}

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, words: &str) {
    let refusal = sgf::read(&file, NOW).unwrap_err().to_string();
    assert!(refusal.contains(words), "{refusal}");
}

#[test]
fn a_file_gives_the_same_match_as_its_mat() {
    assert_same_match(SHORT_SGF);
    assert_same_match(format!("\u{feff}\r\n{}", SHORT_SGF.replace('\n', "\r\n").replace(';', "; ")));
    assert_same_match(format!("\u{feff}{SHORT_SGF}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
}

#[test]
fn analysis_comments_and_variations_are_skipped() {
    let analysis = r"A[0][lplo E ver 3 0.51 0C][lpad E ver 3 0.49 0C]MR[]LU[0.06]C[not (;W[double\]) :-) \\]";
    assert_same_match(SHORT_SGF.replace("B[43lplo]", &format!("B[43lplo]{analysis}")));
    assert_same_match(SHORT_SGF.replace(";W[double]\n;B[drop])", "(;W[double](;B[drop])(;B[take]))(;W[21xvxw]))"));
}

#[test]
fn names_are_unescaped_and_decoded() {
    assert_eq!(read(SHORT_SGF.replace("Ann", r"[A\]n\\n")).names.white, r"[A]n\n");
    let turkish = SHORT_SGF.replace("Ann", "Şahin").replace("UTF-8", "ISO-8859-9");
    let declared = read(encoding_rs::WINDOWS_1254.encode(&turkish).0);
    assert_eq!((declared.names.white.as_str(), declared.warnings), ("Şahin", vec![]));
    let misdeclared = read(encoding_rs::WINDOWS_1251.encode(&SHORT_SGF.replace("Ann", "Борис")).0);
    assert_eq!(misdeclared.names.white, "Борис");
}

#[test]
fn a_double_in_answer_to_a_double_is_a_beaver() {
    let rows = [("31: 8/5 6/5", "Doubles"), ("Beavers", "21: 13/10"), ("Wins 4 points", "")];
    let beaver = read(game("RE[W+4R];W[31hefe];B[double];W[double];B[take];B[21lo]"));
    assert_eq!((story(&beaver.events), beaver.warnings), (story(&import(file(0, &rows)).events), vec![]));
}

#[test]
fn an_automatic_double_counts_in_the_score() {
    let dropped = read(game("CV[2]RE[B+2];W[31hefe];B[double];W[drop]"));
    assert_eq!((games(&dropped.events), dropped.warnings), (vec![(Side::Black, 2, GameEnd::Dropped)], vec![]));
    assert_eq!(state(&read(game("CV[4]RE[W+8R];W[31hefe]")).events).score, BySide::new(8, 0));
}

#[test]
fn dice_that_are_set_are_a_roll_whether_or_not_they_are_played() {
    assert_eq!(read(game(";PL[W]DI[31];W[31hefe]")), read(game(";W[31hefe]")));
    let events = read(game(";W[31hefe];PL[B]DI[42]")).events;
    assert!(matches!(events[events.len() - 2].kind, EventKind::Rolled { side: Side::Black, .. }));
}

#[test]
fn a_position_set_after_a_roll_is_an_illegal_play() {
    let black = "AB[s][s][s][s][s][q][q][q][l][l][l][l][l][a][a]";
    let setup = format!(";PL[B]AE[a:y]AW[d][d][f][f][f][f][h][h][m][m][m][m][m][x][x]{black}");
    for roll in [";PL[W]DI[31]", ";W[31hefe]"] {
        let kept = read(game(&format!("{roll}{setup};B[21lo]")));
        assert_eq!(story(&kept.events), story(&import(file(0, &[("31: 8/4 6/4", "21: 13/10")])).events));
        assert_eq!(kept.warnings.len(), 1);
    }
}

#[test]
fn a_position_set_before_any_roll_starts_the_game() {
    let kept = read(game("RE[B+1];PL[B]AE[a:y]AW[a][b]AB[x];B[21xz]"));
    assert_eq!((games(&kept.events), kept.warnings), (vec![(Side::Black, 1, GameEnd::PlayedOut)], vec![]));
    assert_eq!(board(&kept.events).count(Side::White, OFF), 13);
}

#[test]
fn the_rules_are_those_named() {
    let settings = |rules: &str| {
        let events =
            read(game(&format!("{rules};W[31hefe]")).replace("length:0", "length:2").replace("ws:0", "ws:1")).events;
        (state(&events).settings.terms.use_cube, state(&events).game.unwrap().crawford)
    };
    assert_eq!(settings("RU[Crawford:CrawfordGame]"), (true, true));
    assert_eq!(settings("RU[NoCube]"), (false, false));
}

#[test]
fn damage_in_a_node_costs_a_warning_on_its_line() {
    for damaged in ["W[72xrrp]", "W[62xr?p]", "W[62xrr]", "W[]", "W 62xrrp"] {
        let kept = read(SHORT_SGF.replace("W[62xrrp]", damaged));
        assert_eq!((games(&kept.events), kept.warnings[0].line), (games(&read(SHORT_SGF).events), 3), "{damaged}");
    }
    assert_same_match(SHORT_SGF.replace("B[drop])", "B[drop]"));
}

#[test]
fn a_file_that_is_cut_short_keeps_what_it_has() {
    let kept = read(SHORT_SGF.split_once("qwsw").unwrap().0);
    assert_eq!(state(&kept.events).score, BySide::new(1, 5));
    let warnings: Vec<_> = kept.warnings.iter().map(|warning| (warning.line, warning.detail.as_str())).collect();
    assert_eq!(warnings, [(14, "game 3: the file stops in the middle of this game")]);
}

#[test]
fn other_games_and_second_matches_are_refused() {
    assert_refused("(;FF[4]GM[1]SZ[19];B[pd])", "of Go");
    assert_refused("(;FF[4]SZ[19];B[pd];W[dp])", "of Go");
    assert_refused(game("RU[Crawford:Hypergammon3]"), "only backgammon and Nackgammon");
    assert_refused(SHORT_SGF.repeat(2), "line 20: a second match");
}

#[test]
fn a_file_may_have_eight_megabytes_and_twenty_thousand_events() {
    let padded = |size: usize| SHORT_SGF.replacen("PW", &format!("C[{}]PW", "x".repeat(size - SHORT_SGF.len() - 3)), 1);
    assert_same_match(padded(8 << 20));
    assert_refused(padded((8 << 20) + 1), "larger than 8 MB");
    assert_refused(game(&";W[65];B[65]".repeat(20_000)), "20,000 events");
    assert_refused("(;GM[6])".repeat(30_000), "20,000 events");
}
