//! A player's mistakes as cards.

use crate::kit::*;

const PRACTICE: &str = "/v1/me/practice";

async fn answer(player: &Client, card: &Value, answer: Value) -> Reply {
    player.post(&format!("{PRACTICE}/{}/answer", text(&card["id"])), answer).await
}

async fn cards(player: &Client, query: &str) -> Vec<Value> {
    let cards = player.all(&format!("{PRACTICE}?limit=2&{query}")).await;
    assert_eq!(player.read(&format!("{PRACTICE}?limit=1&{query}")).await["due"], cards.len());
    cards
}

/// A one-point match that `player` opens with a play of 6-1, claimed and analysed.
async fn opening(player: &Client, play: &str, is_white: bool) -> Value {
    let (names, gap) =
        if is_white { ("Ann : 0     Bo : 0", "") } else { ("Bo : 0      Ann : 0", "                           ") };
    let file = format!("1 point match\nGame 1\n{names}\n  1) {gap}61: {play}\n");
    let view = player.upload("/v1/imports?as=Ann", file).await.expect(201);
    player.analysis_of(&path_of(&view)).await;
    view
}

#[tokio::test]
async fn in_every_variant_each_mistake_is_a_card_whose_answers_are_judged_as_the_analysis_was() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    for variant in VARIANTS {
        let query = format!("variant={variant}");
        let mut rng = Rng::seed_from_u64(1);
        while cards(&asa, &query).await.len() < 2 {
            let table = Table::start(&asa, &masha, json!({ "variant": variant, "length": 9 })).await;
            table.play(16, &mut rng).await;
            table.act("white", "forfeit").await;
            asa.analysis_of(&table.path).await;
        }
        let mistakes = asa.all(&format!("/v1/me/decisions?min_loss=0.04&{query}")).await;
        let mut losses = Vec::new();
        for card in cards(&asa, &query).await {
            let secrets = ["played", "best", "loss", "match_id", "seq", "judgement"];
            assert_eq!(without(card.clone(), &secrets), card);
            let is_it =
                |it: &&Value| ["board", "kind", "dice", "cube_value"].iter().all(|field| it[field] == card[field]);
            let mistake = mistakes.iter().find(is_it).unwrap();
            let field = if card["kind"] == "play" { "notation" } else { "action" };
            let wrong = answer(&asa, &card, json!({ field: mistake["played"] })).await.expect(200);
            let expected = json!({
                "correct": false, "loss": mistake["loss"], "best": mistake["best"], "match_id": mistake["match_id"],
                "seq": mistake["seq"],
            });
            assert_has(&wrong, expected);
            assert!(wrong["evaluation"][if field == "action" { "cube" } else { "plays" }] != Value::Null);
            assert_has(
                &answer(&asa, &card, json!({ field: wrong["best"] })).await.expect(200),
                json!({ "correct": true }),
            );
            losses.push(wrong["loss"].as_f64().unwrap());
        }
        assert!(losses.len() == mistakes.len() && losses.is_sorted_by(|one, next| one >= next), "{losses:?}");
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_right_answer_puts_a_card_off_for_longer_and_a_wrong_one_brings_it_back_the_same_day() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    opening(&asa, "24/23 8/2", true).await;
    let card = cards(&asa, "include=tree,plays&kind=play&phase=opening").await.remove(0);
    let expected = json!({
        "variant": "backgammon", "turn": "white", "side": "white", "length": 1, "white_score": 0, "cube_value": 1,
    });
    assert_has(&card, expected);
    assert_eq!(cards(&asa, "kind=take").await.len() + cards(&asa, "phase=race").await.len(), 0);
    let steps = &list(&card["plays"]).iter().find(|play| play["notation"] == "13/7 8/7").unwrap()["steps"];
    assert!(!list(&card["tree"]).is_empty());

    for illegal in [json!({ "notation": "24/20" }), json!({ "notation": "" }), json!({ "action": "double" })] {
        answer(&asa, &card, illegal).await.expect_problem(422, "illegal_play");
    }
    assert_invalid(answer(&asa, &card, json!({ "notation": "what" })).await, "notation");
    for unclear in [json!({}), json!({ "action": "fold" }), json!({ "action": "take", "notation": "13/7 8/7" })] {
        assert_invalid(answer(&asa, &card, unclear).await, "action");
    }
    answer(&masha, &card, json!({ "steps": steps })).await.expect_problem(404, "not_found");
    assert_eq!(cards(&asa, "").await.len(), 1);

    let hours_after = async |player: &Client, body: Value| {
        let due_at = time(&answer(player, &card, body).await.expect(200)["due_at"]);
        (due_at - chrono::Utc::now() + TimeDelta::minutes(30)).num_hours()
    };
    let (once, right) = (asa.with_header("Idempotency-Key", "one"), json!({ "steps": steps }));
    for (player, hours) in [(&once, 24), (&once, 24), (&asa, 72), (&asa, 168)] {
        assert_eq!(hours_after(player, right.clone()).await, hours);
    }
    let wrong = json!({ "notation": "24/23 8/2" });
    answer(&once, &card, wrong.clone()).await.expect_problem(422, "idempotency_key_reused");
    assert_eq!((hours_after(&asa, wrong).await, cards(&asa, "").await.len()), (0, 0));
    world.database.move_back("cards", "due_at", TimeDelta::minutes(10)).await;
    assert_eq!((cards(&asa, "").await.len(), hours_after(&asa, right).await), (1, 24));
}

