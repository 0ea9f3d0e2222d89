//! Tournaments to their rows. Only what has changed is written.

use uuid::Uuid;

use crate::domain::tournament::{Entrant, Pairing, Tournament, TournamentSettings};
use crate::domain::words::Named;
use crate::matchplay::Terms;
use crate::store::columns::Columns;
use crate::store::{Connection, Result};

/// Adds one that nobody has joined.
pub(crate) async fn insert(connection: &mut Connection, tournament: &Tournament) -> Result<()> {
    own_columns(tournament).set("id", tournament.id).insert_into("tournaments").build().execute(connection).await?;
    Ok(())
}

fn own_columns(tournament: &Tournament) -> Columns {
    let columns = Columns::default()
        .set("organiser_id", tournament.organiser)
        .set("name", &tournament.name)
        .set("description", &tournament.description)
        .set("invite_code", &tournament.invite_code)
        .set("created_at", tournament.created_at)
        .set("status", tournament.status.name())
        .set("started_at", tournament.started_at)
        .set("ended_at", tournament.ended_at)
        .set("ranks_leavers", tournament.ranks_leavers);
    set_settings(columns, tournament.settings)
}

fn set_settings(columns: Columns, settings: TournamentSettings) -> Columns {
    // A public tournament is one with no invite code.
    let TournamentSettings {
        format,
        rated,
        max_players,
        starts_at,
        over_the_board,
        rounds,
        late_entry,
        players_report,
        public: _,
        terms,
    } = settings;
    set_terms(columns, terms)
        .set("format", format.name())
        .set("rated", rated)
        .set("max_players", max_players.map(u32::cast_signed))
        .set("starts_at", starts_at)
        .set("over_the_board", over_the_board)
        .set("rounds", rounds.map(u32::cast_signed))
        .set("late_entry", late_entry)
        .set("players_report", players_report)
}

fn set_terms(columns: Columns, Terms { variant, length, use_cube, layout, clock }: Terms) -> Columns {
    columns
        .set("variant", variant.name())
        .set("length", length.number().cast_signed())
        .set("use_cube", use_cube)
        .set("layout", layout.map(Named::name))
        .set("delay_seconds", clock.map(|clock| clock.delay_seconds.cast_signed()))
        .set("reserve_seconds", clock.map(|clock| clock.reserve_seconds.cast_signed()))
        .set("vacations", clock.map(|clock| clock.vacations))
}

/// `before` is the tournament as it was locked.
pub(crate) async fn save(connection: &mut Connection, before: &Tournament, after: &Tournament) -> Result<()> {
    let own_row = |it: &Tournament| Tournament { entrants: Vec::new(), pairings: Vec::new(), ..it.clone() };
    if own_row(before) != own_row(after) {
        let mut sql = own_columns(after).update("tournaments");
        sql.push(" WHERE id = ").push_bind(after.id).build().execute(&mut *connection).await?;
    }
    save_entrants(connection, before, after).await?;
    save_pairings(connection, before, after).await
}

/// The rows that are not as they were, with their places from 1.
fn changed<'a, T: PartialEq>(before: &[T], after: &'a [T]) -> Vec<(i32, &'a T)> {
    (1..).zip(after).filter(|&(place, row)| before.get(place as usize - 1) != Some(row)).collect()
}

async fn save_entrants(connection: &mut Connection, before: &Tournament, after: &Tournament) -> Result<()> {
    let rows = |tournament: &Tournament| -> Vec<(Entrant, bool)> {
        tournament.entrants.iter().cloned().zip(tournament.keeps_busy()).collect()
    };
    let (old, new) = (rows(before), rows(after));
    if old == new {
        return Ok(());
    }
    let kept: Vec<Uuid> = after.entrants.iter().map(|entrant| entrant.player).collect();
    let sql = "DELETE FROM tournament_entrants WHERE tournament_id = $1 AND player_id <> ALL($2)";
    sqlx::query(sql).bind(after.id).bind(kept).execute(&mut *connection).await?;
    let changed = changed(&old, &new);
    if changed.is_empty() {
        return Ok(());
    }
    let rows = changed.into_iter().fold(Columns::default(), |rows, (place, (entrant, is_live))| {
        rows.set("tournament_id", after.id)
            .set("player_id", entrant.player)
            .set("place", place)
            .set("name", &entrant.name)
            .set("presence", entrant.presence.name())
            .set("is_live", is_live)
    });
    let mut sql = rows.insert_into("tournament_entrants");
    sql.push(
        " ON CONFLICT (tournament_id, player_id)
        DO UPDATE SET place = excluded.place, presence = excluded.presence, is_live = excluded.is_live",
    );
    sql.build().persistent(false).execute(connection).await?;
    Ok(())
}

async fn save_pairings(connection: &mut Connection, before: &Tournament, after: &Tournament) -> Result<()> {
    let changed = changed(&before.pairings, &after.pairings);
    let taken_back = after.pairings.len() as i32 + 1..=before.pairings.len() as i32;
    let numbers: Vec<i32> = changed.iter().map(|&(number, _)| number).chain(taken_back).collect();
    if !numbers.is_empty() {
        let sql = "DELETE FROM tournament_pairings WHERE tournament_id = $1 AND number = ANY($2)";
        sqlx::query(sql).bind(after.id).bind(numbers).execute(&mut *connection).await?;
    }
    if changed.is_empty() {
        return Ok(());
    }
    let rows = changed.into_iter().fold(Columns::default(), |rows, (number, pairing)| {
        set_pairing(rows.set("tournament_id", after.id).set("number", number), *pairing)
    });
    rows.insert_into("tournament_pairings").build().persistent(false).execute(connection).await?;
    Ok(())
}

fn set_pairing(columns: Columns, pairing: Pairing) -> Columns {
    let Pairing { round, players, attempts, match_id, is_match_made, decided, is_annulled, is_abandoned, ready_since } =
        pairing;
    let score = decided.and_then(|decided| decided.score);
    columns
        .set("round", round.cast_signed())
        .set("white_id", players.white)
        .set("black_id", players.black)
        .set("attempts", attempts.cast_signed())
        .set("match_id", match_id)
        .set("is_match_made", is_match_made)
        .set("is_annulled", is_annulled)
        .set("is_abandoned", is_abandoned)
        .set("ready_since", ready_since)
        .set("outcome", decided.map(|decided| decided.outcome.name()))
        .set("winner", decided.and_then(|decided| decided.winner).map(Named::name))
        .set("white_score", score.map(|score| score.white.cast_signed()))
        .set("black_score", score.map(|score| score.black.cast_signed()))
}
