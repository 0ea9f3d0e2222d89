//! The `seats` rows, derived from a match: what lists filter by and what statistics add up.

use sqlx::{FromRow, QueryBuilder};
use uuid::Uuid;

use super::{Connection, Match, Result};
use crate::domain::words::Named;
use crate::matchplay::{DiceSource, Event, EventKind, Status, Time};
use crate::rules::{Side, Variant};

/// What one side did in a match, or in many. Gammons include backgammons.
#[derive(Clone, Debug, Default, PartialEq, FromRow)]
pub(crate) struct Tally {
    pub games_won: i64,
    pub games_lost: i64,
    pub gammons_won: i64,
    pub gammons_lost: i64,
    pub backgammons_won: i64,
    pub backgammons_lost: i64,
    pub faces: [i64; 6],
    pub doubles: i64,
}

impl Tally {
    /// Opening throws are left out: each is half a roll of each side, and never a double.
    fn of(side: Side, events: &[Event]) -> Tally {
        let mut tally = Tally::default();
        for event in events {
            match event.kind {
                EventKind::Rolled { side: roller, dice, .. } if roller == side => {
                    dice.faces().into_iter().for_each(|face| tally.faces[usize::from(face - 1)] += 1);
                    tally.doubles += i64::from(dice.is_double());
                }
                EventKind::GameEnded(result) => {
                    let counters = if result.winner == side {
                        [&mut tally.games_won, &mut tally.gammons_won, &mut tally.backgammons_won]
                    } else {
                        [&mut tally.games_lost, &mut tally.gammons_lost, &mut tally.backgammons_lost]
                    };
                    counters.into_iter().take(result.level.into()).for_each(|counter| *counter += 1);
                }
                _ => {}
            }
        }
        tally
    }
}

#[derive(Debug, PartialEq, FromRow)]
pub(crate) struct Seat {
    player_id: Uuid,
    opponent_id: Option<Uuid>,
    created_at: Time,
    ended_at: Option<Time>,
    won: Option<bool>,
    counted: bool,
    invited: bool,
    imported: bool,
    public: bool,
    rated: bool,
    side: Option<String>,
    variant: String,
    status: String,
    #[sqlx(flatten)]
    tally: Tally,
}

/// Whether statistics include the match, so that [`derive`] needs its history.
pub(crate) fn is_counted(game: &Match) -> bool {
    let settings = &game.state.settings;
    let ordinary = settings.dice_source == DiceSource::Server && settings.start.is_none();
    game.state.status == Status::Finished && ordinary && game.import.is_none() && !game.is_pass_and_play()
}

/// The rows that a match should have, by player id.
pub(crate) fn derive(game: &Match, history: &[Event]) -> Vec<Seat> {
    let (state, counted) = (&game.state, is_counted(game));
    let claimant = |side| game.claimant(side).map(|occupant| occupant.id);
    let seat = |player_id| {
        let claimed = Side::BOTH.into_iter().find(|&side| claimant(side) == Some(player_id));
        let side = claimed.filter(|_| !game.is_pass_and_play());
        Seat {
            player_id,
            opponent_id: claimed.and_then(|side| claimant(!side)),
            created_at: state.created_at,
            ended_at: state.is_over().then_some(state.updated_at),
            won: state.result.zip(side).map(|(result, side)| result.winner == side),
            counted,
            invited: claimed.is_some_and(|side| game.seats[side].is_none()),
            imported: game.import.is_some(),
            public: game.public,
            rated: game.rated,
            side: side.map(|side| side.name().to_owned()),
            variant: state.settings.variant.name().to_owned(),
            status: state.status.name().to_owned(),
            tally: side.filter(|_| counted).map(|side| Tally::of(side, history)).unwrap_or_default(),
        }
    };
    let mut seats: Vec<Seat> = game.members().map(seat).collect();
    seats.sort_by_key(|seat| seat.player_id);
    seats
}

pub(crate) async fn stored(connection: &mut Connection, id: Uuid) -> Result<Vec<Seat>> {
    let sql = "SELECT player_id, opponent_id, created_at, ended_at, won, counted, invited, imported, public, rated,
            side, variant, status, games_won::bigint, games_lost::bigint, gammons_won::bigint, gammons_lost::bigint,
            backgammons_won::bigint, backgammons_lost::bigint, doubles::bigint,
            ARRAY[ones, twos, threes, fours, fives, sixes]::bigint[] AS faces
        FROM seats WHERE match_id = $1 ORDER BY player_id";
    Ok(sqlx::query_as(sql).bind(id).fetch_all(connection).await?)
}

