//! Plays games between two players, through the same referee as a served match.

use chrono::DateTime;
use kotra::bot::{self, Evaluator, Level};
use kotra::matchplay::{Automation, Command, DiceSource, Phase, Secret, Settings, State};
use kotra::rules::{BySide, Dice, Layout, Leg, Play, Position, Side, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

use crate::estimate::Estimate;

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
        let (position, dice) = match (self, state.position(), state.game.and_then(|game| game.dice)) {
            (Player::Bot(level), ..) => return bot::choose(level, state, rng.random()).expect("a side is awaited"),
            (_, Some(position), Some(dice)) => (position, dice),
            _ => return Command::Roll(Some(bot::throw(rng))),
        };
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
    (settings.layout, settings.use_cube, settings.dice_source) = (layout, false, DiceSource::Manual);
    settings
}

/// Plays a match to its end, asking `act` for each command of the side awaited.
pub fn play_match(settings: Settings, mut act: impl FnMut(&State, Side) -> Command) -> State {
    let (secret, now, automation) = (Secret::new([0; 32]), DateTime::UNIX_EPOCH, Automation::default());
    let (mut state, _) = State::open(settings, Side::White, automation, &secret, now).expect("the settings are valid");
    let mut next = Some((Side::Black, Command::Join { automation, entropy: None }));
    while let Some((side, command)) = next {
        let events = state.decide(side, &command, &secret, now).expect("players send only legal commands");
        events.iter().for_each(|event| state.evolve(event));
        next = state.waiting_for().map(|side| (side, act(&state, side)));
    }
    state
}

/// A series of single games.
pub struct Duel {
    pub variant: Variant,
    pub layout: Option<Layout>,
    pub player: Player,
    pub opponent: Player,
    /// The player's side; `None` to change sides every game.
    pub seat: Option<Side>,
}

impl Duel {
    /// Plays the games, seeding each with its number, and prints the player's results.
    pub fn report(&self, games: u64) {
        let [mut wins, mut points, mut skill] = <[Estimate; 3]>::default();
        for game in 0..games {
            let seat = self.seat.unwrap_or(Side::BOTH[game as usize % 2]);
            let (won, luck) = self.play(seat, &mut Xoshiro256PlusPlus::seed_from_u64(game));
            wins.add(if won > 0.0 { 100.0 } else { 0.0 });
            points.add(won);
            skill.add(won - luck);
        }
        let Duel { variant, player, opponent, .. } = self;
        let (wins, points, skill) = (wins.show(1), points.show(3), skill.show(3));
        println!(
            "{variant:?}, {player:?} v {opponent:?}, {games} games: wins {wins}%, points {points}, less luck {skill}"
        );
    }

    /// The points that the player wins, and those that its luck was worth.
    fn play(&self, seat: Side, rng: &mut impl Rng) -> (f64, f64) {
        let mut evaluator = Evaluator::new(self.variant);
        let mut luck = BySide::<f64>::default();
        let end = play_match(single_game(self.variant, self.layout), |state, side| {
            let command = if side == seat { self.player } else { self.opponent }.command(state, rng);
            let phase = state.game.map(|game| game.phase);
            if let (Command::Roll(Some(dice)), Some(Phase::Roll), Some(position)) = (&command, phase, state.position())
            {
                luck[side] += luck_of(&mut evaluator, &position, *dice);
            }
            command
        });
        (f64::from(end.score[seat]) - f64::from(end.score[!seat]), luck[seat] - luck[!seat])
    }
}

/// How much better `dice` look than the average roll. However poor the evaluator, this averages 0,
/// so taking it from a result narrows the interval and adds no bias.
fn luck_of(evaluator: &mut Evaluator, position: &Position, dice: Dice) -> f64 {
    let mut worth = |dice| f64::from(evaluator.best_at_sight(position, dice).1.equity());
    let mean: f64 = bot::rolls(position.variant()).map(|(dice, chance)| f64::from(chance) * worth(dice)).sum();
    worth(dice) - mean
}
