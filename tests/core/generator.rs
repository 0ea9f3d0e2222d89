//! Plays, the tree and the reading of plays, judged by the naive reference on seeded random positions.

use std::collections::{BTreeSet, HashSet};

use kotra::rules::Variant::{Backgammon, Icelandic, IcelandicTraditional, LongNardy};
use kotra::rules::{BAR, Board, BySide, Dice, Leg, Node, PlayError, Position, Side, Step, Variant};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::literal::{add, read, written};
use crate::reference::{PlainStep, Reference};

pub type Random = Xoshiro256PlusPlus;

/// Checks that the plays leave exactly the legal boards, one each, and returns those.
fn check_boards(position: &Position, dice: Dice) -> HashSet<Board> {
    let (legal, plays) = (Reference::new(position, dice).boards(), position.plays(dice));
    assert_eq!(plays.iter().map(|play| *play.board()).collect::<HashSet<_>>(), legal, "{dice} on {position:?}");
    assert_eq!(plays.len(), legal.len(), "{dice} on {position:?}");
    legal
}

/// Checks that every listed play is accepted as steps and as text, and that other steps are
/// accepted exactly when they leave a legal board.
pub fn check_roll(position: &Position, dice: Dice, random: &mut Random) {
    let context = format!("{dice} on {position:?}");
    let (reference, legal) = (Reference::new(position, dice), check_boards(position, dice));
    for play in &position.plays(dice) {
        let legs: Vec<Leg> = play.steps().iter().map(Leg::from).collect();
        assert_eq!(position.resolve(dice, &legs).as_ref(), Ok(play), "{context}");
        let text = written(position, play);
        assert_eq!(read(position, dice, &text).map(|read| *read.board()), Ok(*play.board()), "{text}: {context}");
    }
    for _ in 0..6 {
        let (steps, board) = random_steps(&reference, random);
        let legs: Vec<_> = steps.iter().map(|&(from, to, die)| Leg::step(from, to, Some(die))).collect();
        let accepted = position.resolve(dice, &legs).ok().map(|play| *play.board());
        assert_eq!(accepted, board.filter(|board| legal.contains(board)), "{steps:?}: {context}");
        // As notation the same points may be read more freely, but never as an illegal play.
        let parts: Vec<_> = steps.iter().rev().map(|&(from, to, _)| Leg::written(from, to)).collect();
        match position.resolve(dice, &parts) {
            Ok(play) => assert!(legal.contains(play.board()), "{parts:?}: {context}"),
            Err(error) => assert!(accepted.is_none() || error == PlayError::Ambiguous, "{parts:?}: {context}"),
        }
    }
}

/// Checks that the tree holds exactly the legal orders, and that each is accepted as steps and as text.
pub fn check_tree(position: &Position, dice: Dice) {
    let context = format!("{dice} on {position:?}");
    let (reference, tree) = (Reference::new(position, dice), position.tree(dice));
    let paths: Vec<_> = paths_from(&tree, 0).into_iter().filter(|(steps, _)| !steps.is_empty()).collect();
    let plain = |steps: &[Step]| steps.iter().map(|step| (step.from, step.to, step.die)).collect::<Vec<_>>();
    let orders: BTreeSet<_> = paths.iter().map(|(steps, _)| plain(steps)).collect();
    assert_eq!(orders, reference.orders(&reference.boards()), "{context}");
    assert!(tree.iter().all(|node| node.branches.is_empty() == node.dice_left.is_empty()), "{context}");
    let distinct: HashSet<_> = tree.iter().map(|node| (node.board, &node.dice_left)).collect();
    assert_eq!(distinct.len(), tree.len(), "{context}");
    for (steps, board) in paths {
        let play = position.resolve(dice, &steps.iter().map(Leg::from).collect::<Vec<_>>()).expect(&context);
        assert_eq!((play.steps(), *play.board()), (&steps[..], board), "{context}");
        let text = written(position, &play);
        assert_eq!(read(position, dice, &text).map(|read| *read.board()), Ok(board), "{text}: {context}");
    }
}

