//! The pairings of a Swiss.

use super::*;

type Meetings = HashSet<(Uuid, Uuid)>;

/// What a round was drawn from.
struct Before {
    /// Of those who are there, in the order of the standings.
    players: Vec<Placing>,
    met: Meetings,
    byes: HashMap<Uuid, usize>,
}

impl Before {
    fn round(tournament: &Tournament, round: u32) -> Before {
        let pairings: Vec<Pairing> = tournament.pairings.iter().filter(|it| it.round < round).copied().collect();
        let meetings = pairings.iter().filter_map(|it| it.players.white.zip(it.players.black));
        let met = meetings.flat_map(|(white, black)| [(white, black), (black, white)]).collect();
        let byes = pairings.iter().filter(|it| it.players.black.is_none()).filter_map(|it| it.players.white).counts();
        let placings = Placing::tally(tournament, &pairings);
        let mut players = tournament.players().filter(|it| !it.has_left()).map(|it| placings[&it.player]).collect_vec();
        players.sort_by_key(|it| std::cmp::Reverse((it.wins, it.opponents_wins, it.points_difference())));
        Before { players, met, byes }
    }

    fn without(&self, resting: Option<Uuid>) -> Vec<Placing> {
        self.players.iter().filter(|it| Some(it.player) != resting).copied().collect()
    }

    /// The least sum of the gaps in wins, and then of their squares, by trying every way.
    fn closest(&self, players: &[Placing]) -> Option<(u32, u32)> {
        let [first, others @ ..] = players else { return Some((0, 0)) };
        let with = |other: &Placing| {
            let rest = others.iter().filter(|it| it.player != other.player).copied().collect_vec();
            let gap = first.wins.abs_diff(other.wins);
            self.closest(&rest).map(|(gaps, squares)| (gaps + gap, squares + gap * gap))
        };
        others.iter().filter(|other| !self.met.contains(&(first.player, other.player))).filter_map(with).min()
    }

    /// Who is to rest: the lowest with the fewest byes who leaves the others a pairing. `None` if there is no pairing.
    fn bye(&self) -> Option<Option<Uuid>> {
        // Each of so many has met too few for that to fail.
        let is_large = self.players.len() > 2 * self.met.len().min(20) + 2;
        let can_be_paired = |resting: &Option<Uuid>| is_large || self.has_a_pairing(&self.without(*resting));
        let by_byes = self.players.iter().rev().map(|it| it.player).sorted_by_key(|id| self.byes.get(id));
        match self.players.len() {
            0 | 1 => None,
            count if count % 2 == 0 => Some(None).filter(can_be_paired),
            _ => by_byes.map(Some).find(can_be_paired),
        }
    }

    fn has_a_pairing(&self, players: &[Placing]) -> bool {
        let [first, others @ ..] = players else { return true };
        others.iter().filter(|other| !self.met.contains(&(first.player, other.player))).any(|other| {
            self.has_a_pairing(&others.iter().filter(|it| it.player != other.player).copied().collect_vec())
        })
    }
}

fn check_round(tournament: &Tournament, round: u32, case: &str) {
    let (before, drawn) = (Before::round(tournament, round), tournament.pairings.iter().filter(|it| it.round == round));
    let seated = drawn.clone().flat_map(Pairing::player_ids).sorted();
    assert!(seated.eq(before.players.iter().map(|it| it.player).sorted()), "{case}");
    let tables = drawn.clone().filter_map(|it| it.players.white.zip(it.players.black)).collect_vec();
    assert!(tables.iter().all(|table| !before.met.contains(table)), "{case}: two meet again");
    let resting = drawn.clone().find(|it| it.outcome() == Some(Outcome::Bye)).and_then(Pairing::winner_id);
    assert_eq!(Some(resting), before.bye(), "{case}");
    if before.players.len() <= 10 {
        let wins = |id| before.players.iter().find(|it| it.player == id).unwrap().wins;
        let gaps = tables.iter().map(|&(white, black)| wins(white).abs_diff(wins(black)));
        let sums = (gaps.clone().sum(), gaps.map(|gap| gap * gap).sum());
        assert_eq!(Some(sums), before.closest(&before.without(resting)), "{case}");
    }
}

