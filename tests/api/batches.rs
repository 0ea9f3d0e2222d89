//! Importing many files at once, through the API and the command line.

use std::fs;
use std::process::Command;

use crate::kit::*;
use crate::support::files::{FORM_TYPE, form_of};
use crate::support::raw::{Raw, head};

const BATCH: &str = "/v1/imports/batch";

fn numbered_files(count: usize) -> impl Iterator<Item = (String, String)> {
    (0..count).map(|number| (format!("{number}.mat"), match_file(&format!("Rival {number}"), "Bo", &[])))
}

#[tokio::test]
async fn each_file_of_a_zip_is_imported_skipped_or_refused_by_itself() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let on = |day| match_file("Ann", "Bo", &[("EventDate", day)]).into_bytes();
    let batch = zip_of([
        ("../../etc/first.mat", on("2020.01.01")),
        ("again.mat", on("2020.01.01")),
        ("undated.mat", SHORT_MATCH.into()),
        ("another day.mat", on("2020.01.02")),
        ("notes.txt", b"Dear Bo".to_vec()),
        ("nested.zip", zip_of(numbered_files(1))),
        ("alias.mat", match_file("Annie", "Cy", &[]).replace("21: 13/11 6/5", "21: 13/10 6/5").into_bytes()),
        ("others.mat", match_file("Cy", "Di", &[]).into_bytes()),
    ]);
    let lines = asa.batch("as=ann&as=ANNIE", batch.clone()).await;
    let outcomes = ["imported", "duplicate", "duplicate", "imported", "refused", "refused", "imported", "imported"];
    assert_eq!(each(&lines, "outcome"), outcomes);
    assert_has(&lines[0], json!({ "file": "../../etc/first.mat", "warnings": 0, "detail": null }));
    assert!(lines.iter().all(|line| line["files"] == 8));
    assert_has(&lines[1], json!({ "white": "Ann", "black": "Bo", "claimed": true }));
    assert_has(&lines[7], json!({ "white": "Cy", "black": "Di", "claimed": false }));
    assert_eq!((&lines[1]["match_id"], &lines[6]["warnings"]), (&lines[0]["match_id"], &json!(1)));
    assert!(text(&lines[5]["detail"]).contains("zip inside a zip"));
    assert_eq!(asa.all("/v1/matches?player=me&side=white").await.len(), 3);

    let again = asa.batch("as=di", batch.clone()).await;
    for line in [&again[0], &again[7]] {
        assert_has(line, json!({ "outcome": "duplicate", "claimed": true }));
    }
    assert_eq!(each(&asa.all("/v1/matches?player=me&side=black").await, "id"), [text(&lines[7]["match_id"])]);
    assert_invalid(asa.upload(&format!("{BATCH}?As=di"), batch.clone()).await, "As");

    let redate = json!({ "played_at": "2019-01-01" });
    asa.send(Method::PATCH, &format!("/v1/imports/{}", text(&lines[0]["match_id"])), redate).await.expect(200);
    assert!(!each(&asa.batch("", batch.clone()).await, "outcome").contains(&"imported"));
    assert_eq!(each(&masha.batch("", batch).await, "outcome"), outcomes);
    asa.import(SHORT_MATCH).await.expect(201);
    world.database.assert_verifies();
}

#[tokio::test]
async fn each_part_of_a_form_is_a_file_of_the_batch() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await.with_header("Content-Type", FORM_TYPE);
    let form = form_of([
        ("2020/финал.mat", SHORT_MATCH.into()),
        ("same.mat", SHORT_MATCH.into()),
        ("large.sgf", vec![b' '; (16 << 20) + 1]),
        ("nested.zip", zip_of(numbered_files(1))),
        ("empty.mat", Vec::new()),
        ("same.mat", match_file("Cy", "Di", &[]).into_bytes()),
    ]);
    let lines = asa.batch("as=Ann", form).await;
    assert_eq!(each(&lines, "outcome"), ["imported", "duplicate", "refused", "refused", "refused", "imported"]);
    assert_has(&lines[0], json!({ "file": "2020/финал.mat", "files": 6, "white": "Ann", "claimed": true }));
    assert_has(&lines[5], json!({ "file": "same.mat", "white": "Cy", "claimed": false }));
    assert!(text(&lines[2]["detail"]).contains("16 MB") && text(&lines[3]["detail"]).contains("zip inside a form"));
}

