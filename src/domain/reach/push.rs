//! A push, in words.

use chrono::TimeDelta;
use itertools::Itertools;
use serde::Serialize;
use serde_with::skip_serializing_none;
use uuid::Uuid;

use super::errand::TRIED_FOR;
use super::links::Links;
use super::news::{About, News};
use super::phrases::{Language, Phrase};
use crate::domain::Notice;
use crate::matchplay::Time;

/// The longest that FCM keeps one.
const LONGEST_LIFE: TimeDelta = TimeDelta::weeks(4);

/// As JSON, it is the payload of a Web Push.
#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Push {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub title: &'static str,
    pub body: String,
    pub url: String,
    /// A push replaces any earlier one with the same tag. It has the 32 characters that Web Push allows a topic.
    pub tag: String,
    pub match_id: Option<Uuid>,
    pub tournament_id: Option<Uuid>,
    #[serde(skip)]
    pub expires_at: Time,
    /// Whether it is worth waking a sleeping phone for.
    #[serde(skip)]
    pub is_urgent: bool,
}

impl Push {
    pub fn new(notice: &Notice, news: &News, language: Language, links: &Links, now: Time) -> Push {
        let labelled = |label, text: &str| format!("{}: {text}", language.say(label));
        // These replace the push that said whose turn it is.
        let hides_the_turn = news.is_their_turn && matches!(news.headline, Phrase::Started | Phrase::Message);
        let near_deadline = news.deadline.filter(|_| news.headline == Phrase::TimeIsShort);
        let lines = [
            Some(news.description(language)),
            news.last_play.as_ref().map(|play| labelled(Phrase::LastPlay, play)),
            near_deadline.map(|deadline| labelled(Phrase::TimeLeft, &language.say_time(deadline - now))),
            hides_the_turn.then(|| language.say(Phrase::Turn).to_owned()),
        ];
        let (id, match_id, tournament_id) = match news.about {
            About::Match(id) => (id, Some(id), None),
            About::Tournament(id) => (id, None, Some(id)),
        };
        Push {
            kind: notice.kind(),
            title: language.say(news.headline),
            body: lines.into_iter().flatten().join("\n"),
            url: news.link(links),
            tag: id.simple().to_string(),
            match_id,
            tournament_id,
            expires_at: news.deadline.unwrap_or(notice.at + TRIED_FOR).min(notice.at + LONGEST_LIFE),
            is_urgent: news.is_live || near_deadline.is_some() || tournament_id.is_some(),
        }
    }

    pub fn seconds_to_live(&self, now: Time) -> i64 {
        (self.expires_at - now).num_seconds().max(0)
    }
}
