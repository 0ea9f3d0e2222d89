//! The stated limits, at their real values.

use std::cell::Cell;

use futures_util::{StreamExt, future, stream};
use reqwest::Method;
use serde_json::json;

use crate::cluster::assert_says;
use crate::support::{Client, Reply, Server, TestDatabase, eventually};
use crate::table::{MATCH_FILE, Table, last_roll, path_of};

const LIMITED: &str = "--rate-limit=on";
const BEHIND_PROXIES: &str = "--trusted-proxies=127.0.0.1,10.0.0.0/8";

fn from(client: &Client, hops: &str) -> Client {
    client.with_header("x-forwarded-for", hops)
}

/// Repeats a request until the limit `name` refuses it, which it must not before `burst` have been let through.
async fn exhaust(name: &str, burst: usize, request: impl AsyncFn() -> Reply) {
    let (allowed, refused) = (Cell::new(0), Cell::new(false));
    let hammer = async || {
        while !refused.get() {
            let reply = request().await;
            if reply.status != 429 {
                allowed.update(|allowed| allowed + 1);
                assert!(allowed.get() < 50 * burst, "{name} never refused");
                continue;
            }
            refused.set(true);
            let wait: u32 = reply.header("retry-after").unwrap().parse().unwrap();
            assert!(wait >= 1);
            assert_eq!(reply.header("ratelimit").unwrap(), format!("\"{name}\";r=0;t={wait}"));
            assert_says(reply.header("ratelimit-policy").unwrap(), &format!("\"{name}\";q={burst};"));
            reply.expect_problem(429, "rate_limited");
        }
    };
    future::join_all([(); 8].map(|()| hammer())).await;
    assert!(allowed.get() >= burst, "{name} refused after only {}", allowed.get());
}

#[tokio::test]
async fn a_body_may_have_64_kib_and_an_imported_file_1_mib() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let player = server.player("Ása").await;
    for (path, body, limit) in [("/v1/matches", "{}", 64 << 10), ("/v1/imports", MATCH_FILE, 1 << 20)] {
        let send = async |size: usize| {
            let padded = body.to_owned() + &" ".repeat(size - body.len());
            Reply::to(player.request(Method::POST, path).body(padded)).await.unwrap()
        };
        send(limit).await.expect(201);
        send(limit + 1).await.expect_problem(413, "too_large");
    }
}

#[tokio::test]
async fn a_player_may_have_500_open_and_live_matches() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let (busy, other) = (server.player("Ása").await, server.player("Bo").await);
    let offer = async || busy.post("/v1/matches", json!({})).await;
    let replies: Vec<_> = stream::repeat_with(offer).take(500).buffer_unordered(4).collect().await;
    let matches: Vec<_> = replies.into_iter().map(|reply| reply.expect(201)).collect();

    offer().await.expect_problem(409, "limit_reached");
    let in_lobby = other.post("/v1/matches", json!({ "visibility": "public" })).await.expect(201);
    let join = async || busy.post(&format!("{}/join", path_of(&in_lobby)), json!({})).await;
    join().await.expect_problem(409, "limit_reached");

    busy.post(&format!("{}/cancel", path_of(&matches[0])), json!({})).await.expect(200);
    join().await.expect(200);
}

#[tokio::test]
async fn half_of_a_players_500_unanswered_challenges_are_kept_for_those_who_have_sent_none() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let victim = server.player("Маша").await;
    let mut accepted = Vec::new();
    for number in 0..265 {
        let (sender, mut sent) = (server.player(&format!("sender-{number}")).await, 0);
        loop {
            let reply = sender.post("/v1/matches", json!({ "opponent": "Маша" })).await;
            if reply.status != 201 {
                reply.expect_problem(409, "limit_reached");
                break;
            }
            sent += 1;
        }
        accepted.push(sent);
    }
    assert_eq!(accepted, [vec![20; 12], vec![10], vec![1; 250], vec![0; 2]].concat());

    let unanswered = victim.get("/v1/me/inbox?limit=1").await.expect(200);
    victim.post(&format!("{}/cancel", path_of(&unanswered["items"][0])), json!({})).await.expect(200);
    server.player("late").await.post("/v1/matches", json!({ "opponent": "Маша" })).await.expect(201);
}

#[tokio::test]
async fn a_player_may_have_200_streams_and_gets_a_place_back_by_closing_one() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[LIMITED]);
    let table = Table::new(&server).await;
    let open = async |player: &Client| player.request(Method::GET, "/v1/me/stream").send().await.unwrap();
    let mut streams: Vec<_> = stream::repeat_with(|| open(&table.white)).take(200).buffered(4).collect().await;
    assert!(streams.iter().all(|stream| stream.status() == 200));

    assert_eq!(open(&table.white).await.status(), 409);
    let waiting_read = format!("{}?after={}&wait=1", table.path(), table.view["version"]);
    table.white.get(&waiting_read).await.expect_problem(409, "limit_reached");
    assert_eq!(open(&table.black).await.status(), 200);
    streams.pop();
    eventually("the place is free", async || (open(&table.white).await.status() == 200).then_some(())).await;
}

#[tokio::test]
async fn hints_imports_and_requests_are_limited_for_each_player() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[LIMITED, BEHIND_PROXIES]);
    let (eager, other) = (server.player("Ása").await, server.player("Bo").await);
    let evaluate = async |player: &Client| player.post("/v1/variants/backgammon/evaluation", last_roll()).await;
    exhaust("hint", 120, async || evaluate(&eager).await).await;
    evaluate(&other).await.expect(200);
    exhaust("import", 200, async || eager.post("/v1/imports", json!({})).await).await;

    // A change of address is no way round it.
    let (roaming, addresses) = (server.player("Маша").await, Cell::new(0_u8));
    let address = || format!("192.0.2.{}", addresses.replace(addresses.get().wrapping_add(1)));
    exhaust("player", 1000, async || from(&roaming, &address()).get("/v1/players/me").await).await;
    other.get("/v1/me").await.expect(200);
    eventually("the allowance comes back", async || (roaming.get("/v1/me").await.status == 200).then_some(())).await;
}