#[tokio::test]
async fn one_question_is_one_card_which_keeps_its_schedule_while_any_of_its_mistakes_is_left() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    let worst = opening(&asa, "24/23 8/2", false).await;
    let milder = opening(&asa, "24/18 6/5", true).await;
    opening(&asa, "13/7 8/7", true).await;
    let [card] = &cards(&asa, "").await[..] else { panic!("there is not one card") };
    let verdict = answer(&asa, card, json!({ "notation": "13/7 8/7" })).await.expect(200);
    assert_eq!((&card["side"], &verdict["match_id"]), (&json!("black"), &worst["id"]));

    let exported = async || {
        let lines = json_lines(&asa.get("/v1/me/export").await.text);
        of_type(&lines, "card").into_iter().cloned().collect::<Vec<_>>()
    };
    asa.amend(&milder, json!({ "site": "Bar" })).await.expect(200);
    asa.delete(&format!("/v1/imports/{}", text(&worst["id"]))).await.expect(204);
    let kept = json!({ "id": card["id"], "match_id": milder["id"], "side": "white", "due_at": verdict["due_at"], "streak": 1 });
    assert_has(&exported().await[0], kept);
    world.database.assert_verifies();

    asa.amend(&milder, json!({ "side": "black" })).await.expect(200);
    assert_eq!((exported().await.len(), world.rows("mistakes").await), (0, 0));
}

#[tokio::test]
async fn cube_cards_take_their_own_actions_and_all_cards_go_with_their_account() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table =
        Table::start(&asa, &masha, json!({ "variant": "backgammon", "length": 9, "dice_source": "manual" })).await;
    table.send("white", "roll", json!({ "dice": [1, 3] })).await.expect(200);
    table.send("black", "move", json!({ "notation": "8/5 6/5" })).await.expect(200);
    for (side, command) in [("white", "double"), ("black", "drop"), ("white", "forfeit")] {
        table.act(side, command).await;
    }
    asa.analysis_of(&table.path).await;
    for (player, kind, side, right, illegal) in
        [(&asa, "double", "white", "no_double", "take"), (&masha, "take", "black", "take", "beaver")]
    {
        let card = cards(player, "include=tree").await.remove(0);
        assert_has(&card, json!({ "kind": kind, "turn": "white", "side": side, "dice": null, "tree": null }));
        answer(player, &card, json!({ "action": illegal })).await.expect_problem(422, "illegal_play");
        answer(player, &card, json!({ "notation": "13/7" })).await.expect_problem(422, "illegal_play");
        let verdict = answer(player, &card, json!({ "action": right })).await.expect(200);
        assert_has(&verdict, json!({ "correct": true, "loss": 0.0, "best": right }));
    }

    asa.delete("/v1/me").await.expect(204);
    eventually("the card to go", async || (world.rows("cards").await == 1).then_some(())).await;
    world.database.execute("UPDATE analyses SET engine = 2").await;
    masha.analysis_of(&table.path).await;
    assert_eq!([world.rows("cards").await, world.rows("mistakes").await, world.rows("card_locks").await], [1, 1, 1]);
    world.database.assert_verifies();
}
