//! Plays and their ranking, and whole matches under the referee.

use std::collections::HashSet;

use kotra::engine::{Evaluator, Level, Situation, choose, evaluate_plays, rolls};
use kotra::matchplay::{Action, Command, DiceSource, Length, Settings, Start, State, Status};
use kotra::rules::{BAR, Board, BySide, Dice, Layout, Position, Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::table::{Player, play_match, send, single_game, to_play};
use crate::{begin, board, dice, ranked};

/// A game in which White has thrown `dice` on `board`.
fn rolled(variant: Variant, board: Board, dice: Dice) -> State {
    let mut settings = single_game(variant, None);
    settings.start = Some(Start { board, turn: Side::White, score: BySide::default(), crawford: false, cube: None });
    let mut state = begin(settings);
    send(&mut state, Side::White, &Command::Roll(Some(dice)));
    state
}

fn board_left(level: Level, state: &State, seed: u64) -> Board {
    let mut next = state.clone();
    send(&mut next, Side::White, &choose(level, state, seed).unwrap());
    next.game.unwrap().board
}

#[test]
fn bots_finish_matches_with_either_source_of_dice_whatever_is_offered_to_them() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for &variant in Variant::ALL {
        for dice_source in [DiceSource::Server, DiceSource::Manual] {
            let mut settings = Settings::new(variant);
            (settings.terms.length, settings.terms.use_cube, settings.dice_source) =
                (Length::Match(3), variant.is_race(), dice_source);
            let (end, _) = play_match(settings, |state, side| {
                let actions = state.actions(side, state.updated_at);
                match rng.random_range(0..200) {
                    0 if actions.contains(&Action::Resign) => Command::Resign(None),
                    1 if actions.contains(&Action::Double) => Command::Double,
                    2 => Player::Bot(Level::Strong).command(state, &mut rng),
                    odd_or_even => Player::Bot(Level::ALL[odd_or_even % 2]).command(state, &mut rng),
                }
            });
            assert_eq!(end.status, Status::Finished);
            assert_eq!(choose(Level::Strong, &end, 0), None);
        }
    }
}

#[test]
fn even_the_easy_bot_beats_play_without_thought() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for &variant in Variant::ALL {
        let opponent = if variant.is_race() { Player::Random } else { Player::Capturer };
        let easy_wins = |&seat: &Side| {
            let player = |side| if side == seat { Player::Bot(Level::Easy) } else { opponent };
            let layout = (!variant.is_race()).then_some(Layout::Diagonal);
            play_match(single_game(variant, layout), |state, side| player(side).command(state, &mut rng)).0.score[seat]
                > 0
        };
        let games = if variant.is_race() { 10 } else { 100 };
        assert!(2 * Side::BOTH.iter().cycle().take(games).copied().filter(easy_wins).count() > games, "{variant:?}");
    }
}

#[test]
fn with_no_cube_every_play_is_ranked_by_its_cubeless_equity() {
    for &variant in Variant::ALL {
        let state = rolled(variant, variant.start_board(None), dice(6, 1));
        let (position, dice) = to_play(&state).unwrap();
        let ranked = ranked(&position, dice);
        let legal = position.plays(dice);
        assert!(
            ranked.len() == legal.len()
                && legal.iter().all(|play| ranked.iter().any(|evaluated| evaluated.play == *play))
        );
        assert!(ranked.is_sorted_by(|a, b| a.chances.equity() >= b.chances.equity()));
        assert!(ranked.iter().all(|evaluated| (0.0..=1.0).contains(&evaluated.chances.win())));
    }
}

#[test]
fn the_strong_bot_makes_the_play_that_an_evaluation_puts_first() {
    for &variant in Variant::ALL {
        let state = rolled(variant, variant.start_board(None), dice(6, 1));
        let evaluated = evaluate_plays(&Situation::of(&state).unwrap(), dice(6, 1));
        assert!(evaluated.is_sorted_by(|a, b| a.equity >= b.equity));
        assert_eq!(board_left(Level::Strong, &state, 7), *evaluated[0].play.board());
    }
}

#[test]
fn both_colours_are_judged_alike_in_the_race_games() {
    let (mover, waiter) = ([(24, 3), (20, 2), (9, 5), (6, 5)], [(22, 4), (15, 1), (7, 5), (2, 5)]);
    for variant in [Variant::Backgammon, Variant::LongNardy] {
        let sides = [(Side::White, board(variant, &mover, &waiter)), (Side::Black, board(variant, &waiter, &mover))];
        let [white, black] = sides.map(|(turn, board)| {
            let position = Position::new(variant, board, turn).unwrap();
            Evaluator::new(variant).look_ahead(&position, turn, 1).equity()
        });
        assert!((white - black).abs() < 1e-5, "{variant:?}");
    }
}