#[tokio::test]
async fn a_form_that_is_cut_short_or_past_a_limit_is_refused_whole() {
    let world = World::new().await;
    let plain = world.server.player("Ása").await;
    let (asa, form) = (plain.with_header("Content-Type", FORM_TYPE), form_of(numbered_files(3)));
    asa.upload(BATCH, &form[..form.len() - 40]).await.expect_problem(400, "malformed_request");
    let no_boundary = plain.with_header("Content-Type", "multipart/form-data");
    no_boundary.upload(BATCH, form.clone()).await.expect_problem(400, "malformed_request");
    let packed = asa.with_header("Content-Encoding", "gzip");
    packed.upload(BATCH, gzip(form)).await.expect_problem(415, "unsupported_media_type");
    let too_many = asa.upload(BATCH, form_of(vec![("a", ""); 10_001])).await.expect_problem(413, "too_large");
    assert!(text(&too_many["detail"]).contains("10,000 files"));
    let content_type = format!("content-type: {FORM_TYPE}");
    let too_long = head(&format!("POST {BATCH}"), &plain, "192.0.2.1", &[&content_type, "content-length: 268435457"]);
    assert_eq!(Raw::sending(&world.server, too_long).await.status().await, Some(413));
    assert_eq!(world.rows("matches").await, 0);
}

#[tokio::test]
async fn an_export_is_a_batch_for_another_account_and_a_duplicate_for_its_own() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    asa.batch("", zip_of(numbered_files(3))).await;
    let export = asa.get("/v1/matches/export?source=imported").await.text;
    assert_eq!(each(&asa.batch("", export.clone()).await, "outcome"), ["duplicate"; 3]);
    let packed = masha.with_header("Content-Encoding", "gzip");
    assert_eq!(each(&packed.batch("as=Bo", gzip(export)).await, "outcome"), ["imported"; 3]);
    assert_eq!(masha.read("/v1/players/me/stats?source=imported").await["wins"], 3);
}

#[tokio::test]
async fn a_batch_that_is_cut_short_or_sent_twice_at_once_stores_each_match_once() {
    let world = World::new().await;
    let (asa, second) = (world.server.player("Ása").await, world.another_server());
    let batch = zip_of(numbered_files(40));
    let mut abandoned = asa.request(Method::POST, BATCH).body(batch.clone()).send().await.unwrap();
    assert!(abandoned.chunk().await.unwrap().is_some());
    drop(abandoned);
    let elsewhere = asa.via(&second);
    let (one, other) = tokio::join!(asa.batch("", batch.clone()), elsewhere.batch("", batch));
    assert_eq!(each(&one, "match_id"), each(&other, "match_id"));
    assert_eq!(
        [world.rows("matches").await, world.database.number("SELECT imports::bigint FROM quotas").await],
        [40, 40]
    );
}

#[tokio::test]
async fn a_bad_batch_is_refused_whole_and_a_full_library_file_by_file() {
    let world = World::with_flags(&["--rate-limit", "on"]).await;
    let asa = world.server.player("Ása").await;
    let batch = zip_of(numbered_files(3));
    asa.upload(BATCH, &batch[..batch.len() - 30]).await.expect_problem(422, "unreadable_match_file");
    asa.upload(BATCH, "{}\n".repeat(10_001)).await.expect_problem(413, "too_large");
    assert_invalid(asa.upload(&format!("{BATCH}?{}", "as=Bo&".repeat(21)), batch.clone()).await, "as");
    assert_eq!(world.rows("matches").await, 0);

    // More files than the rate limit's burst.
    assert_eq!(asa.batch("", "{}\n".repeat(250)).await.len(), 250);
    asa.import(SHORT_MATCH).await.expect(201);
    world.database.execute("UPDATE quotas SET imports = 49999").await;
    assert_eq!(each(&asa.batch("", batch).await, "outcome"), ["imported", "refused", "refused"]);
}

