//! Brings an app up to date with all of a player's matches at once.

use std::collections::{BTreeSet, HashSet};

use chrono::TimeDelta;
use uuid::Uuid;

use super::reading::MOST_EVENTS_AT_ONCE;
use super::{past, views};
use crate::app::Context;
use crate::domain::sync::{Changes, Held};
use crate::domain::{Caller, Page, View};
use crate::runtime::{Error, Result};
use crate::store::{Connection, installation, matches, seats};

const MOST_ENDED: usize = 500;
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
        Ok::<_, Error>((now, live, ended))
    };
    let (now, live, ended) = context.database.with(survey).await?;
    // Others may have ended in the same millisecond as the last.
    let Page { items, next } = Page::cut(ended, MOST_ENDED, |&(at, _)| at - TimeDelta::milliseconds(1));
    let ended: Vec<Uuid> = items.into_iter().map(|(_, id)| id).collect();

    let ids: BTreeSet<Uuid> = held.versions.keys().chain(&live).chain(&ended).copied().collect();
    let mut views = views::of_each(context, &Vec::from_iter(ids), Some(player)).await?;
    let mut gone = removed(context, held, &views).await?;
    for view in &views {
        if !views::may_see(context, &view.match_, Some(player), None).await? {
            gone.push(view.match_.id);
        }
    }
    views.retain(|view| !gone.contains(&view.match_.id));

    held.keep_news(&mut views, &ended);
    views.sort_by_key(View::urgency);
    add_events(context, &mut views, held).await?;
    views::complete(context, &mut views).await?;
    Ok(Changes { views, gone, now, next_since: next })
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
