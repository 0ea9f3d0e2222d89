//! E-mail addresses.

use url::Host;

use crate::domain::Denial;

/// RFC 5321's limit.
const LONGEST: usize = 254;

/// The address as it is stored, in lower case and with its domain in ASCII.
///
/// An IP address, quotes, `%` and `!` are refused, since each can ask a mail server to call a host of the user's choice.
pub(crate) fn parse(text: &str) -> Result<String, Denial> {
    let checked = || {
        let (user, domain) = text.trim().split_once('@')?;
        let Host::Domain(domain) = Host::parse(domain).ok()? else { return None };
        let is_plain = user.is_ascii() && !user.contains(['"', '%', '!']) && domain.contains('.');
        let address = lettre::Address::new(user.to_ascii_lowercase(), domain).ok()?.to_string();
        (is_plain && address.len() <= LONGEST).then_some(address)
    };
    checked()
        .ok_or_else(|| Denial::invalid("email", "must be an address such as asa@example.org, in ASCII before the @"))
}

/// What all spellings of one mailbox have in common, so that a `+tag` gets round no limit and no bar.
pub(crate) fn mailbox(address: &str) -> String {
    let (user, domain) = address.split_once('@').unwrap_or((address, ""));
    let user = user.split_once('+').map_or(user, |(user, _)| user);
    match domain {
        "gmail.com" | "googlemail.com" => format!("{}@gmail.com", user.replace('.', "")),
        _ => format!("{user}@{domain}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_one_plain_mailbox_at_a_named_host() {
        assert_eq!(parse(" Asa.J+go@Example.ORG ").unwrap(), "asa.j+go@example.org");
        assert_eq!(parse("masha@почта.рф").unwrap(), "masha@xn--80a1acny.xn--p1ai");
        let long = format!("{}@{}org", "a".repeat(64), "example.".repeat(24));
        let routed = ["a@[127.0.0.1]", "a@127.0.0.1", "a@0x7f.1", "a@localhost", "a%b.org@c.org", "\"a@b\"@c.org"];
        let broken = ["asa", "@b.org", "a@b.org, c@d.org", "Ása <a@b.org>", "a@b.org\r\nBcc: c", "á@b.org", "a@b.org."];
        for text in routed.into_iter().chain(broken).chain([long.as_str()]) {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn tags_and_gmails_dots_name_the_same_mailbox() {
        assert_eq!(mailbox("a.sa+1+2@googlemail.com"), "asa@gmail.com");
        assert_eq!(mailbox("a.sa+1@example.org"), "a.sa@example.org");
    }
}
