//! Writes a fold.

use serde::Serialize;

use super::context::Context;
use super::layout::{EmptyCommand, Head, Header, Shape};
use super::steps::{self, FATES, PackedStep};
use crate::matchplay::{Event, EventKind};
use crate::rules::Side;
use crate::store::codec::events::write_event;
use crate::store::codec::fold::{Fold, KeyedReceipt};

/// Appends to `bytes`.
pub fn write(fold: &Fold, bytes: Vec<u8>) -> Vec<u8> {
    let is_in_milliseconds = fold.events.iter().all(|event| event.at.timestamp_micros() % 1000 == 0);
    let microseconds_a_tick = if is_in_milliseconds { 1000 } else { 1 };
    let mut writer = Writer { bytes, context: Context::default(), microseconds_a_tick };
    writer.put(&Header { events: fold.events.len() as u32, microseconds_a_tick });

    let (empty, of_events): (Vec<&KeyedReceipt>, Vec<_>) =
        fold.receipts.iter().partition(|keyed| keyed.added_no_event());
    let mut of_events = of_events.into_iter().peekable();
    for event in &fold.events {
        writer.put_event(event, of_events.next_if(|keyed| keyed.receipt.version == event.seq));
    }
    let empty = empty.into_iter().map(|KeyedReceipt { key_hash, receipt }| EmptyCommand {
        key_hash: key_hash.to_be_bytes(),
        request_hash: receipt.request_hash.to_be_bytes(),
        version: receipt.version,
    });
    writer.put(&empty.collect::<Vec<_>>());
    writer.bytes
}

/// An event in as few bytes as its context allows.
struct Content {
    shape: Shape,
    side: Side,
    bytes: Vec<u8>,
}

struct Writer {
    bytes: Vec<u8>,
    context: Context,
    microseconds_a_tick: u16,
}

impl Writer {
    fn put(&mut self, value: &impl Serialize) {
        postcard::to_io(value, &mut self.bytes).expect("a vector takes any value of known length");
    }

    fn put_event(&mut self, event: &Event, keyed: Option<&KeyedReceipt>) {
        let Content { shape, side, bytes } = self.abridge(event).unwrap_or_else(|| literal(event));
        let request_hash = keyed.map(|keyed| keyed.receipt.request_hash.to_be_bytes());
        let new_request_hash = request_hash.filter(|hash| hash != self.context.request_hash(shape));
        let span = keyed.map(|keyed| keyed.receipt.version - keyed.receipt.after).filter(|&span| span != 1);
        let head = Head {
            shape,
            side,
            automatic: event.automatic,
            has_key: keyed.is_some(),
            has_request: new_request_hash.is_some(),
            has_span: span.is_some(),
        };
        self.put(&head.pack());

        let ticks = event.at.timestamp_micros() / i64::from(self.microseconds_a_tick);
        self.put(&ticks.wrapping_sub(self.context.ticks));
        self.context.ticks = ticks;

        if shape == Shape::Literal {
            self.put(&bytes.len());
        }
        self.bytes.extend(bytes);
        self.context.observe(event);

        if let Some(keyed) = keyed {
            self.put(&keyed.key_hash.to_be_bytes());
        }
        if let Some(hash) = new_request_hash {
            self.put(&hash);
            *self.context.request_hash(shape) = hash;
        }
        if let Some(span) = span {
            self.put(&span);
        }
    }

    /// `None` unless the reader would make exactly this event of the short form.
    fn abridge(&self, event: &Event) -> Option<Content> {
        let context = Some(&self.context).filter(|context| context.game == event.game)?;
        let is_implied = |kind: Option<EventKind>| kind.as_ref() == Some(&event.kind);
        match event.kind {
            EventKind::Rolled { side, dice, .. } if is_implied(Some(context.rolled(side, dice))) => {
                let [first, second] = dice.faces();
                Some(Content { shape: Shape::Rolled, side, bytes: vec![first * 10 + second] })
            }
            EventKind::Passed { side, .. } if is_implied(context.passed(side)) => {
                Some(Content { shape: Shape::Passed, side, bytes: Vec::new() })
            }
            EventKind::Moved { side, ref play, .. } if !play.steps.is_empty() => {
                let pack = |fate| play.steps.iter().map(|step| steps::pack(step, fate)).collect::<Vec<PackedStep>>();
                let packed = (0..FATES.len()).map(pack).find(|packed| is_implied(context.moved(side, packed)))?;
                Some(Content { shape: Shape::Moved { steps: packed.len() as u8 }, side, bytes: packed.concat() })
            }
            _ => None,
        }
    }
}

fn literal(event: &Event) -> Content {
    Content { shape: Shape::Literal, side: Side::White, bytes: write_event(event) }
}
