//! An analysis, its marks, and a rollout.

use uuid::Uuid;

use crate::domain::analysis::{Act, Analysis, Judged, Mark, RolloutWork, Stage};
use crate::domain::practice::card_id;
use crate::engine::analysis::Totals;
use crate::engine::rollout::{Rollout, Tally};
use crate::engine::{CubeEvaluation, Odds, Situation};
use crate::matchplay::{Length, MoneyRules};
use crate::rules::{BySide, Dice, Displacement, Play, Position, Side, Step, Variant};
use crate::store::codec::marks::{Marks, write_sums};
use crate::store::codec::{MOST_PART_BYTES, read_analysis, read_decision, read_rollout, write_analysis, write_rollout};

fn sample() -> Analysis {
    let variant = Variant::Backgammon;
    let position = Position::new(variant, variant.start_board(None), Side::Black).unwrap();
    let (score, cube_owner) = (BySide::new(1, 3), Some(Side::Black));
    let play =
        |to| Some(Act::Play([Step { from: 1, to, die: to - 1, hit: false, displaced: None }].into_iter().collect()));
    let mistake = Judged {
        seq: 200,
        game: 3,
        turn_number: 7,
        side: Side::Black,
        situation: Situation {
            position,
            length: Length::Match(7),
            score,
            crawford: false,
            use_cube: true,
            cube_value: 2,
            cube_owner,
            max_cube: None,
        },
        dice: Dice::new(2, 3),
        played: play(3),
        best: play(4),
        loss: Some(0.0412),
        luck: Some(-0.1),
        win_probability: 0.4833,
        odds: None,
        cube: None,
    };
    let of_cube =
        |played, best| Judged { played: Some(played), best: Some(best), dice: None, luck: None, ..mistake.clone() };
    let unplayed = Judged { played: None, best: None, loss: None, ..mistake.clone() };
    let decisions = vec![of_cube(Act::NoDouble, Act::Double), of_cube(Act::Drop, Act::Take), unplayed, mistake.clone()];
    let black =
        Totals { plays: 1, cube_decisions: 2, play_loss: 0.5, cube_loss: 0.25, luck: -1.0, mistakes: 3, blunders: 4 };
    Analysis { engine: 1, variant, totals: BySide::new(Totals::default(), black), decisions }
}

#[test]
fn an_analysis_keeps_its_bytes() {
    let bytes = "010a6261636b67616d6d6f6e000000000000000000000000000000000000000000000000000000000102000000000000e03f\
        000000000000d03f000000000000f0bf0304c80103070101c0cf839f808c83c08f9c1f07010300010201010003010201b806\
        00c24bc80103070101c0cf839f808c83c08f9c1f07010300010201010005010401b80600c24bc80103070101c0cf839f808c\
        83c08f9c1f0701030001020101011700000001cf0fc24bc80103070101c0cf839f808c83c08f9c1f07010300010201010117\
        0101970b010101d51001b80601cf0fc24b";
    assert_eq!(hex::encode(write_analysis(&sample()).0), bytes);
    assert_eq!(read_analysis(1, &hex::decode(bytes).unwrap()).unwrap(), sample());
}

/// With all that format 2 adds.
fn sample_with_figures() -> Analysis {
    let mut analysis = sample();
    let beaver = &mut analysis.decisions[1];
    beaver.played = Some(Act::Beaver);
    beaver.situation.length = Length::Money(MoneyRules { jacoby: true, beavers: true });
    beaver.situation.max_cube = Some(8);
    beaver.odds =
        Some(Odds { win: 0.4833, win_gammon: 0.1, win_backgammon: 0.01, lose_gammon: 0.2, lose_backgammon: 0.02 });
    beaver.cube =
        Some(CubeEvaluation { no_double: 0.1, double_take: -0.2, double_drop: 1.0, double_beaver: Some(-0.4) });
    analysis.decisions.truncate(2);
    analysis
}

