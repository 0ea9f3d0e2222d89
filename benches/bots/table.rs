//! Players, and matches between them under the same referee as a served match. The tests share this file.

use kotra::engine::{self, Level};
use kotra::matchplay::{Automation, Command, DiceSource, Event, Length, Secret, Settings, State, Time};
use kotra::rules::{BySide, Dice, Layout, Leg, Play, Position, Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

const NOW: Time = Time::UNIX_EPOCH;

/// Who plays a side.
#[derive(Clone, Copy, Debug)]
pub enum Player {
    Bot(Level),
    /// Makes any legal play.
    Random,
    /// Makes any of the plays that capture the most.
    Capturer,
}

impl Player {
    pub fn command(self, state: &State, rng: &mut impl Rng) -> Command {
        if let Player::Bot(level) = self {
            return engine::choose(level, state, rng.random()).expect("a side is awaited");
        }
        let Some((position, dice)) = to_play(state) else { return Command::Roll(Some(engine::throw(rng))) };
        let mut plays = position.plays(dice);
        if let Player::Capturer = self {
            let captures = |play: &Play| play.steps().iter().filter(|step| step.hit).count();
            let most = plays.iter().map(captures).max();
            plays.retain(|play| Some(captures(play)) == most);
        }
        Command::Move(plays.choose(rng).expect("a pass needs no command").steps().iter().map(Leg::from).collect())
    }
}

/// One game with no cube, whose players throw the dice.
pub fn single_game(variant: Variant, layout: Option<Layout>) -> Settings {
    let mut settings = Settings::new(variant);
    (settings.terms.layout, settings.terms.use_cube, settings.dice_source) = (layout, false, DiceSource::Manual);
    settings
}

/// A match to `length`, with a cube in the race games, whose players throw the dice.
pub fn match_to(length: u32, variant: Variant) -> Settings {
    let mut settings = single_game(variant, variant.default_layout());
    (settings.terms.length, settings.terms.use_cube) = (Length::Match(length), variant.is_race());
    settings
}

/// A match that has just begun, and its events.
pub fn opening(settings: Settings) -> (State, Vec<Event>) {
    let automation = Automation::default();
    let (mut state, created) =
        State::open(settings, Side::White, automation, &secret(), NOW).expect("the settings are valid");
    let joined = send(&mut state, Side::Black, &Command::Join { automation, entropy: None });
    (state, [vec![created], joined].concat())
}

/// Carries out a command, which must be legal, and returns its events.
pub fn send(state: &mut State, side: Side, command: &Command) -> Vec<Event> {
    let events = state.decide(side, command, &secret(), NOW).unwrap_or_else(|why| panic!("{command:?}: {why}"));
    events.iter().for_each(|event| state.evolve(event));
    events
}

/// The position and the dice, while a play is awaited.
pub fn to_play(state: &State) -> Option<(Position, Dice)> {
    state.position().zip(state.game?.dice)
}

/// Plays a match to its end, asking `act` for each command of the side awaited. Returns the end and the history.
pub fn play_match(settings: Settings, mut act: impl FnMut(&State, Side) -> Command) -> (State, Vec<Event>) {
    let (mut state, mut events) = opening(settings);
    while let Some(side) = state.waiting_for() {
        let command = act(&state, side);
        events.extend(send(&mut state, side, &command));
    }
    (state, events)
}

/// A match between two players, with dice from `seed`.
pub fn play_seeded(settings: Settings, players: BySide<Player>, seed: u64) -> (State, Vec<Event>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    play_match(settings, |state, side| players[side].command(state, &mut rng))
}

fn secret() -> Secret {
    Secret::new([0; 32])
}
