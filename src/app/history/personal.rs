//! All that is stored about one player, read a little at a time.

use std::collections::VecDeque;

use uuid::Uuid;

use super::export::Export;
use crate::app::Context;
use crate::app::matches::records::{RecordPart, patiently};
use crate::app::tournaments::reading::{self as tournaments, TournamentView};
use crate::domain::analysis::{DecisionFilter, DecisionKey, Found, KeptRollout};
use crate::domain::message::Message;
use crate::domain::moderation::{LogEntry, Report};
use crate::domain::practice::{Card, CardFilter, CardKey};
use crate::domain::rating::{Rating, RatingChange};
use crate::domain::reach::{Contact, Device};
use crate::domain::search::{Filter, Key, Sort};
use crate::domain::tournament::{Actor, TournamentFilter};
use crate::domain::vacation::Stretch;
use crate::domain::{Caller, Identity, Page, Player, Token, Usage};
use crate::matchplay::Time;
use crate::rules::Variant;
use crate::runtime::Result;
use crate::store::{
    Connection, analyses, blocks, cards, contacts, devices, identities, messages, operator_log, quotas, ratings,
    reports, rollouts, tokens, vacations,
};

const ROWS_AT_ONCE: usize = 200;

/// One line of the export, or a part of a long one.
pub(crate) enum Datum {
    Account(Player, Box<Contact>),
    Device(Box<Device>),
    Identity(Identity),
    Usage(Usage),
    Token(Token),
    Vacation(Stretch),
    VacationChange(Time),
    Rating(Rating),
    Block(Player),
    RatingChange(RatingChange),
    Message(Message),
    Tournament(Box<TournamentView>),
    Decision(Box<Found>),
    Rollout(Box<KeptRollout>),
    Card(Box<Card>),
    Report(Report),
    LogEntry(LogEntry),
    Record(Box<RecordPart>),
}

/// What is yet to be read of one kind of data.
enum Section {
    Account,
    Blocks { after: String },
    Ledger { variant: Variant, before: i32 },
    Messages { after: (Time, Uuid) },
    Rollouts { after: Key },
    Cards { after: Option<CardKey> },
    Tournaments { after: Option<Key> },
    Decisions { after: Option<DecisionKey> },
    Reports { after: Option<Key> },
    Log { before: Option<Key> },
}

pub(crate) struct PersonalExport {
    context: Context,
    caller: Caller,
    sections: VecDeque<Section>,
    matches: Export,
}

impl PersonalExport {
    pub async fn begin(context: &Context, caller: Caller) -> Result<PersonalExport> {
        let mut sections = VecDeque::from([Section::Account, Section::Blocks { after: String::new() }]);
        sections.extend(Variant::ALL.iter().map(|&variant| Section::Ledger { variant, before: i32::MAX }));
        sections.push_back(Section::Messages { after: (Time::UNIX_EPOCH, Uuid::nil()) });
        sections.extend([Section::Reports { after: None }, Section::Log { before: None }]);
        sections.extend([Section::Tournaments { after: None }, Section::Decisions { after: None }]);
        sections.extend([Section::Rollouts { after: (Time::UNIX_EPOCH, Uuid::nil()) }, Section::Cards { after: None }]);
        let player = Some(caller.id());
        let own = Filter { viewer: player, player, sort: Sort::Created, ascending: true, ..Filter::default() };
        let matches = Export::begin(context, &own).await?;
        Ok(PersonalExport { context: context.clone(), matches, caller, sections })
    }

    /// `None` at the end. The matches come last.
    pub async fn next(&mut self) -> Result<Option<Vec<Datum>>> {
        while let Some(section) = self.sections.pop_front() {
            let read = async || {
                self.context.database.with(async |connection| section.read(connection, &self.caller).await).await
            };
            let Page { items, next } = patiently(read).await?;
            next.into_iter().for_each(|rest| self.sections.push_front(rest));
            if !items.is_empty() {
                return Ok(Some(items));
            }
        }
        Ok(self.matches.next().await?.map(|parts| parts.into_iter().map(Box::new).map(Datum::Record).collect()))
    }
}

