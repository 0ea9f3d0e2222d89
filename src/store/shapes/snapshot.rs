//! A match's state is stored as `[format, [fields]]`, with those that seldom change first.

use chrono::TimeDelta;

use super::FORMAT;
use super::values::{Packed, Storable, storable};
use crate::matchplay::{Automation, Clock, Game, MatchResult, Phase, Seat, Settings, State, Status, Time};
use crate::rules::{Board, BySide, Dice, Side};
use crate::store::{Error, Result};

pub(in crate::store) fn write_snapshot(state: &State) -> String {
    serde_json::to_string(&(FORMAT, state.pack())).expect("the shape has no map keys to refuse")
}

pub(in crate::store) fn read_snapshot(text: &str) -> Result<State> {
    match serde_json::from_str(text) {
        Ok((FORMAT, Packed(state))) => Ok(state),
        Ok((format, _)) => Err(Error::Unreadable(format!("the snapshot has the unknown format {format}"))),
        Err(cause) => Err(Error::Unreadable(format!("the snapshot: {cause}"))),
    }
}

/// Stores a struct as the list of all its fields, in the order given.
macro_rules! storable_fields {
    ($type:ident { $($field:ident: $field_type:ty),+ $(,)? }) => {
        storable!(
            $type as ($(<$field_type as Storable>::Form,)+),
            |value| ($(value.$field.pack(),)+),
            |($($field,)+)| Some($type { $($field: Storable::unpack($field)?),+ })
        );
    };
}

storable_fields!(State {
    settings: Settings,
    creator: Side,
    commitment: Option<[u8; 32]>,
    created_at: Time,
    status: Status,
    result: Option<MatchResult>,
    score: BySide<u32>,
    seats: BySide<Seat>,
    game: Option<Game>,
    clock: Option<Clock>,
    version: u32,
    updated_at: Time,
    last_play: (u32, Time),
    next_draw: u32,
});
storable_fields!(Seat { automation: Automation, entropy: Option<String>, adjustments: u8 });
storable_fields!(Clock { reserve: BySide<TimeDelta>, delay_ends_at: Option<Time>, paused_until: BySide<Option<Time>> });
storable_fields!(Game {
    number: u32,
    crawford: bool,
    board: Board,
    turn: Side,
    phase: Phase,
    dice: Option<Dice>,
    cube_value: u32,
    cube_owner: Option<Side>,
    declined_level: u8,
});

storable!((u32, Time) as (u32, Packed<Time>), |pair| (pair.0, Packed(pair.1)), |(seq, at)| Some((seq, at.0)));

// The phase's name, and the level of a resignation.
storable!(
    Phase as (String, u8),
    |phase| {
        let level = if let Phase::Resignation(level) = *phase { level } else { 0 };
        (crate::names::phase_name(*phase).to_owned(), level)
    },
    |(name, level)| {
        [Phase::Opening, Phase::Roll, Phase::Move, Phase::Double, Phase::Resignation(level), Phase::Over]
            .into_iter()
            .find(|&phase| crate::names::phase_name(phase) == name)
    }
);
