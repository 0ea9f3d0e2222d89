//! Brings an app up to date with all of a player's matches at once.

use std::collections::{BTreeSet, HashMap, HashSet};

use chrono::TimeDelta;
use itertools::Itertools;
use uuid::Uuid;

use super::reading::MOST_EVENTS_AT_ONCE;
use super::{past, views};
use crate::app::Context;
use crate::domain::sync::{Changes, Held};
use crate::domain::{Caller, Page, View};
use crate::matchplay::Time;
use crate::runtime::{Error, Result};
use crate::store::{Connection, changes, installation, matches, messages, seats};

const MOST_ENDED: usize = 500;
/// How far back a cold start hears of voided matches.
const VOIDS_ARE_NEWS_FOR: TimeDelta = TimeDelta::days(30);
/// In one answer. The matches that come after the last of them have none.
const MOST_EVENTS: u32 = 10_000;

pub(crate) async fn changes(context: &Context, caller: &Caller, held: &Held) -> Result<Changes> {
    let player = caller.id();
    // In this order, a match that starts or ends meanwhile is found now or by the next request.
    let survey = async |connection: &mut Connection| {
        let now = installation::now(connection).await?;
        let live = seats::live(connection, player).await?;
        let ended = match held.since {
            Some(since) => seats::ended_after(connection, player, since, MOST_ENDED + 1).await?,
            None => Vec::new(),
        };
        Ok::<_, Error>((now, live, ended, over_with_news(connection, player, held.since, now).await?))
    };
    let (now, live, ended, over) = context.database.with(survey).await?;
    // Others may have ended in the same millisecond as the last.
    let Page { items, next } = Page::cut(ended, MOST_ENDED, |&(at, _)| at - TimeDelta::milliseconds(1));
    let ended: Vec<Uuid> = items.into_iter().map(|(_, id)| id).collect();

    let ids: BTreeSet<Uuid> = held.versions.keys().chain(&live).chain(&ended).chain(&over).copied().collect();
    let mut views = views::of_each(context, &Vec::from_iter(ids), Some(player)).await?;
    let mut gone = removed(context, held, &views).await?;
    for view in &views {
        if !views::may_see(context, &view.match_, Some(player), None).await? {
            gone.push(view.match_.id);
        }
    }
    views.retain(|view| !gone.contains(&view.match_.id));

    let renamed = renamings(context, held, &views).await?;
    held.keep_news(&mut views, &ended, &renamed);
    views.sort_by_key(View::urgency);
    add_events(context, &mut views, held).await?;
    views::complete(context, &mut views).await?;
    Ok(Changes { views, gone, now, next_since: next })
}

/// Call it once a change to a player's names, or the voiding of a match, is saved.
pub(in crate::app) async fn settle_change(context: &Context, subject: Uuid) {
    let _ = context.database.with(async |connection| changes::settle(connection, subject).await).await;
}

/// The matches that are over and have unread messages, a void or an opponent's new name to tell of.
async fn over_with_news(
    connection: &mut Connection,
    player: Uuid,
    since: Option<Time>,
    now: Time,
) -> Result<Vec<Uuid>> {
    let mut found = messages::unread_in_ended(connection, player, MOST_ENDED).await?;
    let subjects = changes::for_reader(connection, player, since.unwrap_or(now - VOIDS_ARE_NEWS_FOR)).await?;
    if !subjects.is_empty() {
        // An app that starts cold holds no name.
        let opponents = if since.is_some() { &subjects[..] } else { &[] };
        found.extend(seats::ended_among(connection, player, &subjects, opponents, MOST_ENDED).await?);
    }
    Ok(found)
}

/// When the players of the held matches last changed their names.
async fn renamings(context: &Context, held: &Held, views: &[View]) -> Result<HashMap<Uuid, Time>> {
    let listed = views.iter().filter(|view| held.versions.contains_key(&view.match_.id));
    let players: Vec<Uuid> = listed.flat_map(|view| view.match_.members()).unique().collect();
    if players.is_empty() {
        return Ok(HashMap::new());
    }
    Ok(context.database.with(async |connection| changes::of_names(connection, &players).await).await?)
}

/// The held matches that do not exist. One that cannot be read just now has not gone.
async fn removed(context: &Context, held: &Held, read: &[View]) -> Result<Vec<Uuid>> {
    let read: HashSet<Uuid> = read.iter().map(|view| view.match_.id).collect();
    let mut unread: Vec<Uuid> = held.versions.keys().filter(|id| !read.contains(id)).copied().collect();
    if !unread.is_empty() {
        let damaged = context.database.with(async |connection| matches::existing(connection, &unread).await).await?;
        unread.retain(|id| !damaged.contains(id));
    }
    Ok(unread)
}

/// One match at a time, so that a large answer takes one connection and not all of them.
async fn add_events(context: &Context, views: &mut [View], held: &Held) -> Result<()> {
    let mut room = MOST_EVENTS;
    for view in views {
        let Some(&after) = held.versions.get(&view.match_.id) else { continue };
        let events = match past::events(context, view, after, room.min(MOST_EVENTS_AT_ONCE)).await {
            Err(error) if error.is_passing() => return Err(error),
            events => events.unwrap_or_default(),
        };
        room -= events.len() as u32;
        view.events = Some(events);
    }
    Ok(())
}
