use super::*;
use crate::engine::analysis::decisions;
use crate::formats::{ids, mat};
use crate::matchplay::Time;
use crate::rules::{Layout, Side, Variant};

const OPENING: &str = "
 3 point match

 Game 1
 Ann : 0                        Bo : 0
  1) 31: 8/5 6/5                 Doubles => 2
  2)  Drops                      Wins 1 point
";

#[test]
fn a_start_has_one_key_for_both_colours_and_each_variant_its_own() {
    let key = |variant: Variant, layout, side| PositionKey::of(variant, &variant.start_board(layout), side);
    let starts = [
        (Variant::Backgammon, None),
        (Variant::LongNardy, None),
        (Variant::Icelandic, Some(Layout::Diagonal)),
        (Variant::IcelandicTraditional, Some(Layout::Diagonal)),
    ];
    let keys = starts.map(|(variant, layout)| key(variant, layout, Side::White));
    assert_eq!(keys, starts.map(|(variant, layout)| key(variant, layout, Side::Black)));
    assert!((1..4).all(|index| !keys[..index].contains(&keys[index])));
    let facing = |side| key(Variant::Icelandic, Some(Layout::Facing), side);
    assert_ne!(facing(Side::White), facing(Side::Black));
}

#[test]
fn a_position_is_sought_alike_by_its_key_and_by_either_id() {
    let start = Variant::Backgammon.start_board(None);
    let key = PositionKey::of(Variant::Backgammon, &start, Side::White);
    assert_eq!(key.to_string(), "pe90dc33f5765a671");
    let xgid = "XGID=-b----E-C---eE---c-e----B-:0:0:-1:52:0:3:0:7:10".to_owned();
    for text in [key.to_string(), xgid, ids::gnubg_position_id(&start, Side::Black)] {
        assert_eq!(Sought::parse(&text), Ok(Sought { on_roll: key, doubled: key }), "{text}");
    }
    assert!(Sought::parse("p12").is_err());
}

#[test]
fn a_least_loss_admits_exactly_the_losses_that_are_shown_as_that_or_more() {
    for hundredths in 0..=600_u16 {
        let least = Grade::from_least(f64::from(hundredths) / 100.0).unwrap();
        assert_eq!(least, Grade::of(Some(f32::from(hundredths) / 100.0)));
    }
    assert!(Grade::of(None) < Grade::from_least(0.0).unwrap());
    assert!(Grade::from_least(f64::NAN).is_err());
}

#[test]
fn a_draft_is_resumed_only_by_the_engine_that_began_it() {
    let decisions = decisions(&mat::read(OPENING.as_bytes(), Time::UNIX_EPOCH).unwrap().events);
    let resume = |stored| Draft::resume(stored, Variant::Backgammon, &decisions);
    let mut draft = Draft { done: 2, ..resume(None) };
    assert_eq!((resume(Some(draft.clone())).done, draft.total), (2, 3));
    draft.analysis.engine += 1;
    assert_eq!(resume(Some(draft)).done, 0);
}
