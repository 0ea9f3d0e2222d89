//! Routes, wire types, problem documents, streams and the web board's files.
//!
//! Handlers translate and nothing more: they hold no state, no SQL and no rules.

mod address;
mod budget;
mod connections;
mod csv;
mod examples;
mod gzip;
mod match_zip;
mod memory;
mod metrics;
mod middleware;
mod outgoing;
mod problem;
mod request;
mod routes;
mod server;
mod spec;
mod upload;
mod web;
pub(crate) mod wire;

pub(crate) use metrics::serve as serve_metrics;
pub(crate) use server::{Options, serve};
pub(crate) use spec::document as openapi_document;
