//! The job that turns a notice into a push for each of its player's devices, and a letter.

use crate::app::Context;
use crate::app::jobs::payload;
use crate::domain::reach::{Errand, PushErrand, Ration};
use crate::domain::{Job, MatchNews, NewJob, Notice, Subject};
use crate::runtime::Result;
use crate::store::{Connection, blocks, contacts, devices, jobs, players, rations};

pub(in crate::app) async fn fan_out(context: &Context, job: &Job) -> Result<()> {
    let notice: Notice = payload(job)?;
    let add = async |connection: &mut Connection| {
        let deliveries = deliveries(context, connection, &notice).await?;
        for delivery in &deliveries {
            jobs::add(connection, delivery).await?;
        }
        Result::<_>::Ok(deliveries)
    };
    context.database.transaction(add).await?.iter().for_each(|delivery| context.job_signals.added(delivery));
    Ok(())
}

async fn deliveries(context: &Context, connection: &mut Connection, notice: &Notice) -> Result<Vec<NewJob>> {
    let (player, mut deliveries) = (notice.owner(), Vec::new());
    if !is_welcome(connection, notice).await? {
        return Ok(deliveries);
    }
    let contact = contacts::of(connection, player).await?;
    if contact.wants_push(notice) {
        let devices = devices::list(connection, player).await?;
        deliveries
            .extend(devices.iter().map(|device| PushErrand { device_id: device.id, notice: notice.clone() }.job()));
    }
    let wants_mail = context.services().mailer.is_some() && contact.address_for(notice).is_some();
    if wants_mail && is_within_ration(context, connection, notice).await? {
        deliveries.push(Errand::job_to_mail(notice));
    }
    Ok(deliveries)
}

/// Whoever the opponent is, a player is warned before losing on time.
async fn is_welcome(connection: &mut Connection, notice: &Notice) -> Result<bool> {
    let Some(opponent) = notice.opponent().filter(|_| !notice.is(MatchNews::Deadline)) else { return Ok(true) };
    if blocks::exists(connection, notice.owner(), opponent).await? {
        return Ok(false);
    }
    // A mute is not to cost the other player their turns and results.
    let is_approach = notice.is(MatchNews::Challenge)
        || notice.is(MatchNews::Cancelled)
        || matches!(notice.subject, Subject::Message { .. });
    if !is_approach {
        return Ok(true);
    }
    let opponent = players::by_id(connection, opponent).await?;
    Ok(opponent.is_none_or(|opponent| opponent.sanctions.muted_until.is_none()))
}

async fn is_within_ration(context: &Context, connection: &mut Connection, notice: &Notice) -> Result<bool> {
    let Some(challenger) = notice.opponent().filter(|_| notice.is(MatchNews::Challenge)) else { return Ok(true) };
    for ration in Ration::of_challenges(&context.ids, challenger, notice.owner()) {
        if !rations::spend(connection, ration, notice.at).await? {
            return Ok(false);
        }
    }
    Ok(true)
}
