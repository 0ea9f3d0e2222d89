//! Format 1 of a rollout: its question, and the sums of its trials.

use serde::{Deserialize, Serialize};

use super::analysis1::Situation;
use super::analysis2::CubeRules;
use super::envelope::{Fault, Unpacked, parse, seal};
use super::format1::{Board, Dice, Variant};
use crate::domain::analysis::RolloutWork;
use crate::engine::rollout::{self, Rollout};
use crate::rules::Position;

pub const NUMBER: u8 = 1;

#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "'de: 'a"))]
struct Work<'a> {
    engine: u16,
    variant: Variant<'a>,
    situation: Situation,
    rules: CubeRules,
    /// Each play is known by the board that it leaves.
    plays: Option<(Dice, Vec<Board>)>,
    played: Option<Board>,
    wanted_trials: u32,
    trials: u32,
    tallies: Vec<Tally>,
}

#[derive(Serialize, Deserialize)]
struct Tally {
    equity: f64,
    squares: f64,
    chances: [f64; 6],
}

pub fn write(work: &RolloutWork) -> Vec<u8> {
    let RolloutWork { engine, wanted_trials, played, rollout: Rollout { situation, ref plays, trials, ref tallies } } =
        *work;
    let tally = |&rollout::Tally { equity, squares, chances }| Tally { equity, squares, chances };
    let work = Work {
        engine,
        variant: Variant::pack(situation.position.variant()),
        situation: Situation::pack(situation),
        rules: CubeRules::pack(&situation),
        plays: plays
            .as_ref()
            .map(|(dice, plays)| (Dice::pack(*dice), plays.iter().map(|play| Board::pack(play.board())).collect())),
        played: played.as_ref().map(Board::pack),
        wanted_trials,
        trials,
        tallies: tallies.iter().map(tally).collect(),
    };
    seal(NUMBER, &work)
}

pub fn read(content: &[u8]) -> Unpacked<RolloutWork> {
    let work: Work = parse(content)?;
    let situation = work.rules.apply_to(work.situation.unpack(work.variant.unpack()?)?);
    let Position { variant, board, turn } = situation.position;
    let position = Position::new(variant, board, turn).map_err(|_| Fault::Damaged)?;
    let plays = |(dice, boards): (Dice, Vec<Board>)| {
        let dice = dice.unpack()?;
        let legal = position.plays(dice);
        let play = |board: Board| {
            let board = board.unpack()?;
            legal.iter().find(|play| *play.board() == board).cloned().ok_or(Fault::Damaged)
        };
        Ok((dice, boards.into_iter().map(play).collect::<Unpacked<_>>()?))
    };
    let tally = |Tally { equity, squares, chances }| rollout::Tally { equity, squares, chances };
    let tallies = work.tallies.into_iter().map(tally).collect();
    Ok(RolloutWork {
        engine: work.engine,
        wanted_trials: work.wanted_trials,
        played: work.played.map(Board::unpack).transpose()?,
        rollout: Rollout { situation, plays: work.plays.map(plays).transpose()?, trials: work.trials, tallies },
    })
}
