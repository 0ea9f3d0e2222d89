//! Sets up the other servers that Kotra calls, so that a bad setting is found at once.

use anyhow::{Context, ensure};

use super::executor::block_on;
use super::flags::{MailFlags, ServeFlags};
use crate::app::services::{Fcm, Issuers, Mailer, Services};
use crate::app::webhooks::{Receiver, SigningSecret};

pub(super) fn from_flags(flags: &ServeFlags) -> anyhow::Result<Services> {
    let mailer = mailer(&flags.mail)?;
    ensure!(mailer.is_none() || flags.mail.public_url.is_some(), "mail needs --public-url, for the links in letters");
    Ok(Services {
        links: flags.mail.public_url.clone().unwrap_or_default(),
        mailer,
        push_origins: flags.push_origins.clone(),
        fcm: fcm(flags)?,
        issuers: Issuers::new(&flags.oidc),
        ..Services::default()
    })
}

pub(super) fn send_test(flags: &MailFlags, to: &str) -> anyhow::Result<()> {
    let mailer = mailer(flags)?.context("mail needs --smtp-url and --mail-from")?;
    block_on(mailer.send_test(to)).context("the letter was not sent")?;
    println!("The mail server has accepted a letter to {to}.");
    Ok(())
}

fn mailer(flags: &MailFlags) -> anyhow::Result<Option<Mailer>> {
    flags.smtp_url.as_ref().zip(flags.mail_from.as_ref()).map(|(url, from)| Mailer::new(url, from)).transpose()
}

fn fcm(flags: &ServeFlags) -> anyhow::Result<Option<Fcm>> {
    let Some(file) = &flags.fcm_credentials else { return Ok(None) };
    let read = || Fcm::new(&std::fs::read(file)?, &flags.fcm_url);
    read().map(Some).with_context(|| format!("cannot use --fcm-credentials {}", file.display()))
}

pub(super) fn webhook_receiver(flags: &ServeFlags) -> anyhow::Result<Option<Receiver>> {
    let Some(url) = flags.webhook_url.clone() else { return Ok(None) };
    let given = [("--webhook-secret", &flags.webhook_secret), ("--webhook-old-secret", &flags.webhook_old_secret)];
    let secrets = given.into_iter().filter_map(|(flag, text)| Some(SigningSecret::read(flag, text.as_deref()?)));
    Receiver::new(url, secrets.collect::<anyhow::Result<_>>()?).map(Some)
}
