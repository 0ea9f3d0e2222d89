//! A player's command to a match.

use uuid::Uuid;

use super::write_path::{self, until_settled};
use super::{plans, views};
use crate::app::Context;
use crate::domain::plan::{self, CommandRequest, Intent};
use crate::domain::{Bearer, Denial, Entry, Match, View};
use crate::runtime::Result;
use crate::store::matches::LoadRequest;
use crate::store::{Connection, blocks, players};

/// The token is looked up with the match, in the same statement.
pub(crate) async fn send(
    context: &Context,
    id: Uuid,
    bearer: Bearer,
    request: CommandRequest,
    intent: &Intent,
) -> Result<View> {
    let mut is_first_attempt = true;
    until_settled(async || {
        let loaded = write_path::load(context, LoadRequest { id, bearer: Some(bearer), key: request.key }).await?;
        let loaded = loaded.ok_or(Denial::NO_MATCH)?;
        let caller = match loaded.admitted_caller(intent.invite_code()) {
            Err(_) if views::may_see(context, &loaded.match_, loaded.caller, None).await? => Err(Denial::NotAPlayer),
            admitted => admitted,
        }?;
        if std::mem::take(&mut is_first_attempt) {
            context.charge(caller)?;
        }
        let applicant = match intent {
            Intent::Join { .. } => Some(plans::applicant(context, Entry::by_joining(caller, &loaded.match_)).await?),
            _ => None,
        };
        let silenced = match intent.without_words() {
            Some(wordless) if is_silenced(context, caller, &loaded.match_).await? => Some(wordless),
            _ => None,
        };
        let plan = plan::command(loaded, &request, silenced.as_ref().unwrap_or(intent), applicant, context.policy())?;
        plans::carry_out(context, plan, caller).await
    })
    .await
}

/// Whether no words of the player's may reach their opponent.
async fn is_silenced(context: &Context, player: Uuid, match_: &Match) -> Result<bool> {
    let look = async |connection: &mut Connection| {
        let is_muted = players::by_id(connection, player).await?.is_some_and(|it| it.sanctions.muted_until.is_some());
        match match_.members().find(|&member| member != player) {
            Some(opponent) if !is_muted => blocks::is_between(connection, player, opponent).await,
            _ => Ok(is_muted),
        }
    };
    Ok(context.database.with(look).await?)
}
