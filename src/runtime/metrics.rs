//! What a server counts for Prometheus.

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};
use uuid::Uuid;

use super::Error;

/// `route` is an operation's id, never a path, so that the series stay few.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub(crate) struct RequestLabels {
    pub route: String,
    pub status: u16,
}

type OneLabel = [(&'static str, &'static str); 1];

pub(crate) struct Metrics {
    pub request_seconds: Family<RequestLabels, Histogram, fn() -> Histogram>,
    pub webhook_attempts: Family<OneLabel, Counter>,
    pub notice_attempts: Family<[(&'static str, &'static str); 2], Counter>,
    pub bot_seconds: Histogram,
    pub held_bytes: Gauge,
    pub waiters: Gauge,
    pub(super) events: Counter,
    pub(super) write_conflicts: Counter,
    pub(super) group_size: Histogram,
    pub(super) jobs_set_aside: Family<OneLabel, Counter>,
    unreadable_matches: Counter,
    registry: Registry,
}

fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.001, 2.5, 10))
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    pub fn new() -> Metrics {
        let mut registry = Registry::with_prefix("kotra");
        let to = &mut registry;
        let by_request = Family::new_with_constructor(seconds as fn() -> Histogram);
        let sizes = Histogram::new(exponential_buckets(1.0, 2.0, 7));
        Metrics {
            request_seconds: add(to, "http_request_seconds", "Time to answer a request", by_request),
            webhook_attempts: add(to, "webhook_attempts", "Webhook deliveries tried", Family::default()),
            notice_attempts: add(to, "notice_attempts", "Letters and pushes tried", Family::default()),
            bot_seconds: add(to, "bot_decision_seconds", "Time a bot took to decide, queue included", seconds()),
            events: add(to, "events_appended", "Events saved", Counter::default()),
            write_conflicts: add(
                to,
                "write_conflicts",
                "Writes that lost a race and decided again",
                Counter::default(),
            ),
            group_size: add(to, "commit_group_size", "Commands sent in one statement", sizes),
            held_bytes: add(to, "held_bytes", "Memory set aside for large bodies and replies", Gauge::default()),
            waiters: add(to, "open_streams", "Open streams and waiting reads", Gauge::default()),
            jobs_set_aside: add(to, "jobs_set_aside", "Times that a failing job was set aside", Family::default()),
            unreadable_matches: add(to, "unreadable_matches", "Times that a match was unreadable", Counter::default()),
            registry,
        }
    }

    /// Logs and counts an error if it lies in the stored data of the match.
    pub fn note_unreadable(&self, match_id: Uuid, error: &Error) {
        if error.is_of_one_match() {
            self.unreadable_matches.inc();
            tracing::error!(%match_id, %error, "a match's stored data cannot be read");
        }
    }

    pub fn render(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("writing to a string cannot fail");
        text
    }
}
