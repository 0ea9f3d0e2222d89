use std::collections::{HashMap, HashSet};

use chrono::TimeDelta;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use uuid::Uuid;

use super::model::Outcome;
use super::*;
use crate::domain::{Denial, DerivedIds, Occupant};
use crate::matchplay::{ClockSettings, Length, Secret, Terms, Time};
use crate::rules::{BySide, Side, Variant};

const ORGANISER: Uuid = Uuid::max();
const BY_POST: u32 = 86_400;
const LIVE: u32 = 12;

fn player(number: usize) -> Uuid {
    Uuid::from_u128(number as u128 + 1)
}

impl Pairing {
    fn side_of(&self, player: Uuid) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.players[side] == Some(player))
    }
}

/// A tournament, with matches that do as they are told.
struct Event {
    tournament: Tournament,
    facts: Facts,
    made: usize,
}

impl Event {
    /// With no delay, it is over the board.
    fn open(format: Format, players: usize, delay_seconds: Option<u32>) -> Event {
        let clock =
            delay_seconds.map(|delay_seconds| ClockSettings { delay_seconds, reserve_seconds: 0, vacations: true });
        let terms = Terms { length: Length::Match(5), clock, ..Terms::new(Variant::Backgammon) };
        let (max_players, starts_at, now) = (None, None, Time::UNIX_EPOCH);
        let settings = TournamentSettings {
            format,
            terms,
            rated: false,
            public: true,
            max_players,
            starts_at,
            over_the_board: clock.is_none(),
        };
        let mut tournament = Tournament::new(Uuid::nil(), ORGANISER, "Cup".to_owned(), settings, String::new(), now);
        tournament.entrants =
            (0..players).map(|number| Entrant { player: player(number), presence: Presence::Present }).collect();
        let people = tournament.members().map(|id| (id, Occupant::unnamed(id))).collect();
        let facts = Facts {
            now,
            people,
            ratings: HashMap::new(),
            matches: HashMap::new(),
            ids: DerivedIds(Secret::new([1; 32])),
        };
        Event { tournament, facts, made: 0 }
    }

    fn started(mut self) -> Event {
        self.tournament.start(&self.facts);
        self.settle();
        self
    }

    fn obey(&mut self, actor: Actor, command: Command) -> Result<(), Denial> {
        self.tournament.obey(actor, &command, &Engagements::default(), &self.facts)?;
        self.settle();
        Ok(())
    }

    fn report(&mut self, number: usize, winner: Side, score: BySide<Option<u32>>) -> Result<(), Denial> {
        self.obey(
            Actor::Player(ORGANISER),
            Command::Report { number: number as u32, result: Reported { winner, score } },
        )
    }

    fn settle(&mut self) {
        loop {
            self.tournament.follow(&self.facts);
            let orders = self.tournament.orders(&self.facts);
            if orders.is_empty() {
                return;
            }
            orders.into_iter().for_each(|order| self.carry_out(order));
        }
    }

    fn carry_out(&mut self, order: Order) {
        let (id, before, after) = match order {
            Order::Create { match_id, .. } => (match_id, None, MatchFacts::Playing),
            Order::Forfeit { match_id, side } => (match_id, Some(MatchFacts::Playing), won_by(!side)),
            Order::CallOff { match_id } => (match_id, Some(MatchFacts::Playing), MatchFacts::Annulled),
        };
        self.made += usize::from(before.is_none());
        assert_eq!(self.facts.matches.insert(id, after), before);
    }

    fn under_way(&self) -> Vec<Pairing> {
        self.tournament.pairings.iter().filter(|pairing| pairing.awaited_match().is_some()).copied().collect()
    }

    fn conclude(&mut self, pairing: Pairing, facts: MatchFacts) {
        self.facts.matches.insert(pairing.match_id.unwrap(), facts);
    }
}

fn won_by(winner: Side) -> MatchFacts {
    MatchFacts::Won { winner, score: BySide::from_fn(|side| if side == winner { 5 } else { 2 }) }
}

#[test]
fn in_a_round_robin_of_any_size_each_pair_meets_once_and_sides_are_even() {
    for size in 2..=32 {
        let event = Event::open(Format::RoundRobin, size, Some(BY_POST)).started();
        let pairings = &event.tournament.pairings;
        let pair = |it: &Pairing| (it.players.white.min(it.players.black), it.players.white.max(it.players.black));
        let pairs: HashSet<_> =
            pairings.iter().map(pair).filter(|(one, other)| one.is_some() && one != other).collect();
        assert_eq!([pairs.len(), pairings.len(), event.made], [size * (size - 1) / 2; 3]);
        for id in (0..size).map(player) {
            let own: Vec<_> = pairings.iter().filter_map(|it| Some((it.round, it.side_of(id)?))).collect();
            let whites = own.iter().filter(|(_, side)| *side == Side::White).count();
            assert!(whites.abs_diff(own.len() - whites) <= 1, "{size} players");
            assert!(own.is_sorted_by(|earlier, later| earlier.0 < later.0), "{size} players");
        }
    }
}

