//! The addresses of the web board's pages, for links that are sent to players.

use std::str::FromStr;

use url::Url;
use uuid::Uuid;

/// The default makes relative links, which only a push can use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    /// With no slash at its end.
    root: String,
}

impl FromStr for Links {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Links, Self::Err> {
        const ADVICE: &str = "it must be an address such as https://kotra.example.org";
        let url = Url::parse(text).or(Err(ADVICE))?;
        let root = format!("{}{}", url.origin().ascii_serialization(), url.path());
        let is_valid = root == url.as_str() && matches!(url.scheme(), "http" | "https");
        is_valid.then(|| Links { root: root.trim_end_matches('/').to_owned() }).ok_or(ADVICE)
    }
}

impl Links {
    pub fn root(&self) -> &str {
        &self.root
    }

    /// These links or, if they are relative, those from another root.
    pub fn or_at(&self, root: &str) -> Option<Links> {
        if self.root.is_empty() { root.parse().ok() } else { Some(self.clone()) }
    }

    /// Codes are in the fragment, which a browser sends to no server and so to no log.
    fn page(&self, page: &str) -> String {
        format!("{}/#/{page}", self.root)
    }

    pub(super) fn to_match(&self, id: Uuid) -> String {
        self.page(&format!("match/{id}"))
    }

    pub(super) fn to_tournament(&self, id: Uuid) -> String {
        self.page(&format!("tournament/{id}"))
    }

    pub fn to_join_tournament(&self, id: Uuid, invite_code: Option<&str>) -> String {
        let Some(code) = invite_code else { return self.to_tournament(id) };
        let query = form_urlencoded::Serializer::new(String::new()).append_pair("invite", code).finish();
        format!("{}?{query}", self.to_tournament(id))
    }

    pub(super) fn to_account(&self) -> String {
        self.page("account")
    }

    pub(super) fn to_confirm(&self, code: &str) -> String {
        self.page(&format!("confirm?code={code}"))
    }

    pub fn to_recover(&self, code: &str) -> String {
        self.page(&format!("recover?code={code}"))
    }

    pub fn to_stop_mail(&self, key: Uuid) -> String {
        self.page(&format!("stop-mail?key={key}"))
    }

    /// What a mail program posts to.
    pub fn to_stop_mail_at_once(&self, key: Uuid) -> String {
        format!("{}/v1/unsubscriptions?key={key}", self.root)
    }
}
