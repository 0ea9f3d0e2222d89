//! Creating a tournament, and commands to one.

use uuid::Uuid;

use super::director::{self, NO_TOURNAMENT, Request};
use super::reading::{self, TournamentView};
use crate::app::random::random_text;
use crate::app::{Context, jobs, keys};
use crate::domain::moderation::OperatorAction;
use crate::domain::tournament::{Actor, Command, Engagements, Tournament, TournamentSettings, TournamentStatus};
use crate::domain::{Caller, Denial, Job, RequestKey, StoredKey};
use crate::runtime::Result;
use crate::store::jobs::Queued;
use crate::store::{self, Connection, installation, operator_log, players, tournaments};

pub(crate) struct NewTournament {
    pub name: String,
    pub description: Option<String>,
    pub settings: TournamentSettings,
}

/// What a request came to.
enum Done {
    /// Nothing: its key is known.
    Before,
    /// The job is there if the tournament's matches may need seeing to.
    Now(Option<Queued>),
}

pub(crate) async fn create(
    context: &Context,
    caller: &Caller,
    new: NewTournament,
    key: Option<RequestKey>,
) -> Result<TournamentView> {
    let organiser = caller.id();
    let id = key.map_or_else(Uuid::new_v4, |key| context.ids.new_tournament(organiser, key));
    let create = async |connection: &mut Connection| {
        // The id outlasts the record of the key.
        if is_repeat(connection, Actor::Player(organiser), key).await?
            || !tournaments::load(connection, &[id]).await?.is_empty()
        {
            return Result::<_>::Ok(Done::Before);
        }
        caller.player.sanctions.check_not_muted()?;
        let now = installation::now(connection).await?;
        new.settings.check(now)?;
        tournaments::engagements(connection, organiser).await?.check_may_organise()?;
        let tournament = Tournament::new(id, organiser, new.name, new.settings, random_text::<12>(), now);
        tournaments::insert(connection, &Tournament { description: new.description, ..tournament }).await?;
        if let Some(time) = new.settings.starts_at {
            store::jobs::add(connection, &Job::tournament(id).after(time - now)).await?;
        }
        Ok(Done::Now(None))
    };
    let done = context.database.transaction(create).await?;
    answer(context, id, Actor::Player(organiser), done).await
}

pub(crate) async fn send(
    context: &Context,
    id: Uuid,
    actor: Actor,
    command: &Command,
    key: Option<RequestKey>,
) -> Result<TournamentView> {
    let obey = async |connection: &mut Connection| obey(context, connection, id, actor, command, key).await;
    let done = context.database.transaction(obey).await?;
    answer(context, id, actor, done).await
}

async fn obey(
    context: &Context,
    connection: &mut Connection,
    id: Uuid,
    actor: Actor,
    command: &Command,
    key: Option<RequestKey>,
) -> Result<Done> {
    if is_repeat(connection, actor, key).await? {
        return Ok(Done::Before);
    }
    // A stranger is refused before the lock, and so holds nobody up.
    let seen = tournaments::load(connection, &[id]).await?.pop();
    let seen = seen.filter(|seen| seen.is_visible_to(Some(actor), command.invite_code())).ok_or(NO_TOURNAMENT)?;
    seen.check_sender(actor, command.action())?;
    let taking_it_on = match command {
        Command::Join { .. } => actor.player(),
        Command::Edit(change) => change.organiser.as_ref().and_then(|heir| heir.id),
        _ => None,
    };
    let engagements = match taking_it_on {
        Some(player) => tournaments::engagements(connection, player).await?,
        None => Engagements::default(),
    };
    let request = Request { actor, command: command.clone(), engagements };
    let (tournament, _) = director::advance(context, connection, id, Some(request)).await?;
    if actor == Actor::Operator {
        operator_log::add(connection, &log_entry(id, command)).await?;
    }
    Ok(Done::Now(match tournament.status {
        TournamentStatus::Open if tournament.settings.starts_at == seen.settings.starts_at => None,
        _ => Some(jobs::add_for_request(connection, Job::tournament(id)).await?),
    }))
}

/// Whoever could send the request may see its result, even if they have withdrawn by it.
async fn answer(context: &Context, id: Uuid, actor: Actor, done: Done) -> Result<TournamentView> {
    let is_replayed = matches!(done, Done::Before);
    if let Done::Now(Some(job)) = done {
        jobs::run_now(context, job, director::direct).await;
    }
    Ok(TournamentView { is_replayed, ..reading::view(context, id, Some(actor)).await? })
}

/// Locks the account, so that neither its limits nor its deletion can miss the request. A new key is noted, and
/// forgotten with the transaction if the request is refused.
async fn is_repeat(connection: &mut Connection, actor: Actor, key: Option<RequestKey>) -> Result<bool> {
    // The operator's requests are locked and noted under an id that no player has.
    let player = actor.player().unwrap_or(Uuid::max());
    if players::lock(connection, &[player]).await?.is_empty() && actor != Actor::Operator {
        return Err(Denial::BAD_TOKEN.into());
    }
    let key = key.map(|key| StoredKey::of_tournament(key, player));
    if let Some(()) = keys::first_answer(connection, key).await? {
        return Ok(true);
    }
    keys::remember(connection, key, player, ()).await?;
    Ok(false)
}

/// The entry for the log, when the operator has sent a command.
fn log_entry(id: Uuid, command: &Command) -> OperatorAction {
    let (action, player_id) = match command {
        Command::Join { .. } => ("join_tournament", None),
        Command::Withdraw => ("withdraw_from_tournament", None),
        Command::Start => ("start_tournament", None),
        Command::Cancel => ("cancel_tournament", None),
        Command::Enter { .. } => ("add_entrant", None),
        Command::Remove(somebody) => ("remove_from_tournament", somebody.id),
        Command::Report { .. } => ("report_result", None),
        Command::Clear { .. } => ("clear_result", None),
        Command::Edit(_) => ("change_tournament", None),
    };
    OperatorAction { action: action.to_owned(), player_id, tournament_id: Some(id), ..OperatorAction::default() }
}
