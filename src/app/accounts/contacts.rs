//! A player's address, their language, and what they are told of.

use uuid::Uuid;

use super::inheritance::{self, login_of_address};
use crate::app::Context;
use crate::domain::reach::{Contact, Errand, Language, Purpose, Ration, address, check_notice_types};
use crate::domain::{Bearer, Denial, Player};
use crate::runtime::Result;
use crate::store::{Connection, bars, codes, contacts, installation, jobs, players, rations};

pub(super) const NO_MAIL: Denial = Denial::Forbidden("this server sends no mail");

/// What is left out stays as it is.
#[derive(Default, PartialEq, Eq)]
pub(crate) struct ContactChange {
    /// An empty text removes it.
    pub email: Option<String>,
    pub language: Option<Language>,
    pub mail_notices: Option<Vec<String>>,
    pub push_notices: Option<Vec<String>>,
}

#[derive(PartialEq, Eq)]
enum AddressChange {
    /// The one that is confirmed was given again, which calls off any change.
    Keep,
    Set(String),
    Remove,
}

pub(super) struct CheckedChange {
    address: Option<AddressChange>,
    language: Option<Language>,
    mail_notices: Option<Vec<String>>,
    push_notices: Option<Vec<String>>,
}

pub(crate) async fn of(context: &Context, player: Uuid) -> Result<Contact> {
    Ok(context.database.with(async |connection| contacts::of(connection, player).await).await?)
}

impl ContactChange {
    /// `None` if it asks for nothing.
    pub(super) async fn check(self, context: &Context, player: Uuid) -> Result<Option<CheckedChange>> {
        if self == ContactChange::default() {
            return Ok(None);
        }
        let known =
            |field, types: Option<Vec<String>>| types.map(|types| check_notice_types(field, &types)).transpose();
        let (mail_notices, push_notices) =
            (known("notices.mail", self.mail_notices)?, known("notices.push", self.push_notices)?);
        let address = match &self.email {
            Some(text) => Some(AddressChange::read(context, player, text).await?),
            None => None,
        };
        Ok(Some(CheckedChange { address, language: self.language, mail_notices, push_notices }))
    }
}

impl AddressChange {
    async fn read(context: &Context, player: Uuid, text: &str) -> Result<AddressChange> {
        let given = match text {
            "" => None,
            _ if context.services().mailer.is_none() => return Err(NO_MAIL.into()),
            _ => Some(address::parse(text)?),
        };
        if given == of(context, player).await?.email {
            return Ok(AddressChange::Keep);
        }
        Ok(given.map_or(AddressChange::Remove, AddressChange::Set))
    }
}

impl CheckedChange {
    pub fn changes_address(&self) -> bool {
        self.address.as_ref().is_some_and(|change| *change != AddressChange::Keep)
    }

    /// The account must be locked.
    pub async fn save(self, context: &Context, connection: &mut Connection, player: &Player) -> Result<()> {
        let (old, ids) = (contacts::of(connection, player.id).await?, &context.ids);
        let at = installation::now(connection).await?;
        let mut letters = Vec::new();
        if let Some(address) = old.email.clone().filter(|_| self.changes_address()) {
            letters.push((Ration::of_farewells(ids, player.id), Errand::Farewell { at, address }));
        }
        let mut contact = Contact {
            language: self.language.unwrap_or(old.language),
            mail_notices: self.mail_notices.or(old.mail_notices),
            push_notices: self.push_notices.or(old.push_notices),
            ..old
        };
        match self.address {
            None => {}
            Some(AddressChange::Keep) => contact.unconfirmed_email = None,
            Some(AddressChange::Remove) => replace_address(context, connection, player, &mut contact, None).await?,
            Some(AddressChange::Set(address)) => {
                contact.unconfirmed_email = Some(address.clone());
                letters.push((Ration::of_confirmations(ids, &address), Errand::Confirmation { at, address }));
            }
        }
        contacts::save(connection, player.id, &contact, ids).await?;
        // A refusal would tell that others have asked for letters to the address.
        for (ration, errand) in letters {
            if context.services().mailer.is_some() && rations::spend(connection, ration, at).await? {
                jobs::add(connection, &errand.job_of(player.id)).await?;
            }
        }
        Ok(())
    }
}

async fn replace_address(
    context: &Context,
    connection: &mut Connection,
    player: &Player,
    contact: &mut Contact,
    new: Option<String>,
) -> Result<()> {
    if let Some(old) = &contact.email {
        bars::set(connection, login_of_address(&context.ids, old), player).await?;
    }
    (contact.email, contact.unconfirmed_email) = (new, None);
    Ok(())
}

pub(crate) async fn confirm(context: &Context, code: Bearer) -> Result<()> {
    let bad_code = || Denial::invalid("code", "is wrong, used or too old");
    let confirm = async |connection: &mut Connection| {
        let owner = codes::owner(connection, code).await?.ok_or_else(bad_code)?;
        let player = players::lock(connection, &[owner]).await?.pop().ok_or_else(bad_code)?;
        let mut contact = contacts::of(connection, owner).await?;
        let address = contact.unconfirmed_email.clone().ok_or_else(bad_code)?;
        if !codes::redeem(connection, code, Purpose::Confirmation, Some(context.ids.address_key(&address))).await? {
            return Err(bad_code().into());
        }
        players::make_reachable(connection, &player).await?;
        inheritance::take_over(connection, &player, login_of_address(&context.ids, &address)).await?;
        replace_address(context, connection, &player, &mut contact, Some(address)).await?;
        Ok(contacts::save(connection, owner, &contact, &context.ids).await?)
    };
    context.database.transaction(confirm).await
}

/// It answers alike whether or not the key is of an address that is in use.
pub(crate) async fn stop_mail(context: &Context, stop_key: Uuid) -> Result<()> {
    let address_key = context.ids.address_key_from(stop_key);
    Ok(context.database.with(async |connection| contacts::stop_mail(connection, address_key).await).await?)
}

/// Where a person is asked whether to stop them.
pub(crate) fn page_to_stop_mail(context: &Context, stop_key: Uuid) -> String {
    context.services().links.to_stop_mail(stop_key)
}