#[test]
fn an_analysis_with_its_figures_keeps_its_bytes() {
    let bytes = "020a6261636b67616d6d6f6e000000000000000000000000000000000000000000000000000000000102000000000000e03f\
        000000000000d03f000000000000f0bf0304c80103070101c0cf839f808c83c08f9c1f07010300010201010003010201b806\
        00c24b0000000000c80103070101c0cf839f808c83c08f9c1f00010300010201010006010401b80600c24b0101010801d00f\
        c801a01f900301d00f9f1fa09c0101bf3e";
    assert_eq!(hex::encode(write_analysis(&sample_with_figures()).0), bytes);
    assert_eq!(read_analysis(1, &hex::decode(bytes).unwrap()).unwrap(), sample_with_figures());
}

#[test]
fn a_rollout_keeps_its_bytes() {
    let (situation, dice) = (sample_with_figures().decisions[1].situation, Dice::new(6, 5).unwrap());
    let run = |play: &Play| play.board().count(Side::Black, 12) == 6;
    let play = situation.position.plays(dice).into_iter().find(run).unwrap();
    let (played, tallies) = (Some(*play.board()), vec![Tally { equity: 0.5, squares: 2.0, chances: [0.25; 6] }]);
    let rollout = Rollout { situation, plays: Some((dice, vec![play])), trials: 2, tallies };
    let work = RolloutWork { engine: 3, wanted_trials: 648, played, rollout };
    let bytes = "01030a6261636b67616d6d6f6e01c0cf839f808c83c08f9c1f000103000102010101010108014101c0cf839f808c81e08f9c\
        1f01c0cf839f808c81e08f9c1f88050201000000000000e03f0000000000000040000000000000d03f000000000000d03f00\
        0000000000d03f000000000000d03f000000000000d03f000000000000d03f";
    assert_eq!(hex::encode(write_rollout(&work)), bytes);
    assert_eq!(read_rollout(&hex::decode(bytes).unwrap()).unwrap(), work);
}

#[test]
fn marks_keep_their_bytes() {
    let (analysis, mut stored) = (sample(), Marks::default());
    let marks: Vec<Mark> = analysis.decisions.iter().zip(70_000..).map(|(it, offset)| Mark::of(it, offset)).collect();
    marks.iter().for_each(|mark| stored.push(mark));
    assert_eq!(
        hex::encode([&stored.positions[..], &stored.marks[..]].concat()),
        "5765a6715765a6715765a6715765a671e00007019d011170000406e10007019d0111710004063200070000011172000406320007019d011173000406"
    );
    assert_eq!(Marks { positions: &stored.positions[..], marks: &stored.marks[..] }.read().collect::<Vec<_>>(), marks);
    assert_eq!(hex::encode(write_sums(Stage::sums(analysis.decisions.iter()))), "0100040601029c03b806");
}

/// Schedules are stored by it.
#[test]
fn a_card_keeps_its_id() {
    assert_eq!(
        card_id(Uuid::nil(), &sample().decisions[3]).unwrap().to_string(),
        "2daf8f3c-c4e0-40b0-93cb-04f1122a469d"
    );
}

#[test]
fn the_largest_decision_can_be_read_alone() {
    let mut analysis = sample();
    let step = Step { from: 25, to: 25, die: 6, hit: true, displaced: Some(Displacement { from: 25, to: 25 }) };
    let largest = analysis.decisions.last_mut().unwrap();
    (largest.seq, largest.game, largest.turn_number) = (u32::MAX, u32::MAX, u32::MAX);
    (largest.situation.length, largest.situation.cube_value) = (Length::Match(u32::MAX), u32::MAX);
    largest.situation.score = BySide::new(u32::MAX, u32::MAX);
    largest.played = Some(Act::Play([step; 4].into()));
    largest.best = Some(Act::Play([Step { from: 24, ..step }; 4].into()));
    (largest.loss, largest.luck) = (Some(200_000.0), Some(-200_000.0));
    let (far, odds) = (-200_000.0, Odds::default().map(|_| 1.0));
    largest.cube =
        Some(CubeEvaluation { no_double: far, double_take: far, double_drop: far, double_beaver: Some(far) });
    (largest.win_probability, largest.odds, largest.situation.max_cube) = (1.0, Some(odds), Some(u32::MAX));
    let (bytes, offsets) = write_analysis(&analysis);
    let alone = &bytes[offsets[3] as usize..];
    assert!(alone.len() <= MOST_PART_BYTES as usize);
    assert_eq!(read_decision(analysis.variant, &[&bytes[..1], alone].concat()).unwrap(), analysis.decisions[3]);
}
