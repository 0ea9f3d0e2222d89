//! Vacations: 30 days in any 365. The account records one, and each match then follows the account.

use chrono::{SubsecRound, TimeDelta};
use uuid::Uuid;

use super::accounts::lock_own;
use super::{App, Caller, Error, Player, Result};
use crate::matchplay::Time;
use crate::store::{Connection, installation, jobs, players, vacations};

const ALLOWANCE: TimeDelta = TimeDelta::days(30);
const WINDOW: TimeDelta = TimeDelta::days(365);

async fn left(connection: &mut Connection, player: Uuid, now: Time) -> Result<TimeDelta> {
    Ok((ALLOWANCE - vacations::taken_since(connection, player, now - WINDOW).await?).max(TimeDelta::zero()))
}

impl App {
    /// When the player's current vacation ends, and how much more may be booked.
    pub async fn vacation(&self, player: &Player) -> Result<(Option<Time>, TimeDelta)> {
        self.database
            .with(async |connection| {
                let now = installation::now(connection).await?;
                Ok((player.vacation_until.filter(|&until| until > now), left(connection, player.id, now).await?))
            })
            .await
    }

    /// Ends any current vacation, refunding the rest of it, and with `until` begins another.
    pub async fn set_vacation(&self, caller: &Caller, until: Option<Time>) -> Result<Player> {
        let book = async |connection: &mut Connection| {
            let mut player = lock_own(connection, caller).await?;
            let now = installation::now(connection).await?;
            vacations::end_at(connection, player.id, now).await?;
            let until = until.map(|until| until.trunc_subsecs(3));
            if let Some(until) = until {
                if until <= now {
                    return Err(Error::invalid("until", "must be in the future"));
                }
                if until - now > left(connection, player.id, now).await? {
                    return Err(Error::limit_reached("that is more vacation than you have left: 30 days in any 365"));
                }
                vacations::insert(connection, player.id, now, until).await?;
            }
            player.vacation_until = until;
            players::update(connection, &player).await?;
            Ok((jobs::add(connection, player.id).await?, player))
        };
        let (job, player) = self.database.transaction(book).await?;
        self.start_job(job).await;
        Ok(player)
    }
}
