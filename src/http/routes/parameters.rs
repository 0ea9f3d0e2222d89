//! The parameters that several routes take.

use std::time::Duration;

use actix_web::HttpRequest;
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use crate::app::matches::reading::Reader;
use crate::domain::Denial;
use crate::domain::words::Named;
use crate::http::problem::{Problem, Reply};
use crate::http::request::{is_operator, optional_bearer, query};
use crate::rules::{Dice, Variant};

#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "it only describes a header")]
pub(super) struct IdempotencyKey {
    /// Any unique text. A repeat gets the first answer and changes nothing.
    #[param(rename = "Idempotency-Key")]
    key: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct At {
    /// The version at which to show the match.
    #[param(minimum = 1)]
    pub at: Option<u32>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct After {
    /// The `seq` of the last event already seen; 0 for all.
    pub after: Option<u32>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct InviteCode {
    /// Lets a friend see a private match while it is open.
    invite_code: Option<String>,
}

pub(super) fn reader(request: &HttpRequest, id: Uuid) -> Reply<Reader> {
    let bearer = optional_bearer(request)?;
    let InviteCode { invite_code } = query(request)?;
    let is_operator = is_operator(request)?;
    Ok(Reader { id, bearer: bearer.filter(|_| !is_operator), is_operator, invite_code })
}

pub(super) fn variant_in_path(name: &str) -> Reply<Variant> {
    Ok(Variant::from_name(name).map_err(|_| Denial::NotFound("variant"))?)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Wait {
    /// The seconds to wait for it, if it is queued or running.
    #[param(maximum = 60)]
    wait: Option<u32>,
}

impl Wait {
    pub fn patience(request: &HttpRequest) -> Reply<Duration> {
        let Wait { wait } = query(request)?;
        let seconds @ ..=60 = wait.unwrap_or(0) else { return Err(Problem::invalid("wait", "must be at most 60")) };
        Ok(Duration::from_secs(seconds.into()))
    }
}

/// With the higher die first.
pub(super) fn read_roll(text: &str) -> Reply<Dice> {
    let dice = match *text.as_bytes() {
        [one, b'-', other] | [one, other] => {
            Dice::new(one.max(other).wrapping_sub(b'0'), one.min(other).wrapping_sub(b'0'))
        }
        _ => None,
    };
    dice.ok_or_else(|| Problem::invalid("dice", "must be two numbers from 1 to 6, such as 6-3"))
}
