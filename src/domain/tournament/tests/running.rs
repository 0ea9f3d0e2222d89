//! Starting, drawing and making matches.

use super::*;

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
    for seed in 0..900 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (format, delay) = (
            [Format::RoundRobin, Format::Knockout, Format::Swiss][seed as usize % 3],
            *[LIVE, BY_POST].choose(&mut rng).unwrap(),
        );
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
            match (rng.random_range(0..15), event.tournament.pairings[any]) {
                (0, _) => _ = event.obey(Actor::Player(somebody), Command::Withdraw),
                (1, _) => event.remove(somebody),
                (2, _) => _ = event.facts.people.remove(&somebody),
                (3, _) => _ = event.report(any + 1, side, BySide::default()),
                (6, _) => _ = event.clear(any + 1),
                (4 | 5, voided) if voided.is_match_made => event.conclude(voided, MatchFacts::Annulled),
                _ => event.conclude(running, won_by(side)),
            }
            event.settle();
        }
        assert!(!event.facts.matches.values().any(|&it| it == MatchFacts::Playing), "seed {seed}");
        let standings = event.tournament.standings();
        assert!(standings.len() == size && standings[0].rank == 1, "seed {seed}");
        let winner = event.tournament.winner_among(&standings);
        assert!(winner.is_none() || event.tournament.is_present(winner), "seed {seed}");
        assert!(format != Format::Knockout || standings.iter().all(|place| place.losses <= 1), "seed {seed}");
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

#[test]
fn a_live_match_waits_for_a_player_who_is_in_another_but_for_half_an_hour_at_most() {
    let mut event = Event::open(Format::RoundRobin, 3, Some(LIVE));
    event.facts.busy.insert(player(1));
    let mut event = event.started();
    let [only] = event.under_way()[..] else { panic!("the other two play") };
    assert_eq!(only.side_of(player(1)), None);
    event.facts.now += TimeDelta::minutes(20);
    event.conclude(only, won_by(Side::White));
    for (minutes, made) in [(0, 1), (29, 1), (1, 2)] {
        event.facts.now += TimeDelta::minutes(minutes);
        event.settle();
        assert_eq!((event.made, event.tournament.next_look(&event.facts).is_some()), (made, made == 1));
    }
}

#[test]
fn a_latecomer_to_a_league_meets_all_who_are_there_and_nobody_has_two_pairings_in_a_round() {
    for size in 3..=12 {
        let mut event = Event::open(Format::RoundRobin, size, None);
        event.tournament.settings.late_entry = true;
        let mut event = event.started();
        (1..=size / 2).for_each(|number| event.win(number, Side::White));
        event.withdraw(player(0));
        let before = event.tournament.pairings.clone();
        if event.tournament.is_over() {
            continue;
        }
        for late in [size, size + 1] {
            event.join_late(player(late)).unwrap();
        }
        let (old, new) = event.tournament.pairings.split_at(before.len());
        assert_eq!((old, new.len()), (&before[..], 2 * size - 1));
        assert!(new.iter().all(|it| it.round > 1 && it.side_of(player(0)).is_none()));
        let seats = event.tournament.pairings.iter().flat_map(|it| it.player_ids().map(|id| (it.round, id)));
        assert!(seats.into_iter().all_unique(), "{size} players");
    }
}

#[test]
fn a_running_tournament_passes_to_its_first_player_with_an_account_and_with_none_is_cancelled() {
    let mut event = Event::open(Format::RoundRobin, 4, None);
    event.tournament.entrants[0].name = Some("Jón".to_owned());
    event.facts.people.remove(&player(0));
    event.tournament.entrants.push(Entrant { name: Some("Björk".to_owned()), ..Entrant::new(player(4)) });
    let mut event = event.started();
    event.remove(player(1));
    for (deleted, heir) in [(ORGANISER, player(2)), (player(2), player(3))] {
        event.facts.people.remove(&deleted);
        event.settle();
        assert_eq!((event.tournament.organiser, event.tournament.status), (heir, TournamentStatus::Running));
    }
    event.facts.people.remove(&player(3));
    event.settle();
    assert_eq!(event.tournament.status, TournamentStatus::Cancelled);
}
