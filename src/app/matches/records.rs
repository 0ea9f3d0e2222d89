//! A match's whole history, read a part at a time so that its length costs no memory.

use std::time::Duration;

use super::past;
use crate::app::Context;
use crate::domain::View;
use crate::matchplay::Event;
use crate::rules::Variant;
use crate::runtime::Result;

pub(in crate::app) const EVENTS_A_PART: u32 = 1000;
const MOST_RETRIES: u32 = 30;
const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// Some consecutive events of one match.
pub(crate) struct RecordPart {
    /// With the first part only.
    pub opening: Option<View>,
    pub variant: Variant,
    pub events: Vec<Event>,
    pub is_last: bool,
}

/// One match's record.
pub(crate) struct RecordReader {
    context: Context,
    view: View,
    read: u32,
}

impl RecordReader {
    pub(in crate::app) fn new(context: &Context, view: View) -> RecordReader {
        RecordReader { context: context.clone(), view, read: 0 }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// The first part. It fails if the history's end is missing, while the request can still be refused.
    pub async fn first(&mut self) -> Result<RecordPart> {
        let version = self.view.match_.state.version;
        if version > EVENTS_A_PART {
            past::events(&self.context, &self.view, version - 1, 1).await?;
        }
        self.read_part().await
    }

    pub async fn next(&mut self) -> Result<Option<RecordPart>> {
        if self.is_done() { Ok(None) } else { patiently(async || self.read_part().await).await.map(Some) }
    }

    /// All the events, for a format that cannot be written in parts.
    pub async fn whole(mut self) -> Result<(View, Vec<Event>)> {
        let mut history = Vec::with_capacity(self.view.match_.state.version as usize);
        while !self.is_done() {
            history.extend(self.read_part().await?.events);
        }
        Ok((self.view, history))
    }

    /// Reads the history through without keeping it, and begins again.
    pub(in crate::app) async fn check(mut self) -> Result<RecordReader> {
        while self.next().await?.is_some() {}
        Ok(RecordReader { read: 0, ..self })
    }

    fn is_done(&self) -> bool {
        self.read >= self.view.match_.state.version
    }

    async fn read_part(&mut self) -> Result<RecordPart> {
        let events = past::events(&self.context, &self.view, self.read, EVENTS_A_PART).await?;
        let opening = (self.read == 0).then(|| self.view.clone());
        self.read += events.len() as u32;
        Ok(RecordPart { opening, variant: self.view.match_.state.variant(), events, is_last: self.is_done() })
    }
}

/// Repeats a step while the database is away: a reply that has begun cannot be asked for again from where it stopped.
pub(in crate::app) async fn patiently<T>(mut step: impl AsyncFnMut() -> Result<T>) -> Result<T> {
    for _ in 0..MOST_RETRIES {
        match step().await {
            Err(error) if error.is_passing() => tokio::time::sleep(RETRY_PAUSE).await,
            outcome => return outcome,
        }
    }
    step().await
}
