//! Settles which of a player's jobs sends the letter that lists their turns.

use super::news;
use crate::app::Context;
use crate::domain::reach::Verdict;
use crate::domain::{Job, Notice};
use crate::runtime::Result;
use crate::store::{Connection, contacts, installation};

/// After [`Verdict::Send`] the letter is this job's, through any failure or crash, until it is [`release`]d.
pub(super) async fn claim(context: &Context, job: &Job, notice: &Notice) -> Result<Verdict> {
    let (player, match_id) = (job.owner_id, job.subject_id);
    let since = news::of(context, notice).await?.filter(|news| news.suits_mail()).map(|_| notice.at);
    let decide = async |connection: &mut Connection| {
        let last = contacts::lock_turn_letters(connection, player).await?;
        let now = installation::now(connection).await?;
        let verdict = last.verdict(match_id, since, now);
        if verdict == Verdict::Send {
            contacts::begin_turn_letter(connection, player, match_id, now).await?;
        }
        Ok(verdict)
    };
    context.database.transaction(decide).await
}

pub(super) async fn release(context: &Context, job: &Job) -> Result<()> {
    let end =
        async |connection: &mut Connection| contacts::end_turn_letter(connection, job.owner_id, job.subject_id).await;
    Ok(context.database.with(end).await?)
}
