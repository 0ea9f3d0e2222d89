//! Writes each kind of letter as it is about to be sent. Each gives `None` if it is no longer wanted.

use uuid::Uuid;

use super::news;
use crate::app::Context;
use crate::app::history::lists;
use crate::app::random::random_text;
use crate::domain::reach::{Code, Contact, Letter, News, Purpose};
use crate::domain::{Bearer, Notice, Player};
use crate::matchplay::Time;
use crate::runtime::Result;
use crate::store::{Connection, codes, contacts, installation, players};

pub(super) struct Draft {
    pub to: String,
    pub letter: Letter,
}

struct Reader {
    player: Player,
    contact: Contact,
    now: Time,
}

/// `None` if they have been deleted.
async fn reader(context: &Context, id: Uuid) -> Result<Option<Reader>> {
    let read = async |connection: &mut Connection| {
        let Some(player) = players::by_id(connection, id).await? else { return Ok(None) };
        let (contact, now) = (contacts::of(connection, id).await?, installation::now(connection).await?);
        Ok(Some(Reader { player, contact, now }))
    };
    context.database.with(read).await
}

pub(super) async fn of_news(context: &Context, notice: &Notice) -> Result<Option<Draft>> {
    let Some(Reader { player, contact, now }) = reader(context, notice.owner()).await? else { return Ok(None) };
    let Some(to) = contact.address_for(notice) else { return Ok(None) };
    let Some(news) = news::of(context, notice).await?.filter(News::suits_mail) else { return Ok(None) };
    let letter = Letter::of_news(&player.name, &news, contact.language, &context.services().links, now);
    Ok(Some(Draft { to: to.to_owned(), letter }))
}

/// It lists every turn that waits, however new, since the next such letter is hours away.
pub(super) async fn of_turns(context: &Context, notice: &Notice) -> Result<Option<Draft>> {
    let Some(Reader { player, contact, now }) = reader(context, notice.owner()).await? else { return Ok(None) };
    let Some(to) = contact.address_for(notice) else { return Ok(None) };
    let inbox = lists::waiting_for(context, player.id).await?;
    let turns: Vec<News> = inbox.iter().filter_map(|view| News::of_waiting_turn(&view.match_, player.id)).collect();
    let letter = Letter::of_turns(&player.name, &turns, contact.language, &context.services().links, now);
    Ok(letter.map(|letter| Draft { to: to.to_owned(), letter }))
}

pub(super) async fn to_confirm(context: &Context, player: Uuid, address: &str) -> Result<Option<Draft>> {
    let Some(Reader { player, contact, .. }) = reader(context, player).await? else { return Ok(None) };
    let Some(to) = contact.unconfirmed_email.filter(|awaited| awaited == address) else { return Ok(None) };
    let code = new_code(context, player.id, Purpose::Confirmation, context.ids.address_key(address)).await?;
    Ok(Some(Draft { to, letter: Letter::to_confirm(&player.name, &code, contact.language, &context.services().links) }))
}

pub(super) async fn of_farewell(context: &Context, player: Uuid, address: &str) -> Result<Option<Draft>> {
    Ok(reader(context, player).await?.map(|Reader { player, contact, .. }| Draft {
        to: address.to_owned(),
        letter: Letter::of_farewell(&player.name, contact.language, &context.services().links),
    }))
}

pub(super) async fn to_recover(context: &Context, address_key: Uuid) -> Result<Option<Draft>> {
    let (mut accounts, mut destination) = (Vec::new(), None);
    for id in context.database.with(async |connection| contacts::owners(connection, address_key).await).await? {
        let Some(Reader { player, contact, .. }) = reader(context, id).await? else { continue };
        let to = contact.email.filter(|address| context.ids.address_key(address) == address_key);
        if let Some(to) = to.filter(|_| context.config.allows_own_sign_in(&player)) {
            accounts.push((player.name, new_code(context, id, Purpose::Recovery, address_key).await?));
            destination = Some((to, contact.language));
        }
    }
    let links = &context.services().links;
    Ok(destination.map(|(to, language)| Draft { to, letter: Letter::to_recover(&accounts, language, links) }))
}

async fn new_code(context: &Context, player_id: Uuid, purpose: Purpose, address_key: Uuid) -> Result<String> {
    let (secret, code) = (random_text::<24>(), Code { player_id, purpose, address_key: Some(address_key) });
    context.database.with(async |connection| codes::add(connection, Bearer::new(&secret), code).await).await?;
    Ok(secret)
}
