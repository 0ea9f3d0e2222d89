//! The job that runs a tournament. Any number may run at once: the tournament's lock orders their decisions, and a
//! match's id is decided before it is made.
//!
//! It is added whenever one of the tournament's matches ends. It reads what has become of the matches and accounts, lets
//! the pure `follow` decide the pairings, and then makes or ends matches through the write path until none is amiss.

use chrono::TimeDelta;
use uuid::Uuid;

use crate::app::matches::plans::draw_now;
use crate::app::matches::write_path;
use crate::app::{Context, jobs};
use crate::domain::tournament::{Actor, Command, Engagements, Facts, Fixture, Order, Tournament, TournamentStatus};
use crate::domain::{Commit, Denial, Job, Notice, plan};
use crate::runtime::{Next, Result};
use crate::store::{Connection, tournaments};

pub(super) const NO_TOURNAMENT: Denial = Denial::NotFound("tournament");
/// After this many rounds of orders, other tournaments get their turns.
const ROUNDS_A_TURN: usize = 8;
/// With more players than this, drawing a round may take long enough to hold up the thread's other requests.
const DRAWN_IN_PLACE: usize = 32;

/// A command with all that it is judged by.
pub(super) struct Request {
    pub actor: Actor,
    pub command: Command,
    pub engagements: Engagements,
}

pub(in crate::app) async fn direct(context: &Context, id: Uuid) -> Result<Next> {
    for _ in 0..ROUNDS_A_TURN {
        let advance = async |connection: &mut Connection| advance(context, connection, id, None).await;
        let (tournament, facts) = context.database.transaction(advance).await?;
        let orders = tournament.orders(&facts);
        if orders.is_empty() {
            return Ok(tournament.next_look(&facts).map_or(Next::Done, Next::AgainIn));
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

/// Locks a tournament, brings it up to date before and after any `request`, and saves it. It needs a transaction.
pub(super) async fn advance(
    context: &Context,
    connection: &mut Connection,
    id: Uuid,
    request: Option<Request>,
) -> Result<(Tournament, Facts)> {
    let before = tournaments::lock(connection, id).await?.ok_or(NO_TOURNAMENT)?;
    let sender = request.as_ref().and_then(|request| request.actor.player());
    let facts = tournaments::facts(connection, &before, sender, context.ids).await?;
    let mut tournament = before.clone();
    let decide = move || {
        tournament.follow(&facts);
        if let Some(Request { actor, command, engagements }) = request {
            tournament.obey(actor, &command, &engagements, &facts)?;
            tournament.follow(&facts);
        }
        Result::<_, Denial>::Ok((tournament, facts))
    };
    let decided =
        if before.entrants.len() > DRAWN_IN_PLACE { context.draw_compute.run(decide).await? } else { decide() };
    let (tournament, facts) = decided?;
    tournaments::save(connection, &before, &tournament).await?;
    // One that a correction has reopened does not start again.
    if tournament.status != before.status && before.status != TournamentStatus::Finished {
        jobs::notify(context, connection, Notice::of_tournament(&tournament, facts.now)).await?;
    }
    Ok((tournament, facts))
}

/// A match that is not made, because another server made it or an account changed, is seen to in the next round.
async fn carry_out(context: &Context, tournament: &Tournament, order: Order) -> Result<()> {
    let policy = context.policy();
    match order {
        Order::Create { match_id, round, players, may_wait } => {
            let fixture = Fixture { tournament_id: tournament.id, round };
            let commit =
                plan::fixture(draw_now(context, match_id).await?, &tournament.settings, fixture, players, policy)?;
            write_path::save(context, Commit { waits_for_players: may_wait, ..commit }).await.map(drop)
        }
        Order::Forfeit { match_id, side } => {
            write_path::change(context, match_id, |loaded| plan::stop(loaded, Some(side), policy)).await
        }
        Order::CallOff { match_id } => {
            write_path::change(context, match_id, |loaded| plan::stop(loaded, None, policy)).await
        }
    }
}
