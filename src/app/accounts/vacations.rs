//! Vacations. The account records one, and each match then follows the account.

use chrono::{SubsecRound, TimeDelta};

use super::follower;
use crate::app::{Context, jobs};
use crate::domain::{Caller, Denial, Job, Player};
use crate::matchplay::Time;
use crate::runtime::{Error, Result};
use crate::store::{Connection, installation, players, vacations};

/// When the player's current vacation ends, and how much more may be booked.
pub(crate) async fn of(context: &Context, player: &Player) -> Result<(Option<Time>, TimeDelta)> {
    context
        .database
        .with(async |connection| {
            let now = installation::now(connection).await?;
            let left = vacations::used(connection, player.id, now).await?.left();
            Ok((player.vacation_until.filter(|&until| until > now), left))
        })
        .await
}

/// Ends any current vacation, refunding the rest of it, and with `until` begins another.
pub(crate) async fn set(context: &Context, caller: &Caller, until: Option<Time>) -> Result<Player> {
    let until = until.map(|until| until.trunc_subsecs(3));
    let book = async |connection: &mut Connection| {
        let player = players::lock(connection, &[caller.id()]).await?.pop().ok_or(Denial::BAD_TOKEN)?;
        let now = installation::now(connection).await?;
        if player.vacation_until.filter(|&current| current > now) == until {
            return Ok((player, None));
        }
        vacations::end_at(connection, player.id, now).await?;
        vacations::used(connection, player.id, now).await?.check_change(until, now)?;
        vacations::change(connection, player.id, now, until).await?;
        let job = jobs::add_for_request(connection, Job::follow_account(player.id)).await?;
        Ok::<_, Error>((Player { vacation_until: until, ..player }, Some(job)))
    };
    let (player, job) = context.database.transaction(book).await?;
    if let Some(job) = job {
        jobs::run_now(context, job, follower::follow).await;
    }
    Ok(player)
}
