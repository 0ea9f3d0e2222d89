//! All that letters and pushes say, in each language.
//!
//! No phrase has a gap for a name, so none needs its gender or its case, and no name can pass for a gap.

use chrono::TimeDelta;

use crate::domain::words::named;
use crate::rules::Variant;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Russian,
}
named!(Language { English = "en", Russian = "ru" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phrase {
    Challenge,
    Started,
    Won,
    Lost,
    LostOnTime,
    Cancelled,
    Turn,
    Doubled,
    Resignation,
    TimeIsShort,
    Message,
    TournamentStarted,
    TournamentFinished,
    TournamentCancelled,
    Game(Variant),
    LastPlay,
    Deadline,
    TimeLeft,
    Days,
    Hours,
    Minutes,
    Hello,
    Account,
    Turns,
    TurnsText,
    Confirm,
    ConfirmText,
    ConfirmWarning,
    Recover,
    RecoverText,
    RecoverWarning,
    Farewell,
    FarewellText,
    FarewellWarning,
    StopMail,
}

impl Language {
    pub(super) fn say(self, phrase: Phrase) -> &'static str {
        let (english, russian) = in_both(phrase);
        match self {
            Language::English => english,
            Language::Russian => russian,
        }
    }

    /// In its two largest units, rounded down.
    pub(super) fn say_time(self, time: TimeDelta) -> String {
        let part = |count: i64, unit| format!("{count} {}", self.say(unit));
        let (days, hours, minutes) = (time.num_days(), time.num_hours() % 24, time.num_minutes().max(0) % 60);
        match (days, hours) {
            (1.., _) => format!("{} {}", part(days, Phrase::Days), part(hours, Phrase::Hours)),
            (_, 1..) => format!("{} {}", part(hours, Phrase::Hours), part(minutes, Phrase::Minutes)),
            _ if minutes == 0 => format!("< {}", part(1, Phrase::Minutes)),
            _ => part(minutes, Phrase::Minutes),
        }
    }
}

fn in_both(phrase: Phrase) -> (&'static str, &'static str) {
    match phrase {
        Phrase::Challenge => ("You have a challenge", "Вас вызывают на матч"),
        Phrase::Started => ("Your match has started", "Ваш матч начался"),
        Phrase::Won => ("You have won the match", "Вы выиграли матч"),
        Phrase::Lost => ("You have lost the match", "Вы проиграли матч"),
        Phrase::LostOnTime => ("You have lost the match on time", "Вы проиграли матч по времени"),
        Phrase::Cancelled => ("The match is called off", "Матч отменён"),
        Phrase::Turn => ("Your turn", "Ваш ход"),
        Phrase::Doubled => ("You have been doubled", "Вам предлагают удвоение"),
        Phrase::Resignation => ("Your opponent offers to resign", "Соперник хочет сдаться"),
        Phrase::TimeIsShort => ("Your time is running out", "Ваше время истекает"),
        Phrase::Message => ("You have a message", "Вам сообщение"),
        Phrase::TournamentStarted => ("The tournament has started", "Турнир начался"),
        Phrase::TournamentFinished => ("The tournament is over", "Турнир завершён"),
        Phrase::TournamentCancelled => ("The tournament is called off", "Турнир отменён"),
        Phrase::Game(variant) => game_in_both(variant),
        Phrase::LastPlay => ("Last play", "Последний ход"),
        Phrase::Deadline => ("Deadline", "Срок"),
        Phrase::TimeLeft => ("Time left", "Осталось"),
        Phrase::Days => ("d", "д"),
        Phrase::Hours => ("h", "ч"),
        Phrase::Minutes => ("min", "мин"),
        Phrase::Hello => ("Hello", "Здравствуйте"),
        Phrase::Account => ("Account", "Аккаунт"),
        Phrase::Turns => ("Matches waiting for you", "Матчи, где ваш ход"),
        Phrase::TurnsText => ("It is your turn in these matches.", "В этих матчах ваш ход."),
        Phrase::Confirm => ("Confirm your address for Kotra", "Подтвердите адрес для Kotra"),
        Phrase::ConfirmText => (
            "Confirm this address to hear when it is your turn, and to get back in if you forget your password. \
            The link works for a day.",
            "Подтвердите этот адрес, чтобы узнавать о своём ходе и вернуть доступ, если забудете пароль. \
            Ссылка действует сутки.",
        ),
        Phrase::ConfirmWarning => (
            "If this account is not yours, do nothing. The address will not be used.",
            "Если это не ваш аккаунт, ничего не делайте. Адрес не будет использован.",
        ),
        Phrase::Recover => ("Get back into Kotra", "Вход в Kotra без пароля"),
        Phrase::RecoverText => (
            "Open the link to choose a new password. It works once, for an hour.",
            "Откройте ссылку, чтобы задать новый пароль. Она действует один раз, в течение часа.",
        ),
        Phrase::RecoverWarning => (
            "If you did not ask for this, do nothing. Your password stays as it is.",
            "Если вы об этом не просили, ничего не делайте. Пароль останется прежним.",
        ),
        Phrase::Farewell => ("Your address for Kotra is being changed", "Ваш адрес в Kotra меняется"),
        Phrase::FarewellText => (
            "Somebody who is signed in to this account has asked to replace or remove this address.",
            "Кто-то вошёл в этот аккаунт и запросил замену или удаление этого адреса.",
        ),
        Phrase::FarewellWarning => (
            "If it was not you, change your password now. If you cannot sign in, ask whoever runs the server.",
            "Если это были не вы, сразу смените пароль. Если войти не получается, обратитесь к владельцу сервера.",
        ),
        Phrase::StopMail => ("Stop notices to this address", "Отключить уведомления на этот адрес"),
    }
}

fn game_in_both(variant: Variant) -> (&'static str, &'static str) {
    match variant {
        Variant::Icelandic => ("Chasing the Girls", "Погоня за девушками"),
        Variant::IcelandicTraditional => ("Chasing the Girls, traditional", "Погоня по старым правилам"),
        Variant::Backgammon => ("Backgammon", "Короткие нарды"),
        Variant::LongNardy => ("Long nardy", "Длинные нарды"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_said_in_its_two_largest_units() {
        let say = |seconds| Language::English.say_time(TimeDelta::seconds(seconds));
        assert_eq!([-9000, 59, 119, 3660, 183_599].map(say), ["< 1 min", "< 1 min", "1 min", "1 h 1 min", "2 d 2 h"]);
    }
}