impl Section {
    async fn read(&self, connection: &mut Connection, caller: &Caller) -> Result<Page<Datum, Section>> {
        let (player, limit) = (caller.id(), ROWS_AT_ONCE + 1);
        Ok(match *self {
            Section::Account => Page { items: account(connection, caller).await?, next: None },
            Section::Blocks { ref after } => {
                let rows = blocks::list(connection, player, after, limit).await?;
                page(rows, Datum::Block, |last| Section::Blocks { after: last.name_key.clone() })
            }
            Section::Ledger { variant, before } => {
                let rows = ratings::history(connection, player, variant, before, limit).await?;
                page(rows, Datum::RatingChange, |last| Section::Ledger { variant, before: last.number })
            }
            Section::Reports { after } => {
                let rows = reports::list(connection, Some(player), None, after, limit).await?;
                page(rows, Datum::Report, |last| Section::Reports { after: Some((last.created_at, last.id)) })
            }
            Section::Log { before } => {
                let rows = operator_log::list(connection, Some(player), before, limit).await?;
                page(
                    rows,
                    |entry| Datum::LogEntry(entry.without_reason()),
                    |last| Section::Log { before: Some((last.at, last.id)) },
                )
            }
            Section::Messages { after } => {
                let rows = messages::of_player(connection, player, after, limit).await?;
                page(rows, Datum::Message, |last| Section::Messages { after: (last.at, last.id) })
            }
            Section::Rollouts { after } => {
                let rows = rollouts::list(connection, player, after, limit).await?;
                page(
                    rows,
                    |rollout| Datum::Rollout(Box::new(rollout)),
                    |last| Section::Rollouts { after: (last.created_at, last.id) },
                )
            }
            Section::Cards { after } => {
                let own = CardFilter { player, ..CardFilter::default() };
                let Page { items, next } = cards::page(connection, &own, after, ROWS_AT_ONCE).await?;
                let items = items.into_iter().map(Box::new).map(Datum::Card).collect();
                Page { items, next: next.map(|key| Section::Cards { after: Some(key) }) }
            }
            Section::Tournaments { after } => {
                let own = TournamentFilter {
                    viewer: Some(Actor::Player(player)),
                    player: Some(player),
                    ..Default::default()
                };
                let Page { items, next } = tournaments::search(connection, own, after, ROWS_AT_ONCE).await?;
                let items = items.into_iter().map(Box::new).map(Datum::Tournament).collect();
                Page { items, next: next.map(|key| Section::Tournaments { after: Some(key) }) }
            }
            Section::Decisions { after } => {
                let Page { items, next } =
                    analyses::search(connection, &DecisionFilter::all_of(player), after, ROWS_AT_ONCE).await?;
                let datum = |(key, decision)| Datum::Decision(Box::new(Found { key, decision, opponent: None }));
                Page {
                    items: items.into_iter().map(datum).collect(),
                    next: next.map(|key| Section::Decisions { after: Some(key) }),
                }
            }
        })
    }
}

fn page<T>(rows: Vec<T>, datum: fn(T) -> Datum, rest: impl FnOnce(&T) -> Section) -> Page<Datum, Section> {
    let Page { items, next } = Page::cut(rows, ROWS_AT_ONCE, rest);
    Page { items: items.into_iter().map(datum).collect(), next }
}

/// All that a player can have only a little of.
async fn account(connection: &mut Connection, caller: &Caller) -> Result<Vec<Datum>> {
    let player = caller.id();
    let account = Datum::Account(caller.player.clone(), Box::new(contacts::of(connection, player).await?));
    let mut data = vec![account, Datum::Usage(quotas::usage(connection, player).await?)];
    data.extend(tokens::list(connection, caller).await?.into_iter().map(Datum::Token));
    data.extend(devices::list(connection, player).await?.into_iter().map(Box::new).map(Datum::Device));
    data.extend(identities::list(connection, player).await?.into_iter().map(Datum::Identity));
    let (stretches, changes) = vacations::after(connection, player, Time::UNIX_EPOCH).await?;
    data.extend(stretches.into_iter().map(Datum::Vacation).chain(changes.into_iter().map(Datum::VacationChange)));
    data.extend(ratings::of_players(connection, &[player]).await?.into_iter().map(Datum::Rating));
    Ok(data)
}
