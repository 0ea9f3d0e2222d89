//! Format 2: a list of extras, and then an event or a snapshot in format 1.
//!
//! An extra is a field that format 1 has no place for, and is left out at its default. What has no extra is stored in
//! format 1. A new field takes a variant of [`Extra`], a line that lists it and an arm that applies it.

use serde::{Deserialize, Serialize};

use super::envelope::{Fault, Unpacked, open, parse_start, seal, unknown_format};
use super::format1::{self, Side, Time};
use crate::matchplay::{Cube, MoneyRules, Settings, State};
use crate::rules::{self, BySide};

const NUMBER: u8 = 2;

/// An extra is stored as its place in this list, so a new one goes just before `Newer`.
#[derive(Serialize, Deserialize)]
enum Extra {
    ExpiresInSeconds(u32),
    RenewedAt(Time),
    AutoBearoff(Side),
    YetToPlay(Side),
    /// No part of the state: it follows from no event, and nobody may see it.
    RollsNext(Side),
    StartCube(u32, Option<Side>),
    Voided,
    MoneyRules {
        jacoby: bool,
        beavers: bool,
    },
    MaxCube(u32),
    /// Any later place in the list.
    #[serde(other)]
    Newer,
}

#[derive(Default)]
pub(super) struct Extras(Vec<Extra>);

impl Extras {
    pub fn of_settings(settings: &Settings) -> Extras {
        let mut extras = Vec::new();
        extras.extend(settings.expires_in_seconds.map(Extra::ExpiresInSeconds));
        let cube = settings.start.and_then(|start| start.cube);
        extras.extend(cube.map(|cube| Extra::StartCube(cube.value, cube.owner.map(Side::pack))));
        let MoneyRules { jacoby, beavers } = settings.terms.length.money_rules();
        extras.extend((jacoby || beavers).then_some(Extra::MoneyRules { jacoby, beavers }));
        extras.extend(settings.max_cube.map(Extra::MaxCube));
        Extras(extras)
    }

    pub fn of_state(state: &State, rolls_next: BySide<bool>) -> Extras {
        let Extras(mut extras) = Extras::of_settings(&state.settings);
        extras.extend(state.renewed_at.map(|at| Extra::RenewedAt(Time::pack(at))));
        extras.extend(state.voided.then_some(Extra::Voided));
        for side in rules::Side::BOTH {
            let (seat, packed) = (&state.seats[side], Side::pack(side));
            extras.extend(seat.automation.bearoff.then_some(Extra::AutoBearoff(packed)));
            extras.extend(seat.is_yet_to_play.then_some(Extra::YetToPlay(packed)));
            extras.extend(rolls_next[side].then_some(Extra::RollsNext(packed)));
        }
        Extras(extras)
    }

    pub fn apply_to_settings(self, settings: &mut Settings) -> Unpacked<()> {
        self.0.into_iter().try_for_each(|extra| extra.apply_to_settings(settings))
    }

    pub fn apply_to_state(self, state: &mut State) -> Unpacked<()> {
        self.0.into_iter().try_for_each(|extra| extra.apply_to_state(state))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn rolls_next(&self) -> BySide<bool> {
        let is_of = |side, extra: &Extra| matches!(extra, Extra::RollsNext(packed) if packed.unpack() == side);
        BySide::from_fn(|side| self.0.iter().any(|extra| is_of(side, extra)))
    }

    /// The bytes of `content`, which is of format 1, with these extras.
    pub fn seal(self, content: &impl Serialize) -> Vec<u8> {
        if self.is_empty() { seal(format1::NUMBER, content) } else { seal(NUMBER, &(self.0, content)) }
    }

    /// The extras of bytes in either format, and their content in format 1.
    pub fn open(bytes: &[u8]) -> Unpacked<(Extras, &[u8])> {
        let (count, mut rest) = match open(bytes)? {
            (format1::NUMBER, content) => (0, content),
            (NUMBER, content) => parse_start::<u32>(content)?,
            (other, _) => return Err(unknown_format(other)),
        };
        let mut extras = Vec::new();
        for _ in 0..count {
            match parse_start(rest)? {
                (Extra::Newer, _) => return Err(Fault::Newer),
                (extra, after) => {
                    extras.push(extra);
                    rest = after;
                }
            }
        }
        Ok((Extras(extras), rest))
    }
}

impl Extra {
    fn apply_to_settings(self, settings: &mut Settings) -> Unpacked<()> {
        match self {
            Extra::ExpiresInSeconds(seconds) => settings.expires_in_seconds = Some(seconds),
            Extra::StartCube(value, owner) => {
                let start = settings.start.as_mut().ok_or(Fault::Damaged)?;
                start.cube = Some(Cube { value, owner: owner.map(Side::unpack) });
            }
            Extra::MoneyRules { jacoby, beavers } => {
                settings.terms.length = settings.terms.length.with_rules(MoneyRules { jacoby, beavers });
            }
            Extra::MaxCube(most) => settings.max_cube = Some(most),
            _ => return Err(Fault::Damaged),
        }
        Ok(())
    }

    fn apply_to_state(self, state: &mut State) -> Unpacked<()> {
        match self {
            Extra::RenewedAt(at) => state.renewed_at = Some(at.unpack()?),
            Extra::AutoBearoff(side) => state.seats[side.unpack()].automation.bearoff = true,
            Extra::YetToPlay(side) => state.seats[side.unpack()].is_yet_to_play = true,
            Extra::Voided => state.voided = true,
            Extra::RollsNext(_) => {}
            of_settings => of_settings.apply_to_settings(&mut state.settings)?,
        }
        Ok(())
    }
}
