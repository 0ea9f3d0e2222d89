//! The HTTP API, through real servers on a real PostgreSQL. Each test has a schema and servers of its own.

#[path = "../support/mod.rs"]
mod support;

mod kit;

mod accounts;
mod analysis;
mod automation;
mod bad_input;
mod batches;
mod bots;
mod challenges;
mod clocks;
mod committing;
mod damage;
mod decisions;
mod deletion;
mod evaluation;
mod fairness;
mod folding;
mod http;
mod jobs;
mod library;
mod list_costs;
mod lists;
mod match_files;
mod messages;
mod moderation;
mod names;
mod no_shows;
mod offers;
mod pairing;
mod personal_data;
mod play;
mod positions;
mod privacy;
mod profiles;
mod quotas;
mod rated_play;
mod ratings;
mod reading;
mod records;
mod retries;
mod rollouts;
mod sanctions;
mod stored_keys;
mod streams;
mod sync;
mod tournament_refusals;
mod tournaments;
mod vacations;
mod verify;
mod voiding;
mod web_files;
mod webhooks;
mod whole_matches;
