//! A rating can be neither farmed, nor taken from one who is not there, nor saved by an organiser.

use itertools::Itertools;

use crate::kit::*;

async fn rating_of(player: &Client) -> f64 {
    player.read("/v1/players/me/ratings").await["items"][0]["rating"].as_f64().unwrap_or(1500.0)
}

fn by_post(length: u32) -> Value {
    merged(rated_terms(), json!({ "length": length, "use_cube": false, "clock": clock(86_400, 0) }))
}

#[tokio::test]
async fn new_accounts_that_make_one_play_and_forfeit_give_at_most_30_points() {
    let world = World::new().await;
    let farmer = world.server.player("Farmer").await;
    for number in 0..100 {
        let guest = world.server.player(&format!("guest-{number}")).await;
        Table::start(&farmer, &guest, by_post(25)).await.lose("black").await;
    }
    let rating = rating_of(&farmer).await;
    assert!((1529.0..=1530.0).contains(&rating), "{rating}");
    world.database.assert_verifies();
}

#[tokio::test]
async fn an_account_stays_new_by_walkovers_by_matches_with_the_farmer_and_by_those_of_the_last_week() {
    let world = World::new().await;
    let [farmer, twin, triplet] = world.players(["Farmer", "Twin", "Triplet"]).await;
    let farm = async || Table::start(&farmer, &twin, by_post(25)).await.lose("black").await;
    for _ in 0..11 {
        farm().await;
        Table::start(&triplet, &twin, by_post(1)).await.act("black", "forfeit").await;
    }
    world.database.move_back("seats", "ended_at", TimeDelta::weeks(1)).await;
    for _ in 0..11 {
        Table::start(&triplet, &twin, by_post(1)).await.lose("black").await;
    }
    world.database.move_back("seats", "ended_at", TimeDelta::days(6)).await;
    farm().await;
    let rating = rating_of(&farmer).await;
    assert!((1529.0..=1530.0).contains(&rating), "{rating}");
}

#[tokio::test]
async fn ten_newcomers_are_ranked_by_their_wins_in_a_first_league_and_pay_in_full_a_week_after_their_tenth_match() {
    let world = World::new().await;
    let names: Vec<String> = (0..10).map(|number| format!("player-{number}")).collect();
    let players = join_all(names.iter().map(|name| world.server.player(name))).await;
    // Round by round, as the circle method pairs them. The lower number always wins.
    let round_of = |&[one, other]: &[usize; 2]| if other == 9 { 2 * one % 9 } else { (one + other) % 9 };
    for [winner, loser] in (0..10).array_combinations().sorted_by_key(round_of) {
        Table::start(&players[winner], &players[loser], by_post(7)).await.lose("black").await;
    }
    assert_eq!(each(&players[0].all("/v1/leaderboards/backgammon").await, "name"), names);

    let outsider = world.server.player("outsider").await;
    Table::start(&outsider, &players[9], by_post(7)).await.lose("black").await;
    world.database.move_back("seats", "ended_at", TimeDelta::weeks(1)).await;
    let stranger = world.server.player("stranger").await;
    for _ in 0..3 {
        let gap = rating_of(&stranger).await - rating_of(&players[9]).await;
        let ended = Table::start(&stranger, &players[9], by_post(25)).await.lose("black").await;
        assert_near(&ended["white"]["rating_change"], 20.0 / (1.0 + 10_f64.powf(gap * 5.0 / 2000.0)), 1e-9);
    }
}

#[tokio::test]
async fn a_rated_match_needs_a_playable_clock_and_at_most_25_points() {
    let world = World::new().await;
    let asa = world.server.player("Ása").await;
    for unfit in [json!({ "clock": clock(4, 600) }), json!({ "clock": clock(5, 54) }), json!({ "length": 26 })] {
        let terms = merged(rated_terms(), unfit);
        assert_invalid(asa.post("/v1/matches", terms.clone()).await, "rated");
        assert_invalid(asa.post("/v1/matches", merged(terms.clone(), json!({ "pair": true }))).await, "rated");
        let cup = json!({ "name": "Cup", "format": "knockout", "visibility": "public", "starts_at": tomorrow() });
        assert_invalid(asa.post("/v1/tournaments", merged(cup, json!({ "terms": terms }))).await, "terms.rated");
        asa.create(merged(terms, json!({ "rated": false }))).await;
    }
    asa.create(merged(rated_terms(), json!({ "clock": clock(5, 55), "length": 25 }))).await;
}

