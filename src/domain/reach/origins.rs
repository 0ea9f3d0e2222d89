//! Where a Web Push endpoint may lead.

use std::str::FromStr;

use url::Url;

/// Such as `https://fcm.googleapis.com`, or `https://*.push.apple.com` for every host under a domain.
#[derive(Clone, Debug)]
pub(crate) struct PushOrigin {
    url: Url,
    is_of_subdomains: bool,
}

impl FromStr for PushOrigin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PushOrigin, Self::Err> {
        const ADVICE: &str = "an origin looks like https://push.example.com or https://*.example.com";
        let plain = text.trim().replacen("://*.", "://", 1);
        let url = Url::parse(&plain).or(Err(ADVICE))?;
        let is_only_an_origin = url.as_str().strip_suffix('/') == Some(&url.origin().ascii_serialization());
        let is_valid = is_only_an_origin && matches!(url.scheme(), "http" | "https") && !plain.contains('*');
        is_valid.then(|| PushOrigin { url, is_of_subdomains: text.contains('*') }).ok_or(ADVICE)
    }
}

impl PushOrigin {
    pub fn allows(&self, endpoint: &Url) -> bool {
        let is_its_host = match endpoint.domain().zip(self.url.domain()) {
            Some((host, domain)) if self.is_of_subdomains => host.ends_with(&format!(".{domain}")),
            _ => endpoint.host() == self.url.host(),
        };
        let has_credentials = !endpoint.username().is_empty() || endpoint.password().is_some();
        is_its_host && !has_credentials && (endpoint.scheme(), endpoint.port()) == (self.url.scheme(), self.url.port())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endpoint_needs_the_scheme_the_port_and_the_host_or_one_under_it() {
        let origins =
            ["https://push.example", "https://*.farm.example/"].map(|text| text.parse::<PushOrigin>().unwrap());
        let is_allowed = |endpoint: &str| origins.iter().any(|origin| origin.allows(&endpoint.parse().unwrap()));
        for endpoint in ["https://push.example/a?b", "https://PUSH.example:443/a", "https://a.b.farm.example/"] {
            assert!(is_allowed(endpoint), "{endpoint}");
        }
        for endpoint in [
            "http://push.example/",
            "https://push.example:8443/",
            "https://a.push.example/",
            "https://push.example.other.example/",
            "https://push.example@other.example/",
            "https://other.example\\@push.example/",
            "https://user@push.example/",
            "https://farm.example/",
            "https://antfarm.example/",
        ] {
            assert!(!is_allowed(endpoint), "{endpoint}");
        }
    }

    #[test]
    fn an_origin_has_nothing_but_a_scheme_a_host_and_a_port() {
        for text in ["*", "push.example", "https://*", "https://a.*.example", "https://a.example/b", "ftp://a.example"]
        {
            assert!(text.parse::<PushOrigin>().is_err(), "{text}");
        }
    }
}
