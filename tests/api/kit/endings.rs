//! Short matches, which an unoptimised engine can afford.

use super::*;

/// A position near the end of a game, since an unoptimised bot thinks long about a full board.
pub fn ending(variant: &str) -> Value {
    match variant {
        "backgammon" => board(15, &[(8, 1), (6, 2)], &[(7, 1), (19, 2)]),
        "long_nardy" => board(15, &[(8, 1), (6, 2)], &[(21, 1), (18, 2)]),
        _ => board(6, &[(1, 1), (2, 1)], &[(14, 1), (16, 1), (21, 1)]),
    }
}

/// A finished match in which White blunders with 2-1, Black misses a double, and Black then wins.
pub async fn blundered(white: &Client, black: &Client, settings: Value) -> Table {
    let start = json!({ "board": board(15, &[(2, 1), (1, 1)], &[(21, 1), (24, 1)]), "turn": "white" });
    let race = json!({ "variant": "backgammon", "length": 3, "dice_source": "manual", "start": start });
    let table = Table::start(white, black, merged(race, settings)).await;
    table.throw_and_play("white", [1, 2], "2/1 1/off").await.expect(200);
    table.throw_and_play("black", [6, 5], "4/off 1/off").await.expect(200);
    table.act("white", "forfeit").await;
    table
}

impl Client {
    /// Asks for a match's analysis, and waits until it is done.
    pub async fn analysis_of(&self, path: &str) -> Value {
        let asked = self.command(path, "analysis").await;
        assert!(matches!(asked.status, 200 | 202), "{}", asked.text);
        let analysis = self.read(&format!("{path}/analysis?wait=60")).await;
        assert_eq!(analysis["status"], "done");
        analysis
    }
}

#[track_caller]
pub fn assert_near(actual: &Value, expected: f64, margin: f64) {
    assert!(actual.as_f64().is_some_and(|actual| (actual - expected).abs() <= margin), "{actual} is not {expected}");
}
