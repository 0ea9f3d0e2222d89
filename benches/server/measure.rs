//! Quantiles, memory and CPU time.

use std::time::Instant;

use crate::connection::Connection;
use crate::support::{Client, Server};

pub fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

pub fn median(values: &mut [f64]) -> f64 {
    quantile(values, 0.5)
}

pub fn millis_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

/// The median time of a read in milliseconds, and how many items it lists.
pub async fn time_read(server: &Server, reader: &Client, path: &str) -> (f64, usize) {
    let reply = reader.get(path).await.expect(200);
    let found = reply["items"].as_array().map_or_else(|| reply["matches"].as_u64().unwrap() as usize, Vec::len);
    let (mut connection, mut latencies) = (Connection::open(server).await, Vec::new());
    for _ in 0..101 {
        let sent = Instant::now();
        connection.call("GET", path, reader.token.as_deref().unwrap(), "").await;
        latencies.push(millis_since(sent));
    }
    (median(&mut latencies), found)
}

/// The most memory that the server has had resident, in megabytes.
pub fn peak_megabytes(server: &Server) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    kilobytes.unwrap().trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// The CPU time that a process has used, its kernel's included.
pub fn cpu_micros(pid: u32) -> f64 {
    const MICROS_A_TICK: f64 = 10_000.0;
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    let (_, after_name) = stat.rsplit_once(") ").unwrap();
    let user_and_system = after_name.split(' ').skip(11).take(2);
    user_and_system.map(|ticks| ticks.parse::<f64>().unwrap() * MICROS_A_TICK).sum()
}