#[test]
fn in_a_knockout_of_any_size_the_top_seeds_meet_only_in_the_final_after_one_match_fewer_than_players() {
    for size in 2..=512 {
        let (mut event, mut rng) =
            (Event::open(Format::Knockout, size, Some(LIVE)), Xoshiro256PlusPlus::seed_from_u64(size as u64));
        let mut seeds: Vec<Uuid> = (0..size).map(player).collect();
        seeds.shuffle(&mut rng);
        event.facts.ratings = seeds.iter().zip(0..).map(|(&id, place)| (id, 2000.0 - f64::from(place))).collect();
        let mut event = event.started();
        let byes =
            event.tournament.pairings.iter().filter(|it| it.decided.is_some_and(|it| it.outcome == Outcome::Bye));
        let with_bye: HashSet<Uuid> = byes.filter_map(Pairing::winner_id).collect();
        assert_eq!(with_bye, seeds[..size.next_power_of_two() - size].iter().copied().collect());
        while event.tournament.status == TournamentStatus::Running {
            for pairing in event.under_way() {
                let favourite = pairing.side_of(seeds[0]).or(pairing.side_of(seeds[1]));
                event.conclude(pairing, won_by(favourite.unwrap_or(*Side::BOTH.choose(&mut rng).unwrap())));
            }
            event.settle();
        }
        let standings = event.tournament.standings();
        assert_eq!(event.tournament.pairings.last().unwrap().players, BySide::new(Some(seeds[0]), Some(seeds[1])));
        assert_eq!((event.made, event.tournament.winner_among(&standings)), (size - 1, Some(seeds[0])));
        assert!(standings.iter().map(|place| place.rank).take(4).eq([1, 2, 3, 3].into_iter().take(size)));
    }
}

#[test]
fn whatever_befalls_it_a_tournament_ends_with_no_match_left_running() {
    for seed in 0..400 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (format, delay) =
            ([Format::RoundRobin, Format::Knockout][seed as usize % 2], *[LIVE, BY_POST].choose(&mut rng).unwrap());
        let size = rng.random_range(2..=9);
        let mut event = Event::open(format, size, Some(delay)).started();
        while event.tournament.status == TournamentStatus::Running {
            let (under_way, somebody) = (event.under_way(), player(rng.random_range(0..size)));
            let busy: HashSet<_> = under_way.iter().flat_map(|it| [it.players.white, it.players.black]).collect();
            assert!(
                delay == BY_POST || busy.len() == 2 * under_way.len(),
                "seed {seed}: somebody has two live matches"
            );
            let (any, side) =
                (rng.random_range(0..event.tournament.pairings.len()), *Side::BOTH.choose(&mut rng).unwrap());
            let running = *under_way.choose(&mut rng).unwrap_or_else(|| panic!("seed {seed}: it is stuck"));
            match (rng.random_range(0..14), event.tournament.pairings[any]) {
                (0, _) => _ = event.obey(Actor::Player(somebody), Command::Withdraw),
                (1, _) => event.obey(Actor::Operator, Command::Remove { player: somebody }).unwrap(),
                (2, _) => _ = event.facts.people.remove(&somebody),
                (3, _) => _ = event.report(any + 1, side, BySide::default()),
                (4 | 5, voided) if voided.is_match_made => event.conclude(voided, MatchFacts::Annulled),
                _ => event.conclude(running, won_by(side)),
            }
            event.settle();
        }
        assert!(!event.facts.matches.values().any(|&it| it == MatchFacts::Playing), "seed {seed}");
        let standings = event.tournament.standings();
        assert!(standings.len() == size && standings[0].rank == 1, "seed {seed}");
        assert!(format == Format::RoundRobin || standings.iter().all(|place| place.losses <= 1), "seed {seed}");
    }
}

