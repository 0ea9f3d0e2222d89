//! The job that runs a tournament. Any number may run at once: the tournament's lock orders their decisions, and a
//! match's id is decided before it is made.

use chrono::TimeDelta;
use uuid::Uuid;

use crate::app::matches::plans::draw_now;
use crate::app::matches::write_path;
use crate::app::{Context, jobs};
use crate::domain::tournament::{Facts, Fixture, Order, Tournament, TournamentStatus};
use crate::domain::{Denial, Job, Notice, plan};
use crate::runtime::{Next, Result};
use crate::store::{Connection, tournaments};

pub(super) const NO_TOURNAMENT: Denial = Denial::NotFound("tournament");
/// After this many rounds of orders, other tournaments get their turns.
const ROUNDS_A_TURN: usize = 8;

pub(in crate::app) async fn direct(context: &Context, id: Uuid) -> Result<Next> {
    for _ in 0..ROUNDS_A_TURN {
        let advance = async |connection: &mut Connection| advance(context, connection, id, None, |_, _| Ok(())).await;
        let (tournament, facts) = context.database.transaction(advance).await?;
        let orders = tournament.orders(&facts);
        if orders.is_empty() {
            let starts_at = tournament.settings.starts_at.filter(|_| tournament.status == TournamentStatus::Open);
            return Ok(starts_at.map_or(Next::Done, |time| Next::AgainIn(time - facts.now)));
        }
        // One match that is damaged holds up no other.
        let mut outcome = Ok(());
        for order in orders {
            match carry_out(context, &tournament, order).await {
                Err(error) if error.is_of_one_match() => outcome = Err(error),
                other => other?,
            }
        }
        outcome?;
    }
    Ok(Next::AgainIn(TimeDelta::seconds(1)))
}

/// Has a tournament catch up with something that happened outside it.
pub(in crate::app) async fn catch_up(context: &Context, id: Uuid) -> Result<()> {
    let add = async |connection: &mut Connection| jobs::add_for_request(connection, Job::tournament(id)).await;
    jobs::run_now(context, context.database.with(add).await?, direct).await;
    Ok(())
}

/// Locks a tournament, brings it up to date before and after a `change`, and saves it. It needs a transaction.
pub(super) async fn advance(
    context: &Context,
    connection: &mut Connection,
    id: Uuid,
    newcomer: Option<Uuid>,
    change: impl FnOnce(&mut Tournament, &Facts) -> Result<(), Denial>,
) -> Result<(Tournament, Facts)> {
    let before = tournaments::lock(connection, id).await?.ok_or(NO_TOURNAMENT)?;
    let facts = tournaments::facts(connection, &before, newcomer, context.ids).await?;
    let mut tournament = before.clone();
    tournament.follow(&facts);
    change(&mut tournament, &facts)?;
    tournament.follow(&facts);
    tournaments::save(connection, &before, &tournament).await?;
    if tournament.status != before.status {
        jobs::notify(context, connection, Notice::of_tournament(&tournament, facts.now)).await?;
    }
    Ok((tournament, facts))
}

/// A match that is not made, because another server made it or an account changed, is seen to in the next round.
async fn carry_out(context: &Context, tournament: &Tournament, order: Order) -> Result<()> {
    let policy = context.policy();
    match order {
        Order::Create { match_id, round, players } => {
            let fixture = Fixture { tournament_id: tournament.id, round };
            let commit =
                plan::fixture(draw_now(context, match_id).await?, &tournament.settings, fixture, players, policy)?;
            write_path::save(context, commit).await.map(drop)
        }
        Order::Forfeit { match_id, side } => {
            write_path::change(context, match_id, |loaded| plan::stop(loaded, Some(side), policy)).await
        }
        Order::CallOff { match_id } => {
            write_path::change(context, match_id, |loaded| plan::stop(loaded, None, policy)).await
        }
    }
}
