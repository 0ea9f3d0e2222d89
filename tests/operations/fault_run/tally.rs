//! Compares what is stored with what the clients were told, and the clocks with the outages.

use std::fmt;

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::Value;

use super::clients::Played;
use super::site::Outage;
use crate::table::{items, text};

/// docs/correspondence.md lets a gap of up to 5 s be charged.
const SHORTEST_GIVEN_BACK: TimeDelta = TimeDelta::seconds(6);
/// Servers learn of a full disk only when a command fails, and on a busy machine that may take a while.
const TIME_TO_NOTICE: TimeDelta = TimeDelta::seconds(3);

#[derive(Default)]
pub struct Tally {
    pub matches: usize,
    pub rated: i64,
    timed: usize,
    events: usize,
    /// Events that were acknowledged, and are not stored.
    lost: usize,
    /// Events that are stored, and that no answer held.
    doubled: usize,
    /// Matches whose spectator saw another history.
    misreported: usize,
    lost_on_time: usize,
    short_outages: Charges,
    long_outages: Charges,
}

/// The time that outages took from the decisions that they fell in, beyond what was given back.
#[derive(Default)]
struct Charges {
    decisions: usize,
    charged: usize,
    worst: TimeDelta,
}

fn time_of(event: &Value) -> DateTime<Utc> {
    text(&event["at"]).parse().unwrap()
}

fn refund_in(event: &Value) -> Option<TimeDelta> {
    event["refund_ms"].as_i64().map(TimeDelta::milliseconds)
}

/// Otherwise the match is a walkover. These players have no play made for them.
fn has_loser_played(view: &Value, history: &[Value]) -> bool {
    history.iter().any(|event| event["type"] == "moved" && event["side"] != view["result"]["winner"])
}

/// Time given back is the only event that no command asks for.
fn commanded(events: &[Value]) -> Vec<&Value> {
    events.iter().filter(|event| refund_in(event).is_none()).collect()
}

impl Tally {
    /// `record` is the match's record.json.
    pub fn add(&mut self, played: &Played, record: &Value, outages: &[Outage]) {
        let (view, history) = (&record["match"], items(&record["events"]));
        let (acknowledged, stored) = (commanded(&played.acknowledged), commanded(history));
        let lost = acknowledged.iter().filter(|event| !stored.contains(event)).count();
        let doubled = stored.iter().filter(|event| !acknowledged.contains(event)).count();
        if acknowledged != stored || played.watched != history {
            println!(
                "{}: acknowledged {acknowledged:?}, watched {:?}, stored {history:?}",
                played.path, played.watched
            );
        }
        self.matches += 1;
        self.rated += i64::from(view["rated"] == true && has_loser_played(view, history));
        self.events += history.len();
        self.lost += lost;
        self.doubled += doubled + acknowledged.len().saturating_sub(stored.len() + lost);
        self.misreported += usize::from(played.watched != history);
        self.lost_on_time += usize::from(view["result"]["reason"] == "timeout");
        if !view["clock"].is_null() {
            self.timed += 1;
            self.add_decisions(&played.path, history, outages);
        }
    }

    /// Once a match has begun, a clock runs from each commanded event to the next.
    fn add_decisions(&mut self, path: &str, history: &[Value], outages: &[Outage]) {
        // Locked rows are no outage to a match that was made after them.
        let outages: Vec<_> = outages.iter().filter(|outage| outage.start >= time_of(&history[0])).collect();
        let mut events = history.iter().skip_while(|event| event["type"] != "joined");
        let (mut began, mut refunded) = (time_of(events.next().unwrap()), TimeDelta::zero());
        for event in events {
            if let Some(refund) = refund_in(event) {
                refunded += refund;
                continue;
            }
            let ended = time_of(event);
            for outage in outages.iter().filter(|outage| outage.start.max(began) < outage.end.min(ended)) {
                let charge = outage.end.min(ended) - outage.start.max(began) - refunded;
                if outage.end - outage.start < SHORTEST_GIVEN_BACK {
                    self.short_outages.add(charge);
                    continue;
                }
                self.long_outages.add(charge);
                if charge > TIME_TO_NOTICE {
                    println!("{path}: {charge} of {outage:?} was charged before event {}", event["seq"]);
                }
            }
            (began, refunded) = (ended, TimeDelta::zero());
        }
    }

    #[track_caller]
    pub fn assert_no_harm(&self) {
        assert_eq!((self.lost, self.doubled, self.misreported, self.lost_on_time), (0, 0, 0, 0));
        assert!(self.long_outages.decisions > 0, "no clock ran in a long outage");
        assert!(self.long_outages.worst <= TIME_TO_NOTICE, "a clock was charged for a long outage");
    }
}

impl Charges {
    fn add(&mut self, charge: TimeDelta) {
        self.decisions += 1;
        self.charged += usize::from(charge > TimeDelta::zero());
        self.worst = self.worst.max(charge);
    }
}

impl fmt::Display for Charges {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Charges { decisions, charged, worst } = self;
        write!(f, "{charged} of {decisions} decisions charged, the worst by {} ms", worst.num_milliseconds())
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Tally { matches, rated, timed, events, lost, doubled, misreported, lost_on_time, .. } = self;
        let seconds = SHORTEST_GIVEN_BACK.num_seconds();
        writeln!(f, "{matches} matches ({timed} with clocks, {rated} rated), {events} events")?;
        writeln!(f, "events lost: {lost}, doubled: {doubled}; spectators misled: {misreported}")?;
        writeln!(f, "matches lost on time: {lost_on_time}")?;
        writeln!(f, "outages over {seconds} s: {}", self.long_outages)?;
        write!(f, "shorter outages, which need not be given back: {}", self.short_outages)
    }
}