#[tokio::test]
async fn sign_ups_and_requests_are_limited_for_each_address_but_health_checks_never() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[LIMITED, BEHIND_PROXIES]);
    let [eager, noisy, other] = ["192.0.2.1", "192.0.2.2", "192.0.2.3"].map(|hop| from(&server.anonymous(), hop));
    let name = || json!({ "name": format!("guest-{}", &uuid::Uuid::new_v4().simple().to_string()[..12]) });
    exhaust("signup", 200, async || eager.post("/v1/players", name()).await).await;
    exhaust("address", 3000, async || noisy.get("/v1/me").await).await;
    let health = noisy.get("/readyz").await;
    assert_eq!((health.status, health.header("ratelimit")), (200, None));
    let welcome = other.post("/v1/players", name()).await;
    assert_eq!((welcome.status, welcome.header("ratelimit")), (201, Some("\"address\";r=2999;t=1")));
}

#[tokio::test]
async fn guessing_a_password_is_slowed_without_locking_its_owner_out() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[LIMITED, BEHIND_PROXIES]);
    let (nobody, right) = (server.anonymous(), json!({ "name": "Ása", "password": "correct horse" }));
    nobody.post("/v1/players", right.clone()).await.expect(201);
    let guesser = from(&nobody, "192.0.2.1");
    let guess = async || guesser.post("/v1/tokens", json!({ "name": "ÁSA", "password": "wrong horse" })).await;
    exhaust("sign-in", 10, guess).await;
    from(&nobody, "192.0.2.2").post("/v1/tokens", right).await.expect(201);
}

#[tokio::test]
async fn guesses_from_many_addresses_leave_each_three_tries_and_so_the_owner_too() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[LIMITED, BEHIND_PROXIES]);
    let (nobody, right) = (server.anonymous(), json!({ "name": "Ása", "password": "correct horse" }));
    nobody.post("/v1/players", right.clone()).await.expect(201);
    let guess = async |address: usize| {
        let guesser = from(&nobody, &format!("198.51.100.{address}"));
        guesser.post("/v1/tokens", json!({ "name": "Ása", "password": "wrong horse" })).await
    };
    for number in 0..110 {
        guess(number % 22).await.expect_problem(401, "unauthenticated");
    }
    exhaust("sign-in-under-attack", 3, async || guess(200).await).await;
    from(&nobody, "192.0.2.2").post("/v1/tokens", right).await.expect(201);
}

/// Whether two requests are counted for one address. Sign-in attempts come back slowly enough to tell.
async fn counted_together(server: &Server, hops: [&str; 2]) -> bool {
    let guess = json!({ "name": uuid::Uuid::new_v4(), "password": "wrong horse" });
    let mut statuses = Vec::new();
    for hops in hops.into_iter().cycle().take(20) {
        statuses.push(from(&server.anonymous(), hops).post("/v1/tokens", guess.clone()).await.status);
    }
    statuses.contains(&429)
}

#[tokio::test]
async fn a_forwarded_address_is_believed_only_from_a_trusted_proxy() {
    let database = TestDatabase::new().await;
    for flags in [&[LIMITED][..], &[LIMITED, "--trusted-proxies=10.0.0.0/8"]] {
        let server = Server::start(&database, flags);
        assert!(counted_together(&server, ["192.0.2.1", "192.0.2.2"]).await, "{flags:?}");
        let log = server.log();
        let warnings: Vec<_> = log.lines().filter(|line| line.contains("--trusted-proxies")).collect();
        assert!(matches!(warnings[..], [warning] if warning.contains("127.0.0.1")), "{warnings:?}");
    }
    let server = Server::start(&database, &[LIMITED, BEHIND_PROXIES]);
    for (hops, together) in [
        (["192.0.2.1", "192.0.2.2"], false),
        (["192.0.2.1, 10.0.0.1", "192.0.2.2, 10.0.0.1"], false),
        (["192.0.2.1, 10.0.0.1", "192.0.2.1, 10.0.0.2"], true),
        (["198.51.100.1, 192.0.2.1", "198.51.100.2, 192.0.2.1"], true),
        (["192.0.2.1, nonsense", "192.0.2.2, nonsense"], true),
        (["192.0.2.1:4001", "192.0.2.2:4001"], false),
        (["192.0.2.1", "::ffff:192.0.2.1"], true),
        (["2001:db8:0:1::1", "[2001:db8:0:1::2]:4001"], true),
        (["2001:db8:0:1::1", "2001:db8:0:2::1"], false),
    ] {
        assert_eq!(counted_together(&server, hops).await, together, "{hops:?}");
    }
    assert!(!server.log().contains("--trusted-proxies"));
}

#[tokio::test]
async fn two_people_at_one_address_can_play_a_whole_match_at_full_speed() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[LIMITED]);
    let mut table = Table::new(&server).await;
    while table.view["status"] == "playing" {
        let watcher = if table.view["waiting_for"] == "white" { "black" } else { "white" };
        table.play(1).await;
        table.seat(watcher).get(&table.path()).await.expect(200);
    }
    assert_eq!(table.view["result"]["reason"], "score");
}
