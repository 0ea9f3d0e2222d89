//! Lets a player who is locked out back in, by a letter or through the operator.

use std::net::IpAddr;

use super::contacts::NO_MAIL;
use super::issuing::{BAD_CODE, Proof, Session, issue};
use crate::app::Context;
use crate::app::random::random_text;
use crate::domain::reach::{Errand, Links, Ration, address};
use crate::domain::text::check_line;
use crate::domain::{Bearer, Denial, Player};
use crate::runtime::{Client, Limit, News, Result};
use crate::store::{Connection, codes, installation, jobs, rations};

/// It does the same work for any address. Only the job looks for an account.
pub(crate) async fn ask_by_mail(context: &Context, from: IpAddr, email: &str) -> Result<()> {
    context.services().mailer.as_ref().ok_or(NO_MAIL)?;
    let address = address::parse(email)?;
    context.limits.spend(Limit::Letter, Client::Address(from))?;
    let ask = async |connection: &mut Connection| {
        let at = installation::now(connection).await?;
        if rations::spend(connection, Ration::of_recoveries(&context.ids, &address), at).await? {
            jobs::add(connection, &Errand::Recovery { at }.job_of(context.ids.address_key(&address))).await?;
        }
        Ok(())
    };
    context.database.transaction(ask).await
}

pub(crate) async fn sign_in_by_code(context: &Context, code: Bearer, label: Option<&str>) -> Result<Session> {
    check_line("label", label, 100)?;
    let owner = context.database.with(async |connection| codes::owner(connection, code).await).await?;
    issue(context, owner.ok_or(BAD_CODE)?, label, Proof::RecoveryCode(code)).await
}

/// Gives a token, and a link that leads to another. `as_called` is for a server that has no public URL.
pub(crate) async fn by_operator(
    context: &Context,
    player: &Player,
    label: Option<&str>,
    as_called: &Links,
) -> Result<(Session, String)> {
    check_line("label", label, 100)?;
    if player.bot {
        return Err(Denial::Forbidden("a bot has no tokens").into());
    }
    let code = random_text::<24>();
    let session = issue(context, player.id, label, Proof::OperatorRecovery(Bearer::new(&code))).await?;
    context.hub.publish(News::TokensOf(player.id));
    let public = &context.services().links;
    Ok((session, if public.root().is_empty() { as_called } else { public }.to_recover(&code)))
}

pub(in crate::app) async fn remove_expired(context: &Context) -> Result<()> {
    context.database.with(codes::remove_expired).await?;
    Ok(context.database.with(rations::remove_whole).await?)
}
