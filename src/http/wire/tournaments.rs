//! The Tournament: its terms, players, pairings and standings.

use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;
use uuid::Uuid;

use super::new_match::Visibility;
use super::terms::GivenTerms;
use super::{PlayerRef, list};
use crate::app::tournaments::reading::TournamentView;
use crate::domain::tournament::{self, Actor, Entrant, Placing};
use crate::domain::words::Named;

/// What a tournament is called once its name has gone with its organiser's account.
const UNNAMED: &str = "Tournament";

/// A league, a knockout or a Swiss, as the caller may see it.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
pub(crate) struct Tournament {
    id: Uuid,
    name: String,
    /// Plain text.
    description: Option<String>,
    /// `round_robin`, `knockout` or `swiss`; more may come.
    format: &'static str,
    /// `open`, `running`, `finished` or `cancelled`; more may come.
    status: &'static str,
    organiser: PlayerRef,
    terms: GivenTerms,
    /// `private` or `public`.
    visibility: &'static str,
    /// What others need to see and join a private tournament. Only the organiser is shown it.
    invite_code: Option<String>,
    max_players: Option<u32>,
    starts_at: Option<DateTime<Utc>>,
    over_the_board: bool,
    /// Of a Swiss, which ends sooner if no pairing is possible.
    rounds: Option<u32>,
    late_entry: bool,
    players_report: bool,
    /// In the order of joining and, once a knockout or a Swiss has started, of seeding.
    players: Vec<TournamentPlayer>,
    /// The commands from the caller that would do something now: `join`, `withdraw`, `start`, `cancel`, `remove`,
    /// `result` and `entrants`; more may come.
    actions: Vec<&'static str>,
    /// Left out if first place is shared, or a final has no winner who stayed.
    winner_id: Option<Uuid>,
    pairings: Vec<Pairing>,
    /// Best first, from the start.
    standings: Vec<Standing>,
    created_at: DateTime<Utc>,
    started_at: Option<DateTime<Utc>>,
    /// When it was finished or cancelled.
    ended_at: Option<DateTime<Utc>>,
}

list!(/** A page of tournaments, newest first. Large ones make it shorter than its `limit`. */ TournamentList of Tournament);

/// Somebody who has joined a tournament.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct TournamentPlayer {
    id: Uuid,
    /// Left out once the account is deleted.
    name: Option<String>,
    display_name: Option<String>,
    /// True for somebody who has no account, whose `id` holds in this tournament only.
    by_name: Option<bool>,
    /// `withdrawn` or `removed`, for one who left after the start.
    left: Option<&'static str>,
}

/// Two players who are to meet. In a knockout, a side is left out until it is known.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Pairing {
    /// From 1, through all the rounds. A latecomer's in a round robin come last.
    number: u32,
    round: u32,
    white_id: Option<Uuid>,
    black_id: Option<Uuid>,
    /// Its latest match, once that has started.
    match_id: Option<Uuid>,
    /// Left out if both players had left, or it was voided.
    winner_id: Option<Uuid>,
    /// `played`, `reported`, `bye`, `walkover` or `voided`; more may come.
    outcome: Option<&'static str>,
    white_score: Option<u32>,
    black_score: Option<u32>,
}

/// A player's place. A walkover is a win or a loss, and a bye is a win only in a Swiss.
#[skip_serializing_none]
#[derive(Serialize, ToSchema)]
struct Standing {
    /// Players who are tied share one.
    rank: u32,
    player_id: Uuid,
    /// Left out once the account is deleted.
    name: Option<String>,
    display_name: Option<String>,
    /// True for somebody who has no account.
    by_name: Option<bool>,
    /// Whether they have withdrawn or been removed, and so rank below all who stayed.
    withdrawn: bool,
    /// True if they left a round robin so early that results against them count for nobody's rank.
    uncounted: Option<bool>,
    wins: u32,
    losses: u32,
    /// The sum of their opponents' wins, which breaks ties in a Swiss.
    opponents_wins: u32,
    points_for: u32,
    points_against: u32,
}

impl From<TournamentView> for Tournament {
    fn from(view: TournamentView) -> Tournament {
        let TournamentView { tournament, viewer, actions, .. } = &view;
        let player = |entrant: &Entrant| {
            let PlayerRef { id, name, display_name } = PlayerRef::from(&view.person(entrant.player));
            let (by_name, left) =
                (entrant.name.as_ref().map(|_| true), entrant.has_left().then(|| entrant.presence.name()));
            TournamentPlayer { id, name, display_name, by_name, left }
        };
        let standing = |placing: Placing| Some(Standing::new(placing, player(tournament.entrant(placing.player)?)));
        let (settings, standings) = (&tournament.settings, tournament.standings());
        Tournament {
            id: tournament.id,
            name: tournament.name.clone().unwrap_or_else(|| UNNAMED.to_owned()),
            description: tournament.description.clone(),
            format: settings.format.name(),
            status: tournament.status.name(),
            organiser: PlayerRef::from(&view.person(tournament.organiser)),
            terms: GivenTerms::new(settings.terms, settings.rated),
            visibility: Visibility::of(settings.public).name(),
            invite_code: tournament
                .invite_code
                .clone()
                .filter(|_| *viewer == Some(Actor::Player(tournament.organiser))),
            max_players: settings.max_players,
            starts_at: settings.starts_at,
            over_the_board: settings.over_the_board,
            rounds: settings.rounds,
            late_entry: settings.late_entry,
            players_report: settings.players_report,
            players: tournament.players().map(player).collect(),
            actions: actions.iter().copied().map(Named::name).collect(),
            winner_id: tournament.winner_among(&standings),
            pairings: (1..).zip(&tournament.pairings).map(Pairing::new).collect(),
            standings: standings.into_iter().filter_map(standing).collect(),
            created_at: tournament.created_at,
            started_at: tournament.started_at,
            ended_at: tournament.ended_at,
        }
    }
}

impl Standing {
    fn new(placing: Placing, TournamentPlayer { id, name, display_name, by_name, left }: TournamentPlayer) -> Standing {
        let Placing { rank, wins, losses, opponents_wins, points_for, points_against, is_uncounted, .. } = placing;
        let (withdrawn, uncounted) = (left.is_some(), is_uncounted.then_some(true));
        Standing {
            rank,
            player_id: id,
            name,
            display_name,
            by_name,
            withdrawn,
            uncounted,
            wins,
            losses,
            opponents_wins,
            points_for,
            points_against,
        }
    }
}

impl Pairing {
    fn new((number, pairing): (u32, &tournament::Pairing)) -> Pairing {
        let score = pairing.decided.and_then(|decided| decided.score);
        Pairing {
            number,
            round: pairing.round,
            white_id: pairing.players.white,
            black_id: pairing.players.black,
            match_id: pairing.match_id.filter(|_| pairing.is_match_made),
            winner_id: pairing.winner_id(),
            outcome: pairing.decided.map(|decided| decided.outcome.name()),
            white_score: score.map(|score| score.white),
            black_score: score.map(|score| score.black),
        }
    }
}
