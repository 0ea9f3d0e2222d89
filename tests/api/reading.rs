//! Reading a match: as it was, what is new, waiting, caching and the picture.

use crate::kit::*;

async fn backgammon(world: &World) -> Table {
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    Table::start(&asa, &masha, json!({ "variant": "backgammon", "visibility": "public", "clock": clock(600, 60) }))
        .await
}

#[tokio::test]
async fn a_match_can_be_read_as_it_stood_at_any_version() {
    let world = World::new().await;
    let (table, nobody, mut rng) = (backgammon(&world).await, world.server.anonymous(), Rng::seed_from_u64(3));
    let mut seen = Vec::new();
    for _ in 0..10 {
        seen.push(settled(nobody.read(&table.path).await));
        table.step(&mut rng).await;
    }
    table.act("white", "forfeit").await;
    let events = table.events().await;
    for view in seen {
        let version = number(&view["version"]);
        assert_eq!(settled(nobody.read(&format!("{}?at={version}", table.path)).await), view);
        let since = &events[version as usize..];
        assert_eq!(list(&nobody.read(&format!("{}?after={version}", table.path)).await["events"]), since);
        assert_eq!(nobody.all(&table.route(&format!("events?after={version}&limit=4"))).await, since);
    }
    let first = table.white.read(&format!("{}?at=1", table.path)).await;
    assert_has(&first, json!({ "status": "open", "black": { "name": null }, "actions": [], "events": null }));
    assert_eq!(nobody.read(&format!("{}?after={}", table.path, u32::MAX)).await["events"], json!([]));
}

#[tokio::test]
async fn a_waiting_read_ends_with_a_move_on_another_server_or_with_nothing() {
    let world = World::new().await;
    let (table, second) = (backgammon(&world).await, world.another_server());
    let (watcher, version) = (second.anonymous(), number(&table.view().await["version"]));
    let wait = async |seconds: u8| watcher.read(&format!("{}?after={version}&wait={seconds}", table.path)).await;
    assert_has(&wait(1).await, json!({ "version": version, "events": [] }));

    let (woken, moved) = tokio::join!(wait(60), async {
        let is_waiting = async || second.metrics().await.text.contains("kotra_open_streams 1").then_some(());
        eventually("the read waits", is_waiting).await;
        table.step(&mut Rng::seed_from_u64(4)).await
    });
    assert_eq!(woken["events"], moved["events"]);
    assert_eq!(wait(60).await["events"], moved["events"]);
}

#[tokio::test]
async fn replies_can_be_cached_privately_and_large_ones_are_compressed() {
    let world = World::new().await;
    let table = backgammon(&world).await;
    let reply = table.white.get(&table.path).await;
    let tag = format!("\"{}\"", reply.json["version"]);
    assert_eq!((reply.header("etag"), reply.header("cache-control")), (Some(&*tag), Some("no-store")));
    assert!(reply.headers.get_all("vary").iter().any(|vary| vary.to_str().unwrap().contains("Authorization")));

    let revalidate = async |tags: &str| table.white.with_header("If-None-Match", tags).get(&table.path).await;
    for tags in [&tag, &format!("\"1\", W/{tag}"), "*"] {
        let reply = revalidate(tags).await;
        assert_eq!((reply.status, reply.header("etag"), &*reply.text), (304, Some(&*tag), ""));
    }

    let large = format!("{}?include=plays,tree", table.path);
    let packed = table.white.request(Method::GET, &large).header("accept-encoding", "gzip").send().await.unwrap();
    assert_eq!(packed.headers()["content-encoding"], "gzip");
    let packed = packed.bytes().await.unwrap();
    assert!(packed.starts_with(&[0x1f, 0x8b]) && packed.len() * 2 < table.white.get(&large).await.text.len());

    let over = table.act("white", "forfeit").await;
    revalidate(&tag).await.expect(200);
    let offer = table.black.command(&table.path, "rematch").await.expect(201);
    assert_eq!(revalidate(&over["version"].to_string()).await.expect(200)["rematch_id"], offer["id"]);
}

#[tokio::test]
async fn the_board_is_drawn_for_every_variant_and_version() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    for variant in VARIANTS {
        let table = Table::start(&asa, &masha, json!({ "variant": variant, "length": 3 })).await;
        let draw = async |query: &str| {
            let reply = asa.get(&table.route(&format!("board.svg{query}"))).await;
            assert_eq!((reply.status, reply.header("content-type")), (200, Some("image/svg+xml")));
            reply.text
        };
        let mut rng = Rng::seed_from_u64(5);
        let (version, picture) = (table.play(4, &mut rng).await["version"].clone(), draw("").await);
        assert!(picture.contains("Маша") && picture.trim_end().ends_with("</svg>"));
        table.play(4, &mut rng).await;
        table.act("white", "forfeit").await;
        assert_ne!(draw("").await, picture);
        assert_eq!(draw(&format!("?at={version}")).await, picture);
        assert!(!draw("?at=1").await.contains("Маша"));
    }
}
