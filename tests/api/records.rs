//! `record.json`: it imports again with nothing lost, and no damage to it can break the server.

use crate::kit::*;

/// A match with as many kinds of event as its variant allows.
async fn eventful(players: &[Client; 2], variant: &str, rng: &mut Rng) -> Table {
    let [white, black] = players;
    let use_cube = !variant.starts_with("icelandic");
    let settings = json!({ "variant": variant, "length": 21, "use_cube": use_cube, "clock": clock(3600, 60) });
    let table = Table::start(white, black, settings).await;
    table.send("white", "entropy", json!({ "value": "abc" })).await.expect(200);
    table.send("black", "give-time", json!({ "seconds": 9 })).await.expect(200);
    table.send("black", "automation", json!({ "auto_forced": true })).await.expect(200);
    let until = chrono::Utc::now() + TimeDelta::days(1);
    black.send(Method::PUT, "/v1/me/vacation", json!({ "until": until })).await.expect(200);
    black.delete("/v1/me/vacation").await.expect(204);
    for command in ["double", "resign", "resign"] {
        let view = table.play(7, rng).await;
        table.send(text(&view["waiting_for"]), command, json!({})).await;
    }
    table.play(3, rng).await;
    table.act("white", "forfeit").await;
    table
}

/// A record without what says where and whose the match is.
fn portable(record: &Value) -> Value {
    let only_of_imports = ["warnings", "imported_at", "jacoby", "beavers", "duplicate_of"];
    let mut summary = without(without(record["match"].clone(), &["id", "source", "server_time"]), &only_of_imports);
    for side in ["white", "black"] {
        summary[side] = without(summary[side].take(), &["player_id"]);
    }
    merged(record.clone(), json!({ "match": summary }))
}

#[tokio::test]
async fn a_record_of_any_variant_imports_again_with_nothing_lost() {
    let world = World::new().await;
    let (players, mut rng) = (world.players(["Þórður", "Маша"]).await, Rng::seed_from_u64(13));
    let importer = &players[0];
    let mut paths = Vec::new();
    for variant in VARIANTS {
        paths.push(eventful(&players, variant, &mut rng).await.path);
    }
    let start = json!({ "board": board(6, &[(6, 1), (9, 1)], &[(4, 1), (8, 1)]), "turn": "white", "black_score": 2 });
    let custom =
        Table::start(importer, importer, json!({ "length": 3, "dice_source": "manual", "start": start })).await;
    custom.throw_and_play("white", [6, 1], "9/8* 6/24").await.expect(200);
    custom.act("black", "forfeit").await;
    let withdrawn = path_of(&importer.create(json!({})).await);
    importer.command(&withdrawn, "cancel").await.expect(200);

    for path in paths.into_iter().chain([custom.path, withdrawn]) {
        let record = importer.read(&format!("{path}/record.json")).await;
        let copy = importer.import(record.to_string()).await.expect(201);
        assert_has(
            &copy,
            json!({ "source": "imported", "warnings": [], "actions": [], "white": { "player_id": null } }),
        );
        assert_eq!(portable(&importer.read(&format!("{}/record.json", path_of(&copy))).await), portable(&record));
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_record_is_read_however_it_was_saved_and_refused_with_the_place_at_fault() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Þórður", "Маша"]).await;
    let table = Table::start(&asa, &masha, json!({ "rated": true, "clock": clock(600, 0) })).await;
    let record = asa.read(&table.route("record.json")).await;
    let pretty = format!("\u{feff}\r\n{record:#}").replace('\n', "\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| pretty.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for file in [pretty.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let unfinished = json!({ "status": "finished", "result": null, "rated": false, "visibility": "private" });
        assert_has(&asa.import(file).await.expect(201), merged(unfinished, json!({ "black": { "name": "Маша" } })));
    }

    let changed = |pointer: &str, value: Value| {
        let mut record = record.clone();
        *record.pointer_mut(pointer).unwrap() = value;
        format!("{record:#}")
    };
    for (name, shown) in [("", Value::Null), (" two\nlines\0", json!("two lines"))] {
        let copy = asa.import(changed("/match/white/name", json!(name))).await.expect(201);
        assert_eq!(copy["white"]["name"], shown);
    }
    let marked_up = asa.import(changed("/match/white/name", json!("<script>&"))).await.expect(201);
    assert!(asa.get(&format!("{}/board.svg", path_of(&marked_up))).await.text.contains("&lt;script&gt;&amp;"));

    let latin1: Vec<u8> = record.to_string().replace("Маша", "Bo").chars().map(|letter| letter as u8).collect();
    asa.import(latin1).await.expect_problem(422, "unreadable_match_file");
    for (file, place) in [
        (changed("/format", json!(2)), "format 1"),
        (changed("/match/length", json!("1")), "match.length"),
        (changed("/events/2/seq", json!(9)), "event 3"),
        (changed("/events/3/dice", json!([0, 7])), "event 4"),
        (format!("{record}\n{record}\n"), "one record"),
    ] {
        let problem = asa.import(file).await.expect_problem(422, "unreadable_match_file");
        assert!(text(&problem["detail"]).contains(place), "{problem}");
    }
}

/// The JSON pointer of everything in `value`.
fn pointers(value: &Value, here: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(name, field)| (format!("{here}/{name}"), field)).collect(),
        Value::Array(points) if points.len() == 24 && here.ends_with("points") => {
            vec![(format!("{here}/5"), &points[5])]
        }
        Value::Array(items) => (0..).zip(items).map(|(index, item)| (format!("{here}/{index}"), item)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(pointer, child)| [pointers(child, &pointer), vec![pointer]].concat()).collect()
}

