//! bot-strong in five-point backgammon matches: judged by GNU Backgammon, and against it.

use kotra::engine::match_equity::Table;
use kotra::engine::{Level, Situation, analysis};
use kotra::rules::{BySide, Side, Variant};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::estimate::Estimate;
use crate::gnubg::Installation;
use crate::table::{Player, match_to, play_match, play_seeded};

const LENGTH: u32 = 5;
const STRONG: Player = Player::Bot(Level::Strong);

/// Prints the equity that bot-strong loses against itself, in thousandths, over at least so many decisions.
pub fn report_error_rate(gnubg: &Installation, decisions: u32) {
    let [mut all, mut plays, mut cube] = <[Estimate; 3]>::default();
    let mut seed = 0;
    while all.count() < decisions.into() {
        let (_, events) = play_seeded(match_to(LENGTH, Variant::Backgammon), BySide::new(STRONG, STRONG), seed);
        let analysis = gnubg.analyse(&events).expect("GNU Backgammon reads what is written for it");
        for totals in Side::BOTH.map(|side| analysis.totals(side)) {
            all.add_group(1e3 * (totals.play_loss + totals.cube_loss), (totals.plays + totals.cube_decisions).into());
            plays.add_group(1e3 * totals.play_loss, totals.plays.into());
            cube.add_group(1e3 * totals.cube_loss, totals.cube_decisions.into());
        }
        seed += 1;
    }
    for (name, losses) in [("decisions", all), ("plays", plays), ("cube decisions", cube)] {
        println!("{} {name} in {seed} matches: {} thousandths lost on each", losses.count(), losses.show(2));
    }
}

/// Prints the share of so many matches that bot-strong wins against GNU Backgammon, with and without its luck.
pub fn report_head_to_head(gnubg: &Installation, matches: u64) {
    let mut opponent = gnubg.start();
    let [mut wins, mut skill] = <[Estimate; 2]>::default();
    for seed in 0..matches {
        let (seat, mut rng) = (Side::BOTH[seed as usize % 2], Xoshiro256PlusPlus::seed_from_u64(seed));
        let (end, events) = play_match(match_to(LENGTH, Variant::Backgammon), |state, side| {
            if side == seat { STRONG.command(state, &mut rng) } else { opponent.command(state, &mut rng) }
        });
        let luck_for_seat = |decision: &analysis::Decision| {
            let luck = f64::from(analysis::luck(decision)?) * worth_of_a_point(&decision.situation);
            Some(if decision.side == seat { luck } else { -luck })
        };
        let luck: f64 = analysis::decisions(&events).iter().filter_map(luck_for_seat).sum();
        let won = f64::from(end.score[seat] >= LENGTH);
        wins.add(100.0 * won);
        skill.add(100.0 * (won - luck));
    }
    println!("{matches} matches against GNU Backgammon: wins {}%, less luck {}%", wins.show(1), skill.show(1));
}

/// The chance in the match that a normalised equity of 1 stands for.
fn worth_of_a_point(situation: &Situation) -> f64 {
    let [white, black] = Side::BOTH.map(|side| situation.length.number() - situation.score[side]);
    let after =
        |whites, blacks| Table::of(Variant::Backgammon, true).before_game(whites, blacks, white.min(black) == 1);
    let less_the_cube = |away: u32| away.saturating_sub(situation.cube_value);
    (after(less_the_cube(white), black) - after(white, less_the_cube(black))) / 2.0
}
