//! The two rule sets, as the solver needs them. `check` holds its results against the referee's own rules.

use kotra::engine::points::advance;
use kotra::rules::Variant;

/// A roll, or all the rolls that give the same steps.
pub struct Roll {
    /// How many of the 36 throws it is.
    pub ways: u8,
    pub rolls_again: bool,
    /// Each order in which its steps can be made.
    pub orders: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Game {
    Icelandic,
    IcelandicTraditional,
}

impl Game {
    pub fn variant(self) -> Variant {
        match self {
            Game::Icelandic => Variant::Icelandic,
            Game::IcelandicTraditional => Variant::IcelandicTraditional,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Game::Icelandic => "icelandic",
            Game::IcelandicTraditional => "icelandic_traditional",
        }
    }

    /// The rolls of a side with so many checkers, those that take most memory to work out first.
    pub fn rolls(self, checkers: u32) -> Vec<Roll> {
        let steps_of_double = |die| match (checkers, die, self) {
            (1, 1 | 6, Game::Icelandic) => 1,
            (1, 1 | 6, Game::IcelandicTraditional) => 2,
            (1, _, _) => 0,
            (_, 6, _) => 4,
            _ => 2,
        };
        let double = |die| Roll { ways: 1, rolls_again: true, orders: vec![vec![die; steps_of_double(die)]] };
        let other = |ways, orders| Roll { ways, rolls_again: false, orders };
        let singles = [other(8, vec![vec![6]]), other(8, vec![vec![1]]), other(12, vec![vec![]])];
        [other(2, vec![vec![6, 1], vec![1, 6]])].into_iter().chain((1..=6).rev().map(double)).chain(singles).collect()
    }

    /// Whether a checker that lands on its own side slides on, where otherwise it may not land there.
    pub fn slides(self) -> bool {
        self == Game::IcelandicTraditional
    }

    /// Whether a last checker on `prey` is safe between two of `hunters`.
    pub fn is_flanked(self, prey: u32, hunters: u32) -> bool {
        let flanks = advance(prey, 1) | advance(prey, 23);
        self == Game::IcelandicTraditional && hunters & flanks == flanks
    }

    /// Where a checker on `point` goes on becoming its side's last.
    pub fn refuge(self, point: u32, hunters: u32) -> u32 {
        match self {
            Game::IcelandicTraditional => point,
            Game::Icelandic => (0..=12)
                .flat_map(|distance| [advance(point, distance), advance(point, 24 - distance)])
                .find(|refuge| refuge & CORNERS & !hunters != 0)
                .expect("six checkers cannot fill eight corners"),
        }
    }
}

const CORNERS: u32 = 0b100001_100001_100001_100001;

/// How far `die` takes a last checker from `point`: a 1 to the next corner, and a 6 to the one after.
pub fn last_checkers_step(point: u32, die: u32) -> u32 {
    let corners = (1..24).filter(|&distance| advance(point, distance) & CORNERS != 0);
    corners.take(if die == 1 { 1 } else { 2 }).last().expect("there are corners ahead")
}