/// Plays one to its end, checking each round as it is drawn. It gives by how many each player's sides differ.
fn play(size: usize, rounds: u32, seed: u64) -> Vec<usize> {
    let (mut event, mut rng) = (Event::open(Format::Swiss, size, None), Xoshiro256PlusPlus::seed_from_u64(seed));
    (event.tournament.settings.rounds, event.tournament.settings.late_entry) = (Some(rounds), true);
    let (mut event, mut round) = (event.started(), 0);
    while event.tournament.status == TournamentStatus::Running {
        round += 1;
        let case = format!("{size} players, seed {seed}, round {round}");
        check_round(&event.tournament, round, &case);
        if rng.random_bool(0.3) {
            let is_taken = event.join_late(player(event.tournament.entrants.len())).is_ok();
            assert!(is_taken || round == rounds || size == 512, "{case}");
        }
        // The last result draws the next round, so it is held back until all have come and gone.
        let ready = event.ready();
        let (&last, others) = ready.split_last().unwrap();
        if let Some(&number) = others.choose(&mut rng).filter(|_| rng.random_bool(0.3)) {
            event.withdraw(event.tournament.pairings[number - 1].players.white.unwrap());
        }
        for number in event.ready().into_iter().filter(|&number| number != last) {
            let (winner, points) = (*Side::BOTH.choose(&mut rng).unwrap(), rng.random_range(0..5));
            let score = Some(BySide::from_fn(|side| if side == winner { 5 } else { points }));
            event.tournament.pairings[number - 1].decided =
                Some(Decided { outcome: Outcome::Reported, winner: Some(winner), score });
        }
        event.win(last, *Side::BOTH.choose(&mut rng).unwrap());
    }
    let ended = &event.tournament;
    assert!(
        round == rounds || Before::round(ended, round + 1).bye().is_none(),
        "{size} players, seed {seed}: it ended early"
    );
    let tables = ended.pairings.iter().filter_map(|it| it.players.white.zip(it.players.black));
    let (whites, blacks) = (tables.clone().counts_by(|table| table.0), tables.counts_by(|table| table.1));
    let count = |side: &HashMap<Uuid, usize>, id| side.get(&id).copied().unwrap_or(0);
    ended.players().map(|it| count(&whites, it.player).abs_diff(count(&blacks, it.player))).collect()
}

#[test]
fn in_a_swiss_of_any_size_nobody_meets_twice_byes_go_to_the_lowest_and_sides_are_even() {
    let mut uneven = Vec::new();
    for size in (2..=64_usize).chain([512]) {
        let usual = size.next_power_of_two().ilog2();
        for seed in 0..if size == 512 { 1 } else { 6 } {
            uneven.extend(play(size, usual + seed as u32 % 3, seed));
        }
    }
    let share = |least| uneven.iter().filter(|&&by| by >= least).count() as f64 / uneven.len() as f64;
    println!("of {} players, {:?} differ by 2, 3 and 4 or more", uneven.len(), [2, 3, 4].map(share));
    assert!(share(2) < 0.08 && share(3) < 0.001 && share(4) == 0.0);
}

#[test]
fn a_small_swiss_is_paired_as_closely_as_any_way_and_ends_early_only_if_there_is_none() {
    for size in 2..=10 {
        for seed in 0..40 {
            play(size, size as u32, seed);
        }
    }
}

#[test]
fn the_top_half_first_meets_the_bottom_half() {
    for size in [4, 8, 14, 64] {
        let event = Event::open(Format::Swiss, size, None).started();
        let is_a_table =
            |seed: usize| event.tournament.pairings[seed].player_ids().sorted().eq([seed, seed + size / 2].map(player));
        assert!((0..size / 2).all(is_a_table), "{size} players");
    }
}

#[test]
fn opponents_wins_go_before_points_and_a_win_against_one_who_has_left_still_counts() {
    let mut event = Event::open(Format::Swiss, 4, None).started();
    for (winner, loser, points) in [(0, 2, 0), (1, 3, 4), (3, 2, 0)] {
        event.beat(winner, loser, points);
    }
    event.withdraw(player(2));
    event.beat(0, 1, 0);
    assert_eq!(event.ranks(), (vec![1, 2, 4, 3], Some(player(0))));
}
