//! GNU Backgammon at 2-ply, as a judge and as an opponent. It never teaches.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Stdio};

use kotra::engine::analysis::Totals;
use kotra::engine::{Situation, throw};
use kotra::formats::{ids, mat};
use kotra::matchplay::{Command, Event, Phase, State};
use kotra::rules::{BySide, Dice, Leg, Side, Variant};
use rand::Rng;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const SCRIPT: &str = include_str!("inside_gnubg.py");
const MARK: &str = "answer: ";

/// Where the program is, and where its analyses are kept.
#[derive(clap::Args)]
pub struct Installation {
    /// GNU Backgammon, built with Python
    #[arg(long, global = true, default_value = "/usr/games/gnubg")]
    gnubg: PathBuf,
    /// Where its analyses are kept, so that it judges each match once
    #[arg(long, global = true, default_value = "target/gnubg")]
    cache: PathBuf,
}

/// Its analysis of one match.
#[derive(Deserialize)]
pub struct Analysis {
    /// The CPU time that it took.
    pub seconds: f64,
    pub rolls: Vec<Roll>,
    white: Sums,
    black: Sums,
}

/// Its rollout of a play.
#[derive(Deserialize)]
pub struct RolledOut {
    pub equity: f64,
    pub standard_error: f64,
    pub seconds: f64,
}

/// Its verdict on one roll.
#[derive(Deserialize)]
pub struct Roll {
    pub game: u32,
    pub is_white: bool,
    /// The lower first.
    pub dice: [u8; 2],
    pub loss: Option<f64>,
    pub luck: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
struct Sums {
    plays: u32,
    cube_decisions: u32,
    play_loss: f64,
    cube_loss: f64,
    luck: f64,
}

impl Analysis {
    /// A side's counts, losses and luck.
    pub fn totals(&self, side: Side) -> Totals {
        let Sums { plays, cube_decisions, play_loss, cube_loss, luck } = BySide::new(self.white, self.black)[side];
        Totals { plays, cube_decisions, play_loss, cube_loss, luck, ..Totals::default() }
    }
}

impl Installation {
    /// Its analysis of a history; `None` if the match cannot be written for it, or it fails on the match.
    pub fn analyse(&self, events: &[Event]) -> Option<Analysis> {
        let text = mat::write(events, BySide::new("White", "Black")).ok()?;
        let file = self.cache.join(hex::encode(&Sha256::digest(&text)[..8])).with_extension("mat");
        let kept = file.with_extension("json");
        if !kept.exists() {
            let mut program = self.start();
            std::fs::write(&file, text).expect("the cache can be written");
            // It does not read a session's rules from the file.
            let rules = State::replay(events.first())?.settings.terms.length.money_rules();
            let question = json!({ "ask": "analyse", "file": file, "jacoby": rules.jacoby, "beavers": rules.beavers });
            let answer: Value = program.ask(&question)?;
            std::fs::write(&kept, answer.to_string()).expect("the cache can be written");
        }
        serde_json::from_slice(&std::fs::read(kept).ok()?).ok()
    }

    /// An opening play for money, cubeful, with plays at 0-ply and variance reduction.
    pub fn roll_out(&self, dice: Dice, play: &str, trials: u32, cube_plies: u8) -> RolledOut {
        let question = json!({ "ask": "roll_out", "dice": dice.faces(), "play": play, "trials": trials, "cube_plies": cube_plies });
        self.start().ask(&question).expect("it can roll a play out")
    }

    pub fn start(&self) -> Gnubg {
        let script = self.cache.join("inside_gnubg.py");
        std::fs::create_dir_all(&self.cache)
            .and_then(|()| std::fs::write(&script, SCRIPT))
            .expect("the cache can be written");
        let mut command = std::process::Command::new(&self.gnubg);
        command.args(["--tty", "--quiet", "--no-rc", "--python"]).arg(script);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("GNU Backgammon is installed");
        Gnubg { output: BufReader::new(child.stdout.take().expect("it is piped")), child }
    }
}

/// The program, running.
pub struct Gnubg {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Gnubg {
    /// Its command for the side awaited, in a backgammon match with manual dice.
    pub fn command(&mut self, state: &State, rng: &mut impl Rng) -> Command {
        let (game, situation) = state.game.zip(Situation::of(state)).expect("a side is awaited");
        match game.phase {
            Phase::Move => {
                let points: Vec<u8> = self.ask_about("play", state);
                let point = |own| Variant::Backgammon.own_number(game.turn, own);
                let steps = points.as_chunks().0.iter().filter(|&&[from, _]| from > 0);
                Command::Move(steps.map(|&[from, to]| Leg::written(point(from), point(to))).collect())
            }
            Phase::Double => {
                let mut before = state.clone();
                before.game.as_mut().expect("a game is on").phase = Phase::Roll;
                let [_, take, drop]: [f32; 3] = self.ask_about("cube", &before);
                if take < drop { Command::Take } else { Command::Drop }
            }
            Phase::Roll if situation.may_double() && self.doubles(state) => Command::Double,
            _ => Command::Roll(Some(throw(rng))),
        }
    }

    fn doubles(&mut self, state: &State) -> bool {
        let [no_double, take, drop]: [f32; 3] = self.ask_about("cube", state);
        take.min(drop) >= no_double
    }

    fn ask_about<T: DeserializeOwned>(&mut self, what: &str, state: &State) -> T {
        let (game, match_id) = state.game.zip(ids::gnubg_match_id(state)).expect("a game of backgammon is on");
        let id = format!("{}:{match_id}", ids::gnubg_position_id(&game.board, game.turn));
        self.ask(&json!({ "ask": what, "id": id })).unwrap_or_else(|| panic!("GNU Backgammon has no {what} for {id}"))
    }

    fn ask<T: DeserializeOwned>(&mut self, question: &Value) -> Option<T> {
        writeln!(self.child.stdin.as_mut()?, "{question}").ok()?;
        let mut lines = (&mut self.output).split(b'\n').map_while(Result::ok);
        lines.find_map(|line| Some(serde_json::from_slice(line.strip_prefix(MARK.as_bytes())?)))?.ok()
    }
}

impl Drop for Gnubg {
    fn drop(&mut self) {
        // Waiting closes its input, at the end of which it exits.
        let _ = self.child.wait();
    }
}
