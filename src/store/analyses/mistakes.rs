//! The `mistakes` rows of a match, and the cards that come and go with them. A card that stays keeps its schedule.

use itertools::Itertools;
use uuid::Uuid;

use super::placed::Placed;
use crate::domain::analysis::{Grade, Judged};
use crate::domain::practice::card_id;
use crate::domain::words::Named;
use crate::store::{Connection, Result, players};

const ERASED_AT_ONCE: i64 = 5000;

struct Mistake<'a> {
    player: Uuid,
    card: Uuid,
    start: i32,
    grade: i32,
    decision: &'a Judged,
}

/// In the order of the analysis. Bots do not practise.
fn derive<'a>(analysis: Option<&'a Placed>) -> Vec<Mistake<'a>> {
    let Some(analysis) = analysis else { return Vec::new() };
    let of_seats = analysis.seats.iter().filter(|seat| !players::is_bot(seat.player_id)).flat_map(|seat| {
        analysis.decisions_of(seat.side).filter_map(|(decision, offset)| {
            let (player, grade) = (seat.player_id, Grade::of(decision.loss).0.into());
            Some(Mistake { player, card: card_id(player, decision)?, start: offset.cast_signed(), grade, decision })
        })
    });
    of_seats.sorted_by_key(|mistake| mistake.start).collect()
}

pub(super) async fn replace(connection: &mut Connection, id: Uuid, analysis: Option<&Placed<'_>>) -> Result<()> {
    let sql = "SELECT c.player_id FROM mistakes m JOIN cards c ON c.id = m.card_id WHERE m.match_id = $1";
    let mut owners: Vec<Uuid> = sqlx::query_scalar(sql).bind(id).fetch_all(&mut *connection).await?;
    let mut new = derive(analysis);
    owners.extend(new.iter().map(|mistake| mistake.player));
    for owner in owners.into_iter().sorted().dedup() {
        if !lock_cards(connection, owner).await? {
            new.retain(|mistake| mistake.player != owner);
        }
    }

    let sql = "DELETE FROM mistakes WHERE match_id = $1 RETURNING card_id";
    let mut touched: Vec<Uuid> = sqlx::query_scalar(sql).bind(id).fetch_all(&mut *connection).await?;
    touched.extend(new.iter().map(|mistake| mistake.card));
    if touched.is_empty() {
        return Ok(());
    }
    insert(connection, id, &new).await?;
    settle(connection, &touched).await
}

async fn insert(connection: &mut Connection, id: Uuid, new: &[Mistake<'_>]) -> Result<()> {
    let ids = |of: fn(&Mistake) -> Uuid| new.iter().map(of).collect_vec();
    let numbers = |of: fn(&Mistake) -> i32| new.iter().map(of).collect_vec();
    let words = |of: fn(&Judged) -> &'static str| new.iter().map(|mistake| of(mistake.decision)).collect_vec();
    let (cards, starts, grades) = (ids(|new| new.card), numbers(|new| new.start), numbers(|new| new.grade));

    let sql = "INSERT INTO mistakes (match_id, card_id, start, grade) SELECT $1, * FROM unnest($2, $3, $4)";
    sqlx::query(sql).bind(id).bind(&cards).bind(&starts).bind(&grades).execute(&mut *connection).await?;
    let sql = "INSERT INTO cards (match_id, id, start, grade, player_id, variant, kind, phase)
        SELECT $1, * FROM unnest($2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING";
    let query = sqlx::query(sql).bind(id).bind(cards).bind(starts).bind(grades).bind(ids(|new| new.player));
    let query = query.bind(words(|new| new.variant().name())).bind(words(|new| new.kind().name()));
    query.bind(words(|new| new.phase().name())).execute(connection).await?;
    Ok(())
}

/// Gives each card its costliest mistake, and removes those that have none.
async fn settle(connection: &mut Connection, cards: &[Uuid]) -> Result<()> {
    for sql in [
        "DELETE FROM cards c WHERE id = ANY($1) AND NOT EXISTS (SELECT FROM mistakes WHERE card_id = c.id)",
        "UPDATE cards c SET match_id = worst.match_id, start = worst.start, grade = worst.grade
        FROM unnest($1) AS touched (id), LATERAL (
            SELECT match_id, start, grade FROM mistakes WHERE card_id = touched.id ORDER BY grade DESC LIMIT 1
        ) worst
        WHERE c.id = touched.id AND (c.match_id, c.start, c.grade) <> (worst.match_id, worst.start, worst.grade)",
    ] {
        sqlx::query(sql).bind(cards).persistent(false).execute(&mut *connection).await?;
    }
    Ok(())
}

pub(super) async fn agree(connection: &mut Connection, id: Uuid, analysis: Option<&Placed<'_>>) -> Result<bool> {
    let sql =
        "SELECT m.start, m.card_id, m.grade FROM mistakes m JOIN cards c ON c.id = m.card_id AND c.grade >= m.grade
        WHERE m.match_id = $1 ORDER BY m.start";
    let stored: Vec<(i32, Uuid, i32)> = sqlx::query_as(sql).bind(id).fetch_all(&mut *connection).await?;
    let mut derived = derive(analysis);
    for player in derived.iter().map(|mistake| mistake.player).unique().collect_vec() {
        if players::by_id(connection, player).await?.is_none() {
            derived.retain(|mistake| mistake.player != player);
        }
    }
    Ok(derived.iter().map(|mistake| (mistake.start, mistake.card, mistake.grade)).eq(stored))
}

/// Removes some of a deleted player's cards, and tells whether there were any. It needs a transaction.
pub(crate) async fn erase_cards(connection: &mut Connection, player: Uuid) -> Result<bool> {
    lock_cards(connection, player).await?;
    let sql = "DELETE FROM cards WHERE id IN (SELECT id FROM cards WHERE player_id = $1 LIMIT $2) RETURNING id";
    let erased: Vec<Uuid> =
        sqlx::query_scalar(sql).bind(player).bind(ERASED_AT_ONCE).fetch_all(&mut *connection).await?;
    let query = sqlx::query("DELETE FROM mistakes WHERE card_id = ANY($1)").bind(&erased);
    query.persistent(false).execute(connection).await?;
    Ok(!erased.is_empty())
}

/// Two matches may share a card. This is taken after a match's lock, as the player's own lock could not be.
/// False if the account is deleted, and so must be left no row.
async fn lock_cards(connection: &mut Connection, player: Uuid) -> Result<bool> {
    let sql = "INSERT INTO card_locks VALUES ($1) ON CONFLICT (player_id) DO UPDATE SET player_id = $1";
    sqlx::query(sql).bind(player).execute(&mut *connection).await?;
    let exists = players::by_id(connection, player).await?.is_some();
    if !exists {
        sqlx::query("DELETE FROM card_locks WHERE player_id = $1").bind(player).execute(connection).await?;
    }
    Ok(exists)
}
