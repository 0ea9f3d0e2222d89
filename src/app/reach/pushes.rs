//! The job that sends one push to one device.

use std::time::Duration;

use anyhow::anyhow;

use super::news;
use super::outcome::Attempt;
use crate::app::Context;
use crate::app::jobs::payload;
use crate::app::services::Failure;
use crate::domain::Job;
use crate::domain::reach::{Push, PushErrand, PushTarget};
use crate::matchplay::Time;
use crate::runtime::{Next, Result};
use crate::store::{Connection, contacts, devices, installation};

const LONGEST_REST: Duration = Duration::from_hours(24);

pub(in crate::app) async fn send(context: &Context, job: &Job, attempt: u32) -> Result<Next> {
    let PushErrand { device_id, notice } = payload(job)?;
    let read = async |connection: &mut Connection| {
        let device = devices::list(connection, job.owner_id).await?.into_iter().find(|device| device.id == device_id);
        Result::<_>::Ok((device, contacts::of(connection, job.owner_id).await?, installation::now(connection).await?))
    };
    let (device, contact, now) = context.database.with(read).await?;
    let Some(device) = device.filter(|_| contact.wants_push(&notice)) else { return Ok(Next::Done) };
    if let Some(until) = device.rests_until.filter(|&until| until > now) {
        return Ok(Next::AgainIn(until - now));
    }
    let Some(news) = news::of(context, &notice).await? else { return Ok(Next::Done) };
    let push = Push::new(&notice, &news, contact.language, &context.services().links, now);
    if push.expires_at <= now {
        return Ok(Next::Done);
    }

    let sent = call(context, &device.target, &push, now).await;
    match sent {
        Err(Failure::Gone) => {
            let remove = async |connection: &mut Connection| devices::remove(connection, job.owner_id, device_id).await;
            context.database.with(remove).await?;
        }
        Err(Failure::TooMany(wait)) => {
            let rest = async |connection: &mut Connection| {
                let until = installation::now(connection).await? + wait.min(LONGEST_REST);
                devices::rest(connection, device.id, until).await
            };
            context.database.with(rest).await?;
        }
        _ => {}
    }
    let channel = device.target.kind();
    Attempt { job, number: attempt, channel, last_chance: push.expires_at }.settle(context, sent).await
}

async fn call(context: &Context, target: &PushTarget, push: &Push, now: Time) -> Result<(), Failure> {
    let services = context.services();
    match target {
        PushTarget::WebPush { endpoint, p256dh, auth } => {
            if !services.push_origins.iter().any(|origin| origin.allows(endpoint)) {
                return Err(Failure::Refused(anyhow!("--push-origins no longer has the device's service")));
            }
            let (service, contact) = (endpoint.origin().ascii_serialization(), services.operator_contact());
            services.silences.call(&service, context.vapid.send(endpoint, (p256dh, *auth), push, &contact, now)).await
        }
        PushTarget::Fcm { token } => {
            let fcm = services.fcm.as_ref().ok_or_else(|| Failure::passing(anyhow!("--fcm-credentials is not set")))?;
            services.silences.call("FCM", fcm.send(token, push, now)).await
        }
    }
}
