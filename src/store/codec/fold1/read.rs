//! Reads a fold.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use chrono::DateTime;
use serde::Deserialize;

use super::context::Context;
use super::layout::{EmptyCommand, Head, Header, KeyHash, Shape};
use super::steps::PackedStep;
use crate::domain::Receipt;
use crate::matchplay::{Event, Time};
use crate::rules::Dice;
use crate::store::codec::envelope::{Fault, Unpacked, parse, parse_start};
use crate::store::codec::events::unpack_event;
use crate::store::codec::fold::{Fold, KeyedReceipt};

pub fn read(seqs: RangeInclusive<u32>, content: &[u8]) -> Unpacked<Fold> {
    let (Header { events, microseconds_a_tick }, rest) = parse_start(content)?;
    if seqs.clone().count() != events as usize || rest.len() < events as usize {
        return Err(Fault::Damaged);
    }
    let mut reader = Reader { rest, context: Context::default(), microseconds_a_tick };
    let mut fold = Fold { events: Vec::with_capacity(events as usize), receipts: Vec::with_capacity(events as usize) };
    for seq in seqs {
        let head = Head::unpack(reader.take()?)?;
        let at = reader.take_time()?;
        fold.events.push(reader.take_event(head, seq, at)?);
        if head.has_key {
            fold.receipts.push(reader.take_receipt(head, seq)?);
        }
    }
    for EmptyCommand { key_hash, request_hash, version } in parse::<Vec<_>>(reader.rest)? {
        let receipt = Receipt { request_hash: i32::from_be_bytes(request_hash), after: version, version };
        fold.receipts.push(KeyedReceipt { key_hash: i64::from_be_bytes(key_hash), receipt });
    }
    Ok(fold)
}

struct Reader<'a> {
    rest: &'a [u8],
    context: Context,
    microseconds_a_tick: u16,
}

impl<'a> Reader<'a> {
    fn take<T: Deserialize<'a>>(&mut self) -> Unpacked<T> {
        let (value, rest) = parse_start(self.rest)?;
        self.rest = rest;
        Ok(value)
    }

    fn take_time(&mut self) -> Unpacked<Time> {
        self.context.ticks = self.context.ticks.wrapping_add(self.take()?);
        let microseconds = self.context.ticks.checked_mul(self.microseconds_a_tick.into());
        microseconds.and_then(DateTime::from_timestamp_micros).ok_or(Fault::Damaged)
    }

    fn take_event(&mut self, head: Head, seq: u32, at: Time) -> Unpacked<Event> {
        let kind = match head.shape {
            Shape::Literal => {
                let event = unpack_event(seq, at, self.take()?)?;
                self.context.observe(&event);
                return Ok(event);
            }
            Shape::Rolled => {
                let digits: u8 = self.take()?;
                Dice::new(digits / 10, digits % 10).map(|dice| self.context.rolled(head.side, dice))
            }
            Shape::Passed => self.context.passed(head.side),
            Shape::Moved { steps } => {
                let packed: ArrayVec<PackedStep, 4> = (0..steps).map(|_| self.take()).collect::<Unpacked<_>>()?;
                self.context.moved(head.side, &packed)
            }
        };
        let kind = kind.ok_or(Fault::Damaged)?;
        let event = Event { seq, at, game: self.context.game, automatic: head.automatic, kind };
        self.context.observe(&event);
        Ok(event)
    }

    fn take_receipt(&mut self, head: Head, version: u32) -> Unpacked<KeyedReceipt> {
        let key_hash = i64::from_be_bytes(self.take::<KeyHash>()?);
        if head.has_request {
            *self.context.request_hash(head.shape) = self.take()?;
        }
        let request_hash = i32::from_be_bytes(*self.context.request_hash(head.shape));
        let span = if head.has_span { self.take()? } else { 1 };
        let after = version.checked_sub(span).ok_or(Fault::Damaged)?;
        Ok(KeyedReceipt { key_hash, receipt: Receipt { request_hash, after, version } })
    }
}
