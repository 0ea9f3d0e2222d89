//! What kind of game a board shows, so that a player can see where they lose most.

use crate::engine::endgame;
use crate::rules::{BAR, Board, Position, Side, Variant};

/// Neither side has used more than about three rolls.
const OPENING_PIPS: u32 = 140;
/// In long nardy, so many checkers have yet to leave each head.
const OPENING_HEAD: u8 = 11;
/// With two anchors, a side this far behind has no other plan.
const BACK_GAME_DEFICIT: u32 = 40;
/// So many checkers within reach of the home are enough for an attack.
const BLITZ_CHECKERS: u8 = 8;
const PRIME: u8 = 5;

/// A kind of position. Most have the same name for both sides, as the holder's and the runner's game is `Holding`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GamePhase {
    /// The first few rolls; in the Icelandic games, until the first capture.
    Opening,
    /// A side with no anchor is on the bar, against three points and more to come.
    Blitz,
    /// A checker is behind five points in a row, or each side is behind four.
    Prime,
    /// A side keeps an anchor against one that has escaped, or both keep an advanced one.
    Holding,
    /// A side far behind has two anchors.
    BackGame,
    /// None of the others.
    Middle,
    /// The decider is home, and the sides can still meet.
    BearingIn,
    /// The sides have passed each other, and the decider is not home.
    Race,
    /// The sides have passed each other, and the decider is home.
    Bearoff,
    /// In the Icelandic games, neither side has more than three checkers.
    Endgame,
    /// In the Icelandic games, a side has only one.
    LastChecker,
}

impl GamePhase {
    /// Those that a variant has, roughly in the order of a game.
    pub fn all_in(variant: Variant) -> &'static [GamePhase] {
        use GamePhase::*;
        match variant {
            Variant::Backgammon => &[Opening, Blitz, Prime, Holding, BackGame, Middle, BearingIn, Race, Bearoff],
            Variant::LongNardy => &[Opening, Prime, Middle, BearingIn, Race, Bearoff],
            Variant::Icelandic | Variant::IcelandicTraditional => &[Opening, Middle, Endgame, LastChecker],
        }
    }

    /// The phase of a board, as `decider` sees it.
    pub fn of(variant: Variant, board: &Board, decider: Side) -> GamePhase {
        let [own, other] = [decider, !decider].map(|side| Army { variant, board, side });
        let with_contact = match variant {
            Variant::Backgammon => in_backgammon,
            Variant::LongNardy => in_nardy,
            Variant::Icelandic | Variant::IcelandicTraditional => return in_a_chase(own, other),
        };
        let has_contact = Position { variant, board: *board, turn: decider }.routes_cross();
        match (has_contact, own.rearmost() <= 6) {
            (false, true) => GamePhase::Bearoff,
            (false, false) => GamePhase::Race,
            (true, true) => GamePhase::BearingIn,
            (true, false) => with_contact(own, other),
        }
    }
}

fn in_backgammon(own: Army, other: Army) -> GamePhase {
    let either = |is_so: &dyn Fn(Army, Army) -> bool| is_so(own, other) || is_so(other, own);
    let attacks = |attacker: Army, defender: Army| {
        let has_material = attacker.points(1..=6) >= 3 && attacker.checkers(1..=11) >= BLITZ_CHECKERS;
        // One checker behind a prime is being contained, and no longer attacked.
        let least_on_bar = if attacker.wall(2) >= PRIME { 2 } else { 1 };
        has_material && defender.points(19..=24) == 0 && defender.on(BAR) >= least_on_bar
    };
    let has_advanced_anchor = |army: Army| (18..=22).contains(&army.rearmost()) && army.on(army.rearmost()) >= 2;
    if either(&|back, front| back.points(19..=24) >= 2 && back.pips() >= front.pips() + BACK_GAME_DEFICIT) {
        GamePhase::BackGame
    } else if either(&attacks) {
        GamePhase::Blitz
    } else if either(&|army, _| army.wall(2) >= PRIME) || own.wall(2).min(other.wall(2)) >= PRIME - 1 {
        GamePhase::Prime
    } else if either(&|holder, runner| holder.points(18..=24) > 0 && runner.rearmost() <= 16) {
        GamePhase::Holding
    } else if !either(&|army, _| army.pips() < OPENING_PIPS || army.points(1..=6) > 2) {
        GamePhase::Opening
    } else if has_advanced_anchor(own) && has_advanced_anchor(other) {
        GamePhase::Holding
    } else {
        GamePhase::Middle
    }
}

fn in_nardy(own: Army, other: Army) -> GamePhase {
    if own.on(24).min(other.on(24)) >= OPENING_HEAD {
        GamePhase::Opening
    } else if own.wall(1).max(other.wall(1)) >= PRIME {
        GamePhase::Prime
    } else {
        GamePhase::Middle
    }
}

fn in_a_chase(own: Army, other: Army) -> GamePhase {
    let (own_checkers, others) = (own.checkers(1..=24), other.checkers(1..=24));
    if own_checkers.min(others) == 1 {
        GamePhase::LastChecker
    } else if own_checkers.max(others) <= endgame::MOST_CHECKERS {
        GamePhase::Endgame
    } else if own_checkers.min(others) == own.variant.checkers() {
        GamePhase::Opening
    } else {
        GamePhase::Middle
    }
}

/// One side's checkers, by its own numbers.
#[derive(Clone, Copy)]
struct Army<'a> {
    variant: Variant,
    board: &'a Board,
    side: Side,
}

impl Army<'_> {
    fn on(self, point: u8) -> u8 {
        self.board.count(self.side, self.variant.own_number(self.side, point))
    }

    fn checkers(self, points: impl Iterator<Item = u8>) -> u8 {
        points.map(|point| self.on(point)).sum()
    }

    /// How many of `points` hold two checkers or more.
    fn points(self, points: impl Iterator<Item = u8>) -> usize {
        points.filter(|&point| self.on(point) >= 2).count()
    }

    fn rearmost(self) -> u8 {
        (1..=BAR).rfind(|&point| self.on(point) > 0).unwrap_or(0)
    }

    fn pips(self) -> u32 {
        self.variant.pips(self.board, self.side).unwrap_or(0)
    }

    /// The most points in a row, each with so many `checkers`, that the opponent's last checker has yet to pass.
    fn wall(self, checkers: u8) -> u8 {
        let opponent = Army { side: !self.side, ..self };
        let is_held = |point| self.board.count(self.side, self.variant.own_number(opponent.side, point)) >= checkers;
        let runs = (1..opponent.rearmost()).scan(0, |run, point| {
            *run = if is_held(point) { *run + 1 } else { 0 };
            Some(*run)
        });
        runs.max().unwrap_or(0)
    }
}
