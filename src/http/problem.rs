//! Every error as an RFC 9457 problem document with a stable `code`.

use std::fmt::{self, Display};

use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::domain::Denial;
use crate::formats::mat::WriteError;
use crate::matchplay::Rejection;
use crate::rules::{PlayError, Refusal};
use crate::runtime::{Allowance, Error};

pub(super) const CONTENT_TYPE: &str = "application/problem+json";

pub(super) type Reply<T = HttpResponse> = Result<T, Problem>;

/// Why a request was refused. It changed nothing, unless the status is 503: then repeat it with the same key.
#[skip_serializing_none]
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    /// A URN made from `code`.
    #[serde(rename = "type")]
    #[schema(value_type = String)]
    kind: Box<str>,
    title: &'static str,
    status: u16,
    /// The cause, for a person.
    #[schema(value_type = String)]
    detail: Box<str>,
    /// The cause, for a program. Each response of an operation lists its codes; more may come.
    code: &'static str,
    /// With `invalid_field`: the field, parameter or header at fault.
    #[schema(value_type = Option<String>)]
    field: Option<Box<str>>,
    /// With `illegal_play`: `no_checker`, `wrong_distance`, `too_many_steps`, `blocked`, `must_enter`, `not_all_home`,
    /// `not_rearmost`, `dice_unused`, `higher_die`, `head_rule` or `six_in_a_row`; more may come.
    reason: Option<&'static str>,
    /// With `unreadable_match_file`: the line at fault.
    line: Option<u32>,
    #[serde(skip)]
    hidden: Option<Box<Hidden>>,
}

#[derive(Debug)]
enum Hidden {
    /// For the log only.
    Cause(String),
    Allowance(Allowance),
}

impl Problem {
    pub(super) fn new(status: u16, code: &'static str, detail: impl Display) -> Problem {
        let title = StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason()).unwrap_or("Error");
        let (kind, detail) = (format!("urn:kotra:problem:{code}").into(), detail.to_string().into());
        Problem { kind, title, status, detail, code, field: None, reason: None, line: None, hidden: None }
    }

    pub(super) fn invalid(field: impl Into<String>, cause: impl Display) -> Problem {
        let field = field.into();
        Problem {
            field: Some(field.as_str().into()),
            ..Problem::new(422, "invalid_field", format!("{field}: {cause}"))
        }
    }

    pub(super) fn malformed(detail: impl Display) -> Problem {
        Problem::new(400, "malformed_request", detail)
    }

    fn hiding(self, hidden: Hidden) -> Problem {
        Problem { hidden: Some(Box::new(hidden)), ..self }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Problem {
        let hiding_cause =
            |status, code, detail| Problem::new(status, code, detail).hiding(Hidden::Cause(error.to_string()));
        match &error {
            Error::Denied(denial) => denial.clone().into(),
            Error::TooLarge(_) => Problem::new(413, "too_large", &error),
            Error::UnreadableFile { line, .. } => {
                Problem { line: Some(*line), ..Problem::new(422, "unreadable_match_file", &error) }
            }
            Error::RateLimited(allowance) => {
                Problem::new(429, "rate_limited", &error).hiding(Hidden::Allowance(*allowance))
            }
            Error::Busy | Error::Unavailable(_) => {
                hiding_cause(503, "unavailable", "the server cannot answer just now; send the same request again")
            }
            Error::NewerFormat(_) => {
                hiding_cause(503, "unavailable", "this match was stored by a newer version of Kotra than this server's")
            }
            Error::Damaged(_) | Error::Internal(_) => {
                hiding_cause(500, "internal_error", "the server failed; its log has the cause under this X-Request-Id")
            }
        }
    }
}

