//! Variants, legal plays without a match, and positions pasted from other programs.

use crate::kit::*;

const OPENING_POSITION: &str = "4HPwATDgc/ABMA";

#[tokio::test]
async fn each_variant_describes_the_board_that_its_matches_start_on() {
    let world = World::new().await;
    let (nobody, asa) = (world.server.anonymous(), world.server.player("Ása").await);
    let variants = nobody.all("/v1/variants").await;
    assert_eq!(each(&variants, "variant"), VARIANTS);
    assert_has(&variants[0], json!({ "corners": [1, 6, 7, 12, 13, 18, 19, 24], "has_bar": false }));
    assert_has(&variants[2], json!({ "has_bar": true, "checkers": 15 }));
    assert_eq!(variants[3]["setups"][0]["black"]["route"][0], 12);
    for variant in &variants {
        for setup in list(&variant["setups"]) {
            let settings = json!({ "variant": variant["variant"], "layout": setup["layout"], "opponent": "me" });
            assert_eq!(asa.create(settings).await["game"]["board"], setup["board"]);
        }
    }
}

#[tokio::test]
async fn the_tree_ends_in_exactly_the_listed_plays_and_each_is_accepted() {
    let world = World::new().await;
    let (nobody, asa) = (world.server.anonymous(), world.server.player("Ása").await);
    for variant in nobody.all("/v1/variants").await {
        let start = json!({ "board": variant["setups"][0]["board"], "turn": "black" });
        let route = format!("/v1/variants/{}/plays", text(&variant["variant"]));
        let question = merged(start.clone(), json!({ "dice": [6, 1] }));
        assert_has(&nobody.post(&route, question.clone()).await.expect(200), json!({ "tree": null }));
        let answer = nobody.post(&format!("{route}?include=plays,tree"), question).await.expect(200);

        let boards = |items: Vec<&Value>| {
            items.iter().map(|item| item["board"].to_string()).collect::<std::collections::BTreeSet<_>>()
        };
        let ends = list(&answer["tree"]).iter().filter(|node| list(&node["steps"]).is_empty()).collect();
        assert_eq!(boards(ends), boards(list(&answer["plays"]).iter().collect()));

        let settings = json!({ "variant": variant["variant"], "dice_source": "manual", "start": start });
        for (play, field) in list(&answer["plays"]).iter().zip(["steps", "notation", "steps", "notation"]) {
            let table = Table::start(&asa, &asa, settings.clone()).await;
            let rolled = table.send("black", "roll?include=plays,tree", json!({ "dice": [6, 1] })).await.expect(200);
            assert_has(&rolled, answer.clone());
            let moved = table.send("black", "move", json!({ field: play[field] })).await.expect(200);
            assert_has(&moved["events"][0], play.clone());
        }
    }
    for (white, dice, reason) in [
        (&[(2, 1), (3, 1)][..], [3, 2], "dice_do_not_count"),
        (&[(1, 1)], [3, 3], "last_checker"),
        (&[(2, 1), (8, 1), (14, 1), (20, 1)], [6, 3], "blocked"),
    ] {
        let no_play = json!({ "board": board(6, white, &[(12, 1)]), "turn": "white", "dice": dice });
        let answer = nobody.post("/v1/variants/icelandic/plays", no_play).await.expect(200);
        assert_has(&answer, json!({ "plays": [], "reason": reason }));
    }
}

#[tokio::test]
async fn a_position_can_be_given_as_a_board_an_xgid_or_a_gnubg_id() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let create = async |start: Value| {
        asa.create(json!({ "variant": "backgammon", "length": 5, "opponent": "me", "start": start })).await
    };
    let usual = asa.create(json!({ "variant": "backgammon", "opponent": "me" })).await;
    assert_eq!(usual["game"]["gnubg_position_id"], OPENING_POSITION);

    let lopsided = board(15, &[(9, 1), (6, 2)], &[(14, 1), (19, 3)]);
    for turn in ["white", "black"] {
        let view = create(json!({ "board": lopsided, "turn": turn, "white_score": 4, "black_score": 1 })).await;
        let game = &view["game"];
        assert_eq!(added(&view), ["created", "joined", "game_started"]);
        assert_has(game, json!({ "board": lopsided, "turn": turn, "phase": "roll", "crawford": true }));

        let both_ids = format!("{}:{}", text(&game["gnubg_position_id"]), text(&game["gnubg_match_id"]));
        assert_eq!(create(json!({ "xgid": game["xgid"] })).await["game"], *game);
        assert_eq!(create(json!({ "gnubg_position_id": both_ids })).await["game"], *game);

        for (route, terms) in [("plays", json!({})), ("evaluation", json!({ "use_cube": false, "length": 0 }))] {
            let ask = async |field: &str| {
                let question = merged(json!({ field: game[field], "turn": turn, "dice": [6, 5] }), terms.clone());
                asa.post(&format!("/v1/variants/backgammon/{route}"), question).await.expect(200)
            };
            let expected = ask("board").await;
            assert!(!list(&expected["plays"]).is_empty());
            assert_eq!([ask("xgid").await, ask("gnubg_position_id").await], [expected.clone(), expected]);
        }
    }
    let after_crawford =
        create(json!({ "board": lopsided, "turn": "black", "white_score": 4, "crawford": false })).await;
    assert!(can(&after_crawford, "double"));
}

#[tokio::test]
async fn a_start_takes_the_length_and_score_of_its_id_unless_fields_say_otherwise() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let xgid = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:4:2:0:7:10";
    for (length, white_score, expected) in
        [(None, None, [7, 4, 2]), (Some(9), None, [9, 4, 2]), (None, Some(1), [7, 1, 2])]
    {
        let start = json!({ "xgid": xgid, "white_score": white_score });
        let view =
            asa.create(json!({ "variant": "backgammon", "opponent": "me", "length": length, "start": start })).await;
        assert_eq!([&view["length"], &view["white"]["score"], &view["black"]["score"]].map(number), expected);
    }
}

#[tokio::test]
async fn empty_dice_or_steps_count_as_left_out() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let table = Table::start(&asa, &asa, merged(timed(Value::Null), json!({ "dice_source": "server" }))).await;
    let rolled = table.send("white", "roll?include=plays", json!({ "dice": [] })).await.expect(200);
    table.send("white", "move", json!({ "steps": [], "notation": rolled["plays"][0]["notation"] })).await.expect(200);
    let question = json!({ "xgid": "XGID=-AB--------------------ba-:0:0:1:00:0:0:0:0:10", "dice": [] });
    assert!(asa.post("/v1/variants/backgammon/evaluation", question).await.expect(200)["cube"].is_object());
}
