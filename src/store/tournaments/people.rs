//! A tournament's people and matches, and a person's tournaments.

use std::collections::{HashMap, HashSet};

use sqlx::FromRow;
use uuid::Uuid;

use crate::domain::tournament::{Engagements, Facts, MatchFacts, Tournament, TournamentStatus};
use crate::domain::{DerivedIds, Entry, Occupant, rating};
use crate::store::{Connection, Result, installation, matches, players, quotas, ratings, seats};

/// The members of the tournaments whose accounts exist.
pub(crate) async fn names(connection: &mut Connection, tournaments: &[Tournament]) -> Result<HashMap<Uuid, Occupant>> {
    people(connection, tournaments.iter().flat_map(Tournament::members).collect()).await
}

async fn people(connection: &mut Connection, ids: Vec<Uuid>) -> Result<HashMap<Uuid, Occupant>> {
    Ok(players::by_ids(connection, &ids).await?.iter().map(|player| (player.id, player.into())).collect())
}

/// Those of `tournament`, and of a `newcomer` who may be about to join it.
pub(crate) async fn facts(
    connection: &mut Connection,
    tournament: &Tournament,
    newcomer: Option<Uuid>,
    ids: DerivedIds,
) -> Result<Facts> {
    let members: Vec<Uuid> = tournament.members().chain(newcomer).collect();
    let (mut ratings, mut matches) = (HashMap::new(), HashMap::new());
    if tournament.status == TournamentStatus::Open {
        let all = ratings::of_players(connection, &members).await?;
        ratings.extend(members.iter().map(|&id| (id, rating::among(&all, id, tournament.settings.terms.variant))));
    } else if !tournament.settings.over_the_board {
        let query = sqlx::query_scalar("SELECT id FROM matches WHERE tournament_id = $1").bind(tournament.id);
        let made: Vec<Uuid> = query.fetch_all(&mut *connection).await?;
        matches.extend(made.iter().map(|&id| (id, MatchFacts::Unreadable)));
        let fetched = matches::load_many(connection, &made).await?;
        let readable = fetched.iter().filter_map(|fetched| fetched.as_stored().ok());
        matches.extend(readable.map(|match_| (match_.id, MatchFacts::from(&match_))));
    }
    let mut busy = HashSet::new();
    if tournament.settings.is_live() && !tournament.settings.over_the_board {
        busy = seats::playing_live(connection, &members, tournament.id).await?;
    }
    Ok(Facts {
        busy,
        now: installation::now(connection).await?,
        people: people(connection, members).await?,
        ratings,
        matches,
        ids,
    })
}

pub(crate) async fn engagements(connection: &mut Connection, player: Uuid) -> Result<Engagements> {
    #[derive(FromRow)]
    struct Counts {
        entered: i32,
        organised: i32,
        created_lately: i32,
    }
    let sql = "SELECT (SELECT count(*) FROM tournament_entrants WHERE player_id = $1 AND is_live)::integer AS entered,
            count(*) FILTER (WHERE ended_at IS NULL)::integer AS organised,
            count(*) FILTER (WHERE created_at > now() - interval '24 hours')::integer AS created_lately
        FROM tournaments WHERE organiser_id = $1";
    let counts: Counts = sqlx::query_as(sql).bind(player).fetch_one(&mut *connection).await?;
    Ok(Engagements {
        standing: quotas::standing(connection, Entry::by_creating(player, None)).await?,
        entered: counts.entered.cast_unsigned(),
        organised: counts.organised.cast_unsigned(),
        created_lately: counts.created_lately.cast_unsigned(),
    })
}

/// Whether a player organises a tournament or is among its players.
pub(crate) async fn is_member(connection: &mut Connection, id: Uuid, player: Uuid) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT FROM tournaments WHERE id = $1 AND organiser_id = $2)
        OR EXISTS (SELECT FROM tournament_entrants WHERE tournament_id = $1 AND player_id = $2 AND presence <> 'barred')";
    Ok(sqlx::query_scalar(sql).bind(id).bind(player).fetch_one(connection).await?)
}

/// The tournaments that a player's deletion or suspension would change.
pub(crate) async fn live_of(connection: &mut Connection, player: Uuid) -> Result<Vec<Uuid>> {
    let sql = "SELECT id FROM tournaments WHERE organiser_id = $1 AND ended_at IS NULL
        UNION SELECT tournament_id FROM tournament_entrants WHERE player_id = $1 AND is_live";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_all(connection).await?)
}
