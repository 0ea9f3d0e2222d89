//! No new name may pass for an existing one, and names from before that rule go on as they were.

use crate::kit::*;
use crate::support::TestDatabase;

const PASSWORD: &str = "correct horse";
/// With a Cyrillic `о`.
const MIXED_SOLVEIG: &str = "S\u{43e}lveig";
/// All Cyrillic.
const RUSSIAN_POE: &str = "\u{440}\u{43e}\u{435}";

async fn sign_up(server: &Server, name: &str) -> Reply {
    server.anonymous().post("/v1/players", json!({ "name": name })).await
}

async fn rename(player: &Client, name: &str) -> Reply {
    player.send(Method::PATCH, "/v1/me", json!({ "name": name })).await
}

/// A world whose players have these names, given with their keys, as 0.1.0 stored them.
async fn world_with_older_names<const N: usize>(names: [(&str, &str); N]) -> (World, [Client; N]) {
    let mut world = World::new().await;
    let mut sessions = Vec::new();
    for number in 0..N {
        let account = json!({ "name": format!("older-{number}"), "password": PASSWORD });
        sessions.push(world.server.anonymous().post("/v1/players", account).await.expect(201));
    }
    let store_names = async |database: &TestDatabase| {
        for (number, (name, key)) in names.into_iter().enumerate() {
            let looks = "look_as_written = NULL, look_in_small_letters = NULL";
            let change = format!("name = '{name}', name_key = '{key}', {looks}");
            database.execute(&format!("UPDATE players SET {change} WHERE name = 'older-{number}'")).await;
        }
    };
    world.restart(store_names).await;
    let players = std::array::from_fn(|number| world.server.anonymous().signed_in(&sessions[number]));
    (world, players)
}

#[tokio::test]
async fn a_name_that_could_pass_for_another_is_refused_by_every_way_in() {
    let world = World::new().await;
    let [newcomer, ..] = world.players(["newcomer", "Solveig", "Ragna", "ilkay", "poe", "Bill"]).await;
    let (taken, invalid) = ((409, "name_taken"), (422, "invalid_field"));
    for (name, (status, code)) in [
        (MIXED_SOLVEIG, invalid),
        ("Ragna\u{17b4}", invalid),
        ("B0T-easy", invalid),
        ("İlkay", taken),
        (RUSSIAN_POE, taken),
        ("BiII", taken),
    ] {
        sign_up(&world.server, name).await.expect_problem(status, code);
        rename(&newcomer, name).await.expect_problem(status, code);
        let external = json!({ "external_id": "user|1", "name": name });
        world.operator().post("/v1/operator/tokens", external).await.expect_problem(status, code);
    }
    assert_eq!(rename(&newcomer, "NEWCOMER").await.expect(200)["name"], "NEWCOMER");
}

#[tokio::test]
async fn accents_keep_names_apart_and_a_joiner_is_kept_but_need_not_be_typed() {
    let world = World::new().await;
    let golnaz = "گل\u{200c}ناز";
    let [asa, ..] = world.players(["Asa", "Ása", golnaz]).await;
    for reference in [golnaz, "گلناز"] {
        assert_eq!(asa.read(&format!("/v1/players/{reference}")).await["name"], golnaz);
    }
    sign_up(&world.server, "گلناز").await.expect_problem(409, "name_taken");
}

#[tokio::test]
async fn everyday_thai_lao_and_armenian_names_are_kept_as_typed_and_their_other_spellings_are_the_same_name() {
    let world = World::new().await;
    for (name, taken_apart) in [("น้ำ", "น้\u{e4d}\u{e32}"), ("ຄຳ", "ຄ\u{ecd}\u{eb2}"), ("Արևիկ", "Արեւիկ"), ("ໜູ", "ຫນູ")]
    {
        assert_eq!(sign_up(&world.server, name).await.expect(201)["player"]["name"], name);
        sign_up(&world.server, taken_apart).await.expect_problem(409, "name_taken");
    }
}

#[tokio::test]
async fn older_names_go_on_as_themselves_however_alike() {
    let names = [
        ("Solveig", "solveig"),
        (MIXED_SOLVEIG, "s\u{43e}lveig"),
        ("Ragna", "ragna"),
        ("Ragna\u{17b4}", "ragna\u{17b4}"),
        ("ilkay", "ilkay"),
        ("İlkay", "i\u{307}lkay"),
        ("ｋｏｔ", "kot"),
        ("rne", "rne"),
    ];
    let (world, players) = world_with_older_names(names).await;
    for ((name, _), player) in names.into_iter().zip(players) {
        let (id, anonymous) = (player.id().await, world.server.anonymous());
        let session = anonymous.post("/v1/tokens", json!({ "name": name, "password": PASSWORD })).await.expect(201);
        assert_eq!(anonymous.signed_in(&session).id().await, id);
        assert_eq!(player.read(&format!("/v1/players/{name}")).await["id"], id);
        let change = json!({ "name": name, "password": "another horse", "current_password": PASSWORD });
        assert_eq!(player.send(Method::PATCH, "/v1/me", change).await.expect(200)["name"], name);
    }
}

#[tokio::test]
async fn a_look_is_free_only_when_the_last_name_that_has_it_is_gone() {
    let (world, [latin, russian]) = world_with_older_names([("poe", "poe"), (RUSSIAN_POE, RUSSIAN_POE)]).await;
    sign_up(&world.server, "p0e").await.expect_problem(409, "name_taken");
    rename(&latin, "Edgar").await.expect(200);
    rename(&latin, "poe").await.expect_problem(409, "name_taken");
    russian.delete("/v1/me").await.expect(204);
    assert_eq!(world.rows("players p WHERE p::text LIKE '%poe%'").await, 0);
    rename(&latin, "poe").await.expect(200);
}

#[tokio::test]
async fn of_lookalikes_asked_for_at_once_on_two_servers_one_is_given() {
    let (world, [renamer]) = world_with_older_names([("renamer", "renamer")]).await;
    let second = world.another_server();
    for round in 0..20 {
        let [one, other, third] = ["Bill", "BiII", "Bi11"].map(|name| format!("{name}-{round}"));
        let sign_ups = join_all([sign_up(&world.server, &one), sign_up(&second, &other)]);
        let (signed_up, renamed) = tokio::join!(sign_ups, rename(&renamer, &third));
        let mut statuses = [signed_up[0].status, signed_up[1].status, renamed.status];
        statuses.sort_unstable();
        assert!(matches!(statuses, [200 | 201, 409, 409]), "{statuses:?}");
    }
}

#[tokio::test]
async fn servers_that_start_together_finish_giving_looks_to_older_names() {
    let world = World::new().await;
    let numbered = "SELECT md5(n::text)::uuid, 'poe' || n, 'poe' || n FROM generate_series(1, 5000) n";
    world.database.execute(&format!("INSERT INTO players (id, name, name_key) {numbered}")).await;
    let servers = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| world.another_server())).map(|starting| starting.join().unwrap())
    });
    assert_eq!(world.rows("players WHERE look_as_written IS NULL OR look_in_small_letters IS NULL").await, 0);
    sign_up(&servers[0], "p0e4999").await.expect_problem(409, "name_taken");
}
