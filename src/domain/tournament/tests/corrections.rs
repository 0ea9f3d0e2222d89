//! Correcting and clearing results.

use super::*;

#[test]
fn a_semi_final_is_corrected_after_the_other_finalist_has_left_and_one_who_left_cannot_win() {
    let mut event = Event::open(Format::Knockout, 4, None).started();
    event.beat(0, 3, 0);
    event.withdraw(player(0));
    event.beat(2, 1, 0);
    assert_eq!(event.ranks().1, Some(player(2)));
    event.beat(1, 2, 0);
    assert_eq!(event.ranks(), (vec![4, 1, 2, 2], Some(player(1))));
    assert_eq!(
        event.report(3, Side::White, BySide::default()),
        Err(Denial::invalid("winner", "has left the tournament"))
    );

    event.clear(2).unwrap();
    assert_eq!(
        (event.tournament.status, event.tournament.ended_at, event.ready()),
        (TournamentStatus::Running, None, vec![2])
    );
}

#[test]
fn a_winner_stays_while_a_later_result_rests_on_them_but_their_score_can_change() {
    let mut event = Event::open(Format::Knockout, 8, None).started();
    (1..=4).for_each(|number| event.win(number, Side::White));
    event.withdraw(event.tournament.pairings[1].winner_id().unwrap());
    [6, 7].into_iter().for_each(|number| event.win(number, Side::White));
    let before = event.tournament.clone();
    for number in [1, 2] {
        assert_eq!(event.report(number, Side::Black, BySide::default()), Err(Denial::RestsOnIt(7)));
        assert_eq!(event.clear(number), Err(Denial::RestsOnIt(7)));
    }
    assert_eq!(event.tournament, before);
    event.report(1, Side::White, BySide::new(Some(5), Some(3))).unwrap();
    assert_eq!(event.tournament.pairings[1..], before.pairings[1..]);
    event.clear(7).unwrap();
    event.win(1, Side::Black);
    assert_eq!(event.tournament.pairings[6].players.white, before.pairings[0].players.black);
}

#[test]
fn a_swiss_round_is_drawn_again_after_a_correction_unless_it_has_begun() {
    let mut event = Event::open(Format::Swiss, 8, None).started();
    (1..=4).for_each(|number| event.win(number, Side::White));
    let drawn = event.tournament.pairings.clone();
    event.clear(1).unwrap();
    assert_eq!(event.tournament.pairings.len(), 4);
    event.win(1, Side::White);
    assert_eq!(event.tournament.pairings, drawn);

    event.win(5, Side::White);
    let second_round = event.tournament.pairings[4..].to_vec();
    let has_played_on = |it: &Pairing| second_round[0].side_of(it.winner_id().unwrap()).is_some();
    let number_of = |wanted| drawn[..4].iter().position(|it| has_played_on(it) == wanted).unwrap() + 1;
    assert_eq!(event.clear(number_of(true)), Err(Denial::RestsOnIt(5)));
    event.win(number_of(false), Side::Black);
    assert_eq!(event.tournament.pairings[4..], second_round);
}

#[test]
fn any_reports_corrections_and_clearings_end_as_the_final_results_alone_would() {
    let (mut corrections, mut refusals) = (0, 0);
    for seed in 0..900 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (format, size) =
            ([Format::RoundRobin, Format::Knockout, Format::Swiss][seed as usize % 3], rng.random_range(3..=10));
        let leavers: Vec<Uuid> = (0..size).filter(|_| rng.random_bool(0.15)).take(size - 2).map(player).collect();
        let begin = || {
            let mut event = Event::open(format, size, None).started();
            leavers.iter().for_each(|&id| event.withdraw(id));
            event
        };
        let mut event = begin();
        for _ in 0..rng.random_range(0..120) {
            let before = event.tournament.clone();
            let any = rng.random_range(1..=before.pairings.len());
            let number = event.ready().choose(&mut rng).copied().filter(|_| rng.random_bool(0.5)).unwrap_or(any);
            // A Swiss keeps a round that has begun as it was drawn.
            let is_later = |it: &Pairing| it.has_begun() && it.round > before.pairings[number - 1].round;
            if format == Format::Swiss && before.pairings.iter().any(is_later) {
                continue;
            }
            let (winner, points) = (*Side::BOTH.choose(&mut rng).unwrap(), rng.random_range(0..5));
            let outcome = match rng.random_bool(0.25) {
                true => event.clear(number),
                false => event.report(number, winner, BySide::from_fn(|side| (side != winner).then_some(points))),
            };
            assert!(outcome.is_ok() || event.tournament == before, "seed {seed}");
            corrections += usize::from(outcome.is_ok() && before.pairings[number - 1].decided.is_some());
            refusals += usize::from(matches!(outcome, Err(Denial::RestsOnIt(_))));
        }

        let mut straight = begin();
        for (number, pairing) in (1..).zip(&event.tournament.pairings) {
            if let Some(Decided { outcome: Outcome::Reported, winner: Some(winner), score: Some(score) }) =
                pairing.decided
            {
                straight.report(number, winner, BySide::from_fn(|side| Some(score[side]))).unwrap();
            }
        }
        assert_eq!(straight.tournament, event.tournament, "seed {seed}");
    }
    assert!(corrections > 10_000 && refusals > 1000, "{corrections} and {refusals}");
}
