//! Importing zips of seven-point files beside a match in play, and searching 20,000 imports.

use std::time::{Duration, Instant};

use reqwest::Method;

use crate::files::{Files, OWN_NAME};
use crate::measure::{peak_megabytes, time_read};
use crate::player::{Table, time_moves_during};
use crate::support::files::zip_of;
use crate::support::{Client, Reply, Server, TestDatabase};

const SEARCHES: [&str; 10] = [
    "name=keen",
    "name=rival-1998",
    "name=rival-12&sort=updated",
    "name=nobody",
    "opponent_name=al-12",
    "opponent_name=nobody",
    "event_name=Open%207",
    "event_name=none",
    "since=2012-01-01&until=2012-02-01",
    "result=won&sort=finished",
];

pub async fn run() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let (files, keen, mut table) = (Files::from_matches(50), server.player("keen").await, Table::new(&server, 0).await);
    time_moves_during("on an idle server", &mut table, tokio::time::sleep(Duration::from_secs(5))).await;
    for numbers in [0..3000, 3000..13_000, 13_000..20_000] {
        let (count, zip) = (numbers.len(), zip_of(numbers.map(|number| files.get(number))));
        let (megabytes, started) = (zip.len() as f64 / 1e6, Instant::now());
        time_moves_during("beside an import", &mut table, import(&keen, zip, count)).await;
        let (seconds, peak) = (started.elapsed().as_secs_f64(), peak_megabytes(&server));
        println!("{count} files, {megabytes:.1} MB zipped, in {seconds:.1} s; the server's peak is {peak:.0} MB");
    }
    database.execute("VACUUM ANALYZE seats").await;
    for search in SEARCHES {
        let (millis, found) = time_read(&server, &keen, &format!("/v1/matches?player=me&{search}")).await;
        println!("{search:<36}{millis:>6.1} ms for {found} matches");
    }
    let zip = zip_of((0..1000).map(|number| files.get_as_xg(number)));
    let (megabytes, started) = (zip.len() as f64 / 1e6, Instant::now());
    import(&keen, zip, 1000).await;
    println!("1000 .xg files, {megabytes:.1} MB zipped, in {:.1} s", started.elapsed().as_secs_f64());
}

pub async fn import(player: &Client, zip: Vec<u8>, files: usize) -> Reply {
    let request = player.request(Method::POST, &format!("/v1/imports/batch?as={OWN_NAME}")).body(zip);
    let reply = Reply::to(request).await.unwrap();
    assert_eq!(reply.text.matches(r#""outcome":"imported""#).count(), files, "{:.500}", reply.text);
    reply
}
