//! How far evaluations of back games and of containment lie from Open Sage's rollouts. It judges, and never teaches.

use kotra::engine::{Situation, evaluate_position};
use kotra::formats::ids;
use kotra::rules::{Position, Side, Variant};

use crate::estimate::Estimate;

pub fn report() {
    let [mut distance, mut excess] = <[Estimate; 2]>::default();
    for line in include_str!("back_games.txt").lines().filter(|line| !line.starts_with('#')) {
        let (id, theirs) = line.split_once(' ').expect("a line has an id and an equity");
        let board = ids::read_gnubg_position_id(id, Side::White).expect("it is an id").board;
        let position = Position::new(Variant::Backgammon, board, Side::White).expect("it is from a game");
        let ours = evaluate_position(&Situation::cubeless(position)).equity;
        let error = f64::from(ours) - theirs.parse::<f64>().expect("it is a number");
        distance.add(error.abs());
        excess.add(error);
    }
    println!("{} positions: {} apart, ours higher by {}", distance.count(), distance.show(4), excess.show(4));
}
