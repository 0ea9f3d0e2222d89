//! Which webhooks a change owes, and the outbox's side of delivering them.

use chrono::TimeDelta;
use uuid::Uuid;

use super::change::Change;
use super::{App, Match, Notice, Occupant, Player, Result};
use crate::domain::words::phase_name;
use crate::matchplay::{Status, Time};
use crate::rules::Side;
use crate::store::{installation, outbox, players};

const RETRIED_FOR: TimeDelta = TimeDelta::days(1);
const LONGEST_BACK_OFF_SECONDS: i64 = 3600;

/// A notice with the names that it is sent with.
pub(crate) struct Delivery {
    pub notice: Notice,
    pub external_id: Option<String>,
    pub opponent_name: Option<String>,
}

/// Turn-by-turn notices would only be noise in live play.
fn is_slow(game: &Match) -> bool {
    game.state.settings.clock.is_none_or(|clock| clock.delay_seconds >= 60)
}

/// When the side awaited has a fifth of its time left.
pub(super) fn warning_time(game: &Match) -> Option<Time> {
    let state = &game.state;
    let allowed = state.settings.clock?.delay() + state.clock?.reserve[state.waiting_for()?];
    let fifth = TimeDelta::milliseconds(allowed.num_milliseconds() / 5);
    state.deadline().filter(|_| is_slow(game)).map(|deadline| deadline - fifth)
}

pub(super) fn warning(game: &Match, now: Time) -> Option<Notice> {
    about(game, "deadline.approaching", game.state.waiting_for()?, now)
}

pub(super) fn deletion(player: &Player, now: Time) -> Notice {
    Notice { deleted_external_id: player.external_id.clone(), ..blank("player.deleted", player.id, now) }
}

fn blank(kind: &str, player_id: Uuid, at: Time) -> Notice {
    Notice {
        id: Uuid::new_v4(),
        match_id: Uuid::nil(),
        kind: kind.to_owned(),
        at,
        player_id,
        opponent_id: None,
        version: None,
        phase: None,
        deadline: None,
        deleted_external_id: None,
        attempts: 0,
    }
}

/// A notice for the person on `side`, if it is a person.
fn about(game: &Match, kind: &str, side: Side, now: Time) -> Option<Notice> {
    let state = &game.state;
    let player = game.claimant(side).filter(|player| !player.bot && player.name.is_some())?;
    Some(Notice {
        match_id: game.id,
        opponent_id: game.claimant(!side).map(|opponent| opponent.id),
        version: Some(state.version.cast_signed()),
        phase: state.game.map(|game| phase_name(game.phase).to_owned()),
        deadline: state.lapses_at(),
        ..blank(kind, player.id, now)
    })
}

impl App {
    pub(super) fn notices(&self, change: &Change) -> Vec<Notice> {
        let Change { game, now, .. } = change;
        if !self.shared.policy.webhooks {
            return Vec::new();
        }
        let everyone = &Side::BOTH[..if game.is_pass_and_play() { 1 } else { 2 }];
        let mut owed: Vec<(&str, Side)> = Vec::new();
        let mut tell_everyone = |kind| owed.extend(everyone.iter().map(|&side| (kind, side)));
        match game.state.status {
            _ if !change.changes_status() => {}
            Status::Open => owed.push(("challenge.received", !game.state.creator)),
            Status::Playing => tell_everyone("match.started"),
            Status::Finished => tell_everyone("match.finished"),
            Status::Cancelled => tell_everyone("match.cancelled"),
        }
        let is_new = |awaited: &Occupant| Some(awaited.id) != change.awaited_before;
        if is_slow(game) && !game.is_pass_and_play() && game.awaited().is_some_and(is_new) {
            owed.extend(game.state.waiting_for().map(|side| ("turn.started", side)));
        }
        owed.into_iter().filter_map(|(kind, side)| about(game, kind, side, *now)).collect()
    }

    /// Waits until this server has added to the outbox.
    pub async fn outbox_filled(&self) {
        self.shared.outbox_filled.notified().await;
    }

    /// Takes up to `limit` due notices, which no other server will try for `lease`.
    pub async fn claim_deliveries(&self, limit: usize, lease: TimeDelta) -> Result<Vec<Delivery>> {
        self.database
            .with(async |connection| {
                let mut deliveries = Vec::new();
                for notice in outbox::due(connection, limit).await? {
                    let until = installation::now(connection).await? + lease;
                    if !outbox::claim(connection, &notice, until).await? {
                        continue;
                    }
                    let external_id = match players::by_id(connection, notice.player_id).await? {
                        Some(player) => player.external_id,
                        None if notice.match_id.is_nil() => notice.deleted_external_id.clone(),
                        None => {
                            outbox::remove(connection, &notice).await?;
                            continue;
                        }
                    };
                    let opponent = players::occupants(connection, notice.opponent_id.as_slice()).await?.pop();
                    deliveries.push(Delivery {
                        notice,
                        external_id,
                        opponent_name: opponent.and_then(|player| player.name),
                    });
                }
                Ok(deliveries)
            })
            .await
    }

    /// Removes a notice that was delivered or has been tried for a day, and otherwise backs off.
    pub async fn settle_delivery(&self, notice: &Notice, delivered: bool) -> Result<()> {
        self.database
            .with(async |connection| {
                let given_up = !delivered && installation::now(connection).await? - notice.at > RETRIED_FOR;
                if given_up {
                    tracing::error!(webhook_id = %notice.id, kind = notice.kind, "giving up on a webhook");
                }
                if delivered || given_up {
                    return Ok(outbox::remove(connection, notice).await?);
                }
                let seconds = (1_i64 << notice.attempts.clamp(0, 12)).min(LONGEST_BACK_OFF_SECONDS);
                Ok(outbox::retry_in(connection, notice, TimeDelta::seconds(seconds)).await?)
            })
            .await
    }
}
