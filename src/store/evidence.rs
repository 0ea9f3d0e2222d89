//! What an open report holds whatever the player reported does: its text, and a copy of the messages concerned.

use sqlx::FromRow;
use uuid::Uuid;

use super::columns::Columns;
use super::messages::MessageRow;
use super::{Connection, Result};
use crate::domain::message::Message;

/// The latest of those concerned.
const MESSAGES_COPIED: i64 = 100;

#[derive(FromRow)]
struct SubjectRow {
    reporter_id: Uuid,
    player_id: Uuid,
    match_id: Option<Uuid>,
}

#[derive(FromRow)]
struct SentRow {
    sender_id: Uuid,
    #[sqlx(flatten)]
    message: MessageRow,
}

#[derive(FromRow)]
struct CopyRow {
    report_id: Uuid,
    #[sqlx(flatten)]
    message: MessageRow,
}

/// Adds to a report's copy what the player reported said and was told in its match, or, if it names none, what
/// passed between them and the reporter. It needs a transaction.
pub(crate) async fn gather(connection: &mut Connection, report: Uuid) -> Result<()> {
    let sql = "SELECT reporter_id, player_id, match_id FROM reports WHERE id = $1 AND holds_evidence FOR UPDATE";
    let found = sqlx::query_as(sql).bind(report).fetch_optional(&mut *connection).await?;
    let Some(SubjectRow { reporter_id, player_id, match_id }) = found else { return Ok(()) };
    let sql = match match_id {
        Some(_) => {
            "SELECT id, match_id, number, side, text, at, sender_id FROM messages
            WHERE match_id = $2 AND $1 IN (sender_id, recipient_id) ORDER BY number DESC LIMIT $3"
        }
        None => {
            "SELECT id, match_id, number, side, text, at, sender_id FROM messages
            WHERE (sender_id = $1 AND recipient_id = $2) OR (sender_id = $2 AND recipient_id = $1)
            ORDER BY at DESC LIMIT $3"
        }
    };
    let query = sqlx::query_as(sql).bind(player_id).bind(match_id.unwrap_or(reporter_id)).bind(MESSAGES_COPIED);
    let sent: Vec<SentRow> = query.fetch_all(&mut *connection).await?;
    if sent.is_empty() {
        return Ok(());
    }
    let rows = sent.into_iter().fold(Columns::default(), |rows, SentRow { sender_id, message }| {
        message.set_in(rows.set("report_id", report).set("sender_id", sender_id))
    });
    let mut sql = rows.insert_into("report_messages");
    sql.push(" ON CONFLICT DO NOTHING").build().persistent(false).execute(connection).await?;
    Ok(())
}

/// The reports about a player that hold their evidence.
pub(crate) async fn held_against(connection: &mut Connection, player: Uuid) -> Result<Vec<Uuid>> {
    let sql = "SELECT id FROM reports WHERE player_id = $1 AND holds_evidence";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_all(connection).await?)
}

/// Each copied message with its report, oldest first.
pub(crate) async fn messages(connection: &mut Connection, reports: &[Uuid]) -> Result<Vec<(Uuid, Message)>> {
    let sql = "SELECT report_id, id, match_id, number, side, text, at FROM report_messages WHERE report_id = ANY($1)
        ORDER BY at, number";
    let rows: Vec<CopyRow> = sqlx::query_as(sql).bind(reports).fetch_all(connection).await?;
    rows.into_iter().map(|row| Ok((row.report_id, row.message.read()?))).collect()
}

/// Lets go of that of a report which has just been `resolved`, and of all that are 90 days old. It needs a transaction.
pub(crate) async fn release(connection: &mut Connection, resolved: Option<Uuid>) -> Result<()> {
    let sql = "UPDATE reports SET holds_evidence = false, text = CASE WHEN NOT is_player_deleted THEN text END
        WHERE holds_evidence AND (id = $1 OR created_at < now() - interval '90 days') RETURNING id";
    let released: Vec<Uuid> = sqlx::query_scalar(sql).bind(resolved).fetch_all(&mut *connection).await?;
    if !released.is_empty() {
        sqlx::query("DELETE FROM report_messages WHERE report_id = ANY($1)").bind(released).execute(connection).await?;
    }
    Ok(())
}
