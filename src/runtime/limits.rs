//! Rate limits. Each server counts for itself, in memory.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use governor::clock::Clock;
use governor::middleware::StateInformationMiddleware;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use uuid::Uuid;

/// Whom a limit is counted for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Client {
    Player(Uuid),
    Address(IpAddr),
    /// Sign-in attempts for a name's key, from one address or from all.
    Account(String, Option<IpAddr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Address,
    Player,
    Signup,
    SignIn,
    SignInAnywhere,
    SignInUnderAttack,
    Hint,
    Import,
    Message,
    Report,
    Analysis,
    Letter,
    Email,
}

/// Each limit with its name in headers, its burst, and the milliseconds in which one use comes back.
const TABLE: [(Limit, &str, u32, u64); 13] = [
    (Limit::Address, "address", 3000, 10),
    (Limit::Player, "player", 1000, 25),
    (Limit::Signup, "signup", 200, 5_000),
    (Limit::SignIn, "sign-in", 10, 30_000),
    (Limit::SignInAnywhere, "sign-in-anywhere", 100, 10_000),
    (Limit::SignInUnderAttack, "sign-in-under-attack", 3, 1_200_000),
    (Limit::Hint, "hint", 120, 500),
    (Limit::Import, "import", 200, 2_000),
    (Limit::Message, "message", 30, 2_000),
    (Limit::Report, "report", 20, 60_000),
    (Limit::Analysis, "analysis", 20, 3_000),
    (Limit::Letter, "letter", 50, 120_000),
    (Limit::Email, "email", 5, 3_600_000),
];

impl Limit {
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// The burst, and the seconds in which all of it comes back.
    pub fn policy(self) -> (u32, u64) {
        let (_, _, burst, millis) = TABLE[self as usize];
        (burst, u64::from(burst) * millis / 1000)
    }

    fn subject(self) -> &'static str {
        match self {
            Limit::Address => "requests from this address",
            Limit::Player => "requests from this player",
            Limit::Signup => "new accounts from this address",
            Limit::SignIn | Limit::SignInAnywhere | Limit::SignInUnderAttack => "password attempts for this account",
            Limit::Hint => "hints",
            Limit::Import => "imports",
            Limit::Message => "messages",
            Limit::Report => "reports",
            Limit::Analysis => "requests to analyse many matches",
            Limit::Letter => "confirmations and recoveries from this address",
            Limit::Email => "changes of e-mail address",
        }
    }
}

/// What is left of a limit. It is the error when nothing is.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("too many {}; try again in {reset_seconds} s", .limit.subject())]
pub(crate) struct Allowance {
    pub limit: Limit,
    pub remaining: u32,
    /// How long until more comes back.
    pub reset_seconds: u64,
}

/// While a limit is tracking this many clients, they are all counted in as many shared groups instead.
const MOST_CLIENTS: u64 = 50_000;

pub(crate) struct Limits {
    /// Empty when rate limits are off. A key is a client's hash, so a long name takes no more room.
    limiters: Vec<DefaultKeyedRateLimiter<u64, StateInformationMiddleware>>,
    hasher: RandomState,
}

impl Limits {
    pub fn new(enabled: bool) -> Limits {
        let limiter = |&(_, _, burst, millis)| {
            let quota = Quota::with_period(Duration::from_millis(millis))?.allow_burst(NonZeroU32::new(burst)?);
            Some(RateLimiter::keyed(quota).with_middleware())
        };
        Limits { limiters: TABLE.iter().filter(|_| enabled).filter_map(limiter).collect(), hasher: RandomState::new() }
    }

    /// Counts one use. `None` when rate limits are off.
    pub fn spend(&self, limit: Limit, client: Client) -> Result<Option<Allowance>, Allowance> {
        let Some(limiter) = self.limiters.get(limit as usize) else { return Ok(None) };
        let hash = self.hasher.hash_one(client);
        let key = if (limiter.len() as u64) < MOST_CLIENTS { hash } else { hash % MOST_CLIENTS };
        match limiter.check_key(&key) {
            Ok(state) => Ok(Some(Allowance { limit, remaining: state.remaining_burst_capacity(), reset_seconds: 1 })),
            Err(refusal) => {
                let reset_seconds = refusal.wait_time_from(limiter.clock().now()).as_secs() + 1;
                Err(Allowance { limit, remaining: 0, reset_seconds })
            }
        }
    }

    /// Forgets clients whose allowance is whole again.
    pub fn forget_idle_clients(&self) {
        for limiter in &self.limiters {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_clients_is_tracked_in_bounded_room_and_each_is_still_limited() {
        let limits = Limits::new(true);
        let guess = |name: u32| limits.spend(Limit::SignIn, Client::Account(name.to_string(), None));
        (0..150_000).for_each(|name| _ = guess(name));
        assert!(limits.limiters[Limit::SignIn as usize].len() <= 100_000);
        assert!((0..11).any(|_| guess(u32::MAX).is_err()));
    }
}
