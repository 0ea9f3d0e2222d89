//! Judges positions at sight: by the rules if the game is over, else by a table or by a network.

use std::sync::LazyLock;

use pulp::{Arch, Simd, WithSimd};

use super::inputs::Inputs;
use super::network::{Activations, Network};
use super::{Chances, endgame};
use crate::rules::{Board, BySide, Dice, Play, Position, Side, Variant};

/// The committed network for `variant`, decoded on first use.
pub(super) fn network(variant: Variant) -> &'static Network {
    macro_rules! embedded {
        ($file:literal) => {{
            static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!($file)));
            &NETWORK
        }};
    }
    match variant {
        Variant::Icelandic => embedded!("data/icelandic.weights"),
        Variant::IcelandicTraditional => embedded!("data/icelandic_traditional.weights"),
        Variant::Backgammon => embedded!("data/backgammon.weights"),
        Variant::LongNardy => embedded!("data/long_nardy.weights"),
    }
}

/// The position once `dice` have left `board`. The game may be over in it.
pub fn after(position: &Position, dice: Dice, board: &Board) -> Position {
    Position { variant: position.variant, board: *board, turn: position.variant.next_turn(position.turn, dice) }
}

/// Judges the positions of one variant.
pub struct Evaluator<'a> {
    arch: Arch,
    /// One for each side to roll, so that each sees a run of similar positions.
    activations: BySide<Activations<'a>>,
    plays: Vec<Play>,
    /// How many positions have been judged: a measure of work that does not depend on the machine.
    pub(super) judged: usize,
}

impl<'a> Evaluator<'a> {
    /// An evaluator with the committed weights.
    pub fn new(variant: Variant) -> Self {
        Evaluator::with_network(network(variant))
    }

    /// An evaluator with other weights.
    pub fn with_network(network: &'a Network) -> Self {
        let activations = BySide::from_fn(|_| Activations::new(network));
        Evaluator { arch: Arch::new(), activations, plays: Vec::new(), judged: 0 }
    }

    /// The chances of `side`, before the next roll.
    pub fn chances(&mut self, position: &Position, side: Side) -> Chances {
        self.judged += 1;
        known_chances(position, side).unwrap_or_else(|| {
            let chances = self.arch.dispatch(Estimate { position, activations: &mut self.activations[position.turn] });
            if side == position.turn { chances } else { chances.reversed() }
        })
    }

    /// The position after the play, or pass, that looks best at sight, with the mover's chances in it.
    pub fn best_at_sight(&mut self, position: &Position, dice: Dice) -> (Position, Chances) {
        let mut plays = std::mem::take(&mut self.plays);
        position.plays_into(dice, &mut plays);
        let mut next = after(position, dice, plays.first().map_or(&position.board, Play::board));
        let mut best = (next, self.chances(&next, position.turn));
        for play in plays.iter().skip(1) {
            next.board = play.board;
            let chances = self.chances(&next, position.turn);
            if chances.equity() > best.1.equity() {
                best = (next, chances);
            }
        }
        self.plays = plays;
        best
    }
}

/// The exact chances of `side`, if the game is over or in an endgame table.
pub fn known_chances(position: &Position, side: Side) -> Option<Chances> {
    let (holder, chances) = match position.variant.outcome(&position.board) {
        Some((winner, level)) => (winner, Chances::won(level)),
        None => (position.turn, Chances::plain(endgame::win_probability(position)?)),
    };
    Some(if holder == side { chances } else { chances.reversed() })
}

/// A network's estimate, as a job that is compiled once for each instruction set.
struct Estimate<'a, 'n> {
    position: &'a Position,
    activations: &'a mut Activations<'n>,
}

impl WithSimd for Estimate<'_, '_> {
    type Output = Chances;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Chances {
        self.activations.update(simd, &Inputs::of(self.position))
    }
}
