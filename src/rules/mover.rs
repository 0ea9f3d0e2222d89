//! A side in the middle of its play: hands each step to its variant's rules.
//!
//! Points here, and in the variants' files, are the mover's own numbers. Sets of points are bits.

use super::board::descending;
use super::dice::DiceLeft;
use super::variants::backgammon::Backgammon;
use super::variants::icelandic::Icelandic;
use super::variants::long_nardy::LongNardy;
use super::variants::traditional::Traditional;
use super::{BAR, Board, BoardError, Dice, Refusal, Side, Step, Variant};

/// The questions that every variant answers about a roll. None has a default.
pub(super) trait Rules {
    /// How many checkers may leave the [`HEAD`] with `dice`.
    fn head_allowance(mover: &Mover, dice: Dice) -> u8;

    /// The steps that `dice` give.
    fn dice(mover: &Mover, dice: Dice) -> DiceLeft;

    /// Every point from which `die` can be played, and perhaps some from which it cannot.
    fn origins(mover: &Mover, die: u8) -> u32;

    /// Where `die` would take a checker on `from`, whether or not it may go there.
    fn destination(mover: &Mover, from: u8, die: u8) -> u8;

    /// Plays `die` from an occupied point. A refused step may leave the mover changed.
    fn step(mover: &mut Mover, from: u8, die: u8) -> Result<Step, Refusal>;

    /// Whether this is a race in which every play can be made rearmost checker first, so that no other order need
    /// be tried.
    fn order_is_free(mover: &Mover, left: DiceLeft) -> bool;

    /// Refuses a formation of the mover's that no game can reach.
    fn check_formation(mover: &Mover) -> Result<(), BoardError>;
}

/// The point that a head rule is about.
pub(super) const HEAD: u8 = 24;
/// The [`Mover::head_allowance`] of a variant with no head rule.
pub(super) const ANY_NUMBER: u8 = u8::MAX;

/// Puts one of the [`Rules`]' questions to a variant. Unlike a trait object, a `match` lets the answer be inlined.
macro_rules! ask {
    ($variant:expr, $question:ident($($argument:expr),*)) => {
        match $variant {
            Variant::Icelandic => Icelandic::$question($($argument),*),
            Variant::IcelandicTraditional => Traditional::$question($($argument),*),
            Variant::Backgammon => Backgammon::$question($($argument),*),
            Variant::LongNardy => LongNardy::$question($($argument),*),
        }
    };
}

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
    pub fn new(variant: Variant, board: &Board, side: Side, dice: Dice) -> Mover {
        let numbering = variant.numbering(side);
        let closed = variant.facts().checkers_to_close.map_or(0, |checkers| board.held(!side, checkers));
        let mut mover = Mover {
            board: *board,
            variant,
            side,
            head_allowance: ANY_NUMBER,
            occupied: numbering.set(board.held(side, 1)) | u32::from(board.bar[side] > 0) << BAR,
            closed: numbering.set(closed),
        };
        mover.head_allowance = ask!(variant, head_allowance(&mover, dice));
        mover
    }

    #[inline]
    pub fn dice(&self, dice: Dice) -> DiceLeft {
        ask!(self.variant, dice(self, dice))
    }

    #[inline]
    pub fn origins(&self, die: u8) -> u32 {
        ask!(self.variant, origins(self, die))
    }

    pub fn destination(&self, from: u8, die: u8) -> u8 {
        ask!(self.variant, destination(self, from, die))
    }

    #[inline(always)]
    pub fn step(&mut self, from: u8, die: u8) -> Result<Step, Refusal> {
        ask!(self.variant, step(self, from, die))
    }

    #[inline]
    pub fn order_is_free(&self, left: DiceLeft) -> bool {
        ask!(self.variant, order_is_free(self, left))
    }

    pub fn check_formation(&self) -> Result<(), BoardError> {
        ask!(self.variant, check_formation(self))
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
