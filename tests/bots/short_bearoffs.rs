//! Bear-offs of up to six checkers a side, against a solver that tries every play.

use std::collections::HashMap;

use kotra::engine::match_equity::Table;
use kotra::engine::{Situation, after, evaluate_plays, evaluate_position, rolls};
use kotra::matchplay::Length;
use kotra::rules::{Position, Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{assert_near, board, dice, money, needing, pasted};

type Cube = (u32, Option<Side>);

/// Values are the side on roll's: points, or its chance in the match less a half.
struct Solver {
    situation: Situation,
    held: HashMap<(Position, Cube), f64>,
}

impl Solver {
    fn away(&self, side: Side) -> Option<u32> {
        self.situation.length.away(self.situation.score[side])
    }

    fn won(&self, side: Side, points: u32) -> f64 {
        let Some((own, other)) = self.away(side).zip(self.away(!side)) else { return points.into() };
        let table = Table::of(self.situation.position.variant(), true);
        table.before_game(own.saturating_sub(points), other, own.min(other) == 1) - 0.5
    }

    fn equity(&mut self, position: Position, (value, owner): Cube) -> f64 {
        let (side, held) = (position.turn(), self.held(position, (value, owner)));
        let is_dead = value >= self.situation.max_cube.unwrap_or(64).min(self.away(side).unwrap_or(u32::MAX));
        if is_dead || owner == Some(!side) {
            return held;
        }
        held.max(self.held(position, (2 * value, Some(!side))).min(self.won(side, value)))
    }

    fn held(&mut self, position: Position, cube: Cube) -> f64 {
        if let Some(&known) = self.held.get(&(position, cube)) {
            return known;
        }
        let mut mean = 0.0;
        for (dice, share) in rolls(position.variant()) {
            let worth = |play: &kotra::rules::Play| match position.variant().outcome(play.board()) {
                Some((winner, _)) => self.won(winner, cube.0),
                None => -self.equity(after(&position, dice, play.board()), cube),
            };
            mean += f64::from(share) * position.plays(dice).iter().map(worth).fold(f64::MIN, f64::max);
        }
        *self.held.entry((position, cube)).or_insert(mean)
    }

    /// White's normalised equities for no double and for a take.
    fn cube_action(situation: Situation) -> [f32; 2] {
        let (mut solver, value) = (Solver { situation, held: HashMap::new() }, situation.cube_value);
        let (won, lost) = (solver.won(Side::White, value), -solver.won(Side::Black, value));
        [(value, situation.cube_owner), (2 * value, Some(Side::Black))]
            .map(|cube| (2.0 * (solver.held(situation.position, cube) - lost) / (won - lost) - 1.0) as f32)
    }
}

#[test]
fn cube_actions_are_exact_for_money_at_a_score_and_under_a_limit() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    for round in 0..24 {
        let (variant, checkers) = ([Variant::Backgammon, Variant::LongNardy][round % 2], 3 + round % 3);
        let mut home = || {
            let mut stacks = [1, 2, 3, 4, 5, 6].map(|point| (point, 0));
            (0..checkers).for_each(|_| stacks[rng.random_range(0..9 - checkers)].1 += 1);
            stacks.into_iter().filter(|stack| stack.1 > 0).collect::<Vec<_>>()
        };
        let for_money = money(variant, board(variant, &home(), &home()));
        let owned = Situation { cube_value: 2, cube_owner: Some(Side::White), ..for_money };
        let away = [rng.random_range(3..9), rng.random_range(1..9)];
        let situation =
            [for_money, Situation { max_cube: Some(4), ..owned }, needing(away, for_money), needing(away, owned)]
                [round / 6];
        let (cube, [no_double, double_take]) =
            (evaluate_position(&situation).cube.unwrap(), Solver::cube_action(situation));
        assert_near(cube.no_double, no_double, 0.001);
        assert_near(cube.double_take, double_take, 0.001);
    }
}

#[test]
fn five_checkers_against_five_are_the_pass_that_gnu_backgammons_table_says() {
    let cube = evaluate_position(&pasted("XGID=-ABB-------------------bc-:0:0:1:00:0:0:0:0:10")).cube.unwrap();
    assert_near(cube.double_take, 1.0566, 0.001);
    assert!(cube.should_double() && !cube.should_take());
}

#[test]
fn a_play_is_worth_exactly_what_the_position_after_it_is() {
    let situation =
        Situation { length: Length::Match(7), ..pasted("XGID=-ABB--A---------------bbb-:0:0:1:00:0:0:0:0:10") };
    for play in evaluate_plays(&situation, dice(2, 1)) {
        let next = Situation { position: after(&situation.position, dice(2, 1), play.play.board()), ..situation };
        assert_near(play.equity, -evaluate_position(&next).equity, 1e-6);
    }
}