#[tokio::test]
async fn one_who_never_played_loses_no_rating_by_forfeit_or_on_time() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let forfeited = Table::start(&asa, &masha, by_post(1)).await.act("black", "forfeit").await;
    assert_has(&forfeited, json!({ "result": { "winner": "white" }, "white": { "rating_change": null } }));
    let (unseen, left) = (Table::start(&asa, &masha, by_post(1)).await, Table::start(&asa, &masha, by_post(1)).await);
    for side in ["white", "black"] {
        left.until_played(side).await;
    }

    world.let_pass(TimeDelta::days(2)).await;

    for table in [&unseen, &left] {
        assert_eq!(table.view().await["result"]["reason"], "timeout");
    }
    assert_eq!(each(&asa.all("/v1/players/me/ratings/backgammon").await, "match_id"), [&left.id]);
    world.database.assert_verifies();
}

#[tokio::test]
async fn in_a_tournament_one_who_never_played_loses_by_walkover() {
    let world = World::new().await;
    let cup = Event::started(&world, 4, json!({ "visibility": "public", "terms": by_post(3) })).await;
    cup.table(1).await.act("black", "forfeit").await;
    cup.table(2).await.lose("black").await;
    cup.table(3).await;
    assert_eq!(each(&list(&cup.view().await["pairings"])[..2], "outcome"), ["walkover", "played"]);
    assert_eq!(world.rows("rating_changes").await, 2);
}

#[tokio::test]
async fn a_rated_match_plays_on_when_its_organiser_overrules_it_and_only_the_operator_annuls_it() {
    let world = World::new().await;
    for (command, is_operator) in itertools::iproduct!(["pairings/1/result", "remove", "cancel"], [false, true]) {
        let cup = Event::started(&world, 2, json!({ "visibility": "public", "terms": by_post(7) })).await;
        let table = cup.table(1).await;
        table.until_played("black").await;
        let body = match command {
            "remove" => json!({ "player": table.white.id().await }),
            "cancel" => json!({}),
            _ => json!({ "winner": "black" }),
        };
        let sender = if is_operator { world.operator() } else { cup.organiser.clone() };

        let ruled = sender.post(&cup.route(command), body).await.expect(200);

        if is_operator {
            assert_eq!(table.view().await["status"], "cancelled", "{command}");
            continue;
        }
        assert!(table.act("black", "forfeit").await["black"]["rating_change"].as_f64() < Some(0.0), "{command}");
        assert!(rating_of(&table.black).await < 1500.0);
        eventually("no job is left", async || (world.jobs_but_folds().await == 0).then_some(())).await;
        assert_eq!(cup.view().await["pairings"], ruled["pairings"], "{command}");
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn a_live_match_that_plays_on_holds_back_its_players_next() {
    let world = World::new().await;
    let terms = json!({ "visibility": "public", "starts_at": tomorrow(), "terms": rated_terms() });
    let cup = Event::open(&world, 4, terms).await;
    world.database.move_back("tournaments", "starts_at", TimeDelta::days(1)).await;
    world.database.move_back("jobs", "due_at", TimeDelta::days(1)).await;
    let overruled = cup.table(1).await;
    cup.table(2).await.act("black", "forfeit").await;

    let view = cup.report(1, json!({ "winner": "white" })).await.expect(200);

    assert_has(&view["pairings"][2], json!({ "white_id": overruled.white.id().await, "match_id": null }));
    overruled.act("white", "forfeit").await;
    assert_eq!(cup.table(3).await.view().await["status"], "playing");
}

#[tokio::test]
async fn withdrawing_from_a_tournament_saves_no_rating() {
    let world = World::new().await;
    let cup = Event::started(&world, 2, json!({ "visibility": "public", "terms": by_post(3) })).await;
    let table = cup.table(1).await;
    table.until_played("white").await;
    table.white.command(&cup.path, "withdraw").await.expect(200);
    assert_eq!(world.rows("rating_changes").await, 2);
}
