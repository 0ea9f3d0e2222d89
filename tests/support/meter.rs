//! Counts the buffers that PostgreSQL reads for a request.
//!
//! `auto_explain` sends each statement's plan to the server as a notice, and the server logs it.
//! Loading that module takes a superuser.

use std::fs::File;
use std::io::Read;

use serde_json::Value;

use super::{Server, TestDatabase};

const EXPLAIN_EVERYTHING: [&str; 6] = [
    "session_preload_libraries=auto_explain",
    "auto_explain.log_min_duration=0",
    "auto_explain.log_level=notice",
    "auto_explain.log_analyze=on",
    "auto_explain.log_buffers=on",
    "auto_explain.log_timing=off",
];

/// What only the statements mention that a server runs by itself.
const OF_THE_BACKGROUND: [&str; 5] = ["installation", "outages", "holdups", "jobs", "check_at <="];

/// A server whose requests' statements are counted.
pub struct Meter {
    pub server: Server,
    log: File,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub buffers: u64,
    pub statements: u64,
}

impl Meter {
    pub fn start(database: &TestDatabase) -> Meter {
        let options = EXPLAIN_EVERYTHING.map(|setting| format!("%20-c%20{}", setting.replace('=', "%3D")));
        let url = format!("{}{}", database.url, options.concat());
        let server = Server::logging("warn,sqlx::postgres::notice=info", &["--database-url", &url]);
        Meter { log: server.open_log(), server }
    }

    /// What has been read since the last call.
    pub fn take(&mut self) -> Cost {
        let mut lines = String::new();
        self.log.read_to_string(&mut lines).unwrap();
        let entries = lines.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let buffers: Vec<u64> = entries.filter_map(|entry| buffers_in(entry["message"].as_str()?)).collect();
        Cost { buffers: buffers.iter().sum(), statements: buffers.len() as u64 }
    }
}

/// A plan's first line such as `Buffers: shared hit=12 read=3` covers all of it.
fn buffers_in(plan: &str) -> Option<u64> {
    if OF_THE_BACKGROUND.iter().any(|word| plan.contains(word)) {
        return None;
    }
    let counts = plan.lines().find_map(|line| line.trim().strip_prefix("Buffers: shared "))?;
    let read = counts.split([' ', ',']).filter_map(|count| count.strip_prefix("hit=").or(count.strip_prefix("read=")));
    Some(read.map(|count| count.parse::<u64>().unwrap()).sum())
}
