//! What a server counts for Prometheus.

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

/// `route` is an operation's id, never a path, so that the series stay few.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub(crate) struct RequestLabels {
    pub route: String,
    pub status: u16,
}

pub(crate) struct Metrics {
    registry: Registry,
    pub request_seconds: Family<RequestLabels, Histogram, fn() -> Histogram>,
    pub webhook_attempts: Family<[(&'static str, &'static str); 1], Counter>,
    pub(super) events: Counter,
    pub(super) write_conflicts: Counter,
    pub(super) waiters: Gauge,
    pub(super) bot_seconds: Histogram,
}

fn seconds() -> Histogram {
    Histogram::new(exponential_buckets(0.001, 2.5, 10))
}

impl Metrics {
    pub(super) fn new() -> Metrics {
        let mut metrics = Metrics {
            registry: Registry::with_prefix("kotra"),
            request_seconds: Family::new_with_constructor(seconds),
            webhook_attempts: Family::default(),
            events: Counter::default(),
            write_conflicts: Counter::default(),
            waiters: Gauge::default(),
            bot_seconds: seconds(),
        };
        let registry = &mut metrics.registry;
        registry.register("http_request_seconds", "Time to answer a request", metrics.request_seconds.clone());
        registry.register("webhook_attempts", "Webhook deliveries tried", metrics.webhook_attempts.clone());
        registry.register("events_appended", "Events saved", metrics.events.clone());
        registry.register(
            "write_conflicts",
            "Writes that lost a race and decided again",
            metrics.write_conflicts.clone(),
        );
        registry.register("open_streams", "Open streams and waiting reads", metrics.waiters.clone());
        registry.register(
            "bot_decision_seconds",
            "Time a bot took to decide, queue included",
            metrics.bot_seconds.clone(),
        );
        metrics
    }

    pub fn render(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).expect("writing to a string cannot fail");
        text
    }
}