/// Mostly changes that leave a record readable, since those get furthest into the server.
fn mutate(record: &mut Value, rng: &mut Rng) {
    let all = pointers(record, "");
    let settings: Vec<_> = all.iter().filter(|pointer| pointer.starts_with("/match")).cloned().collect();
    let pointer = if rng.random_bool(0.15) { &settings } else { &all }.choose(rng).unwrap();
    let field = pointer.rsplit('/').next().unwrap();
    let namesakes: Vec<_> = all.iter().filter(|other| other.ends_with(&format!("/{field}"))).collect();
    let choices = match record.pointer(pointer).unwrap() {
        _ if rng.random_bool(0.3) => json!([record.pointer(namesakes.choose(rng).unwrap())]),
        _ if field == "variant" => json!(VARIANTS),
        _ if field == "at" || field.ends_with("until") => json!(["0001-01-01T00:00:00Z", "+262142-12-31T23:59:59Z"]),
        Value::Number(_) => json!([0, 1, 3, 6, 24, 25, 255, 65_535, 1 << 28, u32::MAX, -1]),
        Value::Bool(flag) => json!([!flag]),
        Value::String(_) => json!(["white", "black", "\0", null]),
        _ => json!([null, [], {}]),
    };
    *record.pointer_mut(pointer).unwrap() = list(&choices).choose(rng).unwrap().clone();

    if let Some(events) = record["events"].as_array_mut().filter(|events| events.len() > 4 && rng.random_bool(0.4)) {
        let moved = events.remove(rng.random_range(3..events.len()));
        events.insert(rng.random_range(3..=events.len()), moved);
        for (seq, event) in (1..).zip(events.iter_mut().filter(|event| event.is_object())) {
            event["seq"] = json!(seq);
        }
    }
}

#[tokio::test]
async fn a_damaged_record_is_refused_or_kept_in_a_form_that_can_be_read() {
    const COPIES_OF_EACH: usize = 25;
    let world = World::new().await;
    let (players, mut rng) = (world.players(["Ása", "Маша"]).await, Rng::seed_from_u64(14));
    let (importer, mut kept) = (&players[0], 0);
    for variant in VARIANTS {
        let original = importer.read(&eventful(&players, variant, &mut rng).await.route("record.json")).await;
        for _ in 0..COPIES_OF_EACH {
            let mut record = original.clone();
            (0..rng.random_range(1..4)).for_each(|_| mutate(&mut record, &mut rng));
            let reply = importer.import(record.to_string()).await;
            if reply.status == 422 {
                continue;
            }
            assert_eq!(reply.status, 201, "{} for {record}", reply.text);
            kept += 1;
            let at = rng.random_range(1..=number(&reply.json["version"]));
            let (then, picture) = (format!("?at={at}&include=plays,tree"), format!("/board.svg?at={at}"));
            for route in [&then, &picture, "/board.svg", "/games", "/record.json", "/record.mat"] {
                let read = importer.get(&format!("{}{route}", path_of(&reply.json))).await;
                let has_no_file =
                    ["unsupported_variant", "unsupported_start"].iter().any(|&it| read.json["code"] == it);
                assert!(read.status == 200 || has_no_file, "{route} of {record}");
            }
        }
    }
    assert!(kept >= COPIES_OF_EACH / 2, "only {kept} were kept");
    assert_eq!(importer.all("/v1/matches?source=imported").await.len(), kept);
    world.database.assert_verifies();
}
