//! Searching and exporting matches.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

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
    asa.amend(&import, json!({ "played_at": import["imported_at"] })).await.expect(200);
    let ids: Vec<&str> = tables.iter().map(|table| &*table.id).chain(each([&lobby, &import], "id")).collect();
    let middle = text(&views[1]["finished_at"]);

    for (query, expected) in [
        ("", &[6, 5, 3, 2, 1, 0][..]),
        ("sort=created", &[6, 5, 3, 2, 1, 0]),
        ("order=asc&player=me", &[0, 1, 2, 6]),
        ("sort=updated", &[6, 5, 0, 1, 3, 2]),
        ("sort=updated&order=asc", &[2, 3, 1, 0, 5, 6]),
        ("sort=finished", &[6, 0, 1, 3]),
        ("sort=finished&order=asc&player=Маша", &[3, 1, 0]),
        ("player=Third", &[5, 3, 2]),
        ("player=me&opponent=маша", &[1, 0]),
        ("player=me&opponent=маша&sort=updated", &[0, 1]),
        ("player=me&side=black", &[1]),
        ("player=me&result=won", &[0]),
        ("player=Маша&result=lost", &[3, 0]),
        ("variant=icelandic", &[5, 3, 2]),
        ("status=open", &[5]),
        ("status=playing", &[2]),
        ("status=finished&source=played", &[3, 1, 0]),
        ("status=cancelled", &[]),
        ("rated=true", &[0]),
        ("rated=false&player=me", &[6, 2, 1]),
        ("source=imported", &[6]),
        (&format!("since={middle}"), &[6, 5]),
        (&format!("until={middle}"), &[3, 2, 1, 0]),
        (&format!("sort=updated&since={middle}"), &[6, 5, 0, 1]),
        (&format!("sort=updated&until={middle}"), &[3, 2]),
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
    for query in ["", "order=asc", "player=me", "player=Маша&order=asc", "sort=finished"] {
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
        // Oldest first, the pages go on into the matches that were created meanwhile.
        let now = asa.all(&format!("/v1/matches?{query}&limit=200")).await;
        let expected = if query.contains("asc") { &now[..paged.len().max(before.len())] } else { &before };
        assert_eq!(each(&paged, "id"), each(expected, "id"), "{query}");
    }
}

#[tokio::test]
async fn by_updated_a_match_that_is_played_on_moves_and_oldest_first_it_is_met_again() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let (mut rng, mut tables) = (Rng::seed_from_u64(11), Vec::new());
    for visibility in ["public", "private", "public", "private"] {
        tables.push(Table::start(&asa, &masha, json!({ "variant": "long_nardy", "visibility": visibility })).await);
        tick().await;
    }
    let searches =
        [("order=asc", &[0, 3, 0, 1, 2][..]), ("order=asc&player=me", &[0, 3, 0, 1, 2]), ("order=desc", &[3])];
    let page = async |query: &str, paging: &str| asa.read(&format!("/v1/matches?sort=updated&{query}&{paging}")).await;
    let first_pages = join_all(searches.map(|(query, _)| page(query, "limit=1"))).await;

    for table in &tables[..2] {
        table.step(&mut rng).await;
        tick().await;
    }
    tables[2].act("white", "forfeit").await;

    for ((query, expected), first) in searches.into_iter().zip(first_pages) {
        let rest = page(query, &format!("cursor={}", text(&first["next_cursor"]))).await;
        let expected: Vec<&str> = expected.iter().map(|&index: &usize| &*tables[index].id).collect();
        assert_eq!(each(list(&first["items"]).iter().chain(list(&rest["items"])), "id"), expected, "{query}");
    }
}

#[tokio::test]
async fn a_cursor_of_another_shape_is_refused() {
    let world = World::new().await;
    let key = json!(["2026-01-01T00:00:00Z", "80000000-0000-4000-8000-000000000000"]);
    let page = async |cursor: Value| {
        let cursor = BASE64_URL_SAFE_NO_PAD.encode(cursor.to_string());
        world.server.anonymous().get(&format!("/v1/matches?cursor={cursor}")).await
    };
    assert_invalid(page(json!({ "as_of": "2026-01-02T00:00:00Z", "after": key })).await, "cursor");
    page(key).await.expect(200);
}
