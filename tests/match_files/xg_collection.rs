//! Real `.xg` files. They are other people's, and so are kept outside the project.

use std::path::PathBuf;
use std::{env, fs};

use chrono::Utc;
use kotra::formats::mat::{self, Imported};
use kotra::formats::xg;
use kotra::matchplay::{EventKind, MatchEnd};
use kotra::rules::{BySide, Side};
use serde_json::{Value, json};

use crate::support::{NOW, games, result, state};

#[test]
#[ignore = "needs the folder of .xg files named by KOTRA_XG_FILES"]
fn real_files_give_their_games_with_no_warning_and_are_duplicates_of_their_exports() {
    let folder = PathBuf::from(env::var_os("KOTRA_XG_FILES").expect("KOTRA_XG_FILES names a folder"));
    let all: Vec<Value> = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(!all.is_empty());
    for expected in all {
        let file = fs::read(folder.join(expected["file"].as_str().unwrap())).unwrap();
        let mut imported = xg::read(&file, NOW).unwrap();
        let day = imported.date_as_written(Utc::now()).unwrap().date_naive();
        let Imported { names, events, warnings, .. } = imported;
        let player = |side| if side == Side::White { "player1" } else { "player2" };
        let game = |(winner, points, _)| json!({ "winner": player(winner), "points": points });
        let is_roll = |kind: &&EventKind| matches!(kind, EventKind::Rolled { .. } | EventKind::OpeningRolled { .. });
        let found = json!({
            "player1": names.white, "player2": names.black, "date": day.to_string(),
            "length": state(&events).settings.terms.length.number(),
            "games": games(&events).into_iter().map(game).collect::<Vec<_>>(),
            "rolls": events.iter().map(|event| &event.kind).filter(is_roll).count(),
        });
        found.as_object().unwrap().iter().for_each(|(field, value)| assert_eq!(value, &expected[field], "{field}"));
        assert_eq!((warnings, result(&events).map(|(_, reason)| reason)), (vec![], Some(MatchEnd::Score)));

        let exported = mat::write(&events, BySide::new(names.white.as_str(), names.black.as_str())).unwrap();
        let fingerprint = |file: &[u8]| kotra::fuzzing::import(file, Utc::now()).unwrap().fingerprint();
        assert_eq!(fingerprint(exported.as_bytes()), fingerprint(&file));
    }
}
