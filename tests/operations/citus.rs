//! What holds only on Citus. Run with `DATABASE_URL` naming a coordinator that has two workers on this machine,
//! and `-- --ignored --test-threads=1`, since the tests count and move what the whole cluster shares.

use std::collections::BTreeSet;

use serde_json::json;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::support::{Client, Server, TestDatabase};

/// A match in which one player rolls for both sides. No roll can be played, so each is a whole move.
struct Solitaire {
    player: Client,
    id: String,
}

impl Solitaire {
    async fn start(player: &Client) -> Solitaire {
        let created =
            player.post("/v1/matches", json!({ "opponent": "me", "dice_source": "manual" })).await.expect(201);
        Solitaire { player: player.clone(), id: created["id"].as_str().unwrap().to_owned() }
    }

    /// Sends each move twice, with one key.
    async fn play(&self, moves: usize) {
        for _ in 0..moves {
            let player = self.player.with_header("idempotency-key", &uuid::Uuid::new_v4().to_string());
            let roll = async || player.post(&format!("/v1/matches/{}/roll", self.id), json!({ "dice": [3, 2] })).await;
            let (first, repeat) = (roll().await.expect(200), roll().await);
            assert_eq!(repeat.header("idempotency-replayed"), Some("true"));
            assert_eq!(repeat.expect(200)["version"], first["version"]);
        }
    }

    fn shard(&self) -> String {
        format!("get_shard_id_for_distribution_column('matches', '{}')", self.id)
    }

    async fn port_of_its_node(&self, database: &TestDatabase) -> i64 {
        let sql = format!("SELECT nodeport::bigint FROM pg_dist_shard_placement WHERE shardid = {}", self.shard());
        database.number(&sql).await
    }
}

async fn cluster() -> TestDatabase {
    let database = TestDatabase::new().await;
    assert!(database.is_citus().await, "DATABASE_URL must name a Citus coordinator");
    database
}

/// The coordinator's, then the workers'.
async fn ports(database: &TestDatabase) -> Vec<i64> {
    let sql = "SELECT nodeport::bigint FROM pg_dist_node ORDER BY groupid";
    sqlx::query_scalar(sql).fetch_all(&mut database.connect().await).await.unwrap()
}

/// Each row that `sql` gives on any node, with that node's port.
async fn on_every_node(database: &TestDatabase, sql: &str) -> BTreeSet<(i64, String)> {
    let mut rows = BTreeSet::new();
    for port in ports(database).await {
        let mut node = PgConnection::connect(&format!("{}&port={port}", database.url)).await.unwrap();
        let found: Vec<String> = sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(&mut node).await.unwrap();
        rows.extend(found.into_iter().map(|row| (port, row)));
    }
    rows
}

/// The ports of the nodes to which the server called `name` has sent a group of moves.
async fn nodes_sent_moves_by(database: &TestDatabase, name: &str) -> Vec<i64> {
    let sql = format!("SELECT '' FROM pg_stat_activity WHERE application_name = '{name}' AND query ~ 'append_group'");
    on_every_node(database, &sql).await.into_iter().map(|(port, _)| port).collect()
}

async fn assert_needs_no_two_phase_commit(database: &TestDatabase, work: impl Future) {
    let prepared = async || on_every_node(database, "SELECT gid FROM pg_dist_transaction").await;
    let before = prepared().await;
    work.await;
    assert_eq!(prepared().await.difference(&before).count(), 0);
}

fn server_at(database: &TestDatabase, parameters: &str) -> Server {
    Server::with_flags(&["--database-url", &format!("{}&{parameters}", database.url)])
}

#[tokio::test]
#[ignore = "needs a Citus cluster"]
async fn whichever_node_a_url_names_a_move_goes_straight_to_its_own_and_commits_in_one_phase() {
    let database = cluster().await;
    for (number, port) in ports(&database).await.repeat(2).into_iter().enumerate() {
        let name = format!("server-{number}");
        let server = server_at(&database, &format!("port={port}&application_name={name}"));
        let solitaire = Solitaire::start(&server.player(&name).await).await;
        assert_needs_no_two_phase_commit(&database, solitaire.play(4)).await;
        assert_eq!(nodes_sent_moves_by(&database, &name).await, [solitaire.port_of_its_node(&database).await]);
    }
    database.assert_verifies();
}

