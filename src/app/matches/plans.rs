//! What the plan for a player's request needs, and carrying it out.

use uuid::Uuid;

use super::write_path::{self, Attempt};
use super::{past, views};
use crate::app::Context;
use crate::app::random::random_text;
use crate::domain::plan::{Applicant, Draw, Plan};
use crate::domain::{Caller, Denial, Entry, RequestKey, View};
use crate::matchplay::{Secret, Time};
use crate::runtime::Result;
use crate::store::matches::LoadRequest;
use crate::store::{installation, players, quotas};

/// With a key, it is the same for every repeat of the request.
pub(in crate::app) fn id_for_new_match(context: &Context, creator: Uuid, key: Option<RequestKey>) -> Uuid {
    key.map_or_else(Uuid::new_v4, |key| context.ids.new_match(creator, key))
}

pub(in crate::app) fn draw(id: Uuid, now: Time) -> Draw {
    Draw { id, secret: Secret::new(rand::random()), invite_code: random_text::<12>(), now }
}

pub(in crate::app) async fn draw_now(context: &Context, id: Uuid) -> Result<Draw> {
    Ok(draw(id, context.database.with(installation::now).await?))
}

/// The player of an entry as they now are, with its standing.
pub(super) async fn applicant(context: &Context, entry: Entry) -> Result<Applicant> {
    let read = context.database.with(async |connection| {
        let player = players::occupant(connection, entry.player).await?.filter(|player| !player.is_deleted());
        let player = player.ok_or(Denial::BAD_TOKEN)?;
        Ok(Applicant { player, standing: quotas::standing(connection, entry).await? })
    });
    read.await
}

/// The plan for a request to make the match `id`, if its key has made that match already.
pub(in crate::app) async fn for_repeat(
    context: &Context,
    id: Uuid,
    caller: &Caller,
    key: Option<RequestKey>,
) -> Result<Option<Plan>> {
    if key.is_none() {
        return Ok(None);
    }
    let request = LoadRequest { id, bearer: Some(caller.bearer), key };
    let Some(loaded) = write_path::load(context, request).await? else { return Ok(None) };
    let receipt = loaded.receipt.ok_or(Denial::KeyReused)?.check_repeat(key)?;
    Ok(Some(Plan::Replay(loaded.into_view(Some(caller.id())), receipt)))
}

/// Saves whatever a plan writes, and gives `caller`'s answer.
pub(in crate::app) async fn carry_out(context: &Context, plan: Plan, caller: Uuid) -> Result<Attempt<View>> {
    let view = match plan {
        Plan::Save(commit) => match write_path::save(context, commit).await? {
            Attempt::Settled(commit) => commit.into_view(caller),
            Attempt::Stale => return Ok(Attempt::Stale),
        },
        Plan::Replay(view, receipt) => past::replay(context, view, receipt).await?,
        Plan::Answer(view) => view,
    };
    Ok(Attempt::Settled(views::complete_if_possible(context, view).await))
}
