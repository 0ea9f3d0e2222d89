//! The walk-throughs of the README and the manual, run as they are written.

use std::process::Command;

use nix::sys::signal::Signal;
use serde_json::Value;

use crate::support::{Server, TestDatabase};

#[tokio::test]
async fn the_walk_through_plays_a_match_that_outlives_a_restart() {
    let (_, rest) = include_str!("../../README.md").split_once("```bash\n").unwrap();
    let (script, _) = rest.split_once("```").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let data_dir = folder.path().join("data");
    let flags = ["--data-dir", data_dir.to_str().unwrap(), "--rate-limit", "on"];
    let mut server = Server::with_flags(&flags);

    let mut shell = Command::new("bash");
    shell.args(["-euo", "pipefail", "-c", script]).env("KOTRA_URL", &server.url).env("no_proxy", "127.0.0.1");
    let output = shell.current_dir(&folder).output().unwrap();

    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let record: Value = serde_json::from_slice(&std::fs::read(folder.path().join("record.json")).unwrap()).unwrap();
    let (id, result) = (record["match"]["id"].as_str().unwrap(), &record["match"]["result"]);
    let announced = format!("Match {id} was won by {}.\n", result["winner"].as_str().unwrap());
    assert_eq!(String::from_utf8_lossy(&output.stdout), announced);
    assert_eq!(result["reason"], "score");

    assert!(server.stop(Signal::SIGTERM).success());
    let mut server = Server::with_flags(&flags);
    let kept = server.anonymous().get(&format!("/v1/matches/{id}/record.json")).await.expect(200);
    assert_eq!((&kept["events"], &kept["match"]["result"]), (&record["events"], result));
    server.stop(Signal::SIGTERM);
}

#[tokio::test]
async fn the_manuals_club_night_runs_as_it_is_written() {
    let blocks = include_str!("../../docs/tournaments.md").split("```bash\n").skip(1);
    let blocks: Vec<&str> = blocks.map(|rest| rest.split_once("```").unwrap().0).collect();
    let (database, folder) = (TestDatabase::new().await, tempfile::tempdir().unwrap());
    let server = Server::start(&database, &[]);
    let mut tokens = Vec::new();
    for number in 0..8 {
        tokens.extend(server.player(&format!("member-{number}")).await.token);
    }
    let others_join = format!(r#"for OTHER in {}; do TOKEN=$OTHER call POST "/$ID/join"; done"#, tokens[1..].join(" "));

    let mut shell = Command::new("bash");
    shell.args(["-euo", "pipefail", "-c", &[blocks[0], &others_join, blocks[1]].join("\n")]);
    shell.env("KOTRA_URL", &server.url).env("TOKEN", &tokens[0]).env("no_proxy", "127.0.0.1");
    let output = shell.current_dir(&folder).output().unwrap();

    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    assert_eq!(std::fs::read_to_string(folder.path().join("results.csv")).unwrap().lines().count(), 1 + 6);
    assert_eq!(database.number("SELECT 100 * count(*) + count(name) FROM tournament_entrants").await, 1305);
}
