//! Benchmarks of real server processes on a real PostgreSQL, over loopback.
//!
//! `cargo bench --bench server -- load streams history storage library analysis knockout swiss notices abuse citus visits
//! sync` runs those named, or all with no name.
//! They use `DATABASE_URL`, or else a private cluster. Memory is read from Linux's `/proc`.

mod abuse;
mod analysis;
mod citus;
mod connection;
mod files;
mod history;
mod knockout;
mod library;
mod load;
mod measure;
mod notices;
mod pgbench;
mod phones;
mod player;
mod storage;
mod streams;
#[path = "../../tests/support/mod.rs"]
mod support;
mod swiss;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let names: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    if is_wanted("load") {
        load::run().await;
    }
    if is_wanted("citus") {
        citus::run().await;
    }
    if is_wanted("streams") {
        streams::run().await;
    }
    if is_wanted("history") {
        history::run().await;
    }
    if is_wanted("storage") {
        storage::run().await;
    }
    if is_wanted("library") {
        library::run().await;
    }
    if is_wanted("analysis") {
        analysis::run().await;
    }
    if is_wanted("visits") {
        phones::count_visits().await;
    }
    if is_wanted("sync") {
        phones::weigh_sync().await;
    }
    if is_wanted("knockout") {
        knockout::run().await;
    }
    if is_wanted("swiss") {
        swiss::run().await;
    }
    if is_wanted("notices") {
        notices::run().await;
    }
    if is_wanted("abuse") {
        abuse::bystander::run().await;
        abuse::memory::run().await;
    }
}
