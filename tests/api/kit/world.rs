//! One test's database and server.

use chrono::TimeDelta;
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::{Value, json};

use super::json_lines;
use super::{OPERATOR_KEY, list, text};
use crate::support::{Client, Reply, Server, TestDatabase};

pub struct World {
    pub server: Server,
    pub database: TestDatabase,
    flags: Vec<String>,
}

impl World {
    pub async fn new() -> World {
        World::with_flags(&[]).await
    }

    pub async fn with_flags(flags: &[&str]) -> World {
        let (database, flags) = (TestDatabase::new().await, [flags, &["--operator-key", OPERATOR_KEY]].concat());
        World { server: Server::start(&database, &flags), database, flags: flags.into_iter().map(Into::into).collect() }
    }

    pub fn another_server(&self) -> Server {
        Server::start(&self.database, &self.flags.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// Kills the server, and starts another on a new port once `meanwhile` is done.
    pub async fn restart(&mut self, meanwhile: impl AsyncFnOnce(&TestDatabase)) {
        self.server.stop(Signal::SIGKILL);
        meanwhile(&self.database).await;
        self.server = self.another_server();
    }

    pub async fn players<const N: usize>(&self, names: [&str; N]) -> [Client; N] {
        let mut players = Vec::new();
        for name in names {
            players.push(self.server.player(name).await);
        }
        players.try_into().ok().unwrap()
    }

    pub fn operator(&self) -> Client {
        self.server.anonymous().with_token(OPERATOR_KEY)
    }

    /// A user of the operator's own login.
    pub async fn external_player(&self, external_id: &str, name: &str) -> Client {
        let body = json!({ "external_id": external_id, "name": name });
        self.server.anonymous().signed_in(&self.operator().post("/v1/operator/tokens", body).await.expect(201))
    }

    /// Moves the whole history of every match into the past, as if that much time had gone by.
    pub async fn let_pass(&self, time: TimeDelta) {
        self.database.move_back("events", "at", time).await;
        let output = self.database.run(&["rebuild"]);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }

    /// Gives a player a backgammon rating that no match accounts for.
    pub async fn rate(&self, player: &Client, rating: i32) {
        let id = player.id().await;
        self.database.execute(&format!("INSERT INTO ratings VALUES ('{id}', 'backgammon', {rating}, 1)")).await;
    }

    /// Changes a player with the operator's key.
    pub async fn moderate(&self, name: &str, change: Value) -> Reply {
        let body = super::merged(json!({ "reason": "a reason" }), change);
        self.operator().send(Method::PATCH, &format!("/v1/operator/players/{name}"), body).await
    }

    pub async fn void(&self, id: &str) -> Reply {
        self.operator().post(&format!("/v1/operator/matches/{id}/void"), json!({ "reason": "a reason" })).await
    }

    /// Holds a match's row until the connection is dropped.
    pub async fn lock_match(&self, id: &str) -> sqlx::PgConnection {
        let (mut connection, sql) =
            (self.database.connect().await, format!("BEGIN; SELECT 1 FROM matches WHERE id = '{id}' FOR UPDATE"));
        sqlx::raw_sql(sqlx::AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
        connection
    }

    /// The value of a series, with any labels as they are printed.
    pub async fn metric(&self, series: &str) -> f64 {
        let metrics = self.server.metrics().await.text;
        let value = metrics.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' '));
        value.unwrap_or_else(|| panic!("no {series} in {metrics}")).parse().unwrap()
    }

    /// The jobs that are left, apart from those that wait minutes to fold a match.
    pub async fn jobs_but_folds(&self) -> i64 {
        self.database.number("SELECT count(*) FROM jobs WHERE kind <> 'fold'").await
    }

    pub async fn rows(&self, table: &str) -> i64 {
        self.database.number(&format!("SELECT count(*) FROM {table}")).await
    }
}

impl TestDatabase {
    /// Makes every time in a column earlier. Citus refuses arithmetic that depends on the session's time zone.
    pub async fn move_back(&self, table: &str, column: &str, time: TimeDelta) {
        let earlier = format!("timezone('UTC', timezone('UTC', {column}) - interval '{} s')", time.num_seconds());
        self.execute(&format!("UPDATE {table} SET {column} = {earlier}")).await;
    }
}

impl Client {
    pub fn signed_in(&self, session: &Value) -> Client {
        self.with_token(text(&session["token"]))
    }

    pub async fn read(&self, path: &str) -> Value {
        let reply = self.get(path).await;
        assert_eq!(reply.status, 200, "{path}: {}", reply.text);
        reply.json
    }

    pub async fn id(&self) -> String {
        text(&self.read("/v1/me").await["id"]).to_owned()
    }

    pub async fn block(&self, name: &str) {
        self.send(Method::PUT, &format!("/v1/me/blocks/{name}"), json!({})).await.expect(204);
    }

    pub async fn create(&self, settings: Value) -> Value {
        self.post("/v1/matches", settings).await.expect(201)
    }

    /// Sends a command with no body at all.
    pub async fn command(&self, path: &str, command: &str) -> Reply {
        Reply::to(self.request(Method::POST, &format!("{path}/{command}"))).await.unwrap()
    }

    pub async fn import(&self, file: impl Into<Vec<u8>>) -> Reply {
        self.upload("/v1/imports", file).await
    }

    /// The lines of the reply.
    pub async fn batch(&self, query: &str, batch: impl Into<Vec<u8>>) -> Vec<Value> {
        let reply = self.upload(&format!("/v1/imports/batch?{query}"), batch).await;
        assert_eq!((reply.status, reply.header("content-type")), (200, Some("application/x-ndjson")), "{}", reply.text);
        json_lines(&reply.text)
    }

    pub async fn amend(&self, import: &Value, change: Value) -> Reply {
        self.send(Method::PATCH, &format!("/v1/imports/{}", text(&import["id"])), change).await
    }

    pub async fn upload(&self, path: &str, body: impl Into<Vec<u8>>) -> Reply {
        Reply::to(self.request(Method::POST, path).body(body.into())).await.unwrap()
    }

    /// The items of every page of a list.
    pub async fn all(&self, path: &str) -> Vec<Value> {
        let separator = if path.contains('?') { '&' } else { '?' };
        let (mut items, mut page) = (Vec::new(), self.read(path).await);
        loop {
            items.extend_from_slice(list(&page["items"]));
            let Some(cursor) = page["next_cursor"].as_str() else { return items };
            page = self.read(&format!("{path}{separator}cursor={cursor}")).await;
        }
    }
}
