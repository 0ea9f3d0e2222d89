//! Messages, and their counts in the match's row. Whatever changes either holds that row's lock.

use sqlx::{AssertSqlSafe, FromRow};
use uuid::Uuid;

use super::columns::Columns;
use super::rows::read_word;
use super::{Connection, Result, blocks, installation, quotas};
use crate::domain::message::{Message, SenderStanding};
use crate::domain::words::Named;
use crate::matchplay::Time;
use crate::rules::Side;

const COLUMNS: &str = "id, match_id, number, side, text, at";

#[derive(FromRow)]
pub(super) struct MessageRow {
    id: Uuid,
    match_id: Uuid,
    number: i32,
    side: String,
    text: String,
    at: Time,
}

impl MessageRow {
    pub fn set_in(self, columns: Columns) -> Columns {
        let MessageRow { id, match_id, number, side, text, at } = self;
        let columns = columns.set("id", id).set("match_id", match_id).set("number", number);
        columns.set("side", side).set("text", text).set("at", at)
    }

    pub fn read(self) -> Result<Message> {
        let MessageRow { id, match_id, number, side, text, at } = self;
        Ok(Message { id, match_id, number: number.cast_unsigned(), side: read_word(&side)?, text, at })
    }
}

/// Who writes to whom, and where.
#[derive(Clone, Copy)]
pub(crate) struct Envelope {
    pub match_id: Uuid,
    pub side: Side,
    pub sender: Uuid,
    pub recipient: Uuid,
}

pub(crate) async fn by_number(connection: &mut Connection, id: Uuid, number: u32) -> Result<Message> {
    let sql = AssertSqlSafe(format!("SELECT {COLUMNS} FROM messages WHERE match_id = $1 AND number = $2"));
    let row: MessageRow = sqlx::query_as(sql).bind(id).bind(i64::from(number)).fetch_one(connection).await?;
    row.read()
}

pub(crate) async fn standing(connection: &mut Connection, envelope: Envelope) -> Result<SenderStanding> {
    let query = sqlx::query_scalar("SELECT count(*) FROM messages WHERE match_id = $1 AND side = $2");
    let sent: i64 = query.bind(envelope.match_id).bind(envelope.side.name()).fetch_one(&mut *connection).await?;
    Ok(SenderStanding {
        sent_in_match: sent as u32,
        is_blocked: blocks::is_between(connection, envelope.sender, envelope.recipient).await?,
        sent_today: quotas::usage(connection, envelope.sender).await?.messages_today,
    })
}

/// It needs a transaction.
pub(crate) async fn add(connection: &mut Connection, envelope: Envelope, text: &str) -> Result<Message> {
    let Envelope { match_id, side, sender, recipient } = envelope;
    quotas::count_message(connection, sender).await?;
    let sql = "UPDATE matches SET last_message = last_message + 1,
            white_unread = white_unread + $2, black_unread = black_unread + $3
        WHERE id = $1 RETURNING last_message";
    let query = sqlx::query_scalar(sql).bind(match_id);
    let query = query.bind(i16::from(side == Side::Black)).bind(i16::from(side == Side::White));
    let number: i16 = query.fetch_one(&mut *connection).await?;
    let at = installation::now(connection).await?;
    let message = Message { id: Uuid::new_v4(), match_id, number: number as u32, side, text: text.to_owned(), at };
    let columns = Columns::default()
        .set("id", message.id)
        .set("match_id", match_id)
        .set("number", i32::from(number))
        .set("side", side.name())
        .set("text", text)
        .set("at", at)
        .set("sender_id", sender)
        .set("recipient_id", recipient);
    columns.insert_into("messages").build().execute(connection).await?;
    Ok(message)
}

/// A match's messages after the one numbered `after`.
pub(crate) async fn list(connection: &mut Connection, id: Uuid, after: u32, limit: usize) -> Result<Vec<Message>> {
    let sql = format!("SELECT {COLUMNS} FROM messages WHERE match_id = $1 AND number > $2 ORDER BY number LIMIT $3");
    let query = sqlx::query_as(AssertSqlSafe(sql)).bind(id).bind(i64::from(after)).bind(limit as i64);
    query.fetch_all(connection).await?.into_iter().map(MessageRow::read).collect()
}

