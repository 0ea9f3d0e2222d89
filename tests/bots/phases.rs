//! A clear example of each phase.

use kotra::engine::analysis::GamePhase::{self, *};
use kotra::rules::{BAR, Layout, Side, Variant};

use crate::board;

type Checkers = &'static [(u8, u8)];

const START: Checkers = &[(24, 2), (13, 5), (8, 3), (6, 5)];
const ESCAPED: Checkers = &[(13, 4), (8, 4), (6, 5), (5, 2)];
const HOME: Checkers = &[(6, 4), (5, 4), (4, 3), (3, 2), (2, 2)];
const ON_THE_ACE_POINT: Checkers = &[(24, 2), (6, 3), (5, 3), (4, 3), (3, 2), (2, 2)];

/// Each has White's phase and Black's, then their checkers.
fn assert_phases(variant: Variant, examples: &[(GamePhase, GamePhase, Checkers, Checkers)]) {
    for &(whites, blacks, white, black) in examples {
        let phases = |board| Side::BOTH.map(|side| GamePhase::of(variant, &board, side));
        assert_eq!(phases(board(variant, white, black)), [whites, blacks], "{white:?} {black:?}");
    }
    let is_shown = |phase: &GamePhase| examples.iter().any(|example| [example.0, example.1].contains(phase));
    assert!(GamePhase::all_in(variant).iter().all(is_shown));
    assert!(examples.iter().flat_map(|it| [it.0, it.1]).all(|phase| GamePhase::all_in(variant).contains(&phase)));
}

#[test]
fn backgammon_has_nine() {
    assert_phases(
        Variant::Backgammon,
        &[
            (Opening, Opening, START, START),
            (
                Blitz,
                Blitz,
                &[(24, 2), (13, 5), (8, 1), (6, 3), (3, 2), (1, 2)],
                &[(BAR, 1), (21, 1), (13, 5), (8, 3), (6, 5)],
            ),
            (Prime, Prime, &[(24, 2), (13, 3), (8, 2), (7, 2), (6, 2), (5, 2), (4, 2)], START),
            (Holding, Holding, &[(20, 2), (13, 3), (8, 3), (6, 5), (4, 2)], &[(13, 4), (8, 4), (6, 5), (4, 2)]),
            (BackGame, BackGame, &[(24, 2), (22, 2), (13, 4), (8, 3), (6, 4)], ESCAPED),
            (
                Middle,
                Middle,
                &[(24, 1), (13, 3), (8, 3), (6, 4), (5, 2), (4, 2)],
                &[(23, 1), (13, 4), (8, 2), (6, 4), (5, 2), (3, 2)],
            ),
            (BearingIn, Holding, &[(6, 5), (5, 5), (3, 3), (2, 2)], ON_THE_ACE_POINT),
            (Race, Bearoff, ESCAPED, HOME),
        ],
    );
    let nackgammon = Variant::Backgammon.start_board(Some(Layout::Nackgammon));
    assert_eq!(GamePhase::of(Variant::Backgammon, &nackgammon, Side::White), Opening);
}

#[test]
fn long_nardy_has_six() {
    assert_phases(
        Variant::LongNardy,
        &[
            (Opening, Opening, &[(24, 13), (18, 1), (16, 1)], &[(24, 14), (13, 1)]),
            (Prime, Prime, &[(24, 5), (11, 2), (10, 2), (9, 2), (8, 2), (7, 2)], &[(24, 10), (16, 2), (10, 3)]),
            (Middle, Middle, &[(24, 7), (20, 4), (9, 4)], &[(24, 8), (19, 3), (10, 4)]),
            (BearingIn, Middle, &[(6, 10), (3, 5)], &[(20, 2), (6, 13)]),
            (Race, Bearoff, &[(9, 5), (6, 10)], HOME),
        ],
    );
}

#[test]
fn the_icelandic_games_have_four() {
    const SIX: Checkers = &[(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1)];
    for variant in [Variant::Icelandic, Variant::IcelandicTraditional] {
        assert_phases(
            variant,
            &[
                (Opening, Opening, SIX, &[(13, 1), (14, 1), (15, 1), (16, 1), (17, 1), (18, 1)]),
                (Middle, Middle, SIX, &[(13, 1), (14, 1)]),
                (Endgame, Endgame, &[(1, 1), (2, 1), (3, 1)], &[(13, 1), (14, 1)]),
                (LastChecker, LastChecker, SIX, &[(13, 1)]),
            ],
        );
    }
}
