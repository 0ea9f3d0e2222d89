//! Serves whatever is waiting as one group. It never waits to fill one: requests gather only while the
//! group before them is with the database, so a lone request goes at once.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};

use super::{Error, Result};
use crate::store;

const LARGEST_GROUP: usize = 64;
const MOST_WAITING: usize = 8192;

/// Where the answer to one request goes.
pub(super) struct Answer<T>(oneshot::Sender<Result<T>>);

impl<T> Answer<T> {
    /// Whether whoever asked has gone, so that work not yet begun need not be.
    pub fn is_abandoned(&self) -> bool {
        self.0.is_closed()
    }

    pub fn send(self, outcome: Result<T>) {
        let _ = self.0.send(outcome);
    }
}

pub(super) struct Grouper<Request, Reply> {
    queue: mpsc::Sender<(Request, Answer<Reply>)>,
    patience: Duration,
}

impl<Request: 'static, Reply: 'static> Grouper<Request, Reply> {
    /// Runs `serve` in a task of the current thread, where no client can interrupt it.
    pub fn start(patience: Duration, serve: impl AsyncFn(Vec<(Request, Answer<Reply>)>) + 'static) -> Self {
        let (queue, mut waiting) = mpsc::channel::<(Request, Answer<Reply>)>(MOST_WAITING);
        tokio::task::spawn_local(async move {
            let mut group = Vec::new();
            while waiting.recv_many(&mut group, LARGEST_GROUP).await > 0 {
                group.retain(|(_, answer)| !answer.is_abandoned());
                if !group.is_empty() {
                    // A panic fails its own group, whose answers are dropped, and no later one.
                    let _ = AssertUnwindSafe(serve(std::mem::take(&mut group))).catch_unwind().await;
                }
            }
        });
        Grouper { queue, patience }
    }

    pub async fn ask(&self, request: Request) -> Result<Reply> {
        let (answer, answered) = oneshot::channel();
        self.queue.try_send((request, Answer(answer))).map_err(|_| Error::Busy)?;
        match tokio::time::timeout(self.patience, answered).await {
            Ok(Ok(outcome)) => outcome,
            Ok(Err(_)) => Err(Error::internal("the request's group was dropped unanswered")),
            Err(_) => Err(store::Error::silent().into()),
        }
    }
}