#[tokio::test]
async fn the_command_imports_files_folders_and_zips_and_names_what_it_refuses() {
    let world = World::new().await;
    let (asa, folder) = (world.server.player("Ása").await, tempfile::tempdir().unwrap());
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::create_dir_all(path("club/2019")).unwrap();
    fs::write(path("club/2019/final.mat"), SHORT_MATCH).unwrap();
    fs::write(path("club/rivals.zip"), zip_of(numbered_files(2))).unwrap();
    fs::write(path("club/.DS_Store"), [0; 8]).unwrap();
    std::os::unix::fs::symlink(path("club"), path("club/loop")).unwrap();
    fs::write(path("letter\x1b.txt"), "Dear Bo").unwrap();
    let import = |player: &str, paths: &[String]| {
        let paths = paths.iter().map(String::as_str);
        let output =
            world.database.run(&Vec::from_iter(["import", "--player", player, "--as", "bo"].into_iter().chain(paths)));
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };

    assert_eq!(import("ása", &[path("club")]), (true, "Imported: 3. Duplicates: 0. Refused: 0.\n".to_owned()));
    assert_eq!(asa.read("/v1/players/me/stats?source=imported").await["wins"], 3);
    let (succeeded, said) = import("Ása", &[path("letter\x1b.txt"), path("club/rivals.zip")]);
    assert!(!succeeded && said.contains("letter .txt: ") && said.contains("Duplicates: 2. Refused: 1."), "{said}");
    for (player, paths, cause) in [("nobody", "club", "no player called nobody"), ("Ása", "missing", "cannot read")] {
        let (succeeded, said) = import(player, &[path(paths)]);
        assert!(!succeeded && said.contains(cause), "{said}");
    }
    world.database.assert_verifies();
}

#[tokio::test]
#[ignore = "needs Python with pandas and requests"]
async fn the_manual_turns_a_folder_into_a_table_in_pandas() {
    let (_, rest) = include_str!("../../docs/history.md").split_once("```python\n").unwrap();
    let (script, _) = rest.split_once("```").unwrap();
    let world = World::new().await;
    let (asa, folder) = (world.server.player("Ása").await, tempfile::tempdir().unwrap());
    fs::create_dir(folder.path().join("matches")).unwrap();
    for (number, (left, right)) in [("Ása", "Маша"), ("Маша", "Ása"), ("Þórður", "Ása")].into_iter().enumerate()
    {
        fs::write(folder.path().join(format!("matches/{number}.mat")), match_file(left, right, &[])).unwrap();
    }
    let mut python = Command::new("python3");
    python.args(["-c", script]).current_dir(&folder).env("no_proxy", "127.0.0.1").env("PYTHONUTF8", "1");
    let output = python.env("KOTRA_URL", &world.server.url).env("KOTRA_TOKEN", asa.token.unwrap()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    let words: Vec<&str> = printed.split_whitespace().collect();
    assert_eq!(words, ["result", "lost", "won", "opponent", "Þórður", "0", "1", "Маша", "1", "1"]);
}

#[tokio::test]
async fn a_repeat_with_its_key_reports_what_the_first_try_imported() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let keyed = asa.with_header("idempotency-key", "one batch");
    let twice = |(name, file): (String, String)| [(format!("copy of {name}"), file.clone()), (name, file)];
    let batch = zip_of(numbered_files(2).flat_map(twice));
    let first = keyed.batch("", batch.clone()).await;
    assert_eq!(each(&first, "outcome"), ["imported", "duplicate", "imported", "duplicate"]);
    assert_eq!(keyed.batch("", batch.clone()).await, first);
    assert_eq!(each(&asa.batch("", batch.clone()).await, "outcome"), ["duplicate"; 4]);
    assert_eq!(each(&keyed.batch("", zip_of(numbered_files(4).skip(3))).await, "outcome"), ["imported"]);

    asa.delete(&format!("/v1/imports/{}", text(&first[0]["match_id"]))).await.expect(204);
    assert_has(&keyed.batch("", batch).await[0], json!({ "outcome": "refused" }));
    assert_eq!(asa.all("/v1/matches?player=me").await.len(), 3);
    world.database.assert_verifies();
}
