//! `kotra verify` finds tampering, and `kotra rebuild` repairs what is derived. Both run beside a server.

use crate::kit::*;

/// A rated match in which a few turns were played before Black gave up.
async fn finished(world: &World) -> Table {
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table =
        Table::start(&asa, &masha, json!({ "variant": "long_nardy", "rated": true, "clock": clock(600, 0) })).await;
    table.play(8, &mut Rng::seed_from_u64(16)).await;
    table.act("black", "forfeit").await;
    world.database.assert_verifies();
    table
}

#[track_caller]
fn assert_fails(world: &World, command: &str, finding: &str) {
    let output = world.database.run(&[command]);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains(finding), "no {finding:?} in {output:?}");
}

#[tokio::test]
async fn tampering_with_what_is_derived_is_found_and_repaired() {
    let world = World::new().await;
    let table = finished(&world).await;
    let everything = async || {
        let read = |route| table.white.read(route);
        (settled(table.view().await), read("/v1/players/me/stats").await, read("/v1/players/me/ratings").await)
    };
    let before = everything().await;
    for (tampering, finding) in [
        ("UPDATE matches SET state = replace(state::text, 'forfeit', 'timeout')::json", "the snapshot differs"),
        ("UPDATE matches SET state = '[]'", "the snapshot differs"),
        ("UPDATE matches SET status = 'playing'", "the snapshot differs"),
        ("UPDATE seats SET won = NOT won", "the seats differ"),
        ("UPDATE ratings SET rating = 2000", "the ratings differ"),
    ] {
        world.database.execute(tampering).await;
        assert_fails(&world, "verify", finding);
        assert!(world.database.run(&["rebuild"]).status.success());
        world.database.assert_verifies();
        assert_eq!(everything().await, before);
    }
}

#[tokio::test]
async fn tampering_with_an_event_or_a_die_is_found_and_cannot_be_repaired() {
    let world = World::new().await;
    let table = finished(&world).await;
    let events = table.events().await;
    let seq_of = |kind, index: usize| number(&of_type(&events, kind)[index]["seq"]);
    let stored = async |seq: i64| -> Value {
        let query = sqlx::query_scalar("SELECT body FROM events WHERE seq = $1").bind(seq as i32);
        query.fetch_one(&mut world.database.connect().await).await.unwrap()
    };
    let store = async |seq: i64, body: &Value| {
        world.database.execute(&format!("UPDATE events SET body = '{body}' WHERE seq = {seq}")).await;
    };

    // A stored roll is `[game, automatic, {"r": [side, dice, draw]}]`, with the dice as two digits.
    let (roll, play) = (seq_of("rolled", 0), seq_of("moved", 0));
    let mut loaded = stored(roll).await;
    let dice = &mut loaded[2]["r"][1];
    *dice = json!(if *dice == 66 { 55 } else { 66 });

    for (seq, forged) in
        [(roll, loaded), (play, stored(seq_of("moved", 2)).await), (play, json!([1, 0, { "new": [] }]))]
    {
        let honest = stored(seq).await;
        store(seq, &forged).await;
        assert_fails(&world, "verify", &format!("match {}: event {seq}", table.id));
        assert_fails(&world, "rebuild", &format!("event {seq}"));
        store(seq, &honest).await;
        assert!(world.database.run(&["rebuild"]).status.success());
    }
    world.database.execute(&format!("DELETE FROM events WHERE seq = {play}")).await;
    assert_fails(&world, "verify", &format!("event {play} is missing"));
}
