//! The small values that events and snapshots are made of.

use chrono::{DateTime, TimeDelta};
use serde::{Deserialize, Serialize};

use crate::matchplay;
use crate::rules;
use crate::store::codec::envelope::{Fault, Unpacked};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Side {
    is_black: bool,
}

impl Side {
    pub fn pack(side: rules::Side) -> Side {
        Side { is_black: side == rules::Side::Black }
    }

    pub fn unpack(self) -> rules::Side {
        if self.is_black { rules::Side::Black } else { rules::Side::White }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Score {
    white: u32,
    black: u32,
}

impl Score {
    pub fn pack(score: rules::BySide<u32>) -> Score {
        Score { white: score.white, black: score.black }
    }

    pub fn unpack(self) -> rules::BySide<u32> {
        rules::BySide { white: self.white, black: self.black }
    }
}

/// The points to win, or 0 for money, whose rules are stored apart.
#[derive(Serialize, Deserialize)]
pub struct Length(u32);

impl Length {
    pub fn pack(length: matchplay::Length) -> Length {
        Length(length.number())
    }

    pub fn unpack(self) -> matchplay::Length {
        matchplay::Length::from_number(self.0)
    }
}

/// The two faces as the digits of one number, such as 61.
#[derive(Serialize, Deserialize)]
pub struct Dice(u8);

impl Dice {
    pub fn pack(dice: rules::Dice) -> Dice {
        let [first, second] = dice.faces();
        Dice(first * 10 + second)
    }

    pub fn unpack(self) -> Unpacked<rules::Dice> {
        rules::Dice::new(self.0 / 10, self.0 % 10).ok_or(Fault::Damaged)
    }
}

/// One more than a draw's number, or 0 for none. It is in every other event, so it does without an option's byte.
#[derive(Serialize, Deserialize)]
pub struct Draw(u32);

impl Draw {
    pub fn pack(draw: Option<u32>) -> Draw {
        Draw(draw.map_or(0, |draw| draw + 1))
    }

    pub fn unpack(self) -> Option<u32> {
        self.0.checked_sub(1)
    }
}

/// Milliseconds since 1970.
#[derive(Serialize, Deserialize)]
pub struct Time(i64);

impl Time {
    pub fn pack(time: matchplay::Time) -> Time {
        Time(time.timestamp_millis())
    }

    pub fn unpack(self) -> Unpacked<matchplay::Time> {
        DateTime::from_timestamp_millis(self.0).ok_or(Fault::Damaged)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Milliseconds(i64);

impl Milliseconds {
    pub fn pack(time: TimeDelta) -> Milliseconds {
        Milliseconds(time.num_milliseconds())
    }

    pub fn unpack(self) -> Unpacked<TimeDelta> {
        TimeDelta::try_milliseconds(self.0).ok_or(Fault::Damaged)
    }
}
