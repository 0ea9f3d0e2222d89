//! Snapshots in every status and phase.

use chrono::TimeDelta;
use uuid::Uuid;

use super::samples::{bare_settings, board, dice, full_settings, time};
use crate::domain::{Match, RollsNext};
use crate::matchplay::{Automation, Clock, Game, MatchEnd, MatchResult, Phase, Seat, State, Status};
use crate::rules::{BySide, Layout, Side, Variant};
use crate::store::Error;
use crate::store::codec::{read_rolls_next, read_snapshot, write_live_snapshot, write_snapshot};

fn bare(status: Status) -> State {
    State {
        settings: bare_settings(Variant::Icelandic, Some(Layout::Facing)),
        creator: Side::White,
        commitment: None,
        status,
        result: None,
        score: BySide::new(0, 0),
        seats: BySide::default(),
        game: None,
        clock: None,
        version: 1,
        created_at: time(0),
        updated_at: time(0),
        last_play: (1, time(0)),
        next_draw: 0,
        renewed_at: None,
        voided: false,
    }
}

fn game(phase: Phase) -> Game {
    Game {
        number: 3,
        crawford: true,
        board: board(),
        turn: Side::White,
        phase,
        dice: Some(dice(5, 2)),
        cube_value: 4,
        cube_owner: Some(Side::Black),
        declined_level: 2,
    }
}

pub fn full() -> State {
    let seat = |roll: bool, entropy: &str, adjustments| Seat {
        automation: Automation { roll, forced: !roll, bearoff: false },
        entropy: Some(entropy.to_owned()),
        adjustments,
        ..Seat::default()
    };
    State {
        settings: full_settings(),
        creator: Side::Black,
        commitment: Some(std::array::from_fn(|index| index as u8)),
        status: Status::Finished,
        result: Some(MatchResult { winner: Side::White, reason: MatchEnd::Timeout }),
        score: BySide::new(6, 5),
        seats: BySide::new(seat(true, "Ása", 7), seat(false, "Маша", 8)),
        game: Some(game(Phase::Over)),
        clock: Some(Clock {
            reserve: BySide::new(TimeDelta::milliseconds(1500), TimeDelta::milliseconds(90_000)),
            delay_ends_at: Some(time(40)),
            paused_until: BySide::new(Some(time(50)), Some(time(60))),
        }),
        version: 300,
        created_at: time(10),
        updated_at: time(30),
        last_play: (298, time(20)),
        next_draw: 140,
        renewed_at: None,
        voided: false,
    }
}

fn states() -> Vec<(State, &'static str)> {
    let playing = |phase| State { game: Some(game(phase)), ..bare(Status::Playing) };
    vec![
        (
            full(),
            "010a6261636b67616d6d6f6e07010001901c5a01066d616e75616c01c7f89c9880d4b780f8c1840c01060200010100010203\
             0405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f94b083c598680866696e697368656401000774696d65\
             6f7574060501000104c38173610700010108d09cd0b0d188d0b008010301c7f89c9880d4b780f8c1840c0004013404010102\
             01b817a0fe0a01d0b083c5986801e4b083c5986801f8b083c59868ac02bcb083c59868aa02a8b083c598688c01",
        ),
        (
            bare(Status::Open),
            "01096963656c616e64696301000106666163696e67000673657276657200000080b083c59868046f70656e00000000000000\
             0000000000000180b083c598680180b083c5986800",
        ),
        (
            bare(Status::Cancelled),
            "01096963656c616e64696301000106666163696e67000673657276657200000080b083c598680963616e63656c6c65640000\
             00000000000000000000000180b083c598680180b083c5986800",
        ),
        (
            playing(Phase::Opening),
            "01096963656c616e64696301000106666163696e67000673657276657200000080b083c5986807706c6179696e6700000000\
             00000000000000010301c7f89c9880d4b780f8c1840c0000013404010102000180b083c598680180b083c5986800",
        ),
        (
            playing(Phase::Roll),
            "01096963656c616e64696301000106666163696e67000673657276657200000080b083c5986807706c6179696e6700000000\
             00000000000000010301c7f89c9880d4b780f8c1840c0001013404010102000180b083c598680180b083c5986800",
        ),
        (
            playing(Phase::Move),
            "01096963656c616e64696301000106666163696e67000673657276657200000080b083c5986807706c6179696e6700000000\
             00000000000000010301c7f89c9880d4b780f8c1840c0002013404010102000180b083c598680180b083c5986800",
        ),
        (
            playing(Phase::Double),
            "01096963656c616e64696301000106666163696e67000673657276657200000080b083c5986807706c6179696e6700000000\
             00000000000000010301c7f89c9880d4b780f8c1840c0003013404010102000180b083c598680180b083c5986800",
        ),
        (
            playing(Phase::Resignation(3)),
            "01096963656c616e64696301000106666163696e67000673657276657200000080b083c5986807706c6179696e6700000000\
             00000000000000010301c7f89c9880d4b780f8c1840c000d013404010102000180b083c598680180b083c5986800",
        ),
    ]
}

#[test]
fn snapshots_keep_their_bytes() {
    for (state, bytes) in states() {
        assert_eq!(hex::encode(write_snapshot(&state)), bytes, "{state:?}");
        assert_eq!(read_snapshot(&hex::decode(bytes).unwrap()).unwrap(), state);
    }
}

#[test]
fn extras_keep_their_bytes_before_the_snapshot_in_format_1() {
    let mut match_ = Match::new(Uuid::nil(), full(), None);
    let state = &mut match_.state;
    (state.settings.expires_in_seconds, state.renewed_at) = (Some(300), Some(time(5)));
    (state.seats.white.automation.bearoff, state.seats.black.is_yet_to_play) = (true, true);
    match_.rolls_next = RollsNext::stored(BySide::new(false, true));

    let bytes = [&hex::decode("020500ac02018ab083c59868020003010401").unwrap(), &write_snapshot(&full())[1..]].concat();
    assert_eq!(write_live_snapshot(&match_), bytes);
    assert_eq!((read_snapshot(&bytes).unwrap(), read_rolls_next(&bytes)), (match_.state, BySide::new(false, true)));
}

#[test]
fn a_voiding_keeps_its_bytes() {
    let (state, bytes) = (State { voided: true, ..full() }, [&[2, 1, 6], &write_snapshot(&full())[1..]].concat());
    assert_eq!((write_snapshot(&state), read_snapshot(&bytes).unwrap()), (bytes, state));
}

#[test]
fn a_newer_snapshot_is_told_from_a_damaged_one() {
    let bytes = write_snapshot(&full());
    let in_format = |number: u8| read_snapshot(&[&[number], &bytes[1..]].concat());
    assert!(matches!(in_format(3), Err(Error::NewerFormat(subject)) if subject == "the snapshot"));
    assert!(matches!(in_format(0), Err(Error::Unreadable(_))));
    assert!(matches!(in_format(0xff), Err(Error::Unreadable(_))));
    assert!(matches!(read_snapshot(&[&bytes[..], &[0]].concat()), Err(Error::Unreadable(_))));
    for length in 0..bytes.len() {
        assert!(matches!(read_snapshot(&bytes[..length]), Err(Error::Unreadable(_))), "{length} bytes");
    }
}
