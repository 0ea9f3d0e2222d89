//! Seeded matches in which both sides send any command at random, with the promises checked throughout.

use chrono::TimeDelta;
use kotra::matchplay::{
    Action, Automation, ClockSettings, Command, DiceSource, Length, MatchEnd, Phase, Settings, State, audit,
};
use kotra::rules::{BAR, Dice, Leg, OFF, Side, Variant};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::generator::{Random, check_roll, check_tree};
use crate::table::{JOIN, SECRET, Table};

const SEEDS: u64 = 3;

/// A well-formed command of every kind, each with how often it should be chosen when it succeeds.
fn candidates(table: &Table, side: Side, random: &mut Random) -> [(Action, Command, u32); 14] {
    let state = &table.state;
    let thrown = Dice::new(random.random_range(1..=6), random.random_range(1..=6));
    let plays =
        state.position().zip(state.game.and_then(|game| game.dice)).map(|(position, dice)| position.plays(dice));
    let legs =
        plays.as_ref().and_then(|plays| plays.choose(random)).map(|play| play.steps().iter().map(Leg::from).collect());
    let automation = Automation { roll: !state.seats[side].automation.roll, forced: random.random(), bearoff: false };
    [
        (Action::Join, JOIN, 100),
        (Action::Roll, Command::Roll(thrown.filter(|_| state.settings.dice_source == DiceSource::Manual)), 1000),
        (Action::Move, Command::Move(legs.unwrap_or_default()), 1000),
        (Action::Double, Command::Double, 40),
        (Action::Take, Command::Take, 300),
        (Action::Drop, Command::Drop, 100),
        (Action::Resign, Command::Resign(None), 4),
        (Action::AcceptResignation, Command::AcceptResignation, 100),
        (Action::DeclineResignation, Command::DeclineResignation, 300),
        (Action::Forfeit, Command::Forfeit, 0),
        (Action::Cancel, Command::Cancel, 0),
        (Action::Entropy, Command::Entropy(random.random::<u32>().to_string()), 20),
        (Action::Automate, Command::Automate(automation), 20),
        (Action::GiveTime, Command::GiveTime(random.random_range(1..1000)), 20),
    ]
}

/// The commands that succeed now, having checked that `actions` names exactly those.
fn successes(table: &Table, random: &mut Random) -> Vec<(Side, Command, u32)> {
    let mut found = Vec::new();
    for side in Side::BOTH {
        let listed = table.state.actions(side, table.now);
        for (action, command, weight) in candidates(table, side, random) {
            let answer = table.ask(side, &command);
            assert_eq!(answer.is_ok(), listed.contains(&action), "{side}: {action:?} {answer:?} {:?}", table.state);
            found.extend(answer.ok().map(|_| (side, command, weight)));
        }
    }
    found
}

fn check_game(table: &Table, random: &mut Random) {
    let (Some(position), Some(game)) = (table.state.position(), table.state.game) else { return };
    for side in Side::BOTH {
        assert_eq!((OFF..=BAR).map(|point| game.board.count(side, point)).sum::<u8>(), position.variant().checkers());
    }
    let deciding = [Action::Roll, Action::Move, Action::Take, Action::AcceptResignation];
    let can_act = |side| table.state.actions(side, table.now).iter().any(|action| deciding.contains(action));
    let awaited = table.state.waiting_for().unwrap();
    assert!(can_act(awaited) && !can_act(!awaited));
    if let (Phase::Move, Some(dice)) = (game.phase, game.dice) {
        check_roll(&position, dice, random);
        if !dice.is_double() || position.plays(dice).len() < 6 {
            check_tree(&position, dice);
        }
    }
}

fn play_match(variant: Variant, seed: u64) {
    let mut random = Random::seed_from_u64(seed);
    let mut settings = Settings::new(variant);
    (settings.terms.length, settings.terms.use_cube) = (Length::Match(random.random_range(2..=3)), variant.is_race());
    settings.dice_source = if seed.is_multiple_of(2) { DiceSource::Server } else { DiceSource::Manual };
    settings.terms.clock =
        (seed % 3 != 1).then_some(ClockSettings { delay_seconds: 3600, reserve_seconds: 999_999, vacations: true });
    let mut table = Table::open(settings).unwrap();
    while !table.state.is_over() {
        check_game(&table, &mut random);
        let choices = successes(&table, &mut random);
        let (side, command, _) = choices.choose_weighted(&mut random, |choice| choice.2).unwrap().clone();
        table.send(side, command);
        table.wait(TimeDelta::seconds(random.random_range(0..4000)));
        if random.random_bool(0.05) {
            let until = table.now + TimeDelta::hours(random.random_range(-2..5));
            table.send(side, Command::Vacation(Some(until)));
        }
    }
    let result = table.state.result.unwrap();
    assert_eq!(result.reason, MatchEnd::Score);
    let has_won = |side| table.state.score[side] >= settings.terms.length.number();
    assert!(has_won(result.winner) && !has_won(!result.winner));
    assert!(successes(&table, &mut random).is_empty());
    assert!(table.events.iter().map(|event| event.seq).eq(1..=table.state.version));
    assert_eq!(State::replay(&table.events), Some(table.state));
    assert_eq!(audit(&table.events, &SECRET), Ok(()));
}

#[test]
fn icelandic_matches_keep_every_promise() {
    (0..SEEDS).for_each(|seed| play_match(Variant::Icelandic, seed));
}

#[test]
fn traditional_icelandic_matches_keep_every_promise() {
    (0..SEEDS).for_each(|seed| play_match(Variant::IcelandicTraditional, seed));
}

#[test]
fn backgammon_matches_keep_every_promise() {
    (0..SEEDS).for_each(|seed| play_match(Variant::Backgammon, seed));
}

#[test]
fn long_nardy_matches_keep_every_promise() {
    (0..SEEDS).for_each(|seed| play_match(Variant::LongNardy, seed));
}
