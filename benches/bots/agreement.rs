//! How closely analyses agree with GNU Backgammon's, and what they cost beside its.

use std::path::Path;

use kotra::engine::Level;
use kotra::engine::analysis::{self, Decision, Judgement, Totals, Verdict};
use kotra::formats::mat;
use kotra::matchplay::{Event, Time};
use kotra::rules::{BySide, Side, Variant};

use crate::clock::cpu_time;
use crate::estimate::{Estimate, correlation};
use crate::gnubg::{Analysis, Installation, Roll};
use crate::table::{Player, match_to, play_seeded};

/// Ratings are compared in matches with at least so many unforced plays a side.
const FEWEST_PLAYS: u32 = 50;
/// A play that loses this much by GNU Backgammon's reckoning is one that it calls very bad.
const VERY_BAD: f64 = 0.12;

/// Compares the match files in `directory`, or else so many matches between the bots.
pub fn report(gnubg: &Installation, directory: Option<&Path>, matches: u64) {
    let mut agreement = Agreement::default();
    for (name, events) in directory.map_or_else(|| between_bots(matches), files_in) {
        match gnubg.analyse(&events).and_then(|theirs| agreement.add(&events, &theirs)) {
            Some(summary) => println!("{name}: {summary}"),
            None => println!("{name}: left out, since GNU Backgammon does not read it as the same match"),
        }
    }
    agreement.print();
}

fn files_in(directory: &Path) -> Vec<(String, Vec<Event>)> {
    let entries = std::fs::read_dir(directory).expect("the directory can be read");
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "mat"));
    paths.sort();
    let read = |path: &Path| {
        let imported = mat::read(&std::fs::read(path).ok()?, Time::UNIX_EPOCH).ok()?;
        Some((path.file_name()?.display().to_string(), imported.events))
    };
    paths.iter().map(|path| read(path).unwrap_or_else(|| panic!("{} is no match file", path.display()))).collect()
}

fn between_bots(matches: u64) -> Vec<(String, Vec<Event>)> {
    let play = |seed: u64| {
        let length = [5, 7, 3][seed as usize % 3];
        let levels = BySide::new(Level::Medium, [Level::Easy, Level::Strong][seed as usize % 2]);
        let players = BySide::from_fn(|side| Player::Bot(levels[side]));
        let name = format!("{:?} v {:?} to {length}", levels.white, levels.black);
        (name, play_seeded(match_to(length, Variant::Backgammon), players, seed).1)
    };
    (0..matches).map(play).collect()
}

#[derive(Default)]
struct Agreement {
    /// Pairs have our figure first.
    ratings: Vec<(f64, f64)>,
    luck_of_rolls: Vec<(f64, f64)>,
    luck_of_sides: Vec<(f64, f64)>,
    /// Our loss and GNU Backgammon's, for each unforced play.
    losses: Vec<(f32, f64)>,
    seconds: Vec<(f64, f64)>,
}

impl Agreement {
    /// Counts in a match and describes it, unless the two programs see different rolls in it.
    fn add(&mut self, events: &[Event], theirs: &Analysis) -> Option<String> {
        let started = cpu_time();
        let judged = |decision| Some((analysis::judge(&decision)?, decision));
        let ours: Vec<_> = analysis::decisions(events).into_iter().filter_map(judged).collect();
        let seconds = (cpu_time() - started).as_secs_f64();
        for (verdict, roll) in pair_rolls(&ours, &theirs.rolls)? {
            self.luck_of_rolls.extend(verdict.luck.map(f64::from).zip(roll.luck));
            self.losses.extend(verdict.loss.zip(roll.loss));
        }
        self.seconds.push((seconds, theirs.seconds));
        let mut totals = BySide::<Totals>::default();
        ours.iter().for_each(|(verdict, decision)| totals[decision.side].add(decision, verdict));
        let is_long = totals.white.plays.min(totals.black.plays) >= FEWEST_PLAYS;
        let mut summary = format!("{seconds:.1} s v {:.1} s", theirs.seconds);
        for (ours, theirs) in Side::BOTH.map(|side| (totals[side], theirs.totals(side))) {
            self.luck_of_sides.push((ours.luck, theirs.luck));
            self.ratings.extend(ours.pr().zip(theirs.pr()).filter(|_| is_long));
            summary += &format!("\n  {} v {}", describe(&ours), describe(&theirs));
        }
        Some(summary)
    }

    fn print(&self) {
        let (mut distance, mut excess) = (Estimate::default(), Estimate::default());
        for (ours, theirs) in &self.ratings {
            distance.add((ours - theirs).abs());
            excess.add(ours - theirs);
        }
        println!("{} matches", self.seconds.len());
        println!("pr of {} players: {} apart, ours higher by {}", distance.count(), distance.show(2), excess.show(2));
        let [by_roll, by_side] = [&self.luck_of_rolls, &self.luck_of_sides].map(|pairs| correlation(pairs));
        println!("luck correlates at {by_roll:.3} by roll, and at {by_side:.3} by player");
        println!("mistakes or blunders here, of its very bad plays: {}", self.marked(|loss| loss >= VERY_BAD));
        println!("mistakes or blunders here, of its best plays: {}", self.marked(|loss| loss == 0.0));
        let (ours, theirs) = self.seconds.iter().fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
        let dearest = self.seconds.iter().map(|(ours, theirs)| ours / theirs).fold(0.0, f64::max);
        println!("CPU: {ours:.1} s v {theirs:.1} s, a share of {:.3}; {dearest:.3} in the worst match", ours / theirs);
    }

    /// How many of the plays whose loss by GNU Backgammon is `chosen` we call a mistake or a blunder.
    fn marked(&self, chosen: impl Fn(f64) -> bool) -> String {
        let ours: Vec<_> = self.losses.iter().filter(|pair| chosen(pair.1)).map(|pair| Judgement::of(pair.0)).collect();
        let marked = ours.iter().filter(|ours| matches!(ours, Some(Judgement::Mistake | Judgement::Blunder))).count();
        format!("{marked} of {}, {:.2}%", ours.len(), 100.0 * marked as f64 / ours.len() as f64)
    }
}

/// Each roll with both verdicts. GNU Backgammon keeps only some of the rolls that had an illegal play, or none.
fn pair_rolls<'a>(ours: &'a [(Verdict, Decision)], theirs: &'a [Roll]) -> Option<Vec<(&'a Verdict, &'a Roll)>> {
    let (mut theirs, mut pairs) = (theirs.iter().peekable(), Vec::new());
    for (verdict, decision) in ours {
        let Some(mut faces) = decision.dice.map(|dice| dice.faces()) else { continue };
        faces.sort_unstable();
        let identity = (decision.game, decision.side == Side::White, faces);
        match theirs.next_if(|roll| (roll.game, roll.is_white, roll.dice) == identity) {
            Some(roll) => pairs.push((verdict, roll)),
            None if verdict.loss.is_none() && verdict.best != decision.played => {}
            None => return None,
        }
    }
    theirs.next().is_none().then_some(pairs)
}

fn describe(totals: &Totals) -> String {
    let Totals { plays, play_loss, cube_decisions, cube_loss, .. } = totals;
    format!("pr {:5.2} ({play_loss:.3} in {plays}, {cube_loss:.3} in {cube_decisions})", totals.pr().unwrap_or(0.0))
}
