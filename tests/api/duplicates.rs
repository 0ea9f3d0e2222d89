//! A match is counted once, from the right seat and with the right winner, however often its file is sent.

use crate::kit::*;

#[tokio::test]
async fn a_corrected_file_with_the_other_winner_is_no_duplicate() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let corrected = SHORT_MATCH.replace("                                  Wins 4 points", "      Wins 4 points");
    let lines = asa.batch("as=Ann", zip_of([("a", SHORT_MATCH), ("b", &corrected), ("c", &corrected)])).await;
    assert_eq!(each(&lines, "outcome"), ["imported", "imported", "duplicate"]);
    assert_has(&asa.read("/v1/players/me/stats?source=imported").await, json!({ "wins": 1, "losses": 1 }));
}

#[tokio::test]
async fn sending_a_file_again_under_the_right_name_moves_the_seat_whichever_column_it_has() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let header = "1 point match\nGame 1\n";
    let first =
        format!("{header}Ann,1650 : 0        Bo : 0\n  1) 31: 8/5 6/5               42: 8/4 6/4\n      Wins 1 point");
    let swapped = format!(
        "{header}Bo : 0              Ann : 0\n  1)                           31: 8/5 6/5\n  2) 42: 8/4 6/4               Wins 1 point"
    );
    let path = format!("/v1/matches/{}", text(&asa.batch("as=Bo", first.clone()).await[0]["match_id"]));
    asa.analysis_of(&path).await;
    for (query, file, side, wins) in
        [("as=Ann", &swapped, "white", 1), ("", &first, "white", 1), ("as=bo", &first, "black", 0)]
    {
        assert_has(&asa.batch(query, file.clone()).await[0], json!({ "outcome": "duplicate", "claimed": true }));
        assert_eq!(asa.read(&path).await["you"], side);
        assert_eq!(each(&asa.all("/v1/me/decisions").await, "side"), [side]);
        assert_has(&asa.read("/v1/players/me/stats?source=all").await, json!({ "matches": 1, "wins": wins }));
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn the_download_of_a_match_played_here_is_never_counted_beside_it() {
    let world = World::new().await;
    let ([asa, masha, stranger], mut rng) = (world.players(["Ása", "Маша", "stranger"]).await, Rng::seed_from_u64(4));
    let mut downloads = Vec::new();
    for (variant, formats) in [("backgammon", &["mat", "json"][..]), ("backgammon", &["mat"]), ("icelandic", &["json"])]
    {
        let table = Table::start(&asa, &masha, json!({ "variant": variant, "length": 3 })).await;
        table.play(8, &mut rng).await;
        downloads.push((table.id.clone(), asa.get(&table.route("record.json")).await.text));
        table.play(2, &mut rng).await;
        table.act("black", "forfeit").await;
        for format in formats {
            downloads.push((table.id.clone(), asa.get(&table.route(&format!("record.{format}"))).await.text));
        }
    }
    masha.send(Method::PATCH, "/v1/me", json!({ "name": "Мария" })).await.expect(200);
    let stats = async || asa.read("/v1/players/me/stats?source=all").await;
    let before = stats().await;
    for (id, file) in &downloads {
        let line = &asa.batch("as=Ása", file.clone()).await[0];
        assert_has(line, json!({ "outcome": "duplicate", "match_id": id, "claimed": true }));
        assert_eq!(&asa.upload("/v1/imports?as=Ása", file.clone()).await.expect(201)["duplicate_of"], id);
    }
    assert_eq!((stats().await, &before["wins"]), (before.clone(), &json!(3)));
    assert_eq!(stranger.batch("", downloads[1].1.clone()).await[0]["outcome"], "imported");
    world.database.assert_verifies();

    // As a release that knew nothing of this left them.
    let forget = "UPDATE matches SET import = (import::jsonb - 'duplicate_of')::json WHERE import IS NOT NULL;
        UPDATE seats SET white_key = NULL, counted = side IS NOT NULL WHERE imported";
    world.database.execute(forget).await;
    assert_eq!(stats().await["wins"], 7);
    assert!(world.database.run(&["migrate"]).status.success());
    assert_eq!(stats().await, before);
}
