//! The committer: no client can interrupt it, and no command in a group can harm another.

use std::time::Duration;

use tokio::io::AsyncWriteExt;

use crate::kit::*;
use crate::support::TestDatabase;

/// No poll comes within any test's patience, so only a wake-up can bring a stream its news.
const NO_POLLS: [&str; 2] = ["--poll-seconds", "3600"];

/// Other tests share the PostgreSQL, so only a wait that this schema's `matches` is part of counts.
async fn until_a_write_waits(database: &TestDatabase) {
    let waiting = match database.is_citus().await {
        true => "SELECT count(*) FROM citus_lock_waits",
        false => {
            "SELECT count(*) FROM pg_locks WHERE NOT granted
            AND pid IN (SELECT pid FROM pg_locks WHERE relation = 'matches'::regclass)"
        }
    };
    eventually("a write waits", async || (database.number(waiting).await > 0).then_some(())).await;
}

/// Sends a request by hand, so that the caller decides when to hang up.
async fn send_only(server: &Server, player: &Client, path: &str, body: &str) -> tokio::net::TcpStream {
    let mut socket = tokio::net::TcpStream::connect(server.url.trim_start_matches("http://")).await.unwrap();
    let (token, length) = (player.token.as_deref().unwrap(), body.len());
    let head =
        format!("POST {path} HTTP/1.1\r\nhost: kotra\r\nauthorization: Bearer {token}\r\ncontent-length: {length}");
    socket.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await.unwrap();
    socket
}

#[tokio::test]
async fn a_command_whose_client_hangs_up_while_it_is_being_saved_wakes_the_opponent_on_every_server() {
    let world = World::with_flags(&NO_POLLS).await;
    let (second, [asa, masha]) = (world.another_server(), world.players(["Ása", "Маша"]).await);
    for (command, body, event) in
        [("entropy", r#"{"value":"salt"}"#, "entropy_added"), ("forfeit", "{}", "match_ended")]
    {
        let table = Table::start(&asa, &masha, json!({})).await;
        let path = table.route(&format!("stream?after={}", table.view().await["version"]));
        let mut streams = [Stream::open(&masha, &path).await, Stream::open(&masha.via(&second), &path).await];
        join_all(streams.iter_mut().map(Stream::next_match)).await;

        let lock = world.lock_match(&table.id).await;
        let socket = send_only(&world.server, &asa, &table.route(command), body).await;
        until_a_write_waits(&world.database).await;
        drop(socket);
        // The server has seen the hang-up by the time that it has answered a later request.
        table.view().await;
        drop(lock);
        for stream in &mut streams {
            assert_eq!(stream.next().await.unwrap().data["type"], event);
        }
    }
}

#[tokio::test]
async fn of_commands_whose_clients_hang_up_at_once_each_that_is_saved_is_announced() {
    let world = World::with_flags(&NO_POLLS).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let mut tables = Vec::new();
    for step in 0..40_u32 {
        let table = Table::start(&asa, &masha, json!({})).await;
        let version = table.view().await["version"].clone();
        let mut stream = Stream::open(&masha, &table.route(&format!("stream?after={version}"))).await;
        stream.next_match().await;
        let socket = send_only(&world.server, &asa, &table.route("entropy"), r#"{"value":"salt"}"#).await;
        // From no time at all to half a second, so that some are saved however slow the machine is.
        tokio::time::sleep(Duration::from_micros(1.4_f64.powi(step.cast_signed()) as u64)).await;
        drop(socket);
        tables.push((table, version, stream));
    }
    let mut saved = 0;
    for (table, version, mut stream) in tables {
        if table.view().await["version"] != version {
            assert_eq!(stream.next().await.unwrap().data["type"], "entropy_added");
            saved += 1;
        }
    }
    assert!(saved > 0);
}

#[tokio::test]
async fn a_locked_row_a_conflict_and_a_twin_neither_fail_nor_hold_up_the_commands_beside_them() {
    let world = World::new().await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let tables = join_all((0..20).map(|_| Table::start(&asa, &masha, json!({})))).await;
    let (locked, contested, others) = (&tables[0], &tables[1], &tables[2..]);
    let salt = async |table: &Table, key: &str| {
        table.white.with_header("idempotency-key", key).post(&table.route("entropy"), json!({ "value": "salt" })).await
    };
    let lock = world.lock_match(&locked.id).await;
    // More than the server has connections.
    let held_up = join_all((0..12).map(|_| salt(locked, "one")));
    let meanwhile = async {
        until_a_write_waits(&world.database).await;
        let rivals = join_all(["one", "other"].map(|key| salt(contested, key)));
        let twins = join_all(others.iter().flat_map(|table| [salt(table, "one"), salt(table, "one")]));
        let replies = tokio::join!(rivals, twins, asa.read("/v1/me/inbox"));
        drop(lock);
        replies
    };
    let (held_up, (rivals, twins, _)) = tokio::join!(held_up, meanwhile);

    let mut statuses: Vec<_> = rivals.iter().map(|reply| reply.status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409]);
    assert!(twins.iter().all(|reply| reply.status == 200), "{twins:?}");
    assert!(held_up.iter().all(|reply| reply.status == 200), "{held_up:?}");
    salt(locked, "one").await.expect(200);
    for table in &tables {
        assert_eq!(of_type(&table.events().await, "entropy_added").len(), 1);
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn other_matches_start_and_end_while_locked_rows_have_every_connection_that_may_wait() {
    // One thread, on which one commit may wait for a lock.
    let world = World::with_flags(&["--database-connections", "4"]).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    let locked = Table::start_many(3, &asa, &masha, json!({})).await;
    let locks = join_all(locked.iter().map(|table| world.lock_match(&table.id))).await;

    let held_up = join_all(locked.iter().map(|table| table.send("white", "entropy", json!({ "value": "salt" }))));
    let meanwhile = async {
        until_a_write_waits(&world.database).await;
        let ended = Table::start(&asa, &masha, json!({})).await.act("white", "forfeit").await;
        drop(locks);
        ended
    };
    let (held_up, ended) = tokio::join!(held_up, meanwhile);

    assert_eq!(ended["status"], "finished");
    // Had the other match waited for the locks, these would have been given up first.
    assert!(held_up.iter().all(|reply| reply.status == 200), "{held_up:?}");
    for table in &locked {
        assert_eq!(of_type(&table.events().await, "entropy_added").len(), 1);
    }
    world.database.assert_verifies();
}

#[tokio::test]
async fn two_servers_that_write_to_the_same_matches_in_opposite_orders_both_get_through() {
    let world = World::new().await;
    let (second, [asa, masha]) = (world.another_server(), world.players(["Ása", "Маша"]).await);
    let tables = Table::start_many(24, &asa, &masha, timed(clock(3600, 0))).await;
    let reversed: Vec<_> = tables.iter().rev().map(|table| table.via(&second)).collect();
    for _ in 0..3 {
        let give = async |table: &Table, side| table.send(side, "give-time", json!({ "seconds": 1 })).await.expect(200);
        let forwards = join_all(tables.iter().map(|table| give(table, "white")));
        tokio::join!(forwards, join_all(reversed.iter().map(|table| give(table, "black"))));
    }
    for table in &tables {
        let events = table.events().await;
        assert_eq!(events.iter().filter(|event| event["seconds"] == 1).count(), 6);
    }
    let groups = world.metric("kotra_commit_group_size_count").await;
    assert!(world.metric("kotra_commit_group_size_sum").await > groups, "no two commands shared a statement");
    world.database.assert_verifies();
}