fn paths_from(tree: &[Node], index: usize) -> Vec<(Vec<Step>, Board)> {
    let mut paths = Vec::new();
    for branch in &tree[index].branches {
        let onward = paths_from(tree, branch.next).into_iter();
        paths.extend(onward.map(|(rest, board)| ([vec![branch.step], rest].concat(), board)));
    }
    if paths.is_empty() { vec![(Vec::new(), tree[index].board)] } else { paths }
}

/// One to four steps, mostly possible ones, and the board they leave if all were.
fn random_steps(start: &Reference, random: &mut Random) -> (Vec<PlainStep>, Option<Board>) {
    let (mut steps, mut moment) = (Vec::new(), start.clone());
    for _ in 0..random.random_range(1..=4) {
        let possible = moment.steps();
        let (from, die) = (random.random_range(1..=BAR), random.random_range(1..=6));
        let wild = (from, if random.random() { from.saturating_sub(die) } else { random.random_range(0..=BAR) }, die);
        let step = possible.choose(random).filter(|_| random.random_bool(0.85)).map_or(wild, |(step, _)| *step);
        steps.push(step);
        match possible.into_iter().find(|(known, _)| *known == step) {
            Some((_, next)) => moment = next,
            None => return (steps, None),
        }
    }
    (steps, Some(moment.board()))
}

/// Each side's checkers fall on a random stretch of its own numbers, which makes primes, walls,
/// bear-offs and close chases common.
fn random_position(variant: Variant, random: &mut Random) -> Option<Position> {
    let mut board = Board { off: BySide::from_fn(|_| variant.checkers()), ..Board::default() };
    for side in Side::BOTH {
        let in_play = if variant.is_race() && random.random_bool(0.7) { 15 } else { random.random_range(1..=6) };
        let highest: u8 = if variant == Backgammon { BAR } else { 24 };
        let any = random.random_range(1..=highest);
        let rear = *[6, 8, highest, any, any].choose(random)?;
        let front = rear.saturating_sub(*[3, 7, 7, 12, 24].choose(random)?).max(1);
        for _ in 0..in_play {
            let is_free = |&point: &u8| {
                point == BAR || board.count(!side, point) == 0 && (variant.is_race() || board.count(side, point) == 0)
            };
            let point = (0..20).map(|_| variant.own_number(side, random.random_range(front..=rear))).find(is_free)?;
            add(&mut board, side, point, 1);
            board.off[side] -= 1;
        }
    }
    Position::new(variant, board, *Side::BOTH.choose(random)?).ok()
}

fn check_random_positions(variant: Variant, count: usize) {
    let mut random = Random::seed_from_u64(2);
    let rolls: Vec<_> = Dice::all()
        .filter(|dice| variant.is_race() || dice.faces().iter().any(|die| [1, 6].contains(die)) || dice.is_double())
        .collect();
    for index in 0..count {
        let position = std::iter::repeat_with(|| random_position(variant, &mut random)).flatten().next().unwrap();
        let dice = *rolls.choose(&mut random).unwrap();
        // A double's orders run to thousands, so few of those are read back.
        if index % if dice.is_double() { 100 } else { 5 } == 0 {
            check_roll(&position, dice, &mut random);
            check_tree(&position, dice);
        } else {
            check_boards(&position, dice);
        }
    }
}

#[test]
fn icelandic_agrees_with_the_reference() {
    check_random_positions(Icelandic, 1000);
}

#[test]
fn traditional_icelandic_agrees_with_the_reference() {
    check_random_positions(IcelandicTraditional, 1000);
}

#[test]
fn backgammon_agrees_with_the_reference() {
    check_random_positions(Backgammon, 1000);
}

#[test]
fn long_nardy_agrees_with_the_reference() {
    check_random_positions(LongNardy, 1000);
}
