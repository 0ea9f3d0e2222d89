//! Doubles, takes and resignations, mostly in positions whose chances can be counted by hand.

use kotra::engine::match_equity::Table;
use kotra::engine::{Level, choose};
use kotra::matchplay::{Command, DiceSource, Length, Settings, Start, State};
use kotra::rules::{BAR, Board, BySide, Side, Variant};

use crate::table::send;
use crate::{begin, board, dice};

const RACES: [Variant; 2] = [Variant::Backgammon, Variant::LongNardy];

/// A match with a cube, in which White is to roll and the sides need `away` points.
fn at(variant: Variant, board: Board, away: [u32; 2]) -> State {
    let mut settings = Settings::new(variant);
    (settings.terms.length, settings.terms.use_cube, settings.dice_source) =
        (Length::Match(99), true, DiceSource::Manual);
    let score = BySide::new(99 - away[0], 99 - away[1]);
    settings.start = Some(Start { board, turn: Side::White, score, crawford: false, cube: None });
    begin(settings)
}

/// White must bear off two checkers with this roll, or lose.
fn last_roll(variant: Variant, white: &[(u8, u8)], away: [u32; 2]) -> State {
    at(variant, board(variant, white, &[(1, 1)]), away)
}

fn doubles(level: Level, state: &State) -> bool {
    choose(level, state, 0) == Some(Command::Double)
}

fn answer(level: Level, state: &State, offer: Command) -> Command {
    let mut state = state.clone();
    send(&mut state, Side::White, &offer);
    choose(level, &state, 0).unwrap()
}

#[test]
fn on_the_last_roll_any_favourite_doubles() {
    for variant in RACES {
        let (nineteen_wins, seventeen_wins) = ([(5, 1), (2, 1)], [(3, 2)]);
        assert!(doubles(Level::Strong, &last_roll(variant, &nineteen_wins, [15, 15])));
        assert!(!doubles(Level::Strong, &last_roll(variant, &seventeen_wins, [15, 15])));
    }
}

#[test]
fn ten_chances_in_36_are_a_take_in_a_long_match_but_not_at_two_away_each() {
    for level in [Level::Medium, Level::Strong] {
        let answer_at = |away| answer(level, &last_roll(Variant::Backgammon, &[(2, 2)], away), Command::Double);
        assert_eq!(answer_at([15, 15]), Command::Take);
        assert_eq!(answer_at([2, 2]), Command::Drop);
    }
}

#[test]
fn only_the_beginner_takes_with_seven_chances_in_36() {
    let state = last_roll(Variant::Backgammon, &[(4, 1), (1, 1)], [15, 15]);
    assert_eq!(
        Level::ALL.map(|level| answer(level, &state, Command::Double)),
        [Command::Take, Command::Drop, Command::Drop]
    );
}

#[test]
fn an_even_game_is_doubled_only_by_the_trailer_after_the_crawford_game() {
    for variant in RACES {
        for level in Level::ALL {
            assert!(!doubles(level, &at(variant, variant.start_board(None), [7, 7])));
            let post_crawford = at(variant, variant.start_board(None), [5, 1]);
            assert!(doubles(level, &post_crawford));
            assert_eq!(answer(level, &post_crawford, Command::Double), Command::Take);
        }
    }
}

#[test]
fn a_likely_gammon_is_played_for_rather_than_cashed() {
    let closed_board = [(8, 3), (6, 2), (5, 2), (4, 2), (3, 2), (2, 2), (1, 2)];
    let board = board(Variant::Backgammon, &closed_board, &[(BAR, 4), (13, 3), (8, 3), (6, 5)]);
    let state = at(Variant::Backgammon, board, [7, 7]);
    assert!(!doubles(Level::Strong, &state));
    assert_eq!(answer(Level::Strong, &state, Command::Double), Command::Drop);
}

