//! Keeps a push service that hangs from taking the places in which the others are called.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::failure::Failure;

const ANSWER_WITHIN: Duration = Duration::from_secs(10);
const LEFT_ALONE_FOR: Duration = Duration::from_secs(30);

/// When each service that has lately given no answer may be called again.
#[derive(Default)]
pub(crate) struct Silences(Mutex<HashMap<String, Instant>>);

impl Silences {
    pub(in crate::app) async fn call(
        &self,
        service: &str,
        call: impl Future<Output = Result<(), Failure>>,
    ) -> Result<(), Failure> {
        let silent = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        silent().retain(|_, until| *until > Instant::now());
        let is_silent = silent().contains_key(service);
        if !is_silent {
            match tokio::time::timeout(ANSWER_WITHIN, call).await {
                Ok(outcome) => return outcome,
                Err(_) => _ = silent().insert(service.to_owned(), Instant::now() + LEFT_ALONE_FOR),
            }
        }
        Err(Failure::Passing { cause: anyhow!("{service} does not answer"), retry_after: Some(LEFT_ALONE_FOR) })
    }
}
