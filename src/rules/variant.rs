//! The four games, and the facts about each that do not depend on a roll.

use super::{BAR, Board, Dice, OFF, Side};

/// A game that Kotra referees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Chasing the Girls (*Að elta stelpur*).
    Icelandic,
    /// Chasing the Girls as English and French sources give it.
    IcelandicTraditional,
    /// Backgammon.
    Backgammon,
    /// Long nardy.
    LongNardy,
}

/// Where Black starts in the Icelandic games. White is always on 1-6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Black on 19-24, just ahead of the attacker: an uneven chase.
    Facing,
    /// Black on 13-18: an even game.
    Diagonal,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Variant] =
        &[Variant::Icelandic, Variant::IcelandicTraditional, Variant::Backgammon, Variant::LongNardy];

    /// Whether the game is won by bearing off, rather than by capturing.
    pub const fn is_race(self) -> bool {
        matches!(self, Variant::Backgammon | Variant::LongNardy)
    }

    /// How many checkers each side starts with.
    pub const fn checkers(self) -> u8 {
        if self.is_race() { 15 } else { 6 }
    }

    /// The most that one game can be won by, before the cube.
    pub const fn highest_level(self) -> u8 {
        match self {
            Variant::Icelandic | Variant::IcelandicTraditional => 1,
            Variant::LongNardy => 2,
            Variant::Backgammon => 3,
        }
    }

    /// The layout used unless another is chosen; the race games have none.
    pub const fn default_layout(self) -> Option<Layout> {
        match self {
            Variant::Icelandic => Some(Layout::Facing),
            Variant::IcelandicTraditional => Some(Layout::Diagonal),
            Variant::Backgammon | Variant::LongNardy => None,
        }
    }

    /// The board on which a game begins. The race games ignore `layout`.
    pub fn start_board(self, layout: Option<Layout>) -> Board {
        let mut board = Board::default();
        for side in Side::BOTH {
            let mut put = |own, checkers| board.put(side, self.own_number(side, own), checkers);
            match self {
                Variant::Backgammon => {
                    [(24, 2), (13, 5), (8, 3), (6, 5)].into_iter().for_each(|(own, count)| put(own, count));
                }
                Variant::LongNardy => put(24, 15),
                _ => self.home(side, layout).for_each(|point| put(point, 1)),
            }
        }
        board
    }

    /// The six points where `side` bears off or, in the Icelandic games, starts.
    pub(crate) fn home(self, side: Side, layout: Option<Layout>) -> std::ops::RangeInclusive<u8> {
        match (side, self, layout.or(self.default_layout())) {
            (Side::White, ..) => 1..=6,
            (_, Variant::Backgammon, _) => 19..=24,
            (_, Variant::LongNardy, _) | (.., Some(Layout::Diagonal)) => 13..=18,
            _ => 19..=24,
        }
    }

    /// Turns a board number into the number that `side` counts down from 24 to 1, or back again.
    /// The bar and off stay as they are.
    #[inline]
    pub const fn own_number(self, side: Side, point: u8) -> u8 {
        match (self, side, point) {
            (_, _, OFF | BAR..) => point,
            (Variant::Backgammon, Side::Black, _) => 25 - point,
            (Variant::LongNardy, Side::Black, 1..=12) => point + 12,
            (Variant::LongNardy, Side::Black, _) => point - 12,
            _ => point,
        }
    }

    /// [`own_number`](Self::own_number) as a table.
    pub(super) fn own_numbers(self, side: Side) -> &'static [u8; 32] {
        const fn table(variant: Variant, side: Side) -> [u8; 32] {
            let (mut numbers, mut point) = ([OFF; 32], 1);
            while point <= BAR {
                numbers[point as usize] = variant.own_number(side, point);
                point += 1;
            }
            numbers
        }
        match (self, side) {
            (Variant::Backgammon, Side::Black) => &const { table(Variant::Backgammon, Side::Black) },
            (Variant::LongNardy, Side::Black) => &const { table(Variant::LongNardy, Side::Black) },
            _ => &const { table(Variant::Backgammon, Side::White) },
        }
    }

    /// Where a hit checker goes.
    pub(crate) const fn hit_to(self) -> u8 {
        if self.is_race() { BAR } else { OFF }
    }

    /// Who starts after an opening throw with White's die first; `None` on a tie.
    pub(crate) fn starter(self, dice: Dice) -> Option<Side> {
        let [white, black] = dice.faces();
        let higher = if white > black { Side::White } else { Side::Black };
        (white != black).then_some(if self == Variant::IcelandicTraditional { !higher } else { higher })
    }

    /// Whether the starter plays the opening throw, rather than rolling afresh.
    pub(crate) fn plays_opening_throw(self) -> bool {
        self != Variant::IcelandicTraditional
    }

    /// Who rolls after `side` has played, or could not play, `dice`.
    pub fn next_turn(self, side: Side, dice: Dice) -> Side {
        if dice.is_double() && !self.is_race() { side } else { !side }
    }

    /// The winner and the level of the win (1, 2 or 3), if the game is over on `board`.
    pub fn outcome(self, board: &Board) -> Option<(Side, u8)> {
        let emptied = Side::BOTH.into_iter().find(|&side| board.off[side] >= self.checkers())?;
        if !self.is_race() {
            return Some((!emptied, 1));
        }
        let loser = !emptied;
        let trapped = self.home(emptied, None).chain([BAR]).any(|point| board.count(loser, point) > 0);
        let level = match board.off[loser] {
            0 if trapped => 3,
            0 => 2,
            _ => 1,
        };
        Some((emptied, level.min(self.highest_level())))
    }

    /// How many pips `side` needs to bear off; `None` in the Icelandic games.
    pub fn pips(self, board: &Board, side: Side) -> Option<u32> {
        let pips_from = |point| u32::from(board.count(side, point)) * u32::from(self.own_number(side, point));
        self.is_race().then(|| (1..=BAR).map(pips_from).sum())
    }
}