#[tokio::test]
#[ignore = "needs a Citus cluster"]
async fn moves_for_workers_that_refuse_the_server_go_by_the_urls_node_and_still_commit_in_one_phase() {
    let database = cluster().await;
    // A node refuses a connection that asks for a configuration which it does not have.
    let only_here = "SET citus.enable_ddl_propagation = off; CREATE TEXT SEARCH CONFIGURATION here (COPY = simple)";
    database.execute(only_here).await;
    let server = server_at(&database, "application_name=shut-out&options=-c%20default_text_search_config%3Dhere");
    assert!(server.log().contains("a node is out of reach"), "{}", server.log());
    let (player, mut matches) = (server.player("Ása").await, Vec::new());
    for _ in 0..12 {
        matches.push(Solitaire::start(&player).await);
    }
    let all_at_once = futures_util::future::join_all(matches.iter().map(|solitaire| solitaire.play(4)));
    assert_needs_no_two_phase_commit(&database, all_at_once).await;
    assert_eq!(nodes_sent_moves_by(&database, "shut-out").await, ports(&database).await[..1]);
    database.assert_verifies();
    database.execute("SET citus.enable_ddl_propagation = off; DROP TEXT SEARCH CONFIGURATION here").await;
}

#[tokio::test]
#[ignore = "needs a Citus cluster"]
async fn a_match_plays_on_when_its_shard_has_moved_and_the_server_learns_where() {
    let database = cluster().await;
    let server = server_at(&database, "application_name=follower");
    let solitaire = Solitaire::start(&server.player("Ása").await).await;
    solitaire.play(2).await;
    let from = solitaire.port_of_its_node(&database).await;
    let to = ports(&database).await.into_iter().skip(1).find(|&port| port != from).unwrap();
    let [from_node, to_node] =
        [from, to].map(|port| format!("(SELECT nodeid FROM pg_dist_node WHERE nodeport = {port})"));
    let shard = database.number(&format!("SELECT {}", solitaire.shard())).await;
    database
        .execute(&format!("SELECT citus_move_shard_placement({shard}, {from_node}, {to_node}, 'block_writes')"))
        .await;
    crate::support::eventually("moves go to the new node", async || {
        solitaire.play(2).await;
        nodes_sent_moves_by(&database, "follower").await.contains(&to).then_some(())
    })
    .await;
    database.assert_verifies();
}

#[tokio::test]
#[ignore = "needs a Citus cluster"]
async fn the_plans_that_a_worker_keeps_do_not_grow_with_the_moves() {
    const MOVES: usize = 40;
    let database = cluster().await;
    // Only at this level does Citus tell of each plan that it keeps.
    let url = format!("{}&options=-c%20client_min_messages%3Ddebug5", database.url);
    let flags = ["--database-url", &url, "--database-connections", "4"];
    let server = Server::logging("warn,sqlx::postgres::notice=debug", &flags);
    let plans_kept = || server.log().matches("Local shard query that is going to be cached").count();
    let solitaire = Solitaire::start(&server.player("Ása").await).await;
    solitaire.play(MOVES).await;
    let once_warm = plans_kept();
    solitaire.play(MOVES).await;
    assert!(server.log().contains("Creating router plan"), "the log has none of Citus's messages");
    assert!(plans_kept() - once_warm < MOVES / 2, "from {once_warm} to {}", plans_kept());
}

#[tokio::test]
#[ignore = "needs a Citus cluster"]
async fn a_match_is_created_while_another_players_account_is_locked() {
    let database = cluster().await;
    let server = server_at(&database, &format!("port={}", ports(&database).await[1]));
    let (player, _) = (server.player("Ása").await, server.player("busy").await);
    let mut holder = database.connect().await;
    sqlx::raw_sql("BEGIN; SELECT id FROM players WHERE name = 'busy' FOR UPDATE").execute(&mut holder).await.unwrap();
    Solitaire::start(&player).await.play(1).await;
}

#[tokio::test]
#[ignore = "needs a Citus cluster"]
async fn a_database_that_the_first_release_distributed_is_migrated_and_a_server_on_a_worker_renews_its_functions() {
    let database = TestDatabase::empty().await;
    database.execute(include_str!("../releases/0.1.0/database.sql")).await;
    let as_released = "SELECT create_reference_table(name) FROM unnest('{players, tokens}'::regclass[]) name;
        SELECT create_distributed_table('matches', 'id');
        SELECT create_distributed_table(name, 'match_id', colocate_with => 'matches')
        FROM unnest('{events, empty_commands, seats, rating_changes, outbox}'::regclass[]) name";
    for statement in as_released.split(';') {
        database.execute(statement).await;
    }
    let migrated = database.run(&["migrate"]);
    assert!(migrated.status.success(), "{}", String::from_utf8_lossy(&migrated.stderr));
    // As if a later version had changed it.
    database.execute("DROP FUNCTION match_by_id").await;
    let server = server_at(&database, &format!("port={}", ports(&database).await[1]));
    let solitaire = Solitaire::start(&server.player("newcomer").await).await;
    solitaire.play(2).await;
    for query in ["", "sort=updated", "player=me&name=new&opponent_name=com", "player=me&sort=updated"] {
        let found = solitaire.player.get(&format!("/v1/matches?{query}")).await.expect(200);
        assert_eq!(found["items"][0]["id"], solitaire.id, "{query}");
    }
    database.assert_verifies();
}
