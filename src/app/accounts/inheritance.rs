//! Sanctions follow a login or an address from the account that gives it up to the next one that has it.

use uuid::Uuid;

use crate::domain::reach::address::mailbox;
use crate::domain::{DerivedIds, Job, Player};
use crate::runtime::Result;
use crate::store::{Connection, bars, contacts, identities, jobs, sanctions};

/// What a bar knows an address by.
pub(super) fn login_of_address(ids: &DerivedIds, address: &str) -> Uuid {
    ids.mailbox(&mailbox(address))
}

/// Call it before the account is erased.
pub(super) async fn leave_all(connection: &mut Connection, ids: &DerivedIds, player: &Player) -> Result<()> {
    let mut logins = Vec::from_iter(player.external_id.as_deref().map(|external_id| ids.login(external_id)));
    logins.extend(identities::list(connection, player.id).await?.iter().map(|identity| identity.id));
    logins.extend(contacts::of(connection, player.id).await?.email.map(|address| login_of_address(ids, &address)));
    for login in logins {
        bars::set(connection, login, player).await?;
    }
    Ok(())
}

/// For a player who has just shown that a login is theirs. The account must be locked, or new.
pub(in crate::app) async fn take_over(connection: &mut Connection, player: &Player, login: Uuid) -> Result<()> {
    let Some(bar) = bars::of_login(connection, login).await? else { return Ok(()) };
    sanctions::change(connection, player.id, player.sanctions.with(bar.sanctions)).await?;
    bars::pass_to(connection, &bar, player.id).await?;
    if bar.sanctions.suspended_until.is_some() {
        jobs::add(connection, &Job::follow_account(player.id).at_once()).await?;
    }
    Ok(())
}
