//! Players' addresses, languages and choices of notices.

use sqlx::FromRow;
use uuid::Uuid;

use super::rows::{from_columns, read_word};
use super::{Connection, Result};
use crate::domain::DerivedIds;
use crate::domain::reach::{Contact, TurnLetters};
use crate::domain::words::Named;
use crate::matchplay::Time;

/// Of the accounts that share an address, a letter for recovery has links to so many.
const MOST_SHARERS: i64 = 20;

#[derive(FromRow)]
struct ContactRow {
    email: Option<String>,
    unconfirmed_email: Option<String>,
    language: String,
    mail_notices: Option<Vec<String>>,
    push_notices: Option<Vec<String>>,
}

from_columns!(TurnLetters { written_at, sender });

pub(crate) async fn of(connection: &mut Connection, player: Uuid) -> Result<Contact> {
    let sql =
        "SELECT email, unconfirmed_email, language, mail_notices, push_notices FROM contacts WHERE player_id = $1";
    let Some(row) = sqlx::query_as(sql).bind(player).fetch_optional(connection).await? else {
        return Ok(Contact::default());
    };
    let ContactRow { email, unconfirmed_email, language, mail_notices, push_notices } = row;
    Ok(Contact { email, unconfirmed_email, language: read_word(&language)?, mail_notices, push_notices })
}

/// The account must be locked.
pub(crate) async fn save(connection: &mut Connection, player: Uuid, contact: &Contact, ids: &DerivedIds) -> Result<()> {
    let sql = "INSERT INTO contacts
            (player_id, email, email_key, unconfirmed_email, unconfirmed_key, language, mail_notices, push_notices)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
        ON CONFLICT (player_id) DO UPDATE SET email = $2, email_key = $3, unconfirmed_email = $4, unconfirmed_key = $5,
            language = $6, mail_notices = $7, push_notices = $8";
    let mut query = sqlx::query(sql).bind(player);
    for address in [&contact.email, &contact.unconfirmed_email] {
        query = query.bind(address).bind(address.as_deref().map(|address| ids.address_key(address)));
    }
    let query = query.bind(contact.language.name()).bind(&contact.mail_notices).bind(&contact.push_notices);
    query.execute(connection).await?;
    Ok(())
}

/// The players who have confirmed an address.
pub(crate) async fn owners(connection: &mut Connection, address_key: Uuid) -> Result<Vec<Uuid>> {
    let sql = "SELECT player_id FROM contacts WHERE email_key = $1 ORDER BY player_id LIMIT $2";
    Ok(sqlx::query_scalar(sql).bind(address_key).bind(MOST_SHARERS).fetch_all(connection).await?)
}

/// Ends the notices to an address, and every wait for it to be confirmed.
pub(crate) async fn stop_mail(connection: &mut Connection, address_key: Uuid) -> Result<()> {
    let sql = "UPDATE contacts SET mail_notices = '{}' WHERE email_key = $1";
    sqlx::query(sql).bind(address_key).execute(&mut *connection).await?;
    let sql = "UPDATE contacts SET unconfirmed_email = NULL, unconfirmed_key = NULL WHERE unconfirmed_key = $1";
    sqlx::query(sql).bind(address_key).execute(connection).await?;
    Ok(())
}

pub(crate) async fn forget_unconfirmed(connection: &mut Connection, player: Uuid) -> Result<()> {
    let sql = "UPDATE contacts SET unconfirmed_email = NULL, unconfirmed_key = NULL WHERE player_id = $1";
    sqlx::query(sql).bind(player).execute(connection).await?;
    Ok(())
}

/// Locks it until the transaction ends.
pub(crate) async fn lock_turn_letters(connection: &mut Connection, player: Uuid) -> Result<TurnLetters> {
    let sql = "SELECT turn_letter_at AS written_at, turn_letter_match_id AS sender FROM contacts WHERE player_id = $1
        FOR UPDATE";
    Ok(sqlx::query_as(sql).bind(player).fetch_optional(connection).await?.unwrap_or_default())
}

pub(crate) async fn begin_turn_letter(
    connection: &mut Connection,
    player: Uuid,
    sender: Uuid,
    now: Time,
) -> Result<()> {
    let sql = "UPDATE contacts SET turn_letter_match_id = $2, turn_letter_at = $3 WHERE player_id = $1";
    sqlx::query(sql).bind(player).bind(sender).bind(now).execute(connection).await?;
    Ok(())
}

pub(crate) async fn end_turn_letter(connection: &mut Connection, player: Uuid, sender: Uuid) -> Result<()> {
    let sql = "UPDATE contacts SET turn_letter_match_id = NULL WHERE player_id = $1 AND turn_letter_match_id = $2";
    sqlx::query(sql).bind(player).bind(sender).execute(connection).await?;
    Ok(())
}
