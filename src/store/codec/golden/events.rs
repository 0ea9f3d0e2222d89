//! Every kind of event, and bytes that are none.

use chrono::TimeDelta;

use super::samples::{bare_settings, board, capture, dice, full_settings, play, step, time};
use crate::matchplay::MoneyRules;
use crate::matchplay::{Automation, CancelReason, Cube, Event, EventKind, GameEnd, GameResult, MatchEnd, MatchResult};
use crate::matchplay::{Length, Settings};
use crate::rules::Side::{Black, White};
use crate::rules::{BySide, Layout, Step, Variant};
use crate::store::Error;
use crate::store::codec::{read_event, write_event};

/// Pairs each sample with its bytes, and fails to compile while any kind has none.
macro_rules! every_kind {
    ($($kind:ident $fields:tt => $bytes:literal,)+) => {{
        #[allow(unreachable_patterns, reason = "a kind may have several samples")]
        let _is_exhaustive = |kind: EventKind| match kind { $(EventKind::$kind { .. } => (),)+ };
        vec![$((EventKind::$kind $fields, $bytes),)+]
    }};
}

pub fn kinds() -> Vec<(EventKind, &'static str)> {
    let automation = Automation { roll: true, forced: false, bearoff: false };
    let bare = |variant, layout| Box::new(bare_settings(variant, layout));
    let icelandic = bare(Variant::Icelandic, Some(Layout::Facing));
    let traditional = bare(Variant::IcelandicTraditional, Some(Layout::Diagonal));
    let brief = Box::new(Settings { expires_in_seconds: Some(300), ..bare_settings(Variant::LongNardy, None) });
    let mut turned = Box::new(full_settings());
    turned.start.as_mut().unwrap().cube = Some(Cube { value: 4, owner: Some(Black) });
    let mut money = bare(Variant::LongNardy, None);
    money.terms.length = Length::MONEY;
    let mut ruled = bare(Variant::Backgammon, Some(Layout::Nackgammon));
    (ruled.terms.length, ruled.max_cube) = (Length::Money(MoneyRules { jacoby: true, beavers: false }), Some(8));
    let game_result = |reason| GameResult { winner: Black, level: 2, points: 8, score: BySide::new(3, 200), reason };
    let doubles = [step(25, 19, 6), Step { hit: true, ..step(19, 13, 6) }, step(6, 0, 6), step(5, 0, 6)];
    every_kind! {
        Created { side: White, settings: ruled, automation, commitment: None } =>
            "020207010008080005000a6261636b67616d6d6f6e0000010a6e61636b67616d6d6f6e000673657276657200010000",
        CubeSet { cube_value: 2, cube_owner: Some(Black) } => "010019020101",
        Created { side: Black, settings: Box::new(full_settings()), automation, commitment: Some([0xab; 32]) } =>
            "010005010a6261636b67616d6d6f6e07010001901c5a01066d616e75616c01c7f89c9880d4b780f8c1840c01060200010001\
             abababababababababababababababababababababababababababababababab",
        Created { side: White, settings: icelandic, automation, commitment: None } =>
            "01000500096963656c616e64696301000106666163696e67000673657276657200010000",
        Created { side: White, settings: traditional, automation, commitment: None } =>
            "01000500156963656c616e6469635f747261646974696f6e616c01000108646961676f6e616c000673657276657200010000",
        Created { side: White, settings: bare(Variant::LongNardy, None), automation, commitment: None } =>
            "010005000a6c6f6e675f6e61726479010000000673657276657200010000",
        Created { side: White, settings: turned, automation, commitment: None } =>
            "0201050401010005000a6261636b67616d6d6f6e07010001901c5a01066d616e75616c01c7f89c9880d4b780f8c1840c01060200\
             010000",
        Created { side: White, settings: money, automation, commitment: None } =>
            "010005000a6c6f6e675f6e61726479000000000673657276657200010000",
        Joined { side: Black, automation: Automation { roll: false, forced: true, bearoff: false } } => "010006010001",
        Cancelled { side: Some(White), reason: CancelReason::Withdrawn } => "01000701000977697468647261776e",
        Cancelled { side: Some(Black), reason: CancelReason::Declined } => "0100070101086465636c696e6564",
        Cancelled { side: None, reason: CancelReason::Expired } => "010007000765787069726564",
        Cancelled { side: Some(White), reason: CancelReason::Abandoned } => "0100070100096162616e646f6e6564",
        EntropyAdded { side: Black, value: "Ása".to_owned() } => "0100080104c3817361",
        AutomationChanged { side: White, roll: true, forced: false, bearoff: None } => "010009000100",
        TimeGiven { side: Black, seconds: 300 } => "01000a01ac02",
        TimeRefunded { time: TimeDelta::milliseconds(61_234) } => "01000be4bc07",
        ClockPaused { side: Black, until: time(5) } => "01000c018ab083c59868",
        ClockResumed { side: Black } => "01000d01",
        GameStarted { board: board(), turn: None, score: BySide::new(4, 1), crawford: true } =>
            "01000ec7f89c9880d4b780f8c1840c00040101",
        GameStarted { board: board(), turn: Some(Black), score: BySide::new(0, 2), crawford: false } =>
            "01000ec7f89c9880d4b780f8c1840c0101000200",
        OpeningRolled { dice: dice(2, 5), draw: Some(0), starter: Some(Black) } => "01000f19010101",
        OpeningRolled { dice: dice(3, 3), draw: None, starter: None } => "01000f210000",
        Rolled { side: Black, dice: dice(6, 1), draw: Some(500) } => "010002013df503",
        Rolled { side: White, dice: dice(1, 6), draw: None } => "010002001000",
        Moved { side: White, dice: dice(6, 6), play: play(&doubles) } =>
            "010003004204df23b947de1fdd1fc7f89c9880d4b780f8c1840c",
        Moved { side: Black, dice: dice(4, 1), play: play(&[capture()]) } =>
            "010003012901d1baf402c7f89c9880d4b780f8c1840c",
        Passed { side: Black, dice: dice(5, 4) } => "0100040136",
        Doubled { side: Black, cube_value: 2 } => "0100100102",
        Took { side: White, cube_value: 256 } => "010011008002",
        Dropped { side: Black, cube_value: 4 } => "0100120104",
        ResignationOffered { side: White, level: 1 } => "0100130001",
        ResignationAccepted { side: Black, level: 2 } => "0100140102",
        ResignationDeclined { side: Black, level: 3 } => "0100150103",
        GameEnded(game_result(GameEnd::PlayedOut)) => "01000001020803c8010a706c617965645f6f7574",
        GameEnded(game_result(GameEnd::Dropped)) => "01000001020803c8010764726f70706564",
        GameEnded(game_result(GameEnd::Resigned)) => "01000001020803c8010872657369676e6564",
        MatchEnded(Some(MatchResult { winner: White, reason: MatchEnd::Score })) => "01000101000573636f7265",
        MatchEnded(Some(MatchResult { winner: Black, reason: MatchEnd::Forfeit })) => "010001010107666f7266656974",
        MatchEnded(Some(MatchResult { winner: Black, reason: MatchEnd::Timeout })) => "01000101010774696d656f7574",
        MatchEnded(None) => "01000100",
        Cancelled { side: Some(Black), reason: CancelReason::NoShow } => "0100070101076e6f5f73686f77",
        Cancelled { side: None, reason: CancelReason::Overruled } => "01000700096f76657272756c6564",
        AutomationChanged { side: Black, roll: true, forced: false, bearoff: Some(true) } => "01001601010001",
        Renewed { side: Black } => "01001701",
        Voided {} => "010018",
        Created { side: White, settings: brief, automation, commitment: None } =>
            "020100ac020005000a6c6f6e675f6e61726479010000000673657276657200010000",
    }
}