#[test]
fn the_cubes_owner_redoubles_at_once_when_losing_would_cost_the_match_anyway() {
    for (white_away, redoubles) in [(2, true), (9, false)] {
        let mut state = at(Variant::Backgammon, Variant::Backgammon.start_board(None), [white_away, 9]);
        send(&mut state, Side::White, &Command::Double);
        send(&mut state, Side::Black, &Command::Take);
        send(&mut state, Side::White, &Command::Roll(Some(dice(4, 3))));
        let play = choose(Level::Medium, &state, 0).unwrap();
        send(&mut state, Side::White, &play);
        assert_eq!(doubles(Level::Medium, &state), redoubles);
    }
}

#[test]
fn no_level_lets_a_certain_gammon_be_resigned_for_less() {
    let state = at(Variant::Backgammon, board(Variant::Backgammon, &[(12, 15)], &[(1, 2)]), [7, 7]);
    for level in Level::ALL {
        assert_eq!(answer(level, &state, Command::Resign(Some(1))), Command::DeclineResignation);
        assert_eq!(answer(level, &state, Command::Resign(Some(2))), Command::AcceptResignation);
    }
}

#[test]
fn a_resignation_is_judged_with_the_dice_already_thrown() {
    for variant in RACES {
        for (thrown, expected) in [(dice(6, 5), Command::AcceptResignation), (dice(2, 1), Command::DeclineResignation)]
        {
            let mut state = at(variant, board(variant, &[(7, 1), (5, 14)], &[(1, 2)]), [7, 7]);
            send(&mut state, Side::White, &Command::Roll(Some(thrown)));
            assert_eq!(answer(Level::Strong, &state, Command::Resign(Some(1))), expected);
        }
    }
}

#[test]
fn the_score_decides_between_a_sure_point_and_a_gammon_with_a_risk() {
    let closed_board = [(8, 3), (6, 2), (5, 2), (4, 2), (3, 2), (2, 2), (1, 2)];
    let board = board(Variant::Backgammon, &[(BAR, 2), (8, 3), (6, 4), (5, 2), (4, 2), (3, 2)], &closed_board);
    let crawford_answer_at = |away| {
        let mut state = at(Variant::Backgammon, board, away);
        state.game.as_mut().unwrap().crawford = true;
        answer(Level::Strong, &state, Command::Resign(Some(1)))
    };
    assert_eq!(crawford_answer_at([1, 2]), Command::DeclineResignation);
    // From three points away, one point or two leaves the trailer needing one doubled game.
    assert_eq!(crawford_answer_at([1, 3]), Command::AcceptResignation);
}

#[test]
fn backgammon_with_a_cube_has_the_figures_of_kazaross_xg2() {
    let table = Table::of(Variant::Backgammon, true);
    for (away, opponent_away, post_crawford, theirs) in [
        (1, 2, false, 0.67736),
        (2, 4, false, 0.66870),
        (7, 2, false, 0.15775),
        (25, 1, false, 0.00095),
        (2, 1, true, 0.48803),
        (1, 25, true, 0.99877),
    ] {
        assert!(
            (table.before_game(away, opponent_away, post_crawford) - theirs).abs() < 1e-9,
            "{away}, {opponent_away}"
        );
    }
}

#[test]
fn past_25_points_a_points_worth_goes_on_smoothly() {
    let table = Table::of(Variant::Backgammon, true);
    for opponent_away in 5..=40 {
        let chance = |away| table.before_game(away, opponent_away, false);
        let worth = |away| chance(away - 1) - chance(away);
        for away in 25..=30 {
            let change = worth(away + 1) / worth(away);
            assert!((0.7..1.25).contains(&change), "{away}-away, {opponent_away}-away: {change}");
        }
    }
}

#[test]
fn in_every_table_a_point_won_never_hurts() {
    for (variant, use_cube) in RACES.into_iter().flat_map(|variant| [(variant, false), (variant, true)]) {
        let table = Table::of(variant, use_cube);
        for away in 1..=99 {
            assert!(table.before_game(away - 1, 1, true) >= table.before_game(away, 1, true));
            for opponent_away in 1..=99 {
                let [before, after] = [away, away - 1].map(|away| table.before_game(away, opponent_away, false));
                assert!((0.0..=after + 1e-12).contains(&before), "{variant:?}, {away}-away, {opponent_away}-away");
            }
        }
    }
}
