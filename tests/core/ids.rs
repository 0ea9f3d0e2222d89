//! IDs of real matches, and text that is not an ID. The vectors are checked beside the encoder.

use kotra::formats::ids::{IdError, gnubg_match_id, gnubg_position_id, read_gnubg_position_id, read_xgid, xgid};
use kotra::matchplay::Command;
use kotra::rules::Side::{Black, White};
use kotra::rules::Variant::{Backgammon, LongNardy};
use kotra::rules::{Board, BoardError, BySide, Position, Side};

use crate::literal::{board, dice};
use crate::table::{Table, backgammon, manual};

const START: &str = "4HPwATDgc/ABMA";
const START_XGID: &str = "-b----E-C---eE---c-e----B-";

#[test]
fn a_match_has_ids_in_every_phase() {
    let mut table = Table::start(backgammon(7, Black, [3, 1]));
    let mut then = |side, command, match_id: &str, xgid_fields: &str| {
        table.send(side, command);
        assert_eq!(gnubg_match_id(&table.state).unwrap(), match_id);
        assert_eq!(xgid(&table.state).unwrap(), format!("XGID={START_XGID}:{xgid_fields}:7:10"));
    };
    then(Black, Command::Double, "MBngADAACAAE", "0:0:-1:D:1:3:0");
    then(White, Command::Take, "EQHgADAACAAE", "1:1:-1:00:1:3:0");
    then(Black, Command::Roll(Some(dice(25))), "EYHqADAACAAE", "1:1:-1:52:1:3:0");
    then(Black, Command::Resign(None), "EanqADAACAAE", "1:1:-1:52:1:3:0");
    then(Black, Command::Forfeit, "EQLgADAACAAE", "1:1:-1:00:1:3:0");
}

#[test]
fn only_a_backgammon_game_has_ids() {
    for table in [Table::open(manual(Backgammon, 1)).unwrap(), Table::start(manual(LongNardy, 1))] {
        assert_eq!((gnubg_match_id(&table.state), xgid(&table.state)), (None, None));
    }
}

#[test]
fn a_position_id_is_the_same_from_either_side() {
    let seen_by = |side| board(Backgammon, side, "bar 13x2 1", "barx2 24 7x3");
    let id = gnubg_position_id(&seen_by(White), White);
    for side in Side::BOTH {
        assert_eq!(gnubg_position_id(&seen_by(side), side), id);
        let pasted = read_gnubg_position_id(&format!(" {id}\n"), side).unwrap();
        assert_eq!((pasted.board, pasted.turn, pasted.score), (seen_by(side), Some(side), None));
    }
}

#[test]
fn a_match_id_is_read_with_or_without_its_last_bit() {
    let with = read_gnubg_position_id(&format!("{START}:EYHqADAACAAE"), White).unwrap();
    assert_eq!((with.turn, with.dice, with.score), (Some(Black), Some(dice(52)), Some(BySide::new(1, 3))));
    assert_eq!(read_gnubg_position_id(&format!("{START}:EYHqADAACAAA"), White), Ok(with));
    assert_eq!(read_xgid(&format!("{START_XGID}:1:1:-1:52:1:3:0:7:10")), Ok(with));
}

#[test]
fn a_broken_gnubg_id_is_refused_with_its_cause() {
    let cases = [
        ("", IdError::PositionId),
        ("4HPwATDgc/ABM", IdError::PositionId),
        ("4HPwATDgc/ABMþ", IdError::PositionId),
        ("AAAAAAAAAAAAgA", IdError::PositionId),
        ("/////////////w", IdError::TooManyCheckers),
        ("AQAAAAAAAgAAAA", IdError::SharedPoint(24)),
        ("4HPwATDgc/ABMA:", IdError::MatchId),
        ("4HPwATDgc/ABMA:////////////", IdError::Dice),
    ];
    for (text, cause) in cases {
        assert_eq!(read_gnubg_position_id(text, White), Err(cause), "{text}");
    }
}

#[test]
fn a_broken_xgid_is_refused_by_field() {
    assert_eq!(read_xgid(START_XGID), Err(IdError::XgidFields));
    let names = ["position", "cube must", "owner", "turn", "dice", "scores", "scores", "Crawford", "length", "highest"];
    for (index, name) in names.into_iter().enumerate() {
        for broken in ["", "99999999999", "-7", "þ"] {
            let mut fields = [START_XGID, "0", "0", "1", "00", "0", "0", "0", "7", "10"];
            fields[index] = broken;
            let cause = read_xgid(&fields.join(":")).unwrap_err().to_string();
            assert!(cause.contains(name), "{cause}");
        }
    }
}

#[test]
fn an_impossible_board_is_left_for_the_rules_to_refuse() {
    let pasted = read_xgid("XGID=-PP---------------------a-:0:0:1:00:0:0:0:7:10").unwrap();
    assert!(matches!(Position::new(Backgammon, pasted.board, White), Err(BoardError::WrongTotal { found: 32, .. })));
    assert_eq!(gnubg_position_id(&Board { points: [127; 24], ..pasted.board }, White).len(), 14);
}