/// Marks what was said to `reader` as read, up to the message `last` or to the end. False if there is no such
/// message. The match must be locked.
pub(crate) async fn mark_read(connection: &mut Connection, id: Uuid, reader: Side, last: Option<Uuid>) -> Result<bool> {
    let mut unread = 0;
    if let Some(last) = last {
        let sql = "SELECT (SELECT count(*) FROM messages WHERE match_id = $1 AND side <> $2 AND number > seen.number)
            FROM messages seen WHERE match_id = $1 AND id = $3";
        let query = sqlx::query_scalar::<_, i64>(sql).bind(id).bind(reader.name()).bind(last);
        let Some(later) = query.fetch_optional(&mut *connection).await? else { return Ok(false) };
        unread = later;
    }
    let sql = match reader {
        Side::White => "UPDATE matches SET white_unread = $2 WHERE id = $1 AND white_unread > $2",
        Side::Black => "UPDATE matches SET black_unread = $2 WHERE id = $1 AND black_unread > $2",
    };
    sqlx::query(sql).bind(id).bind(unread as i16).execute(connection).await?;
    Ok(true)
}

/// The latest matches that are over, and in which a player has messages to read.
pub(crate) async fn unread_in_ended(connection: &mut Connection, player: Uuid, limit: usize) -> Result<Vec<Uuid>> {
    let sql = "SELECT id FROM matches
        WHERE ((white_id = $1 AND white_unread > 0) OR (black_id = $1 AND black_unread > 0)) AND ended_at IS NOT NULL
        ORDER BY ended_at DESC LIMIT $2";
    Ok(sqlx::query_scalar(sql).bind(player).bind(limit as i64).fetch_all(connection).await?)
}

/// The numbers of the first and the last message of a match in some stretch of time.
#[derive(FromRow)]
pub(crate) struct Exchange {
    pub match_id: Uuid,
    #[sqlx(try_from = "i32")]
    pub first: u32,
    #[sqlx(try_from = "i32")]
    pub last: u32,
}

/// What has been said by or to a player after `since`.
pub(crate) async fn exchanges(connection: &mut Connection, player: Uuid, since: Time) -> Result<Vec<Exchange>> {
    let sql = "SELECT match_id, min(number) AS first, max(number) AS last FROM messages
        WHERE (sender_id = $1 AND at > $2) OR (recipient_id = $1 AND at > $2) GROUP BY match_id";
    Ok(sqlx::query_as(sql).bind(player).bind(since).fetch_all(connection).await?)
}

/// What has been said by or to a player, oldest first, from after the given time and id.
pub(crate) async fn of_player(
    connection: &mut Connection,
    player: Uuid,
    after: (Time, Uuid),
    limit: usize,
) -> Result<Vec<Message>> {
    let [sent, received] = ["sender_id", "recipient_id"].map(|column| {
        format!(
            "SELECT {COLUMNS} FROM messages WHERE {column} = $1 AND at >= $2 AND (at, id) > ($2, $3)
            ORDER BY at, id LIMIT $4"
        )
    });
    let sql = AssertSqlSafe(format!("({sent}) UNION ALL ({received}) ORDER BY at, id LIMIT $4"));
    let query = sqlx::query_as(sql).bind(player).bind(after.0).bind(after.1).bind(limit as i64);
    query.fetch_all(connection).await?.into_iter().map(MessageRow::read).collect()
}

/// Some of the matches in which a player has said anything.
pub(crate) async fn matches_of_sender(connection: &mut Connection, player: Uuid) -> Result<Vec<Uuid>> {
    let sql = "SELECT DISTINCT match_id FROM (SELECT match_id FROM messages WHERE sender_id = $1 LIMIT 1000) sent";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_all(connection).await?)
}

/// Removes all that a deleted player said in one match. It needs a transaction.
pub(crate) async fn erase(connection: &mut Connection, id: Uuid, player: Uuid) -> Result<()> {
    let sql = "UPDATE matches SET white_unread = 0, black_unread = 0 WHERE id = $1";
    sqlx::query(sql).bind(id).execute(&mut *connection).await?;
    let sql = "DELETE FROM messages WHERE match_id = $1 AND sender_id = $2";
    sqlx::query(sql).bind(id).bind(player).execute(connection).await?;
    Ok(())
}