#[test]
fn a_roll_with_no_play_has_none_to_rank() {
    let position = Position::new(Variant::Icelandic, Variant::Icelandic.start_board(None), Side::White).unwrap();
    assert_eq!(ranked(&position, dice(4, 3)), []);
}

#[test]
fn a_winning_play_is_valued_by_the_rules() {
    for (loser_on, equity) in [(&[(6, 14)], 1.0), (&[(6, 15)], 2.0), (&[(BAR, 15)], 3.0)] {
        let board = board(Variant::Backgammon, &[(2, 2)], loser_on);
        let best = &ranked(&Position::new(Variant::Backgammon, board, Side::White).unwrap(), dice(6, 5))[0];
        assert_eq!((best.chances.win(), best.chances.equity()), (1.0, equity));
    }
}

#[test]
fn a_game_that_is_won_either_way_is_won_at_once() {
    let state = rolled(Variant::Backgammon, board(Variant::Backgammon, &[(2, 1), (1, 1)], &[(6, 14)]), dice(2, 1));
    assert_eq!(board_left(Level::Strong, &state, 0).off.white, 15);
}

#[test]
fn the_rolls_that_stand_for_others_give_the_same_plays_as_often() {
    for &variant in Variant::ALL {
        let position = Position::new(variant, variant.start_board(None), Side::White).unwrap();
        let effect = |dice| (position.plays(dice), variant.next_turn(Side::White, dice));
        for wanted in Dice::all().map(effect) {
            let in_all = (0..36).filter(|throw| effect(dice(throw / 6 + 1, throw % 6 + 1)) == wanted).count();
            let merged: f32 =
                rolls(variant).filter(|&(dice, _)| effect(dice) == wanted).map(|(_, chance)| chance).sum();
            assert!((merged * 36.0 - in_all as f32).abs() < 1e-4, "{variant:?}");
        }
    }
}

#[test]
fn the_strong_bot_makes_its_five_point_with_an_opening_three_one() {
    let state = rolled(Variant::Backgammon, Variant::Backgammon.start_board(None), dice(3, 1));
    assert_eq!(board_left(Level::Strong, &state, 0).count(Side::White, 5), 2);
}

#[test]
fn the_easy_bot_always_piles_up_its_checkers_with_an_opening_four_one() {
    let state = rolled(Variant::Backgammon, Variant::Backgammon.start_board(None), dice(4, 1));
    assert!((0..20).all(|seed| board_left(Level::Easy, &state, seed).count(Side::White, 8) == 4));
    assert_eq!(board_left(Level::Strong, &state, 0).count(Side::White, 8), 3);
}

#[test]
fn the_seed_decides_between_close_plays_and_throws_manual_dice() {
    let state = rolled(Variant::Backgammon, Variant::Backgammon.start_board(None), dice(4, 3));
    let boards = || (0..20).map(|seed| board_left(Level::Medium, &state, seed)).collect::<Vec<_>>();
    assert_eq!(boards(), boards());
    assert!(HashSet::<Board>::from_iter(boards()).len() > 1);

    let opening = begin(single_game(Variant::Icelandic, None));
    let throw = |seed| match choose(Level::Easy, &opening, seed) {
        Some(Command::Roll(Some(dice))) => dice,
        other => panic!("{other:?}"),
    };
    assert_eq!((0..500).map(throw).collect::<HashSet<_>>().len(), 36);
}

#[test]
fn the_most_lopsided_boards_get_sound_answers() {
    let extremes: [&[(u8, u8)]; 4] = [&[(BAR, 15)], &[(23, 15)], &[(1, 15)], &[(BAR, 1)]];
    for variant in [Variant::Backgammon, Variant::LongNardy] {
        let boards = extremes.iter().flat_map(|white| extremes.map(|black| board(variant, white, black)));
        for position in boards.filter_map(|board| Position::new(variant, board, Side::White).ok()) {
            let chances = Evaluator::new(variant).look_ahead(&position, Side::White, 1);
            assert!((chances.0.iter().sum::<f32>() - 1.0).abs() < 1e-4, "{position:?}");
        }
    }
}