pub(crate) async fn replace(connection: &mut Connection, id: Uuid, seats: &[Seat]) -> Result<()> {
    sqlx::query("DELETE FROM seats WHERE match_id = $1").bind(id).execute(&mut *connection).await?;
    let mut insert = QueryBuilder::new(
        "INSERT INTO seats (match_id, player_id, opponent_id, created_at, ended_at, won, counted, invited, imported,
            public, rated, side, variant, status, games_won, games_lost, gammons_won, gammons_lost, backgammons_won,
            backgammons_lost, doubles, ones, twos, threes, fours, fives, sixes) ",
    );
    insert.push_values(seats, |mut row, seat| {
        row.push_bind(id).push_bind(seat.player_id).push_bind(seat.opponent_id);
        row.push_bind(seat.created_at).push_bind(seat.ended_at).push_bind(seat.won);
        for flag in [seat.counted, seat.invited, seat.imported, seat.public, seat.rated] {
            row.push_bind(flag);
        }
        row.push_bind(&seat.side).push_bind(&seat.variant).push_bind(&seat.status);
        let Tally { games_won, games_lost, gammons_won, gammons_lost, backgammons_won, backgammons_lost, .. } =
            seat.tally;
        let results = [games_won, games_lost, gammons_won, gammons_lost, backgammons_won, backgammons_lost];
        for counter in results.into_iter().chain([seat.tally.doubles]).chain(seat.tally.faces) {
            row.push_bind(counter);
        }
    });
    insert.build().execute(connection).await?;
    Ok(())
}

/// How many open and live matches a player sits in or, with `invited`, is invited to.
pub(crate) async fn count_live(connection: &mut Connection, player: Uuid, invited: bool) -> Result<i64> {
    let sql = "SELECT count(*) FROM seats WHERE player_id = $1 AND ended_at IS NULL AND invited = $2";
    Ok(sqlx::query_scalar(sql).bind(player).bind(invited).fetch_one(connection).await?)
}

pub(crate) async fn live(connection: &mut Connection, player: Uuid) -> Result<Vec<Uuid>> {
    let sql = "SELECT match_id FROM seats WHERE player_id = $1 AND ended_at IS NULL";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_all(connection).await?)
}

pub(crate) async fn imports(connection: &mut Connection, player: Uuid) -> Result<Vec<Uuid>> {
    let sql = "SELECT match_id FROM seats WHERE player_id = $1 AND imported";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_all(connection).await?)
}

/// The version of each of a player's matches that is live, or ended after `since`.
pub(crate) async fn versions(connection: &mut Connection, player: Uuid, since: Time) -> Result<Vec<(Uuid, i32)>> {
    let sql = "SELECT m.id, m.version FROM seats s JOIN matches m ON m.id = s.match_id
        WHERE s.player_id = $1 AND (s.ended_at IS NULL OR s.ended_at > $2) AND NOT s.imported";
    Ok(sqlx::query_as(sql).bind(player).bind(since).persistent(false).fetch_all(connection).await?)
}

/// The sum of a player's counted seats.
#[derive(Debug, FromRow)]
pub(crate) struct Totals {
    #[sqlx(flatten)]
    pub tally: Tally,
    /// Whether each match was won, oldest first.
    pub results: Vec<bool>,
}

/// Counts only what `viewer` may see.
pub(crate) async fn totals(
    connection: &mut Connection,
    player: Uuid,
    viewer: Option<Uuid>,
    variant: Option<Variant>,
    opponent: Option<Uuid>,
) -> Result<Totals> {
    let sum = |column: &str| format!("coalesce(sum({column}), 0)::bigint");
    let counters =
        ["games_won", "games_lost", "gammons_won", "gammons_lost", "backgammons_won", "backgammons_lost", "doubles"];
    let mut query = QueryBuilder::new(format!(
        "SELECT {}, ARRAY[{}] AS faces, coalesce(array_agg(won ORDER BY ended_at), '{{}}') AS results
         FROM seats WHERE ended_at IS NOT NULL AND counted AND player_id = ",
        counters.map(|column| format!("{} AS {column}", sum(column))).join(", "),
        ["ones", "twos", "threes", "fours", "fives", "sixes"].map(sum).join(", "),
    ));
    query.push_bind(player);
    if viewer != Some(player) {
        query.push(" AND (public OR opponent_id = ").push_bind(viewer).push(")");
    }
    if let Some(variant) = variant {
        query.push(" AND variant = ").push_bind(variant.name());
    }
    if let Some(opponent) = opponent {
        query.push(" AND opponent_id = ").push_bind(opponent);
    }
    Ok(query.build_query_as().persistent(false).fetch_one(connection).await?)
}
