//! What the next few rolls may bring, and what that is worth wherever the cube stands.
//!
//! The plays are chosen once, for the cube as it is. Valuing each roll apart is what sees a market
//! being lost, and a last roll leaving no redouble.

use super::stakes::{CUBES, Cube, Stakes};
use super::{Chances, Evaluator, known_chances, rolls};
use crate::rules::{Dice, Position, Side};

/// How much of a live cube's worth a real one has, since chances jump past the take point.
const USUAL_EFFICIENCY: f32 = 0.68;
/// The same in a bear-off, where they jump further.
const BEAR_OFF_EFFICIENCY: f32 = 0.6;
/// With two checkers and no more pips than this a side is seldom left a second roll, and so there is no later double.
const LAST_ROLL_PIPS: u32 = 5;

/// A position before its roll, with what may follow.
pub(super) struct Prospect {
    pub position: Position,
    /// The chances of the side to roll.
    chances: Chances,
    sequel: Sequel,
}

enum Sequel {
    /// The game is over.
    None,
    /// The search stops here, and the cube model takes over.
    Unseen { efficiency: f32 },
    /// Each roll's probability, and where its play leads.
    Rolls(Vec<(f32, Prospect)>),
    /// The exact equities of the side to roll, if it does not double, by the cube's index.
    Solved([f32; CUBES]),
}

impl Prospect {
    /// A position taken at sight, in which `side` has `chances`.
    pub fn at_sight(position: &Position, side: Side, chances: Chances) -> Prospect {
        let sequel = match position.variant.outcome(&position.board) {
            Some(_) => Sequel::None,
            None => Sequel::Unseen { efficiency: efficiency(position) },
        };
        let chances = if side == position.turn { chances } else { chances.reversed() };
        Prospect { position: *position, chances, sequel }
    }

    pub fn chances(&self, side: Side) -> Chances {
        if side == self.position.turn { self.chances } else { self.chances.reversed() }
    }

    /// What it is worth to `side`, if the side to roll doubles when it should.
    pub fn equity(&self, side: Side, stakes: &Stakes, cube: Cube) -> f32 {
        let turn = self.position.turn;
        let held = |cube| self.held(turn, stakes, cube);
        let equity = match self.sequel {
            Sequel::None => held(cube),
            _ => stakes.with_doubling(turn, cube, held),
        };
        if side == turn { equity } else { -equity }
    }

    /// What it is worth to `side`, if the side to roll does so without doubling.
    pub fn held(&self, side: Side, stakes: &Stakes, cube: Cube) -> f32 {
        match &self.sequel {
            Sequel::Unseen { efficiency } => stakes.held(side, cube, self.chances(side), *efficiency),
            Sequel::Solved(equities) if side == self.position.turn => equities[cube.index()],
            Sequel::Solved(equities) => -equities[cube.index()],
            Sequel::Rolls(rolls) if !stakes.is_dead(cube) => {
                // Dividing by the total keeps a certain result exact, so that equal plays tie.
                let total: f32 = rolls.iter().map(|(share, _)| share).sum();
                rolls.iter().map(|(share, next)| share * next.equity(side, stakes, cube)).sum::<f32>() / total
            }
            Sequel::Rolls(_) | Sequel::None => self.chances(side).worth(stakes.payoffs(side, cube)),
        }
    }

    /// Each roll's probability and where its play leads; none if the look ahead stops here.
    pub fn rolls(&self) -> &[(f32, Prospect)] {
        if let Sequel::Rolls(rolls) = &self.sequel { rolls } else { &[] }
    }

    /// Draws every chance towards an even game by `share`.
    pub fn doubt(&mut self, share: f32) {
        self.chances = Chances::default().plus(1.0 - share, self.chances).plus(share, Chances::plain(0.5));
        if let Sequel::Rolls(rolls) = &mut self.sequel {
            rolls.iter_mut().for_each(|(_, next)| next.doubt(share));
        }
    }
}

fn efficiency(position: &Position) -> f32 {
    let Position { variant, board, .. } = position;
    if board.off.white == 0 || board.off.black == 0 {
        return USUAL_EFFICIENCY;
    }
    let has_one_roll_left = |side| {
        board.off[side] + 2 >= variant.checkers()
            && variant.pips(board, side).is_some_and(|pips| pips <= LAST_ROLL_PIPS)
    };
    if Side::BOTH.into_iter().any(has_one_roll_left) { 0.0 } else { BEAR_OFF_EFFICIENCY }
}

impl Evaluator<'_> {
    /// The chances of `side` after `depth` more rolls, each played for the most cubeless equity at sight.
    pub fn look_ahead(&mut self, position: &Position, side: Side, depth: usize) -> Chances {
        self.prospect(position, &Stakes::cubeless(), depth).chances(side)
    }

    /// Looks `depth` rolls ahead, playing each as looks best at sight for `stakes`.
    pub(super) fn prospect(&mut self, position: &Position, stakes: &Stakes, depth: usize) -> Prospect {
        let turn = position.turn;
        if let (Some(solver), None) = (&mut self.solver, position.variant.outcome(&position.board)) {
            let held = solver.held(position);
            let (chances, sequel) = (Chances::plain(held.win), Sequel::Solved(held.equities));
            return Prospect { position: *position, chances, sequel };
        }
        if depth == 0 || is_settled(position, stakes) {
            return Prospect::at_sight(position, turn, self.chances(position, turn));
        }
        let after_roll = |(dice, share)| (share, self.after_roll(position, dice, stakes, depth - 1));
        let rolls: Vec<_> = rolls(position.variant).map(after_roll).collect();
        let mean = rolls.iter().fold(Chances::default(), |mean, (share, next)| mean.plus(*share, next.chances(turn)));
        Prospect { position: *position, chances: mean.normalised(), sequel: Sequel::Rolls(rolls) }
    }

    /// The prospect, to `depth` further rolls, after the play of `dice` that looks best at sight.
    pub(super) fn after_roll(&mut self, position: &Position, dice: Dice, stakes: &Stakes, depth: usize) -> Prospect {
        let (mover, cube) = (position.turn, stakes.cube);
        // Allowing for a double here would make all the plays that lose the market look alike.
        let worth = |next: &Position, chances| Prospect::at_sight(next, mover, chances).held(mover, stakes, cube);
        let (next, chances) = self.best_by(position, dice, stakes.guide(mover), worth);
        if depth == 0 { Prospect::at_sight(&next, mover, chances) } else { self.prospect(&next, stakes, depth) }
    }
}

/// Whether looking ahead could add nothing. A table knows the chances, but not what a cube is worth.
fn is_settled(position: &Position, stakes: &Stakes) -> bool {
    position.variant.outcome(&position.board).is_some()
        || (stakes.is_dead(stakes.cube) && known_chances(position, position.turn).is_some())
}
