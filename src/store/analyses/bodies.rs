//! One match's analysis and its draft. Each write needs a transaction, with the match locked.

use sqlx::FromRow;
use uuid::Uuid;

use super::index::index;
use super::positions;
use super::queue::dequeue;
use crate::domain::JobKind;
use crate::domain::analysis::{Analysis, Draft, PositionKey, Progress};
use crate::domain::words::Named;
use crate::store::codec::{read_analysis, write_analysis};
use crate::store::{Connection, Error, Result, matches, transaction};

#[derive(FromRow)]
struct AnalysisRow {
    engine: i32,
    body: Vec<u8>,
}

impl AnalysisRow {
    fn read(self) -> Result<Analysis> {
        read_analysis(self.engine as u16, &self.body)
    }
}

#[derive(FromRow)]
struct DraftRow {
    #[sqlx(flatten)]
    analysis: AnalysisRow,
    done: i32,
    total: i32,
}

#[derive(FromRow)]
struct ProgressRow {
    engine: Option<i32>,
    is_wanted: bool,
    has_failed: bool,
    share: Option<f64>,
}

pub(crate) async fn read(connection: &mut Connection, id: Uuid) -> Result<Option<Analysis>> {
    let query = sqlx::query_as("SELECT engine, body FROM analyses WHERE match_id = $1").bind(id);
    query.fetch_optional(connection).await?.map(AnalysisRow::read).transpose()
}

/// Any analysis, of anybody's match, that has a position.
pub(crate) async fn any_with(connection: &mut Connection, key: PositionKey) -> Result<Option<Analysis>> {
    let Some(id) = positions::a_match_with(connection, key).await? else { return Ok(None) };
    read(connection, id).await
}

/// The version of the engine that made the match's analysis, if it has one.
pub(crate) async fn engine_of(connection: &mut Connection, id: Uuid) -> Result<Option<u16>> {
    let query = sqlx::query_scalar::<_, i32>("SELECT engine FROM analyses WHERE match_id = $1").bind(id);
    Ok(query.fetch_optional(connection).await?.map(|engine| engine as u16))
}

/// `None` if nobody has asked.
pub(crate) async fn progress(connection: &mut Connection, id: Uuid) -> Result<Option<Progress>> {
    let sql = "SELECT a.engine, EXISTS (SELECT FROM jobs WHERE subject_id = m.id AND kind = $2) AS is_wanted,
            d.match_id IS NOT NULL AND d.body IS NULL AS has_failed,
            CASE WHEN d.body IS NOT NULL THEN d.done::double precision / greatest(d.total, 1) END AS share
        FROM matches m LEFT JOIN analyses a ON a.match_id = m.id LEFT JOIN analysis_drafts d ON d.match_id = m.id
        WHERE m.id = $1";
    let query = sqlx::query_as::<_, ProgressRow>(sql).bind(id).bind(JobKind::Analysis.name());
    Ok(query.fetch_optional(connection).await?.and_then(|row| match row {
        ProgressRow { engine: Some(engine), .. } if Analysis::is_current(engine as u16) => Some(Progress::Done),
        ProgressRow { is_wanted: true, share, .. } => Some(share.map_or(Progress::Queued, Progress::Running)),
        ProgressRow { has_failed: true, .. } => Some(Progress::Failed),
        ProgressRow { engine, .. } => engine.map(|_| Progress::Done),
    }))
}

/// One that cannot be read is begun again.
pub(crate) async fn draft(connection: &mut Connection, id: Uuid) -> Result<Option<Draft>> {
    let sql = "SELECT engine, done, total, body FROM analysis_drafts WHERE match_id = $1 AND body IS NOT NULL";
    let Some(row) = sqlx::query_as::<_, DraftRow>(sql).bind(id).fetch_optional(connection).await? else {
        return Ok(None);
    };
    let (done, total) = (row.done.cast_unsigned(), row.total.cast_unsigned());
    Ok(row.analysis.read().ok().map(|analysis| Draft { analysis, done, total }))
}

