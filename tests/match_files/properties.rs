//! What holds for every match and every file.

use kotra::formats::{mat, sgf, svg};
use kotra::matchplay::EventKind;
use kotra::rules::BySide;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::matches::random_match;
use crate::support::{NOW, SHORT_MATCH, SHORT_SGF, assert_sound, export, gammon, import, import_clean, state, story};

const SPLINTERS: [&str; 24] = [
    "\n",
    "\t",
    "                              ",
    ":",
    "(",
    ")",
    "/",
    ";",
    "\0",
    "Я",
    "99999999999",
    " 66: ",
    " 25/0(4) ",
    " 0/25 ",
    " ???? ",
    " Doubles => 4096 ",
    " Beavers ",
    " Takes ",
    " Drops ",
    " Losses ",
    " Wins 4294967295 points and the match ",
    "\n Game 1\n",
    "\n 0 point match\n",
    " 21: Illegal play (1;0;0;0;1;a;b;0;0;0;1;0;-1;-2;0;0;2;0;4;0;2;0;0;0;-4;5;0;0;0;-3;0;-5;0;0;0;0;1;1;0;0;) ",
];

#[test]
fn export_then_import_gives_the_same_games() {
    for seed in 0..42 {
        let events = random_match(seed);
        let again = import_clean(export(&events)).events;
        assert_eq!(story(&again), story(&events), "seed {seed}");
        let terms =
            |events| Some(state(events)).map(|state| (state.settings.terms.length, state.settings.terms.use_cube));
        assert_eq!(terms(&again), terms(&events), "seed {seed}");
    }
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut StdRng) {
    let at = rng.random_range(0..=bytes.len());
    let span = at..bytes.len().min(at + rng.random_range(1..80));
    match rng.random_range(0..8) {
        0 => drop(bytes.drain(span)),
        1 => drop(bytes.splice(at..at, bytes[span].to_vec())),
        2 => bytes.insert(at, rng.random()),
        3 | 4 => drop(bytes.splice(at..at, SPLINTERS.choose(rng).unwrap().bytes())),
        _ => bytes[at..].iter_mut().filter(|byte| byte.is_ascii_digit()).take(1).for_each(|digit| {
            *digit = rng.random_range(b'0'..=b'6');
        }),
    }
}

#[test]
fn a_mutated_file_is_refused_or_gives_a_sound_match_that_can_be_drawn_and_exported() {
    let mut rng = StdRng::seed_from_u64(1);
    let files = [SHORT_MATCH.to_owned(), gammon(0, "      Wins 2 points"), export(&random_match(9)[..60])];
    let (mut kept, mut refused) = (0, 0);
    for _ in 0..1_500 {
        let mut bytes = files.choose(&mut rng).unwrap().clone().into_bytes();
        (0..rng.random_range(1..=4)).for_each(|_| mutate(&mut bytes, &mut rng));
        let Ok(imported) = mat::read(&bytes, NOW) else {
            refused += 1;
            continue;
        };
        kept += 1;
        assert_sound(&imported);
        assert_sound(&import(export(&imported.events)));
        let last_move = imported.events.iter().rfind(|event| matches!(event.kind, EventKind::Moved { .. }));
        assert!(svg::board(&state(&imported.events), last_move, BySide::default()).ends_with("</svg>\n"));
    }
    assert!(kept > 1_400 && refused > 0, "{kept} kept and {refused} refused");
}

#[test]
fn a_mutated_sgf_file_is_refused_or_gives_a_sound_match() {
    let mut rng = StdRng::seed_from_u64(2);
    let with_setup = SHORT_SGF.replace(";W[64yuuo]", ";PL[W]DI[64];AE[a:y]AW[a][y][m]AB[b][b][y];CV[2]");
    let mut kept = 0;
    for _ in 0..1_000 {
        let mut bytes = with_setup.clone().into_bytes();
        (0..rng.random_range(1..=4)).for_each(|_| mutate(&mut bytes, &mut rng));
        if let Ok(imported) = sgf::read(&bytes, NOW) {
            assert_sound(&imported);
            kept += 1;
        }
    }
    assert!(kept > 800, "{kept} kept");
}

#[test]
fn a_long_run_of_any_splinter_is_read_to_its_end() {
    for splinter in SPLINTERS.into_iter().chain([": 1 ", "1", "win", "  1)", "(;", "     x"]) {
        let run = splinter.repeat(50_000 / splinter.len());
        for lead in ["Game 1\n", "Game 1\n a : 0  b : 0\n 1) 21: "] {
            match mat::read(format!("{lead}{run}").as_bytes(), NOW) {
                Ok(imported) => assert_sound(&imported),
                Err(error) => assert!(error.to_string().len() < 300, "{error}"),
            }
        }
    }
}
