//! A file for each resource. One registration gives both the route and its place in the OpenAPI document.
//!
//! A handler's documentation comment is its published summary and description.

mod account;
mod analyses;
mod commands;
mod decisions;
mod filters;
mod health;
mod imports;
mod lists;
mod matches;
mod messages;
mod notices;
mod operator;
mod parameters;
mod pictures;
mod players;
mod practice;
mod ratings;
mod records;
mod replies;
mod reports;
mod rollouts;
mod session;
mod signing_in;
mod statistics;
mod streams;
mod sync;
mod tournament_commands;
mod tournaments;
mod variants;

use utoipa_actix_web::service_config::ServiceConfig;

/// Routes are tried in order: the busiest come first, and `/v1/matches/export` before `/v1/matches/{id}`.
pub(super) fn register(config: &mut ServiceConfig) {
    config
        .configure(commands::register)
        .configure(lists::register)
        .configure(matches::register)
        .configure(streams::register)
        .configure(sync::register)
        .configure(messages::register)
        .configure(records::register)
        .configure(pictures::register)
        .configure(imports::register)
        .configure(analyses::register)
        .configure(decisions::register)
        .configure(practice::register)
        .configure(rollouts::register)
        .configure(variants::register)
        .configure(signing_in::register)
        .configure(session::register)
        .configure(account::register)
        .configure(notices::register)
        .configure(players::register)
        .configure(statistics::register)
        .configure(ratings::register)
        .configure(tournaments::register)
        .configure(tournament_commands::register)
        .configure(operator::register)
        .configure(reports::register)
        .configure(health::register);
}
