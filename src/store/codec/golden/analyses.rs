//! An analysis, and its marks.

use crate::domain::analysis::{Act, Analysis, Judged, Mark};
use crate::engine::Situation;
use crate::engine::analysis::Totals;
use crate::matchplay::Length;
use crate::rules::{BySide, Dice, Displacement, Position, Side, Step, Variant};
use crate::store::codec::marks::Marks;
use crate::store::codec::{MOST_DECISION_BYTES, read_analysis, read_decision, write_analysis};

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
        },
        dice: Dice::new(2, 3),
        played: play(3),
        best: play(4),
        loss: Some(0.0412),
        luck: Some(-0.1),
        win_probability: 0.4833,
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

#[test]
fn marks_keep_their_bytes() {
    let (analysis, mut stored) = (sample(), Marks::default());
    let marks: Vec<Mark> = analysis.decisions.iter().zip(70_000..).map(|(it, offset)| Mark::of(it, offset)).collect();
    marks.iter().for_each(|mark| stored.push(mark));
    assert_eq!(
        hex::encode([&stored.positions[..], &stored.marks[..]].concat()),
        "5765a6715765a6715765a6715765a671e00007019d011170e10007019d0111713200070000011172320007019d011173"
    );
    assert_eq!(Marks { positions: &stored.positions[..], marks: &stored.marks[..] }.read().collect::<Vec<_>>(), marks);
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
    let (bytes, offsets) = write_analysis(&analysis);
    let alone = &bytes[offsets[3] as usize..];
    assert!(alone.len() <= MOST_DECISION_BYTES as usize);
    assert_eq!(read_decision(analysis.variant, &[&bytes[..1], alone].concat()).unwrap(), analysis.decisions[3]);
}
