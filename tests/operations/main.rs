//! What an operator relies on, tried on real processes: faults, limits, logs, backups, old databases, and
//! the OpenAPI document.

#[path = "../support/mod.rs"]
mod support;

mod calendar;
mod cluster;
mod configured;
mod disk;
mod outside;
mod proxy;
mod replicas;
mod table;

mod access;
mod backup;
mod citus;
mod fault_run;
mod limits;
mod logs;
mod memory;
mod openapi;
mod outages;
mod private_postgres;
mod readme;
mod releases;
mod settings;
mod sick_database;
mod starting;
mod stopping;
mod temporary_folder;
mod urls;
