//! What the events so far imply about the next. The writer and the reader keep it alike.

use super::layout::{RequestHash, Shape};
use super::steps::{self, PackedStep};
use crate::matchplay::{Event, EventKind};
use crate::rules::{Board, Dice, Play, Side};

/// It starts empty in each fold, so that a fold can be read alone.
#[derive(Default)]
pub struct Context {
    pub game: Option<u32>,
    pub ticks: i64,
    board: Board,
    dice: Option<Dice>,
    next_draw: Option<u32>,
    request_hashes: [RequestHash; Shape::COUNT],
}

impl Context {
    /// A kind of event that is added later must change nothing here.
    pub fn observe(&mut self, event: &Event) {
        match event.kind {
            EventKind::GameStarted { board, .. } => self.board = board,
            EventKind::Moved { ref play, .. } => self.board = play.board,
            EventKind::OpeningRolled { dice, draw, .. } | EventKind::Rolled { dice, draw, .. } => {
                self.dice = Some(dice);
                self.next_draw = draw.map(|draw| draw.wrapping_add(1));
            }
            _ => return,
        }
        self.game = event.game;
    }

    pub fn request_hash(&mut self, shape: Shape) -> &mut RequestHash {
        &mut self.request_hashes[usize::from(shape.number())]
    }

    pub fn rolled(&self, side: Side, dice: Dice) -> EventKind {
        EventKind::Rolled { side, dice, draw: self.next_draw }
    }

    pub fn passed(&self, side: Side) -> Option<EventKind> {
        Some(EventKind::Passed { side, dice: self.dice? })
    }

    pub fn moved(&self, side: Side, packed: &[PackedStep]) -> Option<EventKind> {
        let mut board = self.board;
        let steps = packed.iter().map(|&step| steps::make(step, side, &mut board)).collect::<Option<_>>()?;
        Some(EventKind::Moved { side, dice: self.dice?, play: Play { steps, board } })
    }
}
