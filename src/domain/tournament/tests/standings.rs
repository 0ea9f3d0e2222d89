//! Who is ranked where, and who is crowned.

use super::*;

/// After these results of a league: a winner, a loser, and the loser's points of 5.
fn league_after(players: usize, results: &[(usize, usize, u32)]) -> Event {
    let mut event = Event::open(Format::RoundRobin, players, None).started();
    results.iter().for_each(|&(winner, loser, points)| event.beat(winner, loser, points));
    event
}

fn ranks_after(players: usize, results: &[(usize, usize, u32)]) -> (Vec<u32>, Option<Uuid>) {
    league_after(players, results).ranks()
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
fn one_who_leaves_after_half_their_matches_ranks_last_and_their_results_count() {
    let mut event = league_after(5, &[(0, 1, 0), (0, 2, 0), (1, 2, 4), (1, 3, 4), (2, 3, 4), (2, 4, 4), (3, 4, 4)]);
    event.withdraw(player(0));
    event.beat(4, 1, 0);
    assert!(event.tournament.standings().iter().all(|place| (place.wins, place.losses) == (2, 2)));
    assert_eq!(event.ranks(), (vec![5, 2, 1, 4, 3], Some(player(2))));

    event.tournament.ranks_leavers = true;
    event.beat(0, 1, 1);
    assert_eq!(event.ranks(), (vec![1, 5, 4, 3, 2], Some(player(0))));
}

#[test]
fn one_who_leaves_sooner_decides_nothing() {
    let mut event = league_after(5, &[(0, 1, 0)]);
    event.withdraw(player(0));
    for (winner, loser) in [(1, 2), (1, 3), (4, 1), (2, 3), (2, 4), (3, 4)] {
        event.beat(winner, loser, 0);
    }
    assert_eq!(event.ranks(), (vec![5, 1, 2, 3, 4], Some(player(1))));
    assert!(event.tournament.standings()[4].is_uncounted);
}

#[test]
fn a_match_that_is_forfeited_by_leaving_is_not_one_that_was_played() {
    let mut event = Event::open(Format::RoundRobin, 5, Some(BY_POST)).started();
    event.withdraw(player(0));
    assert_eq!(event.tournament.pairings.iter().filter(|it| it.outcome() == Some(Outcome::Played)).count(), 4);
    assert_eq!((event.tournament.standings()[4].is_uncounted, event.ranks().0), (true, vec![5, 1, 1, 1, 1]));
}

#[test]
fn a_forfeit_counts_the_length_for_its_winner_however_the_score_stood() {
    for (ended, score) in [
        (MatchFacts::Walkover { winner: Side::Black }, (0, 5)),
        (MatchFacts::Won { winner: Side::Black, score: BySide::new(0, 0) }, (0, 5)),
        (MatchFacts::Won { winner: Side::Black, score: BySide::new(4, 1) }, (4, 5)),
        (MatchFacts::Won { winner: Side::Black, score: BySide::new(4, 8) }, (4, 8)),
    ] {
        let mut event = Event::open(Format::RoundRobin, 2, Some(BY_POST)).started();
        event.conclude(event.under_way()[0], ended);
        event.settle();
        let loser = event.tournament.standings()[1];
        assert_eq!((loser.points_for, loser.points_against), score);
    }
}

#[test]
fn a_voided_final_has_no_champion_until_the_organiser_names_one() {
    let mut event = Event::open(Format::Knockout, 2, Some(BY_POST)).started();
    let last = event.under_way()[0];
    for (facts, ranks) in
        [(won_by(Side::White), (vec![1, 2], Some(player(0)))), (MatchFacts::Annulled, (vec![1, 1], None))]
    {
        event.conclude(last, facts);
        event.settle();
        assert_eq!((event.ranks(), event.tournament.status, event.made), (ranks, TournamentStatus::Finished, 1));
    }
    event.win(1, Side::Black);
    assert_eq!(event.ranks(), (vec![2, 1], Some(player(1))));
}

#[test]
fn finalists_who_both_leave_are_neither_champion_nor_runner_up() {
    let mut event = Event::open(Format::Knockout, 4, Some(BY_POST)).started();
    event.under_way().into_iter().for_each(|semi_final| event.conclude(semi_final, won_by(Side::White)));
    event.settle();
    event.facts.people.retain(|&id, _| id != player(0) && id != player(1));
    event.settle();
    assert_eq!(event.ranks(), (vec![3, 3, 1, 1], None));
}
