//! `kotra verify` finds tampering, and `kotra rebuild` repairs what is derived. Both run beside a server.

use crate::kit::*;

/// A rated match in which a few turns have been played.
async fn under_way(world: &World) -> Table {
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let table =
        Table::start(&asa, &masha, json!({ "variant": "long_nardy", "rated": true, "clock": clock(600, 0) })).await;
    table.play(8, &mut Rng::seed_from_u64(16)).await;
    world.database.assert_verifies();
    table
}

async fn stored(world: &World, query: &str) -> Vec<u8> {
    sqlx::query_scalar(sqlx::AssertSqlSafe(query)).fetch_one(&mut world.database.connect().await).await.unwrap()
}

fn literal(bytes: &[u8]) -> String {
    format!("'\\x{}'", hex::encode(bytes))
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
    let table = under_way(&world).await;
    let turn_back =
        format!("UPDATE matches SET state = {}", literal(&stored(&world, "SELECT state FROM matches").await));
    table.act("black", "forfeit").await;
    let everything = async || {
        let read = |route| table.white.read(route);
        (settled(table.view().await), read("/v1/players/me/stats").await, read("/v1/players/me/ratings").await)
    };
    let before = everything().await;
    for (tampering, finding) in [
        (&*turn_back, "the snapshot differs"),
        ("UPDATE matches SET state = 'nonsense'", "the snapshot differs"),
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
    let table = under_way(&world).await;
    let events = table.events().await;
    let seq_of = |kind, index: usize| number(&of_type(&events, kind)[index]["seq"]);
    let body = async |seq: i64| stored(&world, &format!("SELECT body FROM events WHERE seq = {seq}")).await;
    let store = async |seq: i64, body: &[u8]| {
        world.database.execute(&format!("UPDATE events SET body = {} WHERE seq = {seq}", literal(body))).await;
    };

    // A roll's dice are stored as the two digits of one byte.
    let (roll, play) = (seq_of("rolled", 0), seq_of("moved", 0));
    let (mut loaded, dice) = (body(roll).await, &events[roll as usize - 1]["dice"]);
    let digits = (number(&dice[0]) * 10 + number(&dice[1])) as u8;
    *loaded.iter_mut().find(|byte| **byte == digits).unwrap() = if digits % 10 == 6 { digits - 1 } else { digits + 1 };

    for (seq, forged) in [(roll, loaded), (play, body(seq_of("moved", 2)).await), (play, b"nonsense".to_vec())] {
        let honest = body(seq).await;
        store(seq, &forged).await;
        assert_fails(&world, "verify", &format!("match {}: event {seq}", table.id));
        assert_fails(&world, "rebuild", &format!("event {seq}"));
        store(seq, &honest).await;
        assert!(world.database.run(&["rebuild"]).status.success());
    }
    world.database.execute(&format!("DELETE FROM events WHERE seq = {play}")).await;
    assert_fails(&world, "verify", &format!("event {play} is missing"));
}
