//! The one HTTP client. It follows no redirect, so it calls only the hosts that it is given.

use std::net::IpAddr;
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use reqwest::{Client, Response, Url, header, redirect};

/// It is made on first use, since it reads the system's certificates, and fails if there are none.
pub(in crate::app) fn shared() -> reqwest::Result<Client> {
    static CLIENT: OnceLock<Client> = OnceLock::new();
    if let Some(client) = CLIENT.get() {
        return Ok(client.clone());
    }
    #[allow(deprecated, reason = "sqlx uses ring too, and the other provider takes minutes to compile")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = Client::builder().redirect(redirect::Policy::none()).user_agent("Kotra").build()?;
    Ok(CLIENT.get_or_init(|| client).clone())
}

pub(super) fn is_on_this_machine(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// Whether nobody on the way can read or change what passes.
pub(super) fn is_secure(url: &Url) -> bool {
    url.scheme() == "https" || (url.scheme() == "http" && is_on_this_machine(url))
}

pub(in crate::app) fn retry_after(answer: &Response) -> Option<Duration> {
    read_retry_after(answer.headers().get(header::RETRY_AFTER)?.to_str().ok()?, SystemTime::now())
}

/// The wait that a `Retry-After` asks for, in seconds or as a date. `None` if it is neither, or is past.
fn read_retry_after(value: &str, now: SystemTime) -> Option<Duration> {
    let value = value.trim();
    if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Duration::from_secs(value.parse().unwrap_or(u64::MAX)));
    }
    httpdate::parse_http_date(value).ok()?.duration_since(now).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date_in_any_of_its_three_forms() {
        let seconds = |count| Some(Duration::from_secs(count));
        let now = httpdate::parse_http_date("Fri, 02 Jan 2026 10:00:00 GMT").unwrap();
        let dates = ["Fri, 02 Jan 2026 10:02:00 GMT", "Friday, 02-Jan-26 10:02:00 GMT", "Fri Jan  2 10:02:00 2026"];
        for value in dates.into_iter().chain(["120"]) {
            assert_eq!(read_retry_after(value, now), seconds(120), "{value}");
        }
        assert_eq!(read_retry_after(&"9".repeat(30), now), seconds(u64::MAX));
        for value in ["", "-5", "1.5", "soon", "Fri, 02 Jan 2026 09:00:00 GMT"] {
            assert_eq!(read_retry_after(value, now), None, "{value}");
        }
    }
}
