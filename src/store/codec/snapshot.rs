//! A match's state, with the fields that seldom change first: PostgreSQL logs only the part of a row that differs.

use chrono::TimeDelta;

use super::storable::{Form, Storable, storable, storable_fields};
use super::{decode, encode};
use crate::matchplay::{Automation, Clock, Game, MatchResult, Phase, Seat, Settings, State, Status, Time};
use crate::rules::{Board, BySide, Dice, Side};
use crate::store::Result;

pub(in crate::store) fn write_snapshot(state: &State) -> Vec<u8> {
    encode(&state.pack())
}

pub(in crate::store) fn read_snapshot(bytes: &[u8]) -> Result<State> {
    decode(bytes, || "the snapshot".to_owned(), State::unpack)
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

storable!((u32, Time) as (u32, i64), |pair| (pair.0, pair.1.pack()), |(seq, at)| Some((seq, Time::unpack(at)?)));

impl Storable for Phase {
    type Form = u8;

    fn pack(&self) -> u8 {
        match *self {
            Phase::Opening => 0,
            Phase::Roll => 1,
            Phase::Move => 2,
            Phase::Double => 3,
            Phase::Over => 4,
            Phase::Resignation(level) => 10 + level,
        }
    }

    fn unpack(number: u8) -> Option<Phase> {
        let plain = [Phase::Opening, Phase::Roll, Phase::Move, Phase::Double, Phase::Over];
        plain.get(usize::from(number)).copied().or(number.checked_sub(10).map(Phase::Resignation))
    }
}
