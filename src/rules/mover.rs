//! A side in the middle of its play: hands each step to its variant's rules.
//!
//! Points here, and in the variants' files, are the mover's own numbers. Sets of points are bits.

use super::board::descending;
use super::dice::DiceLeft;
use super::{BAR, Board, Dice, Position, Refusal, Side, Step, Variant};
use super::{backgammon, icelandic, long_nardy, race, traditional};

#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub board: Board,
    pub variant: Variant,
    pub side: Side,
    /// How many more checkers may leave the head, which only long nardy limits.
    pub head_allowance: u8,
    /// Points that hold the mover's checkers, the bar included.
    pub occupied: u32,
    /// Points that the opponent closes in a race game. No step of the mover changes them.
    pub closed: u32,
}

impl Mover {
    #[inline]
    pub fn new(position: &Position, dice: Dice) -> Mover {
        let Position { variant, board, turn: side } = *position;
        let own = |set: u32| match (variant, side) {
            (Variant::Backgammon, Side::Black) => set.reverse_bits() >> 6,
            (Variant::LongNardy, Side::Black) => long_nardy::swap_halves(set),
            _ => set,
        };
        let mut mover = Mover {
            board,
            variant,
            side,
            head_allowance: u8::MAX,
            occupied: own(board.held(side, 1)) | u32::from(board.bar[side] > 0) << BAR,
            closed: own(board.held(!side, if variant == Variant::Backgammon { 2 } else { 1 })),
        };
        if variant == Variant::LongNardy {
            mover.head_allowance = long_nardy::head_allowance(&mover, dice);
        }
        mover
    }

    /// The steps that `dice` give.
    #[inline]
    pub fn dice(&self, dice: Dice) -> DiceLeft {
        match self.variant {
            Variant::Backgammon | Variant::LongNardy => race::dice(dice),
            Variant::Icelandic => icelandic::dice(self, dice, 1),
            Variant::IcelandicTraditional => icelandic::dice(self, dice, 2),
        }
    }

    /// Every point from which `die` can be played, and perhaps some from which it cannot.
    #[inline]
    pub fn origins(&self, die: u8) -> u32 {
        if self.variant.is_race() { race::origins(self.occupied, self.closed, die) } else { self.occupied }
    }

    /// Where `die` would take a checker on `from`, whether or not it may go there.
    pub fn destination(&self, from: u8, die: u8) -> u8 {
        match self.variant {
            Variant::Backgammon | Variant::LongNardy => from.saturating_sub(die),
            Variant::Icelandic => icelandic::destination(self, from, die),
            Variant::IcelandicTraditional => traditional::destination(self, from, die),
        }
    }

    /// Plays `die` from an occupied point. A refused step may leave the mover changed.
    #[inline(always)]
    pub fn step(&mut self, from: u8, die: u8) -> Result<Step, Refusal> {
        match self.variant {
            Variant::Backgammon => backgammon::step(self, from, die),
            Variant::LongNardy => long_nardy::step(self, from, die),
            Variant::Icelandic => icelandic::step(self, from, die),
            Variant::IcelandicTraditional => traditional::step(self, from, die),
        }
    }

    /// Every step that can be made now, with the mover and the dice after it.
    pub fn steps(self, left: DiceLeft) -> impl Iterator<Item = (Step, Mover, DiceLeft)> {
        let left = if self.has_captured_all() { DiceLeft::NONE } else { left };
        left.choices().flat_map(move |(die, rest)| {
            descending(self.origins(die)).filter_map(move |from| {
                let mut next = self;
                next.step(from, die).ok().map(|step| (step, next, rest))
            })
        })
    }

    /// Whether every play can be made rearmost checker first, so that no other order need be tried.
    #[inline]
    pub fn order_is_free(&self, left: DiceLeft) -> bool {
        match self.variant {
            Variant::Backgammon => true,
            Variant::LongNardy => !long_nardy::could_make_six(self, left),
            Variant::Icelandic | Variant::IcelandicTraditional => false,
        }
    }

    #[inline]
    pub fn has_captured_all(&self) -> bool {
        !self.variant.is_race() && self.board.off[!self.side] == self.variant.checkers()
    }

    /// Converts between the mover's own numbers and board numbers, either way.
    #[inline]
    pub fn renumber(&self, point: u8) -> u8 {
        self.variant.own_number(self.side, point)
    }

    pub fn occupies(&self, point: u8) -> bool {
        point <= BAR && self.occupied >> point & 1 == 1
    }

    /// Moves a checker, hitting any enemy where it lands.
    #[inline(always)]
    pub fn land(&mut self, own_from: u8, own_to: u8, die: u8) -> Step {
        let (from, to) = (self.renumber(own_from), self.renumber(own_to));
        let hit = self.board.is_blot(!self.side, to);
        if hit {
            self.board.shift(!self.side, to, self.variant.hit_to());
        }
        self.board.shift(self.side, from, to);
        let vacated = u32::from(self.board.count(self.side, from) == 0) << own_from;
        self.occupied = (self.occupied & !vacated | 1 << own_to) & !1;
        Step { from, to, die, hit, displaced: None }
    }
}
