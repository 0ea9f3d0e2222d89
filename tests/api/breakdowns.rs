//! Statistics by phase, score, length and opponent, and the searches that lead from a group to its decisions.

use crate::kit::*;

/// Analysed matches of every variant, two imports and one match that is not analysed.
async fn library(world: &World) -> Client {
    let [asa, oli, gone] = world.players(["Ása", "Óli", "gone"]).await;
    for (variant, length) in VARIANTS.into_iter().zip([3, 3, 5, 7]) {
        let table = Table::start(&asa, &oli, json!({ "variant": variant, "length": length })).await;
        for side in ["white", "black", "white"] {
            table.until_chosen(side).await;
        }
        table.act("black", "forfeit").await;
    }
    let money = match_file("Cy", "Ása", &[]).replace("5 point", "0 point");
    asa.batch("as=Ása", zip_of([("a", match_file("Ása", "OLI,1650", &[])), ("b", money)])).await;
    for view in asa.all("/v1/matches?player=me").await {
        asa.analysis_of(&path_of(&view)).await;
    }
    Table::start(&asa, &gone, json!({ "length": 3 })).await.act("white", "forfeit").await;
    gone.delete("/v1/me").await.expect(204);
    asa
}

async fn stats(player: &Client, query: &str) -> Value {
    player.read(&format!("/v1/players/me/stats?source=all&{query}")).await
}

fn sum(items: &[Value], field: &str) -> f64 {
    items.iter().filter_map(|item| item[field].as_f64()).sum()
}

#[tokio::test]
async fn the_groups_of_each_breakdown_add_up_and_each_is_found_by_a_search() {
    let world = World::new().await;
    let asa = library(&world).await;
    for (by, filter) in [("phase", "phase"), ("score", "away"), ("length", ""), ("opponent", "opponent_name")] {
        for variant in VARIANTS.map(|variant| format!("variant={variant}")).into_iter().chain([String::new()]) {
            let whole = stats(&asa, &format!("by={by}&{variant}")).await;
            let (groups, analysis) = (list(&whole["groups"]), &whole["analysis"]);
            assert!(!groups.is_empty(), "{by} {variant}");
            assert_near(&analysis["decisions"], sum(groups, "decisions"), 0.0);
            assert_near(&analysis["pr"], 500.0 * sum(groups, "loss") / sum(groups, "decisions"), 0.01);
            for field in ["matches", "wins", "losses"] {
                match by {
                    "phase" | "score" => assert_eq!(groups[0].get(field), None),
                    _ => assert_near(&whole[field], sum(groups, field), 0.0),
                }
            }
            for group in groups.iter().filter(|group| !filter.is_empty() && group["decisions"] != 0) {
                let query = format!("{filter}={}&min_loss=0&{variant}", text(&group["key"]));
                let found = asa.all(&format!("/v1/me/decisions?{query}")).await;
                assert_near(&group["pr"], 500.0 * sum(&found, "loss") / found.len() as f64, 0.001);
                assert_eq!(group["decisions"], found.len(), "{query}");
            }
        }
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn groups_have_plain_keys_in_a_useful_order_and_show_others_only_what_they_may_see() {
    let world = World::new().await;
    let asa = library(&world).await;
    let groups = async |query: &str| stats(&asa, query).await["groups"].take();
    assert_eq!(each(list(&groups("by=length").await), "key"), ["0", "3", "5", "7"]);
    assert_eq!(each(list(&groups("by=score&opponent_name=cy").await), "key"), ["money"]);
    assert_eq!(
        each(list(&groups("by=score&opponent_name=oli&variant=backgammon").await), "key"),
        ["4-4", "4-5", "5-5"]
    );
    let opponents = groups("by=opponent").await;
    assert_eq!(each(list(&opponents), "key"), ["Óli", "", "Cy"]);
    assert_has(&opponents[0], json!({ "matches": 5, "wins": 4, "losses": 1 }));
    assert_has(&opponents[1], json!({ "losses": 1, "decisions": 0, "pr": null }));
    assert_eq!(stats(&asa, "opponent_name=\"oli\"").await["matches"], 5);
    assert_eq!(stats(&asa, "opponent_name=\"ol\"").await["matches"], 0);
    assert_eq!(
        world.server.anonymous().read("/v1/players/Ása/stats?source=all&by=opponent").await["groups"],
        json!([])
    );

    let one = &asa.all("/v1/matches?player=me&variant=long_nardy").await[0];
    let analysis = asa.read(&format!("{}/analysis", path_of(one))).await;
    let found = asa.all(&format!("/v1/me/decisions?match_id={}", text(&one["id"]))).await;
    assert_eq!(found.len(), list(&analysis["decisions"]).iter().filter(|decision| decision["side"] == "white").count());
    let rows = rows_of(&asa.get("/v1/matches/export?player=me&format=csv").await.text);
    assert_has(&rows[0], json!({ "white_pr": "", "black_luck": "" }));
    for (side, figure) in [("white", "pr"), ("white", "luck"), ("black", "pr"), ("black", "luck")] {
        assert_near(&analysis[side][figure], text(&rows[1][format!("{side}_{figure}")]).parse().unwrap(), 0.0);
    }

    for (field, query) in
        [("away", "away=3"), ("away", "away=0-1"), ("phase", "phase=late"), ("match_id", "match_id=1")]
    {
        assert_invalid(asa.get(&format!("/v1/me/decisions?{query}")).await, field);
    }
    assert_invalid(asa.get("/v1/players/bot-easy/stats?by=opponent").await, "by");
    assert_invalid(asa.get("/v1/players/bot-easy/stats?opponent_name=a").await, "opponent_name");
    asa.read("/v1/players/bot-easy/stats?by=length&opponent=me").await;
}

#[tokio::test]
async fn analyses_that_an_earlier_release_stored_take_part_without_being_judged_again() {
    let world = World::new().await;
    let asa = library(&world).await;
    let seen = async || (stats(&asa, "by=phase").await, each(&asa.all("/v1/me/practice").await, "id").concat());
    let before = seen().await;
    let as_released = "UPDATE analyses SET positions = NULL; UPDATE analysed_seats SET sums = '', marks = '';
        DELETE FROM mistakes; DELETE FROM cards";
    world.database.execute(as_released).await;
    assert!(!world.database.run(&["verify"]).status.success());
    assert!(world.database.run(&["migrate"]).status.success());
    assert!(!before.1.is_empty());
    assert_eq!(seen().await, before);
    world.database.assert_verifies();
}
