//! SIGTERM and SIGINT let a server finish what it has begun.

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use reqwest::Method;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::cluster::assert_says;
use crate::support::{Server, eventually};
use crate::table::{Table, items};

/// Sends a command's headers, and returns once the server has asked for the body.
async fn begin_command(server: &Server, table: &Table, body: &str) -> TcpStream {
    let mut connection = TcpStream::connect(server.url.trim_start_matches("http://")).await.unwrap();
    let head = format!(
        "POST {}/entropy HTTP/1.1\r\nHost: kotra\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\
         Expect: 100-continue\r\nConnection: close\r\n\r\n",
        table.path(),
        table.white.token.as_ref().unwrap(),
        body.len(),
    );
    connection.write_all(head.as_bytes()).await.unwrap();
    let mut go_on = *b"HTTP/1.1 ??? Continue\r\n\r\n";
    connection.read_exact(&mut go_on).await.unwrap();
    assert_eq!(&go_on, b"HTTP/1.1 100 Continue\r\n\r\n");
    connection
}

async fn drains_on(signal: Signal) {
    let folder = TempDir::new().unwrap();
    let start = || Server::with_flags(&["--data-dir", folder.path().to_str().unwrap()]);
    let mut server = start();
    let mut table = Table::new(&server).await;

    let stream = table.black.request(Method::GET, &format!("{}/stream", table.path())).send().await.unwrap();
    let inbox = table.black.request(Method::GET, "/v1/me/stream").send().await.unwrap();
    let (waiter, next) = (table.black.clone(), format!("{}?after={}&wait=60", table.path(), table.view["version"]));
    let waiting_read = tokio::spawn(async move { waiter.get(&next).await });
    let all_wait = async || server.metrics().await.text.contains("open_streams 3").then_some(());
    eventually("all three wait", all_wait).await;
    let body = r#"{"value": "in-flight"}"#;
    let mut command = begin_command(&server, &table, body).await;

    kill(Pid::from_raw(server.pid().cast_signed()), signal).unwrap();
    // A stream that was dropped, rather than ended, would be an error here.
    assert_says(&stream.text().await.unwrap(), "game_started");
    inbox.text().await.unwrap();
    assert!(items(&waiting_read.await.unwrap().expect(200)["events"]).is_empty());
    command.write_all(body.as_bytes()).await.unwrap();
    let mut answer = String::new();
    command.read_to_string(&mut answer).await.unwrap();
    assert_says(&answer, "HTTP/1.1 200 OK");

    assert_eq!(server.stop(signal).code(), Some(0), "{}", server.log());
    assert!(!server.log().contains("panicked"), "{}", server.log());
    // PostgreSQL removes this file only when it has shut down in good order.
    assert!(folder.path().join("postgres/data/PG_VERSION").exists());
    assert!(!folder.path().join("postgres/data/postmaster.pid").exists());

    let mut server = start();
    table.move_to(&server);
    assert_eq!(items(&table.history().await).last().unwrap()["value"], "in-flight");
    assert!(server.stop(signal).success());
}

#[tokio::test]
async fn sigterm_answers_the_requests_in_flight_ends_streams_and_stops_postgres() {
    drains_on(Signal::SIGTERM).await;
}

#[tokio::test]
async fn sigint_does_the_same() {
    drains_on(Signal::SIGINT).await;
}
