//! The machinery that use cases run on. It knows how work is done, and nothing of who may do what.

mod cluster;
mod committer;
mod compute;
mod error;
mod grouping;
mod holdups;
mod hub;
mod jobs;
mod lanes;
mod limits;
mod loader;
mod metrics;
mod outages;
mod relay;
mod tasks;
mod turns;

pub(crate) use cluster::Cluster;
pub(crate) use committer::{Committer, Observers};
pub(crate) use compute::{Compute, cores, half_of_the_cores, when_idle};
pub(crate) use error::{Error, Result};
pub(crate) use hub::{Hub, News, Subscription, Topic, Wake};
pub(crate) use jobs::{JobQueue, JobSignals, Next};
pub(crate) use limits::{Allowance, Client, Limit, Limits};
pub(crate) use loader::Loader;
pub(crate) use metrics::{Metrics, RequestLabels};
pub(crate) use outages::Outages;
pub(crate) use relay::Relay;
pub(crate) use tasks::{Health, repeat, to_the_end};
pub(crate) use turns::Turns;