#[test]
fn a_voided_match_is_played_again_unless_the_next_has_started() {
    let mut event = Event::open(Format::Knockout, 4, Some(LIVE)).started();
    let [first, second] = event.under_way()[..] else { panic!("two semi-finals") };
    for facts in [won_by(Side::White), MatchFacts::Annulled] {
        event.conclude(first, facts);
        event.settle();
    }
    let again = event.under_way()[0];
    assert!(again.players == first.players && again.match_id != first.match_id);
    assert_eq!(event.tournament.pairings[2].players, BySide::default());

    event.conclude(again, won_by(Side::Black));
    event.conclude(second, won_by(Side::White));
    event.settle();
    event.conclude(again, MatchFacts::Annulled);
    event.settle();
    assert_eq!((event.made, event.under_way()[0].players.white), (4, first.players.black));
}

/// The ranks of players 0, 1, 2… after these results: a winner, a loser, and the loser's points of 5.
fn ranks_after(players: usize, results: &[(usize, usize, u32)]) -> (Vec<u32>, Option<Uuid>) {
    let mut event = Event::open(Format::RoundRobin, players, None).started();
    for &(winner, loser, points) in results {
        let is_theirs = |it: &Pairing| it.side_of(player(winner)).and(it.side_of(player(loser))).is_some();
        let index = event.tournament.pairings.iter().position(is_theirs).unwrap();
        let side = event.tournament.pairings[index].side_of(player(winner)).unwrap();
        event.report(index + 1, side, BySide::from_fn(|it| (it != side).then_some(points))).unwrap();
    }
    let mut standings = event.tournament.standings();
    let winner = event.tournament.winner_among(&standings);
    standings.sort_by_key(|place| place.player);
    (standings.iter().map(|place| place.rank).collect(), winner)
}

#[test]
fn three_way_ties_go_by_wins_among_the_tied_and_then_by_points() {
    // Each has beaten one other, so only points tell them apart, or nothing does.
    assert_eq!(ranks_after(3, &[(0, 1, 4), (1, 2, 0), (2, 0, 3)]), (vec![2, 1, 3], Some(player(1))));
    assert_eq!(ranks_after(3, &[(0, 1, 2), (1, 2, 2), (2, 0, 2)]), (vec![1, 1, 1], None));
    // 1, 2 and 3 have two wins each. 1 beat both others and 2 beat 3, which outweighs 3's points.
    let results =
        [(1, 2, 4), (1, 3, 4), (2, 3, 4), (0, 1, 0), (4, 1, 0), (2, 4, 4), (0, 2, 0), (3, 0, 0), (3, 4, 0), (0, 4, 0)];
    assert_eq!(ranks_after(5, &results), (vec![1, 2, 3, 4, 5], Some(player(0))));
    // Three are level on everything but points, on which two are level too.
    let results = [(0, 1, 3), (1, 2, 3), (2, 0, 3), (0, 3, 0), (1, 3, 2), (2, 3, 2)];
    assert_eq!(ranks_after(4, &results), (vec![1, 2, 2, 4], Some(player(0))));
}

#[test]
fn a_leader_who_forfeits_gains_no_points_and_one_who_is_removed_comes_last() {
    let mut event = Event::open(Format::RoundRobin, 3, Some(BY_POST)).started();
    let (own, others): (Vec<_>, Vec<_>) = event.under_way().into_iter().partition(|it| it.side_of(player(0)).is_some());
    own.iter().for_each(|&pairing| event.conclude(pairing, won_by(pairing.side_of(player(0)).unwrap())));
    event.settle();
    event.obey(Actor::Operator, Command::Remove { player: player(0) }).unwrap();
    event.conclude(others[0], MatchFacts::Won { winner: Side::Black, score: BySide::new(4, 0) });
    event.settle();
    let standings = event.tournament.standings();
    assert_eq!(event.tournament.winner_among(&standings), others[0].players.black);
    assert_eq!((standings[1].points_for, standings[2].player, standings[2].wins), (2, player(0), 2));
}

#[test]
fn it_starts_when_full_or_at_its_time_and_a_rated_live_one_only_at_its_time() {
    let status_with = |players, rated, seconds_later| {
        let mut event = Event::open(Format::Knockout, players, Some(LIVE));
        let settings = &mut event.tournament.settings;
        (settings.rated, settings.max_players, settings.starts_at) =
            (rated, Some(3), Some(event.facts.now + TimeDelta::seconds(60)));
        event.facts.now += TimeDelta::seconds(seconds_later);
        event.settle();
        event.tournament.status
    };
    use TournamentStatus::*;
    assert_eq!(
        [status_with(2, false, 59), status_with(3, false, 0), status_with(2, false, 60)],
        [Open, Running, Running]
    );
    assert_eq!(
        [status_with(3, true, 59), status_with(3, true, 60), status_with(1, true, 60)],
        [Open, Running, Cancelled]
    );
}