/// Of two servers at one analysis, the slower does not set it back.
pub(crate) async fn save_draft(connection: &mut Connection, id: Uuid, draft: &Draft) -> Result<()> {
    let sql = "INSERT INTO analysis_drafts AS d (match_id, engine, done, total, body) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (match_id) DO UPDATE SET engine = $2, done = $3, total = $4, body = excluded.body
        WHERE d.engine <> $2 OR d.done < $3";
    let query = sqlx::query(sql).bind(id).bind(i32::from(draft.analysis.engine));
    let query = query.bind(draft.done.cast_signed()).bind(draft.total.cast_signed());
    query.bind(write_analysis(&draft.analysis).0).execute(connection).await?;
    Ok(())
}

/// Stores an analysis, and ends every request for it.
pub(crate) async fn finish(connection: &mut Connection, id: Uuid, analysis: &Analysis) -> Result<()> {
    let sql = "INSERT INTO analyses (match_id, engine, body) VALUES ($1, $2, $3)
        ON CONFLICT (match_id) DO UPDATE SET engine = excluded.engine, body = excluded.body";
    let query = sqlx::query(sql).bind(id).bind(i32::from(analysis.engine)).bind(write_analysis(analysis).0);
    query.execute(&mut *connection).await?;
    sqlx::query("DELETE FROM analysis_drafts WHERE match_id = $1").bind(id).execute(&mut *connection).await?;
    index(connection, id, Some(analysis)).await?;
    dequeue(connection, id).await
}

/// Notes that an analysis cannot be made, and ends every request for it.
pub(crate) async fn fail(connection: &mut Connection, id: Uuid) -> Result<()> {
    let sql = "INSERT INTO analysis_drafts (match_id, engine, done, total) VALUES ($1, 0, 0, 0)
        ON CONFLICT (match_id) DO UPDATE SET engine = 0, body = NULL";
    sqlx::query(sql).bind(id).execute(&mut *connection).await?;
    dequeue(connection, id).await
}

/// Call it when the seats of a match change. An analysis is only derived, so a damaged one is removed.
pub(crate) async fn index_again(connection: &mut Connection, id: Uuid) -> Result<()> {
    match read(connection, id).await {
        Err(Error::Unreadable(cause)) => {
            tracing::error!(match_id = %id, cause, "a damaged analysis is removed");
            delete(connection, id).await
        }
        analysis => index(connection, id, analysis?.as_ref()).await,
    }
}

/// Indexes the analyses that an earlier release stored. It may be interrupted, and several servers may do it at once.
pub(in crate::store) async fn fill_in(connection: &mut Connection) -> Result<()> {
    let sql = "SELECT match_id FROM analyses WHERE positions IS NULL AND match_id > $1 ORDER BY match_id LIMIT 1000";
    let mut after = Uuid::nil();
    while let ids @ [.., last] = sqlx::query_scalar(sql).bind(after).fetch_all(&mut *connection).await?.as_slice() {
        for &id in ids {
            let index = async |connection: &mut Connection| {
                matches::lock(connection, id).await?;
                index_again(connection, id).await
            };
            match transaction(connection, index).await {
                // Damaged seats must not keep the server from starting. `rebuild` indexes the analysis as it mends them.
                Err(Error::Unreadable(_) | Error::NewerFormat(_)) => {}
                outcome => outcome?,
            }
        }
        after = *last;
    }
    Ok(())
}

/// Removes all that concerns a match's analysis.
pub(crate) async fn delete(connection: &mut Connection, id: Uuid) -> Result<()> {
    for sql in ["DELETE FROM analyses WHERE match_id = $1", "DELETE FROM analysis_drafts WHERE match_id = $1"] {
        sqlx::query(sql).bind(id).execute(&mut *connection).await?;
    }
    index(connection, id, None).await?;
    dequeue(connection, id).await
}
