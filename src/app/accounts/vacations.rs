//! Vacations. The account records one, and each match then follows the account.

use chrono::{SubsecRound, TimeDelta};

use super::follower::AccountFollower;
use crate::domain::{Caller, Denial, Player};
use crate::matchplay::Time;
use crate::runtime::{Error, Result};
use crate::store::{Connection, Database, installation, players, vacations};

pub(crate) struct Vacations {
    pub(in crate::app) database: Database,
    pub(in crate::app) follower: AccountFollower,
}

impl Vacations {
    /// When the player's current vacation ends, and how much more may be booked.
    pub async fn of(&self, player: &Player) -> Result<(Option<Time>, TimeDelta)> {
        self.database
            .with(async |connection| {
                let now = installation::now(connection).await?;
                let left = vacations::used(connection, player.id, now).await?.left();
                Ok((player.vacation_until.filter(|&until| until > now), left))
            })
            .await
    }

    /// Ends any current vacation, refunding the rest of it, and with `until` begins another.
    pub async fn set(&self, caller: &Caller, until: Option<Time>) -> Result<Player> {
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
            let job = AccountFollower::add_job(connection, player.id).await?;
            Ok::<_, Error>((Player { vacation_until: until, ..player }, Some(job)))
        };
        let (player, job) = self.database.transaction(book).await?;
        if let Some(job) = job {
            self.follower.run_now(job).await;
        }
        Ok(player)
    }
}