fn event(game: Option<u32>, automatic: bool, kind: EventKind) -> Event {
    Event { seq: 9, at: time(0), game, automatic, kind }
}

fn read(bytes: &str) -> Result<Event, Error> {
    read_event(9, time(0), &hex::decode(bytes).unwrap())
}

#[track_caller]
fn assert_stored_as(event: &Event, bytes: &str) {
    assert_eq!(hex::encode(write_event(event)), bytes, "{event:?}");
    assert_eq!(&read(bytes).unwrap(), event);
}

#[test]
fn every_kind_keeps_its_bytes() {
    for (kind, bytes) in kinds() {
        assert_stored_as(&event(None, false, kind), bytes);
    }
}

#[test]
fn the_game_and_the_automatic_flag_keep_their_bytes() {
    let passed = EventKind::Passed { side: Black, dice: dice(5, 4) };
    assert_stored_as(&event(None, true, passed.clone()), "0101040136");
    assert_stored_as(&event(Some(1), false, passed.clone()), "0102040136");
    assert_stored_as(&event(Some(70), true, passed), "018d01040136");
}

#[test]
fn a_later_format_kind_or_word_is_newer() {
    let later_word = format!("0100070005{}", hex::encode("bored"));
    for bytes in ["0300040136", "02017f0102", "1f", "01007f", "01007f0102030405", &later_word] {
        assert!(matches!(read(bytes), Err(Error::NewerFormat(subject)) if subject == "event 9"), "{bytes}");
    }
}

#[test]
fn anything_else_is_damage() {
    let no_format = ["", "00", "0000040136", "2000040136", "ff00040136"].map(str::to_owned);
    let (seven_on_a_die, no_word) = ("0100040147".to_owned(), "01000700023f21".to_owned());
    let cube_with_no_start = "0201050401010005000a6c6f6e675f6e61726479010000000673657276657200010000".to_owned();
    let cut_or_padded = kinds().into_iter().flat_map(|(_, bytes)| {
        (0..bytes.len()).step_by(2).map(|length| bytes[..length].to_owned()).chain([format!("{bytes}00")])
    });
    for bytes in no_format.into_iter().chain([seven_on_a_die, no_word, cube_with_no_start]).chain(cut_or_padded) {
        assert!(matches!(read(&bytes), Err(Error::Unreadable(cause)) if cause == "event 9 is damaged"), "{bytes}");
    }
}
