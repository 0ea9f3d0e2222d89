//! Letters, in words. They are plain text, and free text is only ever in their bodies.

use itertools::Itertools;
use uuid::Uuid;

use super::links::Links;
use super::news::News;
use super::phrases::{Language, Phrase};
use crate::matchplay::Time;

pub(crate) struct Letter {
    pub subject: String,
    paragraphs: Vec<String>,
    language: Language,
}

impl Letter {
    /// To the player called `name`.
    pub fn of_news(name: &str, news: &News, language: Language, links: &Links, now: Time) -> Letter {
        let headline = language.say(news.headline);
        let subject = news.name.as_ref().map_or(headline.to_owned(), |opponent| format!("{headline}: {opponent}"));
        let paragraphs = vec![greeting(name, language), format!("{headline}."), details(news, language, links, now)];
        Letter { subject, paragraphs, language }
    }

    /// `None` if no turn waits.
    pub fn of_turns(name: &str, turns: &[News], language: Language, links: &Links, now: Time) -> Option<Letter> {
        if turns.len() < 2 {
            return Some(Letter::of_news(name, turns.first()?, language, links, now));
        }
        let mut paragraphs = vec![greeting(name, language), language.say(Phrase::TurnsText).to_owned()];
        paragraphs.extend(turns.iter().map(|turn| details(turn, language, links, now)));
        Some(Letter { subject: format!("{}: {}", language.say(Phrase::Turns), turns.len()), paragraphs, language })
    }

    pub fn to_confirm(name: &str, code: &str, language: Language, links: &Links) -> Letter {
        let phrases = [Phrase::Confirm, Phrase::ConfirmText, Phrase::ConfirmWarning];
        Letter::about_accounts(phrases, [(name, links.to_confirm(code))], language)
    }

    /// With a name and a code for each account that has the address.
    pub fn to_recover(accounts: &[(String, String)], language: Language, links: &Links) -> Letter {
        let accounts = accounts.iter().map(|(name, code)| (name.as_str(), links.to_recover(code)));
        Letter::about_accounts([Phrase::Recover, Phrase::RecoverText, Phrase::RecoverWarning], accounts, language)
    }

    pub fn of_farewell(name: &str, language: Language, links: &Links) -> Letter {
        let phrases = [Phrase::Farewell, Phrase::FarewellText, Phrase::FarewellWarning];
        Letter::about_accounts(phrases, [(name, links.to_account())], language)
    }

    fn about_accounts<'a>(
        phrases: [Phrase; 3],
        names_and_links: impl IntoIterator<Item = (&'a str, String)>,
        language: Language,
    ) -> Letter {
        let [subject, text, warning] = phrases.map(|phrase| language.say(phrase).to_owned());
        let label = language.say(Phrase::Account);
        let mut paragraphs = vec![text];
        paragraphs.extend(names_and_links.into_iter().map(|(name, link)| format!("{label}: {name}\n{link}")));
        paragraphs.push(warning);
        Letter { subject, paragraphs, language }
    }

    /// `stop_key` is that of the address which it goes to.
    pub fn text(&self, links: &Links, stop_key: Uuid) -> String {
        let (label, link) = (self.language.say(Phrase::StopMail), links.to_stop_mail(stop_key));
        format!("{}\n\n-- \n{label}:\n{link}\n", self.paragraphs.join("\n\n"))
    }
}

fn greeting(name: &str, language: Language) -> String {
    format!("{}, {name}!", language.say(Phrase::Hello))
}

fn details(news: &News, language: Language, links: &Links, now: Time) -> String {
    let deadline = news.deadline.map(|deadline| {
        let (label, left) = (language.say(Phrase::Deadline), language.say(Phrase::TimeLeft).to_lowercase());
        format!("{label}: {} ({left}: {})", deadline.format("%Y-%m-%d %H:%M UTC"), language.say_time(deadline - now))
    });
    [Some(news.description(language)), deadline, Some(news.link(links))].into_iter().flatten().join("\n")
}
