//! A tournament with matches that do as they are told, for the tests beside this file.

mod corrections;
mod running;
mod standings;
mod swiss;

use std::collections::{HashMap, HashSet};

use chrono::TimeDelta;
use itertools::Itertools;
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
            rounds: None,
            late_entry: false,
            players_report: false,
        };
        let mut tournament = Tournament::new(Uuid::nil(), ORGANISER, "Cup".to_owned(), settings, String::new(), now);
        tournament.entrants = (0..players).map(|number| Entrant::new(player(number))).collect();
        let people = tournament.members().map(|id| (id, Occupant::unnamed(id))).collect();
        let facts = Facts {
            now,
            people,
            ratings: HashMap::new(),
            matches: HashMap::new(),
            busy: HashSet::new(),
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

    fn win(&mut self, number: usize, winner: Side) {
        self.report(number, winner, BySide::default()).unwrap();
    }

    /// Reports that one player beat another, who had `points` of 5.
    fn beat(&mut self, winner: usize, loser: usize, points: u32) {
        let is_theirs = |it: &Pairing| it.side_of(player(winner)).and(it.side_of(player(loser))).is_some();
        let index = self.tournament.pairings.iter().position(is_theirs).unwrap();
        let side = self.tournament.pairings[index].side_of(player(winner)).unwrap();
        self.report(index + 1, side, BySide::from_fn(|it| (it != side).then_some(points))).unwrap();
    }

    fn clear(&mut self, number: usize) -> Result<(), Denial> {
        self.obey(Actor::Player(ORGANISER), Command::Clear { number: number as u32 })
    }

    fn withdraw(&mut self, id: Uuid) {
        self.obey(Actor::Player(id), Command::Withdraw).unwrap();
    }

    fn remove(&mut self, id: Uuid) {
        self.obey(Actor::Operator, Command::Remove(Somebody { text: String::new(), id: Some(id) })).unwrap();
    }

    fn join_late(&mut self, id: Uuid) -> Result<(), Denial> {
        self.facts.people.insert(id, Occupant::unnamed(id));
        self.obey(Actor::Player(id), Command::Join { invite_code: None })
    }

    /// The numbers of the pairings that can be played now.
    fn ready(&self) -> Vec<usize> {
        let is_ready = |it: &Pairing| it.decided.is_none() && it.player_ids().count() == 2;
        (1..).zip(&self.tournament.pairings).filter(|(_, it)| is_ready(it)).map(|(number, _)| number).collect()
    }

    /// Those of players 0, 1, 2…, and the winner.
    fn ranks(&self) -> (Vec<u32>, Option<Uuid>) {
        let mut standings = self.tournament.standings();
        let winner = self.tournament.winner_among(&standings);
        standings.sort_by_key(|place| place.player);
        (standings.iter().map(|place| place.rank).collect(), winner)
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