impl From<Denial> for Problem {
    fn from(denial: Denial) -> Problem {
        let (status, code) = match &denial {
            Denial::Rejected(rejection) => return rejection.into(),
            Denial::Unauthenticated(_) => (401, "unauthenticated"),
            Denial::NotAPlayer => (403, "not_a_player"),
            Denial::NotInvited(_) => (403, "not_invited"),
            Denial::Forbidden(_) => (403, "forbidden"),
            Denial::Suspended(_) => (403, "suspended"),
            Denial::Muted(_) => (403, "muted"),
            Denial::NotFound(_) => (404, "not_found"),
            Denial::RestsOnIt(_) => (409, "wrong_phase"),
            Denial::NameTaken | Denial::EnteredTwice => (409, "name_taken"),
            Denial::IdentityTaken => (409, "identity_taken"),
            Denial::MatchNotOver => (409, "match_not_over"),
            Denial::TournamentNotOpen => (409, "tournament_not_open"),
            Denial::StaleVersion(_) => (412, "stale_version"),
            Denial::IllegalAnswer(_) => (422, "illegal_play"),
            Denial::KeyReused => (422, "idempotency_key_reused"),
        };
        Problem::new(status, code, denial)
    }
}

impl From<&Rejection> for Problem {
    fn from(rejection: &Rejection) -> Problem {
        let (status, code) = match rejection {
            Rejection::MatchOver => (409, "match_over"),
            Rejection::NotOpen(_) => (409, "match_not_open"),
            Rejection::NotYourTurn => (409, "not_your_turn"),
            Rejection::WrongPhase(_) => (409, "wrong_phase"),
            Rejection::CubeUnavailable(_) => (409, "cube_unavailable"),
            Rejection::LimitReached(_) => (409, "limit_reached"),
            Rejection::Invalid { field, cause } => return Problem::invalid(*field, cause),
            Rejection::Play(PlayError::Ambiguous) => (422, "ambiguous_play"),
            Rejection::Play(PlayError::Illegal(refusal)) => {
                return Problem { reason: Some(reason(*refusal)), ..Problem::new(422, "illegal_play", refusal) };
            }
        };
        Problem::new(status, code, rejection)
    }
}

impl From<WriteError> for Problem {
    fn from(error: WriteError) -> Problem {
        match error {
            WriteError::OtherVariant => Problem::new(422, "unsupported_variant", error),
            WriteError::CustomBoard | WriteError::CustomCube => Problem::new(422, "unsupported_start", error),
            WriteError::NotAHistory => Error::Internal(error.to_string()).into(),
        }
    }
}

fn reason(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::NoChecker => "no_checker",
        Refusal::WrongDistance => "wrong_distance",
        Refusal::TooManySteps => "too_many_steps",
        Refusal::Blocked | Refusal::OwnChecker | Refusal::Flanked => "blocked",
        Refusal::MustEnter => "must_enter",
        Refusal::NotAllHome => "not_all_home",
        Refusal::NotRearmost => "not_rearmost",
        Refusal::DiceUnused => "dice_unused",
        Refusal::HigherDie => "higher_die",
        Refusal::HeadRule => "head_rule",
        Refusal::SixInARow => "six_in_a_row",
    }
}

/// What the log is told. It never has `detail`, which may quote what a user sent.
impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hidden.as_deref() {
            Some(Hidden::Cause(cause)) => f.write_str(cause),
            _ => f.write_str(self.code),
        }
    }
}

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        match (self.status, self.hidden.as_deref()) {
            (401, _) => _ = response.insert_header((header::WWW_AUTHENTICATE, "Bearer")),
            (503, _) => _ = response.insert_header((header::RETRY_AFTER, 1)),
            (_, Some(Hidden::Allowance(allowance))) => {
                response.insert_header((header::RETRY_AFTER, allowance.reset_seconds));
                rate_limit_headers(allowance).into_iter().for_each(|header| _ = response.insert_header(header));
            }
            _ => {}
        }
        response.content_type(CONTENT_TYPE).json(self)
    }
}

pub(super) fn rate_limit_headers(allowance: &Allowance) -> [(HeaderName, HeaderValue); 2] {
    let Allowance { limit, remaining, reset_seconds } = *allowance;
    let (name, (quota, window)) = (limit.name(), limit.policy());
    let state = ("ratelimit", format!("\"{name}\";r={remaining};t={reset_seconds}"));
    let policy = ("ratelimit-policy", format!("\"{name}\";q={quota};w={window}"));
    [state, policy].map(|(header, value)| (HeaderName::from_static(header), value.try_into().expect("it is ASCII")))
}
