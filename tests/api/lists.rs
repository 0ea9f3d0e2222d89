//! Searching and exporting matches.

use std::time::Duration;

use crate::kit::*;

/// Lets the clock move on, so that no two times in a list are equal.
async fn tick() {
    tokio::time::sleep(Duration::from_millis(3)).await;
}

#[tokio::test]
async fn every_filter_and_sort_finds_the_same_in_lists_and_exports() {
    let world = World::new().await;
    let [asa, masha, third] = world.players(["Ása", "Маша", "Third"]).await;
    let public = json!({ "visibility": "public" });
    let mut tables = Vec::new();
    for (white, black, settings) in [
        (&asa, &masha, json!({ "variant": "backgammon", "rated": true, "clock": clock(600, 0) })),
        (&masha, &asa, json!({ "variant": "long_nardy" })),
        (&asa, &third, public.clone()),
        (&masha, &third, public.clone()),
        (&masha, &third, json!({})),
    ] {
        tables.push(Table::start(white, black, settings).await);
        tick().await;
    }
    let mut views = Vec::new();
    for (index, loser) in [(3, "white"), (1, "black"), (0, "black")] {
        views.push(tables[index].act(loser, "forfeit").await);
        tick().await;
    }
    let lobby = third.create(public).await;
    tick().await;
    let import = asa.import(include_str!("../match_files/fixtures/short-match.mat")).await.expect(201);
    let ids: Vec<&str> = tables.iter().map(|table| &*table.id).chain(each([&lobby, &import], "id")).collect();
    let middle = text(&views[1]["finished_at"]);

    for (query, expected) in [
        ("", &[6, 5, 0, 1, 3, 2][..]),
        ("sort=updated&order=asc", &[2, 3, 1, 0, 5, 6]),
        ("sort=created", &[6, 5, 3, 2, 1, 0]),
        ("sort=created&order=asc&player=me", &[0, 1, 2, 6]),
        ("sort=finished", &[6, 0, 1, 3]),
        ("sort=finished&order=asc&player=Маша", &[3, 1, 0]),
        ("player=Third", &[5, 3, 2]),
        ("player=me&opponent=маша", &[0, 1]),
        ("player=me&side=black", &[1]),
        ("player=me&result=won", &[0]),
        ("player=Маша&result=lost", &[0, 3]),
        ("variant=icelandic", &[5, 3, 2]),
        ("status=open", &[5]),
        ("status=playing", &[2]),
        ("status=finished&source=played", &[0, 1, 3]),
        ("status=cancelled", &[]),
        ("rated=true", &[0]),
        ("rated=false&player=me", &[6, 1, 2]),
        ("source=imported", &[6]),
        (&format!("since={middle}"), &[6, 5, 0, 1]),
        (&format!("until={middle}"), &[3, 2]),
        (&format!("sort=created&since={middle}"), &[6, 5]),
        (&format!("sort=finished&until={middle}"), &[3]),
    ] {
        let expected: Vec<&str> = expected.iter().map(|&index| ids[index]).collect();
        assert_eq!(each(&asa.all(&format!("/v1/matches?{query}&limit=2")).await, "id"), expected, "{query}");
        let export = asa.get(&format!("/v1/matches/export?{query}")).await;
        assert_eq!(export.header("content-type"), Some("application/x-ndjson"));
        let records: Vec<Value> = export.text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(each(records.iter().map(|record| &record["match"]), "id"), expected, "{query}");
    }

    let (line, file) =
        (asa.read("/v1/matches/export?rated=true").await, asa.read(&tables[0].route("record.json")).await);
    assert_eq!((&line["events"], settled(line["match"].clone())), (&file["events"], settled(file["match"].clone())));
}

#[tokio::test]
async fn pages_miss_and_repeat_nothing_while_matches_change() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let (mut rng, mut tables) = (Rng::seed_from_u64(11), Vec::new());
    for query in ["", "order=asc", "player=me", "player=Маша&order=asc", "sort=created", "sort=finished"] {
        let start =
            |visibility| Table::start(&asa, &masha, json!({ "variant": "long_nardy", "visibility": visibility }));
        tables.extend(join_all(["public", "private", "public"].map(start)).await);
        let before = asa.all(&format!("/v1/matches?{query}&limit=200")).await;
        let route = format!("/v1/matches?{query}&limit=3");
        let mut page = asa.read(&route).await;
        let mut paged = list(&page["items"]).to_vec();
        while let Some(cursor) = page["next_cursor"].as_str() {
            tick().await;
            tables.choose(&mut rng).unwrap().step(&mut rng).await;
            tables.choose(&mut rng).unwrap().send("white", "forfeit", json!({})).await;
            tables.push(start("public").await);
            page = asa.read(&format!("{route}&cursor={cursor}")).await;
            paged.extend_from_slice(list(&page["items"]));
        }
        assert_eq!(each(&paged, "id"), each(&before, "id"), "{query}");
    }
}
