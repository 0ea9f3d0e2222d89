//! Conformance cases. The backgammon answers are GNU Backgammon 1.07's; the others come from a
//! separate implementation of the rules.

use kotra::rules::{Board, BySide, Dice, Position, Side, Variant};
use serde_json::Value;
use sha2::{Digest, Sha256};

pub fn rows(file: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(format!("{}/tests/vectors/{file}.jsonl", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn position(row: &Value) -> Position {
    let variant = match row["variant"].as_str().unwrap() {
        "icelandic" => Variant::Icelandic,
        "icelandic_traditional" => Variant::IcelandicTraditional,
        "backgammon" => Variant::Backgammon,
        _ => Variant::LongNardy,
    };
    let count = |field: &str| row["board"][field].as_u64().unwrap() as u8;
    let board = Board {
        points: serde_json::from_value(row["board"]["points"].clone()).unwrap(),
        bar: BySide::new(count("white_bar"), count("black_bar")),
        off: BySide::new(count("white_off"), count("black_off")),
    };
    let turn = if row["turn"] == "white" { Side::White } else { Side::Black };
    Position::new(variant, board, turn).unwrap_or_else(|error| panic!("{error}: {row}"))
}

pub fn dice(row: &Value) -> Option<Dice> {
    Dice::new(row["dice"][0].as_u64()? as u8, row["dice"][1].as_u64()? as u8)
}

fn digest<'a>(boards: impl Iterator<Item = &'a Board>) -> String {
    let line = |board: &Board| {
        let counts = [board.bar.white, board.bar.black, board.off.white, board.off.black].map(|count| count as i8);
        board.points.iter().chain(&counts).map(i8::to_string).collect::<Vec<_>>().join(",")
    };
    let mut lines: Vec<_> = boards.map(line).collect();
    lines.sort();
    hex::encode(&Sha256::digest(lines.join("\n"))[..8])
}

fn check_plays(file: &str) {
    let rows = rows(file);
    assert_eq!(rows.len(), 1000);
    for row in rows {
        let plays = position(&row).plays(dice(&row).unwrap());
        assert_eq!(row["plays"], plays.len(), "{row}");
        assert_eq!(row["digest"], digest(plays.iter().map(|play| play.board())), "{row}");
    }
}

#[test]
fn icelandic_plays_agree() {
    check_plays("plays-icelandic");
}

#[test]
fn traditional_icelandic_plays_agree() {
    check_plays("plays-icelandic-traditional");
}

#[test]
fn backgammon_plays_agree() {
    check_plays("plays-backgammon");
}

#[test]
fn long_nardy_plays_agree() {
    check_plays("plays-long-nardy");
}
