//! A player's address, their language, and what they want to be told of.

use super::phrases::Language;
use crate::domain::notice::{MatchNews, TournamentNews};
use crate::domain::words::Named;
use crate::domain::{Denial, Notice};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contact {
    /// It has been confirmed.
    pub email: Option<String>,
    /// It takes the other's place once it is confirmed.
    pub unconfirmed_email: Option<String>,
    pub language: Language,
    /// `None` until the player has chosen.
    pub mail_notices: Option<Vec<String>>,
    pub push_notices: Option<Vec<String>>,
}

impl Contact {
    pub fn types_by_mail(&self) -> Vec<String> {
        let of_matches = [MatchNews::Challenge, MatchNews::Turn, MatchNews::Deadline].map(MatchNews::name);
        let usual = || of_matches.into_iter().chain([TournamentNews::Started.name()]).map(str::to_owned).collect();
        self.mail_notices.clone().unwrap_or_else(usual)
    }

    pub fn types_by_push(&self) -> Vec<String> {
        self.push_notices.clone().unwrap_or_else(|| Notice::types_for_players().map(str::to_owned).collect())
    }

    /// Where to mail a notice, if it is wanted.
    pub fn address_for(&self, notice: &Notice) -> Option<&str> {
        self.email.as_deref().filter(|_| self.types_by_mail().iter().any(|kind| kind == notice.kind()))
    }

    pub fn wants_push(&self, notice: &Notice) -> bool {
        self.types_by_push().iter().any(|kind| kind == notice.kind())
    }
}

/// Gives each of them once.
pub(crate) fn check_notice_types(field: &'static str, given: &[String]) -> Result<Vec<String>, Denial> {
    let known: Vec<&str> = Notice::types_for_players().collect();
    if given.iter().any(|kind| !known.contains(&kind.as_str())) {
        return Err(Denial::invalid(field, format!("may hold only {}", known.join(", "))));
    }
    Ok(itertools::Itertools::unique(given.iter()).cloned().collect())
}
