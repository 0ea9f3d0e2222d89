//! A match's state, with the fields that seldom change first: PostgreSQL logs only the part of a row that differs.

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::settings::{Automation, MatchResult, Settings};
use super::values::{Dice, Milliseconds, Score, Side, Time};
use super::words::Status;
use crate::matchplay;
use crate::rules::BySide;
use crate::store::codec::envelope::{Fault, Unpacked};

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
pub struct Snapshot<'a> {
    settings: Settings<'a>,
    creator: Side,
    commitment: Option<[u8; 32]>,
    created_at: Time,
    status: Status<'a>,
    result: Option<MatchResult<'a>>,
    score: Score,
    white_seat: Seat<'a>,
    black_seat: Seat<'a>,
    game: Option<Game>,
    clock: Option<Clock>,
    version: u32,
    updated_at: Time,
    last_play_seq: u32,
    last_play_at: Time,
    next_draw: u32,
}

impl<'a> Snapshot<'a> {
    pub fn pack(state: &'a matchplay::State) -> Self {
        let matchplay::State {
            ref settings,
            creator,
            commitment,
            status,
            result,
            score,
            ref seats,
            game,
            clock,
            version,
            created_at,
            updated_at,
            last_play: (last_play_seq, last_play_at),
            next_draw,
            renewed_at: _,
            voided: _,
        } = *state;
        Snapshot {
            settings: Settings::pack(settings),
            creator: Side::pack(creator),
            commitment,
            created_at: Time::pack(created_at),
            status: Status::pack(status),
            result: result.map(MatchResult::pack),
            score: Score::pack(score),
            white_seat: Seat::pack(&seats.white),
            black_seat: Seat::pack(&seats.black),
            game: game.map(Game::pack),
            clock: clock.map(Clock::pack),
            version,
            updated_at: Time::pack(updated_at),
            last_play_seq,
            last_play_at: Time::pack(last_play_at),
            next_draw,
        }
    }

    pub fn unpack(self) -> Unpacked<matchplay::State> {
        Ok(matchplay::State {
            settings: self.settings.unpack()?,
            creator: self.creator.unpack(),
            commitment: self.commitment,
            status: self.status.unpack()?,
            result: self.result.map(MatchResult::unpack).transpose()?,
            score: self.score.unpack(),
            seats: BySide { white: self.white_seat.unpack(), black: self.black_seat.unpack() },
            game: self.game.map(Game::unpack).transpose()?,
            clock: self.clock.map(Clock::unpack).transpose()?,
            version: self.version,
            created_at: self.created_at.unpack()?,
            updated_at: self.updated_at.unpack()?,
            last_play: (self.last_play_seq, self.last_play_at.unpack()?),
            next_draw: self.next_draw,
            renewed_at: None,
            voided: false,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Seat<'a> {
    automation: Automation,
    entropy: Option<&'a str>,
    adjustments: u8,
}

impl<'a> Seat<'a> {
    fn pack(seat: &'a matchplay::Seat) -> Self {
        let matchplay::Seat { automation, ref entropy, adjustments, is_yet_to_play: _ } = *seat;
        Seat { automation: Automation::pack(automation), entropy: entropy.as_deref(), adjustments }
    }

    fn unpack(self) -> matchplay::Seat {
        let Seat { automation, entropy, adjustments } = self;
        let (automation, entropy) = (automation.unpack(), entropy.map(str::to_owned));
        matchplay::Seat { automation, entropy, adjustments, ..matchplay::Seat::default() }
    }
}

#[derive(Serialize, Deserialize)]
struct Game {
    number: u32,
    crawford: bool,
    board: Board,
    turn: Side,
    phase: Phase,
    dice: Option<Dice>,
    cube_value: u32,
    cube_owner: Option<Side>,
    declined_level: u8,
}

impl Game {
    fn pack(game: matchplay::Game) -> Game {
        let matchplay::Game { number, crawford, board, turn, phase, dice, cube_value, cube_owner, declined_level } =
            game;
        Game {
            number,
            crawford,
            board: Board::pack(&board),
            turn: Side::pack(turn),
            phase: Phase::pack(phase),
            dice: dice.map(Dice::pack),
            cube_value,
            cube_owner: cube_owner.map(Side::pack),
            declined_level,
        }
    }

    fn unpack(self) -> Unpacked<matchplay::Game> {
        Ok(matchplay::Game {
            number: self.number,
            crawford: self.crawford,
            board: self.board.unpack()?,
            turn: self.turn.unpack(),
            phase: self.phase.unpack()?,
            dice: self.dice.map(Dice::unpack).transpose()?,
            cube_value: self.cube_value,
            cube_owner: self.cube_owner.map(Side::unpack),
            declined_level: self.declined_level,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Phase(u8);

impl Phase {
    /// An offer to resign is this plus its level.
    const RESIGNATION: u8 = 10;

    fn pack(phase: matchplay::Phase) -> Phase {
        Phase(match phase {
            matchplay::Phase::Opening => 0,
            matchplay::Phase::Roll => 1,
            matchplay::Phase::Move => 2,
            matchplay::Phase::Double => 3,
            matchplay::Phase::Over => 4,
            matchplay::Phase::Resignation(level) => Phase::RESIGNATION + level,
        })
    }

    fn unpack(self) -> Unpacked<matchplay::Phase> {
        match self.0 {
            0 => Ok(matchplay::Phase::Opening),
            1 => Ok(matchplay::Phase::Roll),
            2 => Ok(matchplay::Phase::Move),
            3 => Ok(matchplay::Phase::Double),
            4 => Ok(matchplay::Phase::Over),
            number @ Phase::RESIGNATION.. => Ok(matchplay::Phase::Resignation(number - Phase::RESIGNATION)),
            _ => Err(Fault::Damaged),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Clock {
    white_reserve: Milliseconds,
    black_reserve: Milliseconds,
    delay_ends_at: Option<Time>,
    white_paused_until: Option<Time>,
    black_paused_until: Option<Time>,
}

impl Clock {
    fn pack(clock: matchplay::Clock) -> Clock {
        let matchplay::Clock { reserve, delay_ends_at, paused_until } = clock;
        Clock {
            white_reserve: Milliseconds::pack(reserve.white),
            black_reserve: Milliseconds::pack(reserve.black),
            delay_ends_at: delay_ends_at.map(Time::pack),
            white_paused_until: paused_until.white.map(Time::pack),
            black_paused_until: paused_until.black.map(Time::pack),
        }
    }

    fn unpack(self) -> Unpacked<matchplay::Clock> {
        let time = |time: Option<Time>| time.map(Time::unpack).transpose();
        Ok(matchplay::Clock {
            reserve: BySide { white: self.white_reserve.unpack()?, black: self.black_reserve.unpack()? },
            delay_ends_at: time(self.delay_ends_at)?,
            paused_until: BySide { white: time(self.white_paused_until)?, black: time(self.black_paused_until)? },
        })
    }
}
