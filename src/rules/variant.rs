//! The four games, and what follows from the facts that each one's file states.

use std::ops::RangeInclusive;

use super::facts::{Cube, Facts, Goal, Opening, Setup};
use super::variants::{backgammon, icelandic, long_nardy, traditional};
use super::{BAR, Board, Dice, Layout, Numbering, OFF, Side};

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

impl Variant {
    /// Every variant.
    pub const ALL: &[Variant] =
        &[Variant::Icelandic, Variant::IcelandicTraditional, Variant::Backgammon, Variant::LongNardy];

    #[inline]
    pub(super) const fn facts(self) -> &'static Facts {
        match self {
            Variant::Icelandic => &icelandic::FACTS,
            Variant::IcelandicTraditional => &traditional::FACTS,
            Variant::Backgammon => &backgammon::FACTS,
            Variant::LongNardy => &long_nardy::FACTS,
        }
    }

    /// Its name in English.
    pub(crate) const fn title(self) -> &'static str {
        self.facts().title
    }

    /// The name under a picture of its board.
    pub(crate) const fn caption(self) -> &'static str {
        self.facts().caption
    }

    /// What `side` is called, in lower case, where the sides' parts differ.
    pub(crate) fn role(self, side: Side) -> Option<&'static str> {
        self.facts().roles.map(|roles| roles[side])
    }

    /// Whether the game is won by bearing off, rather than by capturing.
    #[inline]
    pub const fn is_race(self) -> bool {
        match self.facts().goal {
            Goal::BearOffAll => true,
            Goal::CaptureAll => false,
        }
    }

    /// How many checkers each side starts with.
    #[inline]
    pub const fn checkers(self) -> u8 {
        self.facts().checkers
    }

    /// The most that one game can be won by, before the cube.
    pub const fn highest_level(self) -> u8 {
        self.facts().highest_level
    }

    /// Whether a hit checker waits on a bar.
    #[inline]
    pub(crate) const fn has_bar(self) -> bool {
        self.facts().has_bar
    }

    /// Where a hit checker goes.
    #[inline]
    pub(crate) const fn hit_to(self) -> u8 {
        if self.has_bar() { BAR } else { OFF }
    }

    /// The points on which a side's last checker lives; none in the race games.
    pub(crate) const fn corners(self) -> &'static [u8] {
        self.facts().corners
    }

    /// Whether a match may have a doubling cube.
    pub(crate) const fn allows_cube(self) -> bool {
        match self.facts().cube {
            Cube::Never => false,
            Cube::IfAsked | Cube::UnlessRefused => true,
        }
    }

    /// Whether a match has a doubling cube unless its settings say otherwise.
    pub(crate) const fn usually_has_cube(self) -> bool {
        match self.facts().cube {
            Cube::Never | Cube::IfAsked => false,
            Cube::UnlessRefused => true,
        }
    }

    /// Whether XGIDs and GNU Backgammon's ids describe its positions.
    pub(crate) const fn has_position_ids(self) -> bool {
        self.facts().has_position_ids
    }

    /// Whether `.mat` files record its matches.
    pub(crate) const fn has_match_files(self) -> bool {
        self.facts().has_match_files
    }

    /// The layouts that a match can choose from; long nardy has none.
    pub(crate) const fn layouts(self) -> &'static [Layout] {
        match self.facts().setup {
            Setup::Stacks(_) => &[],
            Setup::StacksOrNackgammon { .. } => &[Layout::Standard, Layout::Nackgammon],
            Setup::Homes { .. } => &[Layout::Facing, Layout::Diagonal],
        }
    }

    /// The layout used unless another is chosen; long nardy has none.
    pub const fn default_layout(self) -> Option<Layout> {
        match self.facts().setup {
            Setup::Stacks(_) => None,
            Setup::StacksOrNackgammon { .. } => Some(Layout::Standard),
            Setup::Homes { usual } => Some(usual),
        }
    }

    /// The layout of terms that are stored or recorded with none, as those of a standard start may be.
    pub(crate) fn unnamed_layout(self) -> Option<Layout> {
        self.default_layout().filter(|&layout| layout == Layout::Standard)
    }

    /// The board on which a game begins. A layout that the variant does not have is ignored.
    pub fn start_board(self, layout: Option<Layout>) -> Board {
        let mut board = Board::default();
        for side in Side::BOTH {
            let mut put = |own, checkers| board.put(side, self.own_number(side, own), checkers);
            match self.facts().setup {
                Setup::StacksOrNackgammon { nackgammon, .. } if layout == Some(Layout::Nackgammon) => {
                    nackgammon.iter().for_each(|&(own, checkers)| put(own, checkers));
                }
                Setup::Stacks(stacks) | Setup::StacksOrNackgammon { standard: stacks, .. } => {
                    stacks.iter().for_each(|&(own, checkers)| put(own, checkers));
                }
                Setup::Homes { .. } => self.home(side, layout).for_each(|point| put(point, 1)),
            }
        }
        board
    }

    /// The six points where `side` bears off or, in the Icelandic games, starts.
    pub(crate) fn home(self, side: Side, layout: Option<Layout>) -> RangeInclusive<u8> {
        let lowest = match (self.facts().setup, side) {
            (Setup::Stacks(_) | Setup::StacksOrNackgammon { .. }, _) => {
                self.own_number(side, 1).min(self.own_number(side, 6))
            }
            (Setup::Homes { .. }, Side::White) => 1,
            (Setup::Homes { usual }, Side::Black) => {
                let layout = layout.filter(|layout| self.layouts().contains(layout)).unwrap_or(usual);
                if layout == Layout::Facing { 19 } else { 13 }
            }
        };
        lowest..=lowest + 5
    }

    /// How `side` counts the points.
    #[inline]
    pub(crate) const fn numbering(self, side: Side) -> Numbering {
        match side {
            Side::White => Numbering::AsBoard,
            Side::Black => self.facts().black_numbering,
        }
    }

    /// Turns a board number into the number that `side` counts down from 24 to 1, or back again.
    /// The bar and off stay as they are.
    #[inline]
    pub const fn own_number(self, side: Side, point: u8) -> u8 {
        self.numbering(side).point(point)
    }

    /// Who starts after an opening throw with White's die first; `None` on a tie.
    pub(crate) fn starter(self, dice: Dice) -> Option<Side> {
        let [white, black] = dice.faces();
        let higher = if white > black { Side::White } else { Side::Black };
        (white != black).then_some(match self.facts().opening {
            Opening::HigherPlaysBoth => higher,
            Opening::LowerRollsAfresh => !higher,
        })
    }

    /// Whether the starter plays the opening throw, rather than rolling afresh.
    pub(crate) fn plays_opening_throw(self) -> bool {
        match self.facts().opening {
            Opening::HigherPlaysBoth => true,
            Opening::LowerRollsAfresh => false,
        }
    }

    /// Who rolls after `side` has played, or could not play, `dice`.
    pub fn next_turn(self, side: Side, dice: Dice) -> Side {
        if dice.is_double() && self.facts().doubles_roll_again { side } else { !side }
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
