//! Every legal order of every play, for clients that take a play one tap at a time.

use std::collections::{HashMap, HashSet};

use super::dice::DiceLeft;
use super::mover::Mover;
use super::{Board, Dice, Position, Step};

/// A moment in a play. One with no branches is a finished play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The board so far.
    pub board: Board,
    /// The dice not yet played; none once the play is finished.
    pub dice_left: Vec<u8>,
    /// The steps that can be made next and still end in a legal play.
    pub branches: Vec<Branch>,
}

/// A step from one node to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// The step.
    pub step: Step,
    /// The index of the node it leads to.
    pub next: usize,
}

impl Position {
    /// The nodes of every way to play `dice`, the start first. Orders that meet share a node.
    pub fn tree(&self, dice: Dice) -> Vec<Node> {
        let mover = self.mover(dice);
        let left = mover.dice(dice);
        let mut builder = Builder {
            legal: self.plays(dice).iter().map(|play| play.board).collect(),
            nodes: vec![Node { board: self.board, dice_left: left.faces().collect(), branches: Vec::new() }],
            known: HashMap::new(),
        };
        builder.nodes[0].branches = builder.branches(mover, left);
        if builder.legal.is_empty() {
            builder.nodes[0].dice_left.clear();
        }
        builder.nodes
    }
}

struct Builder {
    legal: HashSet<Board>,
    nodes: Vec<Node>,
    /// `None` marks a dead end.
    known: HashMap<(Board, DiceLeft), Option<usize>>,
}

impl Builder {
    fn branches(&mut self, mover: Mover, left: DiceLeft) -> Vec<Branch> {
        let branch = |(step, mover, rest)| Some(Branch { step, next: self.node(mover, rest)? });
        mover.steps(left).filter_map(branch).collect()
    }

    fn node(&mut self, mover: Mover, left: DiceLeft) -> Option<usize> {
        let left = if mover.steps(left).next().is_some() { left } else { DiceLeft::NONE };
        if let Some(&known) = self.known.get(&(mover.board, left)) {
            return known;
        }
        let branches = self.branches(mover, left);
        let alive = if left.is_empty() { self.legal.contains(&mover.board) } else { !branches.is_empty() };
        let index = alive.then(|| {
            self.nodes.push(Node { board: mover.board, dice_left: left.faces().collect(), branches });
            self.nodes.len() - 1
        });
        self.known.insert((mover.board, left), index);
        index
    }
}
